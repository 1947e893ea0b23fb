"""A tiny assignment whose checks do what a submission's comments tell them, and a class to grade with it."""

import json
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "assignments" / "project1" / "samples"

RUBRIC = """\
format: 1
title: Greeting
parts:
  main:
    file: main.py
    checks:
      greets: {use: checks.greets, points: 6}
      imports: {use: source.imports, points: 3, allow: [random], after: greets}
      secret: {use: checks.secret, points: 1, hidden: true, title: SECRET title, hint: SECRET hint}
"""
CHECKS = """\
import os
import time
from pathlib import Path

from grader.api import Exhibit, check, failed, passed, review

ROOM = Path(__file__).parent.parent


@check("Greets")
def greets(work):
    with (ROOM / "graded.log").open("a", encoding="utf-8") as log:
        print(work.submission.id, file=log)
    text = work.source.text
    if "# fault" in text and not (ROOM / "mended").exists():
        raise RuntimeError("STAFF detail")
    if "# die" in text:
        os._exit(9)
    while "# wait" in text and not (ROOM / "go").exists():
        time.sleep(0.01)
    if "# prose" in text:
        return review("Read this.", exhibits=[Exhibit("markdown", text)])
    game = work.play("Ada")
    if "hello" in game.text:
        return passed()
    return failed(f"It said {game.text}", game=game, line=1, mistake="forget to greet")


@check("Secret")
def secret(work):
    return failed("SECRET message", line=1, mistake="SECRET mistake") if "# secret" in work.source.text else passed()
"""
RIGHT = 'print("hello")\n'
WRONG = 'print("bye")\n'


class Course:
    def __init__(self, room):
        self.room = room
        self.assignment, self.source, self.out = room / "greeting", room / "class", room / "out"
        self.assignment.mkdir()
        (self.assignment / "assignment.yaml").write_text(RUBRIC)
        (self.assignment / "checks.py").write_text(CHECKS)

    def hand_in(self, programs):
        for student, text in programs.items():
            (self.source / student).mkdir(parents=True, exist_ok=True)
            (self.source / student / "main.py").write_text(text, encoding="utf-8")

    def start(self, *options, out=None, program=(ROOT / "grade.py",), **popen):
        call = [sys.executable, *program, "class", self.assignment, self.source, "--out", out or self.out, *options]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        return subprocess.Popen(list(map(str, call)), **pipes, **popen)

    def run(self, *options, code=0, **start):
        process = self.start(*options, **start)
        printed = process.communicate(timeout=120)[0]
        assert process.returncode == code, printed
        assert "Traceback" not in printed
        return printed

    def graded(self):
        """Who was graded since the last call."""
        log = self.room / "graded.log"
        students = log.read_text(encoding="utf-8").splitlines() if log.exists() else []
        log.unlink(missing_ok=True)
        return sorted(students)

    def wait_until_grading(self, student):
        log = self.room / "graded.log"
        wait_for(lambda: log.exists() and student in log.read_text().split())

    def results(self):
        return {record["id"]: record for record in json.loads((self.out / "results.json").read_bytes())["submissions"]}


def published(out):
    """The content of every file that is meant for people."""
    files = (path for path in out.rglob("*") if path.is_file() and ".playgrade" not in path.parts)
    return {path.relative_to(out).as_posix(): path.read_bytes() for path in files}


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)
