"""The sample classes of the two script games, and their references and templates."""

import json

import pytest

from grader.judge.grading import grade
from grader.judge.rubric import load_rubric
from grader.submission.model import read_submission
from tests.conftest import ROOT
from tests.reports.doubting import doubts_of

ASSIGNMENTS = ["project1", "highlow"]
LABELS = {name: json.loads((ROOT / "assignments" / name / "samples/expected.json").read_text()) for name in ASSIGNMENTS}


def result_of(assignment, folder):
    return grade(load_rubric(assignment), read_submission([ROOT / folder]))


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_the_samples_get_their_labelled_verdicts_and_raise_no_doubt(assignment):
    results = {
        sample: result_of(assignment, f"assignments/{assignment}/samples/{sample}") for sample in LABELS[assignment]
    }
    expected, found = {}, {}
    for sample, label in LABELS[assignment].items():
        expected[sample] = {id: status for status in ("fail", "skipped", "review") for id in label.get(status, [])}
        checks = results[sample].checks
        found[sample] = {c.id: c.status for c in checks if c.status != "pass" and c.id not in label.get("either", [])}
    assert found == expected
    assert doubts_of(results.values()) == []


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
