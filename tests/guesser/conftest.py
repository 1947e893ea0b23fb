from dataclasses import replace
from textwrap import dedent

import pytest

from grader.assignment.catalog import find_assignment
from grader.assignment.model import GameRules
from grader.judge.grading import grade
from grader.judge.rubric import bind
from grader.submission.model import Submission


@pytest.fixture(scope="session")
def losses():
    """Grade a part2.py, under project1's rules or others, and give the verdicts that are no pass, by check name."""
    assignment = find_assignment("project1")
    part = next(part for part in assignment.parts if part.name == "part2")

    def run(code, rules: GameRules = part.game):
        rubric = bind(replace(assignment, parts=(replace(part, game=rules),)))
        result = grade(rubric, Submission("sample", {"part2.py": dedent(code).encode()}))
        return {verdict.id.partition(".")[2]: verdict for verdict in result.checks if verdict.status != "pass"}

    return run
