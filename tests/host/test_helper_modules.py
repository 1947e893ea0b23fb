"""Code earns the same in a student's helper module as in the main file."""

import pytest

from tests.conftest import ROOT
from tests.host.programs import edited

PART1 = (ROOT / "reference/project1/part1.py").read_text()
PART2 = (ROOT / "reference/project1/part2.py").read_text()
LISTS = (ROOT / "reference/lists/lists.py").read_text()
UNPLAYABLE = edited(PART1, 'int(input("Your guess: "))', 'int(input("Your guess: ")) / 0')
UNREADABLE = """\
import random
secret = str(int(random.random() * 10) + 1)
for _ in range(5):
    if hash(str(int(input("Guess: ")))) == hash(secret):
        break
"""


def statuses(verdicts):
    return {id: verdict.status for id, verdict in verdicts.items()}


@pytest.mark.parametrize(
    ("assignment", "name", "code"),
    [
        ("project1", "part1.py", PART1),
        ("project1", "part1.py", UNPLAYABLE),
        ("project1", "part1.py", UNREADABLE),
        ("project1", "part1.py", edited(PART1, "def play():", "def play()")),
        ("project1", "part2.py", PART2),
        ("lists", "lists.py", "class Empty(ValueError): pass\n" + edited(LISTS, "raise ValueError", "raise Empty")),
    ],
    ids=["right", "unplayable", "unreadable", "syntax error", "guesser", "own exception"],
)
def test_moving_the_code_to_a_helper_changes_no_verdict(graded, assignment, name, code):
    in_place = statuses(graded(assignment, {name: code}))
    moved = statuses(graded(assignment, {name: "from logic import *", "logic.py": code}))
    # The rule on imports can be judged from the main file alone.
    assert {id for id in in_place if in_place[id] != moved[id]} <= {"part1.imports"}


def test_a_missing_conversion_is_shown_in_the_helper(graded):
    code = edited(PART1, 'int(input("Your guess: "))', 'float(input("Your guess: "))')
    verdict = graded("project1", {"part1.py": "import logic", "logic.py": code})["part1.int"]
    assert (verdict.status, verdict.file) == ("fail", "logic.py")
    assert "float(input(" in verdict.code


def test_a_function_that_stays_in_the_helper_is_to_be_imported(graded):
    verdict = graded("lists", {"lists.py": "import logic", "logic.py": LISTS})["average.result"]
    assert (verdict.status, verdict.file) == ("fail", "logic.py")
    assert "import average" in verdict.message
