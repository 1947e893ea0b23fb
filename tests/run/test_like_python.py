"""Small programs do under each backend what they do under plain Python, or else go to a person."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from grader.judge.doubts import doubt_of_outcomes
from grader.run.assemble import assemble
from grader.run.request import Request
from grader.run.session import Session
from grader.submission.model import Submission
from grader.submission.pick import pick_source

PROGRAMS = yaml.safe_load(Path(__file__).with_name("ordinary_programs.yaml").read_text(encoding="utf-8"))
# These hold the time at which they were written.
DATED = (".zip", ".gz")
# What cannot be done in a worker. Every other program must do just the same there.
FOR_A_PERSON = ("thread", "multiprocessing", "subprocess", "chmod", "shutil-copy-and-move")


def files_of(spec):
    return {name: text.encode() for name, text in {"main.py": spec["code"], **spec.get("files", {})}.items()}


def contents(files):
    return {name: b"" if name.endswith(DATED) else content for name, content in files}


def under_python(spec, folder):
    files = files_of(spec)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    done = subprocess.run(
        [sys.executable, "-B", "main.py", *spec.get("args", ())],
        cwd=folder,
        input="".join(f"{line}\n" for line in spec.get("typed", ())).encode(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"PYTHONUTF8": "1"},
    )
    left = {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    written = [(name, content) for name, content in left.items() if files.get(name) != content]
    return done.stdout.decode().replace("\r\n", "\n"), done.returncode & 0xFF, contents(written)


@pytest.mark.parametrize("name", PROGRAMS)
def test_output_status_and_files_are_those_of_plain_python(name, tmp_path, monkeypatch):
    spec = PROGRAMS[name]
    wanted = under_python(spec, tmp_path)
    submission = Submission("sample", files_of(spec))
    program = assemble(pick_source(submission, "main.py"), submission)
    request = Request(tuple(spec.get("typed", ())), eof=True, args=tuple(spec.get("args", ())), collect=True)
    for backend in ("fork", "spawn"):
        monkeypatch.setenv("PLAYGRADE_WORKERS", backend)
        with Session(program) as session:
            run = session.run(request)
            ending = run.ending
            said = run.text.replace("\r\n", "\n") + (
                f"{ending.error}: {ending.message}\n" if ending.kind == "crashed" else ""
            )
            if doubt_of_outcomes(run.outcomes, program):
                assert any(word in name for word in FOR_A_PERSON), said
                continue
            assert (said, run.status, contents(run.files)) == wanted
            assert not session.plain_python_differs(run)
