"""Recording what the reference does, for places that have no reference.

`python -m grader.authoring.record` renews recorded.json in each built-in assignment.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace

from grader.assignment.catalog import BUILTIN_ROOT, builtin_ids, find_assignment
from grader.assignment.model import Assignment
from grader.assignment.recording import FILE_NAME, recording_of, reference_of
from grader.errors import UserError
from grader.judge.grading import grade
from grader.judge.result import Result, Verdict
from grader.judge.rubric import Rubric, bind
from grader.play.compare.reference import NO_COST
from grader.play.compare.rounding import RECORDING
from grader.run.preloading import LACKING


def record(assignment: Assignment) -> bytes:
    """recorded.json for these checks, or nothing if none needs it. The reference must not fail any of them."""
    if not reference_of(assignment).files:
        return _inherited(assignment)
    assignment = replace(assignment)  # with an empty memo, so that only these checks' answers are kept
    assignment.memo[RECORDING] = True
    require_sound(assignment)
    return recording_of(assignment)


def require_sound(assignment: Assignment) -> None:
    """Raises UserError for a check that costs points, or a person's time, on the reference itself."""
    rubric = bind(assignment)
    result = grade(rubric, reference_of(assignment))
    for answer in assignment.memo.get("answers", {}).values():
        if isinstance(answer, Exception):
            raise UserError(str(answer))
    for verdict in faulty_checks(rubric, result):
        if NO_COST in verdict.message:
            cause = verdict.message.partition(NO_COST)[2].strip()
            raise UserError(f"{verdict.id} would go to a person for every student: {cause}")
        # What this machine lacks says nothing about the check.
        if verdict.detail or (verdict.max_score and not verdict.message.startswith(LACKING)):
            cause = verdict.detail.strip().rpartition("\n")[2] or verdict.message
            raise UserError(f"The reference solution does not pass {verdict.id}: {cause} Try `playgrade verify`.")


def faulty_checks(rubric: Rubric, of_reference: Result) -> Iterator[Verdict]:
    """The reference's verdicts that are no pass, but for those that wait for a person by design."""
    pending = {verdict.id for verdict in of_reference.checks if verdict.status == "review"}
    for verdict, check in zip(of_reference.checks, rubric.checks, strict=True):
        spec = check.spec
        by_design = spec.use.startswith(("person.", "notebook.", "checks.")) or not pending.isdisjoint(spec.after)
        is_at_fault = verdict.detail or NO_COST in verdict.message
        if verdict.status != "pass" and (verdict.status != "review" or is_at_fault or not by_design):
            yield verdict


def _inherited(assignment: Assignment) -> bytes:
    """A built-in assignment in a wheel has its recording and no reference."""
    path = assignment.folder / FILE_NAME
    if path.is_file() and assignment.folder.is_relative_to(BUILTIN_ROOT):
        return path.read_bytes()
    compared = (check for check in assignment.checks if not check.options.get("own"))
    if any(check.use.startswith(("compare.", "chance.", "tests.")) for check in compared):
        raise UserError(f"There is no reference solution in {assignment.reference}, so there is nothing to record.")
    return b""


def keep_recording(assignment: Assignment) -> None:
    """Write it beside the rubric, so that the class is graded on the very inputs that the kit holds."""
    path, content = assignment.folder / FILE_NAME, record(assignment)
    if content and not (path.is_file() and path.read_bytes() == content):
        path.write_bytes(content)


if __name__ == "__main__":
    for name in sys.argv[1:] or builtin_ids():
        keep_recording(find_assignment(name))
