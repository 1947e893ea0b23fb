"""One student's turn in a class run: grade, store, and write the report."""

import traceback
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from msgspec.structs import replace

from grader.classroom.fingerprint import (
    digest_of,
    files_digest,
    installed_digest,
    needs_other_libraries,
    submission_digest,
    work_digest,
)
from grader.classroom.kept_work import Edition, keep_work, kept_work
from grader.classroom.publish import Publisher
from grader.classroom.store import FORMAT, Manifest, Store, Stored, Student
from grader.judge import result as results
from grader.judge.doubts import DISK_FULL
from grader.judge.grading import GRADER_FAULT, grade
from grader.judge.own_code import NEVER_ENDED
from grader.judge.result import Result, Verdict, tally
from grader.judge.rubric import Rubric, load_rubric
from grader.judge.well_formed import require_storable, storable_text
from grader.report.audience import for_the_record
from grader.submission.download import Entry
from grader.submission.model import Submission


class Task(NamedTuple):
    student: Student
    entry: Entry


def unsettled(result: Result) -> list[Verdict]:
    """The checks that a fault, a time-out or a full disk, which may not happen again, left under review."""
    return [
        check for check in result.checks if check.status == "review" and (check.detail or DISK_FULL in check.message)
    ]


@dataclass
class Marker:
    store: Store
    manifest: Manifest
    basis: str  # stands for the assignment and the grader
    repairs: bool
    edition: Edition
    installed: str = field(default_factory=installed_digest)  # as it was before anybody was graded

    def __getstate__(self) -> dict[str, Any]:
        # A spawned job loads the rubric again: an instructor's own checks cannot be pickled.
        return {name: value for name, value in vars(self).items() if name not in ("rubric", "_publisher")}

    @cached_property
    def rubric(self) -> Rubric:
        return load_rubric(self.manifest.location)

    @cached_property
    def _publisher(self) -> Publisher:
        return Publisher(self.store, self.manifest)

    def is_done(self, task: Task) -> bool:
        stored = self.store.load(task.student.id)
        if stored is None or (self.repairs and not stored.repaired):
            return False
        submission = task.entry.read()
        if not self._holds(stored, submission):
            return False
        if any(check.unread for check in stored.result.checks):
            kept = kept_work(self.store, stored)
            if not kept or kept.edition != self.edition:
                keep_work(self.store, stored, submission, self.edition)
        if (stored.name, stored.late) != (task.student.name, submission.late):
            self.store.save(replace(stored, name=task.student.name, late=submission.late))
        return True

    def mark(self, task: Task) -> bool:
        """Grade and store one student, and say whether this run is done with them."""
        submission = task.entry.read()
        result = self._grade(submission)
        self._save(task, submission, result, repaired=not result.failed)
        if self.repairs and result.failed and (fixed := self._with_repairs(submission, result)):
            self._save(task, submission, fixed, repaired=True)
        self._publisher.write_new_report(task.student)
        # Load is not what makes a check hang, so that is not waited for again before the next run.
        return all(check.message == NEVER_ENDED for check in unsettled(result))

    def mark_as_fault(self, task: Task, detail: str) -> None:
        """Leave every check to a person, unless the job had stored a grade before it ended."""
        stored = self.store.load(task.student.id)
        if stored and not unsettled(stored.result) and self._holds(stored, task.entry.read()):
            return
        # Reading the files may be what ended the job, so they are not read again.
        submission = Submission(task.student.id, {}, late=task.entry.late)
        self._save(task, submission, self._fault(detail), repaired=False)

    def _holds(self, stored: Stored, submission: Submission) -> bool:
        return stored.basis in self._bases_of(submission) and not unsettled(stored.result)

    def _bases_of(self, submission: Submission) -> tuple[str, str]:
        """What a result depends on, and what one depends on that may be waiting for a library."""
        usual = digest_of(self.basis, submission_digest(submission))
        return usual, digest_of(usual, self.installed)

    def _may_wait_for_library(self, submission: Submission, result: Result) -> bool:
        waits = not unsettled(result) and any(check.status == "review" for check in result.checks)
        return waits and needs_other_libraries(self.rubric.assignment, submission)

    def _save(self, task: Task, submission: Submission, result: Result, *, repaired: bool) -> None:
        student, digest = task.student, files_digest(submission)
        usual, with_libraries = self._bases_of(submission)
        basis = with_libraries if self._may_wait_for_library(submission, result) else usual
        result, work = for_the_record(result), work_digest(submission, self.rubric.assignment.files)
        stored = Stored(FORMAT, student.id, student.name, digest, submission.late, basis, repaired, result, work)
        keep_work(self.store, stored, submission, self.edition)
        self.store.save(stored)

    def _grade(self, submission: Submission) -> Result:
        try:
            result = grade(self.rubric, submission)
            require_storable(for_the_record(result))
            return result
        except Exception:
            return self._fault(traceback.format_exc())

    def _with_repairs(self, submission: Submission, result: Result) -> Result | None:
        """The result with its fixes, or None if the search broke. The next run then searches again."""
        from grader.repair.search import with_repairs

        try:
            fixed = with_repairs(self.rubric, submission, result)
            require_storable(for_the_record(fixed))
            return fixed
        except Exception:
            return None

    def _fault(self, detail: str) -> Result:
        checks = tuple(
            Verdict(
                id=bound.spec.id,
                title=bound.title,
                status="review",
                score=None,
                max_score=bound.spec.points,
                message=GRADER_FAULT,
                line=None,
                transcript=(),
                hidden=bound.spec.hidden,
                detail=storable_text(detail),
            )
            for bound in self.rubric.checks
        )
        totals = tally(checks)
        return Result(
            results.FORMAT, self.manifest.assignment, totals["score"], totals["max_score"], totals["pending"], 0, checks
        )
