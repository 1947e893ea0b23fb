"""The search for a proven fix. It counts candidates, never seconds, so the same files always get the same fix."""

import heapq
import logging
from dataclasses import dataclass, replace
from itertools import count

from msgspec import structs

from grader.edits.draft import Draft
from grader.edits.screen import Effect, is_same, play
from grader.judge.grading import grade
from grader.judge.result import Result, Verdict
from grader.judge.rubric import BoundCheck, Rubric
from grader.repair.candidates import Candidate, Failure, candidates
from grader.repair.hunks import repair_of
from grader.repair.proof import deepens_another, proves, side_effects, verdict_of
from grader.repair.suspects import STEP
from grader.run.assemble import program_of
from grader.run.program import Program
from grader.submission.model import Submission
from grader.syntax.source import Source

MAX_LINES = 1500  # a longer file is not searched
MAX_SEARCHES = 6  # for one submission, the checks worth most first
MAX_CHAIN = 3  # edits in one fix, syntax errors aside
MAX_PARTIAL_FIXES = 4  # partly mended versions that are edited further
RIVALS = 6  # further gradings after a fix with side effects, in case a better one is next
_NOT_ABOUT_CODE = ("notebook.", "person.")


@dataclass
class Budget:
    """What the search for one check may still spend."""

    screenings: int = 500
    gradings: int = 100
    games: int = 70_000  # played by those gradings


def budget_for(program: Program) -> Budget:
    """The search's budget, which is smaller for a program with figures, since that costs ten times as much to run."""
    return Budget(60, 16) if "matplotlib" in program.imports else Budget()


@dataclass(frozen=True)
class Fix:
    draft: Draft
    result: Result


def with_repairs(rubric: Rubric, submission: Submission, result: Result) -> Result:
    """`result` with a `repair` on each failed check for which one is proven. Nothing else in it changes."""
    checks = {check.spec.id: check for check in rubric.checks}
    failed = [verdict for verdict in result.checks if verdict.status == "fail" and verdict.max_score > 0]
    failed = [verdict for verdict in failed if not checks[verdict.id].spec.use.startswith(_NOT_ABOUT_CODE)]
    fixes: dict[str, Fix] = {}
    searches = count()
    for verdict in sorted(failed, key=lambda verdict: -verdict.max_score):
        # One mistake can fail several checks.
        fix = next((fix for fix in fixes.values() if proves(result, fix.result, verdict.id)), None)
        if fix is None and next(searches) < MAX_SEARCHES:
            try:
                fix = FixSearch(rubric, checks[verdict.id], submission, result).run()
            except Exception:  # a fix is an extra, and a fault here must not cost anyone a grade
                logging.getLogger(__name__).exception("The search for a fix of %s failed.", verdict.id)
        if fix:
            fixes[verdict.id] = fix
    repairs = {id: repair_of(fix.draft, fix.result.score) for id, fix in fixes.items()}
    repaired = (structs.replace(verdict, repair=repairs.get(verdict.id)) for verdict in result.checks)
    return structs.replace(result, checks=tuple(repaired))


class FixSearch:
    """The search for one check's fix. A candidate plays the failing game, is graded on that check, then in full."""

    def __init__(self, rubric: Rubric, check: BoundCheck, submission: Submission, result: Result) -> None:
        self.rubric, self.check, self.submission, self.result = rubric, check, submission, result
        self.id = check.spec.id
        needed = _needed(rubric, self.id)
        self.narrow = replace(rubric, checks=tuple(other for other in rubric.checks if other.spec.id in needed))
        self.program = self._program(submission)
        self.budget = budget_for(self.program)
        self.queue: list[tuple[float, int, Candidate]] = []
        self.numbers = count()  # keeps the order of equal ranks fixed
        self.partial_fixes = count()
        self.seen: set[tuple[str, tuple[str, ...]]] = set()

    def run(self) -> Fix | None:
        drafts = [Draft.of(self.submission, source) for source in self.program.sources if self._may_edit(source)]
        if not drafts:
            return None
        failure = Failure(self.program, verdict_of(self.result, self.id))
        for draft in drafts:
            self.seen.add(draft.key)
            self._expand(draft, failure, 0)
        fixes = []
        while self.queue and self.budget.gradings > 0 and self.budget.games > 0:
            rank, _, candidate = heapq.heappop(self.queue)
            if self._passes_screen(candidate, rank) and (fix := self._graded(candidate, rank)):
                if not side_effects(self.result, fix.result):
                    return fix
                fixes.append(fix)
                self.budget.gradings = min(self.budget.gradings, RIVALS)
                self.budget.screenings = min(self.budget.screenings, 5 * RIVALS)
        return max(fixes, key=lambda fix: fix.result.score, default=None)

    def _program(self, submission: Submission) -> Program:
        return program_of(self.rubric.assignment, submission, self.check.part.file)

    def _may_edit(self, source: Source) -> bool:
        is_own = source.name in self.submission.files and source.name not in self.program.support
        return is_own and not source.unreadable and len(source.lines) <= MAX_LINES

    def _push(self, rank: float, candidate: Candidate) -> None:
        heapq.heappush(self.queue, (rank, next(self.numbers), candidate))

    def _expand(self, draft: Draft, failure: Failure, rank: float) -> None:
        for cost, candidate in candidates(self.check, draft, failure, 2 * self.budget.screenings):
            if candidate.draft.key not in self.seen:
                self.seen.add(candidate.draft.key)
                self._push(rank + cost, candidate)

    def _passes_screen(self, candidate: Candidate, rank: float) -> bool:
        """Whether to grade the candidate now, going by the failing game. A doubtful one is queued again for later."""
        if candidate.screened:
            return True
        if self.budget.screenings <= 0 or candidate.draft.breaks_syntax:
            return False
        self.budget.screenings -= 1
        failure = candidate.failure
        effect = failure.screen.effect(self._program(candidate.draft.submission)) if failure.screen else None
        delay = None
        if effect is Effect.EARLIER:
            delay = 0.5
        elif effect is Effect.NONE and failure.is_about_chance and candidate.distance <= STEP:
            delay = 0.2
        elif effect is Effect.NONE and candidate.distance == 0:  # a game does not show every fault
            delay = 2.5
        if delay is not None:
            self._push(rank + delay, replace(candidate, screened=True))
        return effect in (None, Effect.AT_THE_END)

    def _graded(self, candidate: Candidate, rank: float) -> Fix | None:
        submission = candidate.draft.submission
        verdict = verdict_of(self._grade(self.narrow, submission, confirm=False), self.id)
        self.budget.gradings -= 1
        if verdict.status == "fail":
            self._edit_further(candidate, verdict, rank)
        if verdict.status != "pass":
            return None
        result = self._grade(self.rubric, submission, confirm=True)
        is_fix = proves(self.result, result, self.id) and not deepens_another(self.result, result)
        return Fix(candidate.draft, result) if is_fix else None

    def _grade(self, rubric: Rubric, submission: Submission, *, confirm: bool) -> Result:
        result = grade(rubric, submission, confirm=confirm)
        self.budget.games -= result.games
        return result

    def _edit_further(self, candidate: Candidate, verdict: Verdict, rank: float) -> None:
        """Queue further edits of a candidate that still fails, if it seems to have uncovered a second mistake."""
        draft, depth = candidate.draft, candidate.failure.depth + 1
        if depth < MAX_CHAIN and self._is_progress(candidate, verdict) and next(self.partial_fixes) < MAX_PARTIAL_FIXES:
            self._expand(draft, Failure(self._program(draft.submission), verdict, depth), rank)

    def _is_progress(self, candidate: Candidate, verdict: Verdict) -> bool:
        failure, old = candidate.failure, candidate.failure.verdict
        if candidate.draft.edits[-1].kind == "syntax":
            return True
        if failure.screen is None or verdict.replay is None:
            return False
        if failure.screen.game.ending.broke and (verdict.line, verdict.mistake) != (old.line, old.mistake):
            return candidate.draft.edits[-1].cost < 2
        if verdict.replay == old.replay or failure.is_about_chance:
            return False
        # The game that fails now went the same way before the edit, so the edit did not cause it.
        programs = (failure.program, self._program(candidate.draft.submission))
        games = [game for program in programs for game in play(program, [verdict.replay])]
        return len(games) == 2 and is_same(*games)


def _needed(rubric: Rubric, id: str) -> set[str]:
    after = next((check.spec.after for check in rubric.checks if check.spec.id == id), ())
    return {id}.union(*(_needed(rubric, other) for other in after))
