"""Work that the grading machine cannot read waits for a person, and is graded once it can be read."""

import ctypes
import errno
import os
import sys
import zipfile

import pytest

from grader.judge.grading import grade
from grader.judge.rubric import load_rubric
from grader.submission import items
from grader.submission.download import read_download
from tests.intake.helpers import lay_out, zipped
from tests.reports.course import RIGHT, WRONG

_PR_CAPBSET_DROP, _CAP_DAC_OVERRIDE, _CAP_DAC_READ_SEARCH = 24, 1, 2


def heed_permissions():
    """Have root give up the right to read any file."""
    for capability in (_CAP_DAC_OVERRIDE, _CAP_DAC_READ_SEARCH) if os.geteuid() == 0 else ():
        assert ctypes.CDLL(None).prctl(_PR_CAPBSET_DROP, capability, 0, 0, 0) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's capabilities")
def test_work_that_may_not_be_read_waits_until_it_may(course):
    files = {f"{student}/main.py": RIGHT for student in ("file", "folder", "listed")}
    files |= {"inner/src/main.py": RIGHT, "inner/notes.txt": "", "packed.zip": zipped({"main.py": RIGHT})}
    files |= {"rival/final/main.py": RIGHT, "rival/draft.py": WRONG, "holds_zip/work.zip": zipped({"main.py": RIGHT})}
    files |= {"data/main.py": "try: print(open('word.txt').read())\nexcept OSError: pass", "data/word.txt": "hello"}
    files |= {"wrong/main.py": WRONG, "wrong/private/diary.txt": ""}
    lay_out(course.source, files)
    closed = ["file/main.py", "folder", "inner/src", "packed.zip", "rival/final", "holds_zip/work.zip", "data/word.txt"]
    modes = dict.fromkeys([*closed, "wrong/private"], 0) | {"listed": 0o400}
    for name, mode in modes.items():
        (course.source / name).chmod(mode)
    try:
        course.run(preexec_fn=heed_permissions)
    finally:
        for name in modes:
            (course.source / name).chmod(0o700)
    results = course.results()
    wrong = results.pop("wrong")
    assert (wrong["score"], wrong["pending"], len(results)) == (1, 0, 8)
    for student, record in results.items():
        assert record["score"] + record["pending"] == 10, student
        assert "cannot be read on the grading machine (Permission denied)" in record["checks"][0]["message"], student

    course.run()
    assert [student for student, record in course.results().items() if record["score"] != 10] == ["wrong"]


@pytest.mark.parametrize("place", ["folder", "zip"])
def test_an_io_error_is_not_the_students_fault(course, monkeypatch, place):
    def fail(*_):
        raise OSError(errno.EIO, "Input/output error")

    files = {"a/main.py": RIGHT, "b/main.py": RIGHT}
    lay_out(course.room, {"zip.zip": zipped(files)} | {f"folder/{name}": text for name, text in files.items()})
    entry = read_download(course.room / place.replace("zip", "zip.zip"), ("main.py",)).entries[0]
    with monkeypatch.context() as patch:
        patch.setattr(items, "open", fail, raising=False)
        patch.setattr(zipfile.ZipExtFile, "read", fail)
        submission = entry.read()
    result = grade(load_rubric(str(course.assignment)), submission)
    assert result.pending == 10
    assert "Input/output error" in result.checks[0].message


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_BZIP2])
def test_a_fault_in_the_packing_of_the_download_is_not_the_students(course, method):
    download = course.room / "download.zip"
    with zipfile.ZipFile(download, "w") as archive:
        archive.writestr("a/main.py", RIGHT + "# whole", method)
        archive.writestr("b/main.py", RIGHT)
    download.write_bytes(download.read_bytes().replace(b"# whole", b"# holed"))
    rubric = load_rubric(str(course.assignment))
    damaged, whole = (grade(rubric, entry.read()) for entry in read_download(download, ("main.py",)).entries)
    assert (damaged.pending, whole.score) == (10, 10)
    assert "download is at fault" in damaged.checks[0].message
