"""The search for a proven fix. It counts candidates, never seconds, so the same files always get the same fix."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from dataclasses import replace as changed
from itertools import count, islice

from msgspec.structs import replace

from grader.errors import Undecided
from grader.judge.grading import grade
from grader.judge.result import Result, Verdict
from grader.judge.rubric import BoundCheck, Rubric
from grader.load.source import Source
from grader.load.submission import Submission
from grader.repair.catalogue import edits_of
from grader.repair.code import Code
from grader.repair.draft import Draft, program_of
from grader.repair.edit import facts_of
from grader.repair.hunks import repair_of
from grader.repair.screen import Effect, Screen, play
from grader.repair.suspects import distances
from grader.run.program import MODULE_STRIDE, Program

MAX_LINES = 1500  # a longer file is not searched
MAX_CHAIN = 3
_RIVALS = 4  # further gradings, when a fix lets checks run that then fail


@dataclass
class Budget:
    """How many candidates may still play the failing game, and how many may still be graded."""

    screenings: int
    gradings: int


def budget_for(program: Program) -> Budget:
    """For one check. A program that draws figures costs ten times as much to run."""
    return Budget(60, 10) if "matplotlib" in program.imports else Budget(300, 45)


MAX_SEARCHES = 6  # for one submission, the checks worth most first


def with_repairs(rubric: Rubric, submission: Submission, result: Result) -> Result:
    """`result` with a `repair` on each failed check for which one is proven. Nothing else in it changes."""
    bound = {check.spec.id: check for check in rubric.checks}
    failed = [verdict for verdict in result.checks if verdict.status == "fail" and verdict.max_score > 0]
    fixes: dict[str, _Fix] = {}
    searches = 0
    for verdict in sorted(failed, key=lambda verdict: -verdict.max_score):
        # One mistake can fail several checks.
        fix = next((fix for fix in fixes.values() if _status(fix.result, verdict.id) == "pass"), None)
        if fix is None and searches < MAX_SEARCHES and verdict.id in bound:
            searches += 1
            fix = _Search(rubric, bound[verdict.id], submission, result).run()
        if fix:
            fixes[verdict.id] = fix
    repairs = {id: repair_of(fix.draft, fix.result.score) for id, fix in fixes.items()}
    return replace(
        result, checks=tuple(replace(v, repair=repairs[v.id]) if v.id in repairs else v for v in result.checks)
    )


@dataclass(frozen=True)
class _Fix:
    draft: Draft
    result: Result


@dataclass(frozen=True)
class _Failure:
    """A version of the submission that fails the check, and so one to edit further."""

    verdict: Verdict
    screen: Screen | None
    depth: int


@dataclass(order=True)
class _Candidate:
    rank: float
    number: int  # keeps the order of equal ranks fixed
    draft: Draft = field(compare=False)
    parent: _Failure = field(compare=False)
    is_blamed: bool = field(compare=False)  # it edits the line that the verdict names
    screened: bool = field(compare=False, default=False)


class _Search:
    def __init__(self, rubric: Rubric, check: BoundCheck, submission: Submission, result: Result) -> None:
        self.rubric, self.check, self.submission, self.result = rubric, check, submission, result
        self.id = check.spec.id
        self.narrow = changed(rubric, checks=tuple(c for c in rubric.checks if c.spec.id in _needed(rubric, self.id)))
        self.program = self._program(submission)
        self.budget = budget_for(self.program)
        self.queue: list[_Candidate] = []
        self.numbers = count()
        self.seen: set[tuple[str, tuple[str, ...]]] = set()
        self.chains = 0

    def _program(self, submission: Submission) -> Program:
        return program_of(self.rubric.assignment, submission, self.check.part.file)

    def run(self) -> _Fix | None:
        verdict = _verdict(self.result, self.id)
        own = [source for source in self.program.sources if self._may_edit(source)]
        self._expand([Draft.of(self.submission, source) for source in own], self.program, verdict, 0, 0)
        best: _Fix | None = None
        while self.queue and self.budget.gradings > 0:
            fix = self._try(heapq.heappop(self.queue))
            if fix and (best is None or fix.result.score > best.result.score):
                best = fix
                if not _newly_failed(self.result, fix.result):
                    break
                self.budget.gradings = min(self.budget.gradings, _RIVALS)
                self.budget.screenings = min(self.budget.screenings, 5 * _RIVALS)
        return best

    def _may_edit(self, source: Source) -> bool:
        is_own = source.name in self.submission.files and source.name not in self.rubric.assignment.support
        return is_own and not source.unreadable and len(source.lines) <= MAX_LINES

    def _expand(self, drafts: list[Draft], program: Program, verdict: Verdict, depth: int, rank: float) -> None:
        failure = _Failure(verdict, _screen(program, verdict) if drafts else None, depth)
        for draft in drafts:
            for cost, new, is_blamed in self._children(draft, program, failure):
                if (key := (new.original.name, new.units)) not in self.seen and new.units != draft.units:
                    self.seen.add(key)
                    heapq.heappush(self.queue, _Candidate(rank + cost, next(self.numbers), new, failure, is_blamed))

    def _children(self, draft: Draft, program: Program, failure: _Failure) -> Iterator[tuple[float, Draft, bool]]:
        for mended in islice(draft.mended(), 12):
            yield mended.cost - draft.cost - 1, mended, True
        if draft.source.problem:
            return
        code = Code(draft.source, facts_of(self.check.part))
        blamed, ran = _evidence(draft.source, program, failure)
        distance = distances(code, blamed, ran)
        ranked = sorted(((edit.cost + distance[edit.line], edit) for edit in edits_of(code)), key=lambda pair: pair[0])
        for cost, edit in ranked[: 2 * self.budget.screenings]:
            yield cost, draft.edited(edit), edit.line in blamed

    def _try(self, candidate: _Candidate) -> _Fix | None:
        draft, screen = candidate.draft, candidate.parent.screen
        if not candidate.screened:
            if self.budget.screenings <= 0 or draft.broken_units > _broken_units(draft.original):
                return None
            self.budget.screenings -= 1
            effect = screen.effect(self._program(draft.submission)) if screen else Effect.AT_THE_END
            if effect is not Effect.AT_THE_END:
                # A game does not show every fault, so an edit of the blamed line keeps a late chance.
                if effect is Effect.EARLIER or (effect is Effect.NONE and candidate.is_blamed):
                    delay = 0.5 if effect is Effect.EARLIER else 2.5
                    heapq.heappush(self.queue, changed(candidate, rank=candidate.rank + delay, screened=True))
                return None
        self.budget.gradings -= 1
        verdict = _verdict(grade(self.narrow, draft.submission, confirm=False), self.id)
        if verdict.status == "fail":
            self._learn(candidate, verdict)
        if verdict.status != "pass":
            return None
        proof = grade(self.rubric, draft.submission)
        return _Fix(draft, proof) if _status(proof, self.id) == "pass" and not _breaks(self.result, proof) else None

    def _learn(self, candidate: _Candidate, verdict: Verdict) -> None:
        """The check still fails: either the edit is wrong, or it has uncovered a second mistake."""
        parent, draft = candidate.parent, candidate.draft
        program = self._program(draft.submission)
        games = play(program, [verdict.replay]) if verdict.replay else None
        if games and parent.screen and games[0].turns[1:] + games[0].outcomes[1:]:
            parent.screen.refute(games[0])
        if parent.depth + 1 < MAX_CHAIN and self.chains < MAX_CHAIN and self._is_progress(candidate, verdict, games):
            self.chains += 1
            self._expand([draft], program, verdict, parent.depth + 1, candidate.rank + 0.3)

    def _is_progress(self, candidate: _Candidate, verdict: Verdict, games: list | None) -> bool:
        screen, old = candidate.parent.screen, candidate.parent.verdict
        if candidate.draft.broken_units < _broken_units(candidate.draft.original) and not candidate.parent.depth:
            return True
        if screen is None or games is None:
            return False
        if screen.game.ending.broke:
            return (verdict.line, verdict.mistake) != (old.line, old.mistake) and candidate.draft.edits[-1].cost < 2
        # The game that fails now went the same way before the edit, so the edit did not cause it.
        before = play(self.program, [games[0].request])
        return verdict.replay != old.replay and before is not None and before[0].same_as(games[0])


def _screen(program: Program, verdict: Verdict) -> Screen | None:
    try:
        return Screen(program, verdict.replay) if verdict.replay else None
    except Undecided:
        return None


def _evidence(source: Source, program: Program, failure: _Failure) -> tuple[set[int], set[int] | None]:
    """The lines of `source` that the failure points to, and those that its game ran."""
    verdict, screen = failure.verdict, failure.screen
    blamed = set()
    if verdict.line and verdict.file == source.name:
        cell = next((cell for cell in source.cells or () if cell.number == verdict.cell), None)
        blamed.add(verdict.line + (cell.first_line - 1 if cell else 0))
    if screen is None:
        return blamed, None
    offset = [other.name for other in program.sources].index(source.name) * MODULE_STRIDE
    if not blamed:
        blamed = {piece.line - offset for piece in screen.game.turns[-1].output}
    return blamed, {line - offset for line in screen.lines_run}


def _needed(rubric: Rubric, id: str) -> set[str]:
    after = next((check.spec.after for check in rubric.checks if check.spec.id == id), ())
    return {id}.union(*(_needed(rubric, other) for other in after))


def _broken_units(source: Source) -> int:
    return sum(not hasattr(unit, "body") for unit in source.units)


def _verdict(result: Result, id: str) -> Verdict:
    return next(verdict for verdict in result.checks if verdict.id == id)


def _status(result: Result, id: str) -> str:
    return _verdict(result, id).status


def _breaks(old: Result, new: Result) -> bool:
    allowed = {"pass": ("pass",), "review": ("pass", "review")}
    return any(_status(new, v.id) not in allowed[v.status] for v in old.checks if v.status in allowed)


def _newly_failed(old: Result, new: Result) -> bool:
    return any(v.status == "skipped" and _status(new, v.id) != "pass" for v in old.checks if v.max_score)
