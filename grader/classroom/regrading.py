"""Grading again, with the words that staff have taught, the students who waited on them."""

import dataclasses
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from grader.assignment.catalog import find_assignment
from grader.assignment.requirements import require_libraries
from grader.classroom.decisions import Decisions
from grader.classroom.files import writing_to
from grader.classroom.fingerprint import content_digest
from grader.classroom.jobs import Died, run_jobs
from grader.classroom.kept_work import Edition, kept_work
from grader.classroom.marking import unsettled
from grader.classroom.store import FORMAT, Manifest, Store
from grader.classroom.taught import Regraded, with_lessons
from grader.errors import UserError
from grader.judge.grading import grade
from grader.judge.rubric import Rubric, bind
from grader.judge.well_formed import require_storable
from grader.report.audience import for_the_record
from grader.run.sandbox import protection
from grader.text.phrasing import series
from grader.text.unread import joined_lists
from grader.text.vocabulary import Lists

_RUN_AGAIN = "Run `playgrade class` again, which keeps and applies what was taught."
_CUT_SHORT = "A time-out or a fault cut the grading short. It is tried again at the next decision or run."


class _Task(NamedTuple):
    student: str
    record: Path
    words: Lists


def regrade_taught(out: Path, jobs: int, *, afresh: bool = False, before: Callable[[], object] = lambda: None) -> int:
    """Make the records that the lessons call for, and give the number of students who got one.

    `afresh` makes those that exist again, and `before` is called if there is anything to do. Whatever keeps a student
    from being graded is stored in place of their verdicts.
    """
    store, decisions = Store(out), Decisions.load(out)
    if not decisions.lessons.wordings:
        return 0
    tried, graded = set[Path](), set[str]()
    with writing_to(out), store.lock("teach"):
        regrader = _Regrader(store, store.manifest())
        while tasks := [task for task in _tasks(store, decisions, afresh) if task.record not in tried]:
            if not tried:
                before()
            tried.update(task.record for task in tasks)
            with closing(run_jobs(regrader.regrade, tasks, jobs)) as answers:
                for task, answer in answers:
                    record = Regraded(FORMAT, problem=_CUT_SHORT) if isinstance(answer, Died) else answer
                    _save(store, task.record, record)
                    graded.update([task.student] if record.checks else [])
            decisions.refresh()
    return len(graded)


def _tasks(store: Store, decisions: Decisions, afresh: bool) -> list[_Task]:
    found = (with_lessons(store, stored, decisions.lessons) for stored in store.results())
    return [
        _Task(each.stored.id, path, each.used[path]) for each in found for path in (each.used if afresh else each.due)
    ]


def _save(store: Store, path: Path, record: Regraded) -> None:
    """A problem never takes the place of verdicts."""
    earlier = store.read(path, Regraded)
    if record != earlier and (record.checks or not (earlier and earlier.checks)):
        path.parent.mkdir(exist_ok=True)
        with store.lock("write"):  # or a run that starts now might clear the draft away
            store.write(path, record)


@dataclass
class _Regrader:
    store: Store
    manifest: Manifest
    _rubrics: dict[Edition, Rubric | str] = field(default_factory=dict)  # filled in each job

    def regrade(self, task: _Task) -> Regraded:
        stored = self.store.load(task.student)
        if not stored or not (kept := kept_work(self.store, stored)):
            return Regraded(FORMAT, problem=f"This folder's copy of their files is missing or damaged. {_RUN_AGAIN}")
        if task.record != self.store.taught_path(stored, task.words):  # a run has just stored other files
            return Regraded(FORMAT, problem=_CUT_SHORT)
        if kept.edition not in self._rubrics:
            self._rubrics[kept.edition] = self._rubric_of(kept.edition)
        if isinstance(rubric := self._rubrics[kept.edition], str):
            return Regraded(FORMAT, problem=rubric)
        assignment = dataclasses.replace(rubric.assignment, words=joined_lists(rubric.assignment.words, task.words))
        result = for_the_record(grade(dataclasses.replace(rubric, assignment=assignment), kept.submission))
        require_storable(result)
        waited = {check.id for check in stored.result.checks if check.unread}
        if any(check.id in waited for check in unsettled(result)):
            return Regraded(FORMAT, problem=_CUT_SHORT)
        return Regraded(FORMAT, tuple(check for check in result.checks if check.id in waited))

    def _rubric_of(self, edition: Edition) -> Rubric | str:
        """The rubric that the class was graded by, or why it cannot be had."""
        location = self.manifest.location
        if lost := sorted(set(self.manifest.sandbox.layers) - set(protection().layers)):
            return f"This machine's sandbox lacks {series(lost)}. Merge this folder into the one that was graded."
        if Path(location).is_absolute() and not Path(location).is_dir():
            return f"The assignment is not at {location}. Put it back, or run `playgrade class` with its new place."
        try:
            assignment = find_assignment(location)
            if content_digest(assignment, Path(edition.source)) != edition.digest:
                return f"The assignment {location} has changed since the class was graded. {_RUN_AGAIN}"
            require_libraries(assignment.requires)
            return bind(assignment)
        except (UserError, OSError) as error:
            return f"The assignment cannot be used: {error}"
