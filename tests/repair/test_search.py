import json

import pytest
from msgspec.structs import replace

from grader.judge.grading import grade
from grader.repair import search
from grader.repair.proof import proves
from grader.repair.shared_work import SharedWork
from grader.submission.model import Submission
from tests.repair.programs import GUESSER, HOST, planted, rubric_for


def repaired(text, file="part1.py", assignment="project1", name=None):
    rubric = rubric_for(assignment, file)
    files = {name or file: text if isinstance(text, bytes) else text.encode()}
    submission = Submission("sample", files)
    result = grade(rubric, submission)
    with_fixes = search.with_repairs(rubric, submission, result)
    assert replace(with_fixes, checks=tuple(replace(v, repair=None) for v in with_fixes.checks)) == result
    return {verdict.id: verdict.repair for verdict in with_fixes.checks if verdict.status == "fail"}


def applied(text, repair):
    lines = text.split("\n")
    for hunk in reversed((repair, *repair.further)):
        span = slice(hunk.line - 1, hunk.line + hunk.before.count("\n"))
        assert "\n".join(lines[span]) == hunk.before
        lines[span] = hunk.after.split("\n") if hunk.after else []
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("check", "old", "new"),
    [
        ("part1.hints", "distance > 5", "distance >= 5"),
        ("part1.hints", "abs(guess - secret)", "guess - secret"),
        ("part1.secret", "10) + 1", "10)"),
        ("part1.limit", "tries < 5", "tries <= 5"),
        ("part1.win", "str(tries)", "tries"),
        ("part1.win", "        break\n", ""),
        ("part1.int", 'int(input("', 'float(input("'),
        ("part1.runs", 'int(input("Guess: "))', 'input("Guess: ")'),
        ("part1.runs", ">= 3:", ">= 3"),
        ("part1.runs", "guess == secret", "guess = secret"),
        ("part1.runs", "= abs(guess - secret)", "= abs(guess - secert)"),
        ("part2.range", "//", "/"),
        ("part2.range", "low = 1", "low = 0"),
        ("part2.stops", "        break\n", ""),
    ],
)
def test_the_fix_restores_the_program(check, old, new):
    right = HOST if check.startswith("part1") else GUESSER
    wrong = planted(right, old, new)
    repair = repaired(wrong, check[:5] + ".py")[check]
    assert applied(wrong, repair) == right
    assert repair.score == 50
    new_lines = set(repair.after.split("\n")) - set(repair.before.split("\n"))
    assert repair.nudge.endswith(("?", "."))
    assert not any(line.strip() in repair.nudge for line in new_lines)


def test_the_nudge_asks_about_the_boundary_and_results_repeat():
    wrong = planted(HOST, "distance > 5", "distance >= 5")
    repair = repaired(wrong)["part1.hints"]
    assert (repair.line, repair.nudge) == (12, "What happens when `distance` is exactly 5?")
    assert repaired(b"\xef\xbb\xbf" + wrong.replace("\n", "\r\n").encode())["part1.hints"] == repair


@pytest.mark.parametrize(
    ("check", "changes"),
    [
        ("part1.hints", ("distance > 5", "distance >= 5", "distance >= 3", "distance > 3")),
        ("part1.runs", ("tries < 5:", "tries < 5", 'print("Game over")', 'print("Game over"')),
        ("part1.runs", (">= 3:", ">= 3", 'int(input("Guess: "))', 'input("Guess: ")')),
    ],
)
def test_edits_are_chained_when_one_check_has_two_mistakes(check, changes):
    wrong = planted(HOST, *changes)
    assert applied(wrong, repaired(wrong)[check]) == HOST


def test_each_of_two_mistakes_gets_its_own_fix_and_score():
    repairs = repaired(planted(HOST, "distance > 5", "distance >= 5", "tries < 5", "tries < 6"))
    assert {id: (repair.line, repair.score) for id, repair in repairs.items()} == {
        "part1.hints": (12, 44),
        "part1.limit": (5, 38),
    }


def test_a_mistake_in_a_helper_module_is_fixed_there():
    main = planted(
        HOST, "import random\n", "import random\nfrom rules import gap\n", "abs(guess - secret)", "gap(guess, secret)"
    )
    rubric = rubric_for("project1", "part1.py")
    submission = Submission("sample", {"part1.py": main.encode(), "rules.py": b"def gap(a, b):\n    return a - b\n"})
    check = next(check for check in rubric.checks if check.spec.id == "part1.hints")
    with SharedWork(rubric, submission, grade(rubric, submission), lambda: True) as shared:
        fix = search.FixSearch(shared, check).run()
    assert fix.draft.submission.files["rules.py"] == b"def gap(a, b):\n    return abs(a - b)\n"


@pytest.mark.parametrize(("wrong", "check"), [("randint(0, 99)", "game.secret"), ("randint(0, 100", "game.runs")])
def test_a_notebook_is_fixed_in_its_cell(wrong, check):
    game = """count = 0
while True:
    typed = input("Guess: ")
    if not typed.isdigit() or int(typed) > 100:
        print("Invalid guess")
        continue
    count += 1
    if int(typed) == secret:
        print("Congratulations, guesses:", count)
        break
    print("Guess is too high." if int(typed) > secret else "Guess is too low.")"""
    cells = [
        ("markdown", "![plan](plan.png)"),
        ("code", f"%time 1\nimport random\nsecret = random.{wrong}"),
        ("code", game),
    ]
    notebook = json.dumps({"nbformat": 4, "cells": [{"cell_type": kind, "source": text} for kind, text in cells]})
    repair = repaired(notebook, "*.ipynb", "tutorial0", "lab.ipynb")[check]
    assert (repair.file, repair.cell, repair.line, repair.after) == (
        "lab.ipynb",
        2,
        3,
        "secret = random.randint(0, 100)",
    )


def test_there_is_no_fix_past_the_budget_or_without_a_file(monkeypatch):
    assert repaired(HOST, name="notes.txt") == {"part1.runs": None}
    monkeypatch.setattr(search, "budget_for", lambda program: search.Budget(screenings=1))
    assert repaired(planted(HOST, "abs(guess - secret)", "guess - secret")) == {"part1.hints": None}


@pytest.mark.parametrize(
    ("changes", "is_fix"),
    [
        ({"part1.hints": "pass"}, True),
        ({"part1.hints": "review"}, False),
        ({"part1.hints": "skipped"}, False),
        ({"part1.hints": "pass", "part1.win": "fail"}, False),
        ({"part1.hints": "pass", "part1.win": "review"}, False),
        ({"part1.hints": "pass", "part1.win": "skipped"}, False),
    ],
)
def test_a_fix_passes_its_check_and_costs_no_other(changes, is_fix):
    submission = Submission("sample", {"part1.py": planted(HOST, "> 5", ">= 5").encode()})
    old = grade(rubric_for("project1", "part1.py"), submission)
    new = replace(old, checks=tuple(replace(v, status=changes.get(v.id, v.status)) for v in old.checks))
    assert proves(old, new, "part1.hints") is is_fix
