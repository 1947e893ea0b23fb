"""The grader's own faults and doubts never cost a point, and never earn one."""

from dataclasses import replace

import pytest

from grader.basis import SEEN, inferred, unknown
from grader.judge.check import check
from grader.judge.finding import failed, fault, no_fault
from grader.judge.grading import grade
from grader.judge.rubric import Rubric, load_rubric
from grader.play.evidence import Evidence
from grader.run.session import Session
from grader.submission.model import Submission
from tests.host.programs import BANDS, edited


def graded_with(function, program=BANDS):
    """The verdicts of part1 when its `runs` check is this function."""
    rubric = load_rubric("project1")
    first, second = rubric.checks[:2]
    checks = (replace(first, check=check("Sample")(function)), second)
    return grade(Rubric(rubric.assignment, checks), Submission("sample", {"part1.py": program.encode()}))


def test_a_fault_in_a_check_goes_to_a_person_with_its_detail():
    result = graded_with(lambda work: 1 / 0)
    assert [(verdict.status, verdict.score) for verdict in result.checks] == [("review", None), ("review", None)]
    assert "ZeroDivisionError" in result.checks[0].detail
    assert "ZeroDivisionError" not in result.checks[0].message
    assert result.pending == result.max_score


def test_a_check_that_returns_nothing_is_a_fault_too():
    assert graded_with(lambda work: None).checks[0].status == "review"


def test_a_failure_that_a_fresh_process_does_not_repeat_goes_to_a_person(monkeypatch):
    monkeypatch.setattr(Session, "confirms", lambda session, transcript: False)
    result = graded_with(lambda work: failed("Wrong.", game=work.play(3)), edited(BANDS, "close", "near"))
    assert result.checks[0].status == "review"
    assert "played again" in result.checks[0].message


@pytest.mark.parametrize(
    ("basis", "of_a_failure", "of_a_pass"),
    [(SEEN, "fail", "pass"), (inferred("Perhaps."), "review", "pass"), (unknown("Who knows."), "review", "review")],
)
def test_only_what_was_seen_costs_points_and_nothing_unknown_earns_them(basis, of_a_failure, of_a_pass):
    evidence = Evidence().resting_on(basis).resting_on(SEEN)
    failure = graded_with(lambda work: fault(evidence, "Wrong.", "err")).checks[0]
    assert (failure.status, graded_with(lambda work: no_fault(evidence)).checks[0].status) == (of_a_failure, of_a_pass)
    assert failure.message.endswith(basis.why)
    assert failure.mistake == ("err" if basis is SEEN else "")
