"""Playing and grading drafts for all the searches of one submission, so that nothing is done twice."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from grader.edits.draft import Draft
from grader.edits.screen import Effect, Screen, effects
from grader.judge.grading import grade
from grader.judge.result import Result
from grader.judge.rubric import BoundCheck, Rubric
from grader.repair.candidates import Candidate, Failure
from grader.repair.proof import verdict_of
from grader.run.assemble import assemble, program_of
from grader.run.kept_worker import KeptWorker
from grader.run.program import Program
from grader.submission.model import Submission


class SharedWork:
    def __init__(self, rubric: Rubric, submission: Submission, result: Result, is_wanted: Callable[[], bool]) -> None:
        self.rubric, self.submission, self.result, self.is_wanted = rubric, submission, result, is_wanted
        self.kept = KeptWorker()
        self._programs: dict[str, Program] = {}
        self._failures: dict[str, Failure] = {}
        self._effects: dict[tuple[object, Screen], Effect] = {}
        self._results: dict[object, Result] = {}

    def __enter__(self) -> "SharedWork":
        return self

    def __exit__(self, *_: object) -> None:
        self.kept.close()

    def program(self, file: str, draft: Draft | None = None) -> Program:
        """The program that is graded as `file`, as it was handed in or with the draft's edits."""
        assignment = self.rubric.assignment
        if file not in self._programs:
            self._programs[file] = program_of(assignment, self.submission, file)
        original = self._programs[file]
        if draft is None:
            return original
        source = draft.source if draft.original.name == original.source.name else original.source
        edited = assemble(source, draft.submission, assignment.support, assignment.prelude)
        return replace(edited, requires=original.requires)

    def failure(self, check: BoundCheck) -> Failure:
        """How the program that was handed in fails the check."""
        id = check.spec.id
        if id not in self._failures:
            self._failures[id] = Failure(self.program(check.part.file), verdict_of(self.result, id), self.kept)
        return self._failures[id]

    def effect(self, check: BoundCheck, candidate: Candidate, later: Sequence[BoundCheck]) -> Effect | None:
        """What the edits do to the failing game, if there is one. The `later` checks are on the same file."""
        draft, failure, screen = candidate.draft, candidate.failure, candidate.failure.screen
        if screen and (draft.key, screen) in self._effects:
            return self._effects[draft.key, screen]
        if draft.breaks_syntax:
            return Effect.UNREADABLE
        if screen is None:
            return None
        # Compiling a draft costs more than a game, so it plays those of the file's other failures now.
        others = (self.failure(other).screen for other in later)
        is_shared = failure.depth == 0 and screen.is_simple
        screens = [screen, *(other for other in others if other and other.is_simple)] if is_shared else [screen]
        found = effects(screens, self.program(check.part.file, draft), self.kept)
        self._effects |= {(draft.key, each): effect for each, effect in zip(screens, found, strict=True)}
        return found[0]

    def graded(self, draft: Draft) -> Result:
        """The full and confirmed grading, in workers of its own. Only this proves a fix."""
        if draft.key not in self._results:
            self._results[draft.key] = grade(self.rubric, draft.submission)
        return self._results[draft.key]
