"""Recording what the reference does, for places that have no reference.

`python -m grader.authoring.record` renews recorded.json in each built-in assignment.
"""

import sys
from dataclasses import replace

from grader.assignment.catalog import BUILTIN_ROOT, builtin_ids, find_assignment
from grader.assignment.model import Assignment
from grader.assignment.recording import FILE_NAME, recording_of, reference_of
from grader.errors import UserError
from grader.judge.grading import grade
from grader.judge.rubric import bind
from grader.play.compare.reference import NO_COST


def record(assignment: Assignment) -> bytes:
    """recorded.json for these checks, or nothing if none needs it. The reference must not fail any of them."""
    if not reference_of(assignment).files:
        return _inherited(assignment)
    assignment = replace(assignment)  # with an empty memo, so that only these checks' answers are kept
    result = grade(bind(assignment), reference_of(assignment))
    for answer in assignment.memo.get("answers", {}).values():
        if isinstance(answer, Exception):
            raise UserError(str(answer))
    for verdict in result.checks:
        if verdict.status == "review" and NO_COST in verdict.message:
            cause = verdict.message.partition(NO_COST)[2].strip()
            raise UserError(f"{verdict.id} would go to a person for every student: {cause}")
        if verdict.detail or (verdict.status in ("fail", "skipped") and verdict.max_score):
            cause = verdict.detail.strip().rpartition("\n")[2] or verdict.message
            raise UserError(f"The reference solution does not pass {verdict.id}: {cause} Try `playgrade verify`.")
    return recording_of(assignment)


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
