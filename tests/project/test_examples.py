import json
import os
import subprocess
import sys

import pytest

from grader import cache
from tests.conftest import ROOT

DRAW = """
from hypothesis.strategies import integers
from grader.api import draw_examples
print(draw_examples(integers(0, 1_000_000), 300))
"""
RUBRIC = """
format: 1
title: Halves
parts:
  main:
    file: half.py
    checks:
      half: {use: compare.function, points: 1, name: half, inputs: [{list: {int: [0, 999]}}, {float: [0, 9]}]}
"""


def python(*arguments, folder, **variables):
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | variables
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def check(*arguments, folder, **variables):
    """The result, and whether Hypothesis was imported for it."""
    run = python("-X", "importtime", ROOT / "grade.py", "check", *arguments, "--json", folder=folder, **variables)
    return json.loads(run.stdout), " hypothesis\n" in run.stderr


def test_every_command_draws_the_same_examples_and_leaves_no_file(tmp_path):
    (tmp_path / "constants.py").write_text("NUMBERS = [4321, 98765, 123456, 777777]\n")
    examples = python("-c", DRAW, folder=tmp_path).stdout
    assert len(json.loads(examples)) == 300
    again = python("-c", f"import constants, grader.judge.grading{DRAW}assert constants.__file__", folder=tmp_path)
    assert (again.stdout, again.returncode) == (examples, 0)
    assert not (tmp_path / ".hypothesis").exists()


@pytest.mark.parametrize(("assignment", "sample"), [("project1", "s02"), ("lists", "s03")])
def test_games_and_recorded_inputs_need_no_hypothesis(assignment, sample, tmp_path):
    result, imported = check(assignment, ROOT / "assignments" / assignment / "samples" / sample, folder=tmp_path)
    assert result["score"] < result["max_score"] and not imported


def test_inputs_are_drawn_once_and_no_state_of_the_cache_changes_a_result(tmp_path):
    (tmp_path / "week" / "reference").mkdir(parents=True)
    (tmp_path / "week" / "assignment.yaml").write_text(RUBRIC)
    (tmp_path / "week" / "reference" / "half.py").write_text("def half(items, more): return sum(items) / 2 + more")
    (tmp_path / "half.py").write_text("def half(items, more): return sum(items) // 2 + more")

    def checked(folder="kept"):
        return check("week", "half.py", folder=tmp_path, PLAYGRADE_CACHE=str(tmp_path / folder))

    first, imported = checked()
    assert imported and first["checks"][0]["status"] == "fail"
    assert checked() == (first, False)
    (entry,) = (tmp_path / "kept").glob("*/*")
    entry.write_bytes(entry.read_bytes().replace(b"0", b"2"))
    assert checked() == (first, True)
    assert checked() == (first, False)
    assert checked("half.py") == (first, True)  # no folder can be made there
    (tmp_path / "week" / "assignment.yaml").write_text(RUBRIC.replace("[0, 999]", "[100, 999]"))
    stale, imported = checked()
    assert imported and stale == checked("fresh")[0] != first


def test_the_cache_stays_within_its_limit(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYGRADE_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "MOST_ENTRIES", 10)
    assert [cache.cached(str(number), str(number).encode) for number in range(30)] == [b"%d" % n for n in range(30)]
    assert 5 <= len(list(tmp_path.glob("*/*"))) <= 10
