import json
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from grader.judge.grading import grade
from grader.judge.rubric import load_rubric
from grader.repair.search import with_repairs
from grader.submission.model import Submission
from tests.reports.course import ROOT, wait_for

RIGHT = (ROOT / "reference/project1/part1.py").read_text()
WRONG = RIGHT.replace("distance > 5", "distance >= 5")
READY = "Ctrl-C stops."


@pytest.fixture
def work(tmp_path):
    return shutil.copytree(ROOT / "reference/project1", tmp_path / "work")


@contextmanager
def watching(folder, log, *options):
    """Gives the process, and a function that waits until the log has held some text so many times."""

    def after(text, times=1):
        wait_for(lambda: log.read_text(encoding="utf-8").count(text) >= times)
        return log.read_text(encoding="utf-8")

    command = [sys.executable, ROOT / "grade.py", "check", "project1", "--watch", *options]
    with log.open("w") as out, subprocess.Popen(command, cwd=folder, stdout=out, stderr=out) as process:
        try:
            yield process, after
        finally:
            process.kill()


def test_each_save_is_checked_and_its_own_output_is_no_save(work):
    with watching(work, work / "log.txt", "--html", "report.html") as (process, after):
        assert "Score: 100/100" in after(READY)
        (work / "part1.py").write_text(WRONG)
        latest = after(READY, 2).rpartition("part1.py changed =====")[2]
        assert "(part1.hints), was passed 12/12\nThe score went down from 100 to 88." in latest
        assert "Where to look" in latest and "Where to look" in (work / "report.html").read_text(encoding="utf-8")
        (work / "part1.py").write_text(f"{WRONG}# to do\n")
        assert "No verdict changed." in after(READY, 3)
        (work / "new").write_text(RIGHT)
        (work / "new").replace(work / "part1.py")
        text = after(READY, 4)
        assert "went up from 88 to 100" in text and text.count("changed =====") == 3
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0


def test_a_named_file_may_go_away_and_come_back(work, tmp_path):
    with watching(work, tmp_path / "log", "--json", "part1.py", "part2.py") as (process, after):
        after(READY)
        (work / "part1.py").unlink()
        after("There is no file or folder named part1.py")
        (work / "part1.py").write_text(WRONG)
        lines = after(READY, 2).splitlines()
        assert [json.loads(line)["score"] for line in lines if line.startswith("{")] == [100, 88]
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 1


def test_a_search_for_fixes_ends_once_it_is_not_wanted():
    rubric, submission = load_rubric("project1"), Submission("sample", {"part1.py": WRONG.encode()})
    result, answers = grade(rubric, submission), iter([True])
    assert with_repairs(rubric, submission, result) != result
    assert with_repairs(rubric, submission, result, lambda: next(answers, False)) == result


def test_a_replay_cannot_be_watched(playgrade, work):
    done = playgrade("check", "project1", "--watch", "--replay", "part1.hints", cwd=work)
    assert done.returncode == 2 and "cannot go with --watch" in done.stderr
