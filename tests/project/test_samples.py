"""The sample classes of the two script games, and their references and templates."""

import json

import pytest

from grader.judge.grading import grade
from grader.judge.rubric import load_rubric
from grader.submission.model import read_submission
from tests.conftest import ROOT

ASSIGNMENTS = ["project1", "highlow"]
LABELS = {name: json.loads((ROOT / "assignments" / name / "samples/expected.json").read_text()) for name in ASSIGNMENTS}


def result_of(assignment, folder):
    return grade(load_rubric(assignment), read_submission([ROOT / folder]))


@pytest.mark.parametrize(("assignment", "sample"), [(name, sample) for name in LABELS for sample in LABELS[name]])
def test_a_sample_gets_its_labelled_verdicts(assignment, sample):
    label = LABELS[assignment][sample]
    expected = {id: status for status in ("fail", "skipped", "review") for id in label.get(status, [])}
    checks = result_of(assignment, f"assignments/{assignment}/samples/{sample}").checks
    found = {c.id: c.status for c in checks if c.status != "pass" and c.id not in label.get("either", [])}
    assert found == expected


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_the_reference_earns_everything(assignment):
    result = result_of(assignment, f"reference/{assignment}")
    assert (result.score, result.max_score) == (100, 100)


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_the_untouched_template_fails_cleanly(assignment):
    result = result_of(assignment, f"student_template/{assignment}")
    assert {check.status for check in result.checks if check.id.endswith(".runs")} == {"fail"}
    assert result.pending == 0
    assert result.score < 15
