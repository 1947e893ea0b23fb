import csv
import io
import os
import shutil
import subprocess
import warnings
import zipfile
from functools import cache
from pathlib import Path

from grader.gradebook import make_upload, parse_roster
from grader.judge.result import Result, Verdict, tally
from grader.report.graded import Graded
from grader.submission.platforms.claim import Origin

ROOT = Path(__file__).resolve().parents[2]
PARTS = ("part1.py", "part2.py")


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as file, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for name, content in files.items():
            file.writestr(name, content)
    return archive.getvalue()


def with_flags(archive, flags):
    """The archive with these general-purpose flags on each entry: 1 is encrypted, and 0 clears the UTF-8 mark."""
    changed = bytearray(archive)
    for mark, offset in ((b"PK\x03\x04", 6), (b"PK\x01\x02", 8)):
        at = changed.find(mark)
        while at >= 0:
            changed[at + offset : at + offset + 2] = flags.to_bytes(2, "little")
            at = changed.find(mark, at + 1)
    return bytes(changed)


def lay_out(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def verdict(id, score, max_score, **fields):
    status = "review" if score is None else "pass" if score == max_score else "fail"
    usual = {"title": f"Title of {id}", "status": status, "message": "", "line": None, "transcript": ()}
    return Verdict(id=id, score=score, max_score=max_score, **usual | fields)


def result(*checks, notes=()):
    return Result(format=1, assignment="sample", games=0, checks=checks, notes=notes, **tally(checks))


def student(id, score, name="", platform="folders", **origin):
    earned = result(verdict("game.runs", score, 100))
    return Graded(id, name, "digest", earned, source=Origin(platform, id, name, **origin))


def roster(text, column=None, titles=("project1", "Project 1: two guessing games")):
    return parse_roster("roster.csv", text.encode() if isinstance(text, str) else text, column, titles)


def upload(text, *students, **options):
    return make_upload(roster(text, **options), students)


def rows(content, separator=","):
    return list(csv.reader(io.StringIO(content.decode()), delimiter=separator))


def workbook(**sheets):
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    for title, lines in sheets.items():
        sheet = book.create_sheet(title)
        for line in lines:
            sheet.append(line)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


@cache
def python(version):
    """The path of an interpreter such as 3.10, or None."""
    pyenv = Path(os.environ.get("PYENV_ROOT", "~/.pyenv")).expanduser()
    for path in (*pyenv.glob(f"versions/{version}.*/bin/python3"), shutil.which(f"python{version}")):
        if path and subprocess.run([path, "-c", "pass"], capture_output=True).returncode == 0:
            return Path(path)
    return None
