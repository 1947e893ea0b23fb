"""The search for a proven fix. It counts candidates, never seconds, so the same files always get the same fix."""

import heapq
import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice

from msgspec import structs

from grader.edits.draft import Draft
from grader.edits.screen import Effect, is_same, play
from grader.judge.grading import verdicts_in
from grader.judge.result import Result, Verdict
from grader.judge.rubric import BoundCheck, Rubric
from grader.judge.work import Memory
from grader.repair.candidates import Candidate, Failure, candidates
from grader.repair.counterexamples import Counterexamples
from grader.repair.hunks import repair_of
from grader.repair.proof import harms, proves, side_effects, verdict_of
from grader.repair.shared_work import SharedWork
from grader.repair.suspects import STEP
from grader.run.program import Program
from grader.run.session import Session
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


def with_repairs(
    rubric: Rubric, submission: Submission, result: Result, is_wanted: Callable[[], bool] = lambda: True
) -> Result:
    """`result` with a `repair` on each failed check for which one is proven. Nothing else in it changes.

    The search is given up once `is_wanted` says no.
    """
    checks = {check.spec.id: check for check in rubric.checks}
    failed = [verdict for verdict in result.checks if verdict.status == "fail" and verdict.max_score > 0]
    failed = [verdict for verdict in failed if not checks[verdict.id].spec.use.startswith(_NOT_ABOUT_CODE)]
    with SharedWork(rubric, submission, result, is_wanted) as shared:
        fixes = _fixes(shared, [checks[verdict.id] for verdict in sorted(failed, key=lambda each: -each.max_score)])
    repairs = {id: repair_of(fix.draft, fix.result.score) for id, fix in fixes.items()}
    repaired = (structs.replace(verdict, repair=repairs.get(verdict.id)) for verdict in result.checks)
    return structs.replace(result, checks=tuple(repaired))


def _fixes(shared: SharedWork, failed: list[BoundCheck]) -> dict[str, Fix]:
    fixes: dict[str, Fix] = {}
    for searches_left in reversed(range(MAX_SEARCHES)):
        if not failed or not shared.is_wanted():
            break
        check, *failed = failed
        try:
            fix = FixSearch(shared, check, failed[:searches_left]).run()
        except Exception:  # a fix is an extra, and a fault here must not cost anyone a grade
            logging.getLogger(__name__).exception("The search for a fix of %s failed.", check.spec.id)
            continue
        if fix:  # one mistake can fail several checks
            fixes |= {each.spec.id: fix for each in (check, *failed) if proves(shared.result, fix.result, each.spec.id)}
            failed = [each for each in failed if each.spec.id not in fixes]
    return fixes


class FixSearch:
    """The search for one check's fix. A candidate plays the failing game, is graded on that check, then in full."""

    def __init__(self, shared: SharedWork, check: BoundCheck, later: Sequence[BoundCheck] = ()) -> None:
        """The `later` checks may be searched next."""
        self.shared, self.check, self.result = shared, check, shared.result
        self.id, self.file = check.spec.id, check.part.file
        self.later = [other for other in later if other.part.file == self.file]
        others = [other for other in shared.rubric.checks if other.part.file == self.file and other is not check]
        self.narrow = replace(shared.rubric, checks=(check, *others))
        self.needed = _needed(shared.rubric, self.id) & {other.spec.id for other in others}
        self.program = shared.program(self.file)
        self.budget = budget_for(self.program)
        self.queue: list[tuple[float, int, Candidate]] = []
        self.numbers = count()  # keeps the order of equal ranks fixed
        self.partial_fixes = 0
        self.seen: set[tuple[str, tuple[str, ...]]] = set()
        self.counterexamples = Counterexamples()
        self.is_wary = False  # a candidate has passed the check and yet been no fix

    def run(self) -> Fix | None:
        sources = filter(self._may_edit, self.program.sources)
        for draft in (Draft.of(self.shared.submission, source) for source in sources):
            self.seen.add(draft.key)
            self._expand(draft, self.shared.failure(self.check), 0)
        fixes = []
        while self.queue and self.budget.gradings > 0 and self.budget.games > 0 and self.shared.is_wanted():
            rank, _, candidate = heapq.heappop(self.queue)
            if self._passes_screen(candidate, rank) and (fix := self._graded(candidate, rank)):
                if not side_effects(self.result, fix.result):
                    return fix
                fixes.append(fix)
                self.budget.gradings = min(self.budget.gradings, RIVALS)
                self.budget.screenings = min(self.budget.screenings, 5 * RIVALS)
        return max(fixes, key=lambda fix: fix.result.score, default=None)

    def _may_edit(self, source: Source) -> bool:
        is_own = source.name in self.shared.submission.files and source.name not in self.program.support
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
            return not candidate.draft.breaks_syntax
        if self.budget.screenings <= 0:
            return False
        failure = candidate.failure
        effect = Effect.NONE if candidate.is_unreached else self.shared.effect(self.check, candidate, self.later)
        self.budget.screenings -= not candidate.is_unreached and effect is not Effect.UNREADABLE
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
        self.budget.gradings -= 1
        memory = Memory()
        program = self.shared.program(self.file, candidate.draft)
        with Session(program, kept=self.shared.kept, is_tentative=True) as session:
            is_promising = self._is_promising(candidate, rank, session, memory)
        self.budget.games -= session.runs + memory.other_games
        if not (is_promising and self.shared.is_wanted()):
            return None
        result = self.shared.graded(candidate.draft)
        self.budget.games -= result.games
        is_fix = proves(self.result, result, self.id) and not any(map(harms, self.result.checks, result.checks))
        self.is_wary |= not is_fix
        return Fix(candidate.draft, result) if is_fix else None

    def _is_promising(self, candidate: Candidate, rank: float, session: Session, memory: Memory) -> bool:
        """Whether it is worth a full grading. Its file's checks are judged only until one tells against it."""
        may_chain = candidate.failure.depth + 1 < MAX_CHAIN and self.partial_fixes < MAX_PARTIAL_FIXES
        if not (may_chain and _may_uncover(candidate)) and self.counterexamples.rule_out(session):
            return False
        verdicts = verdicts_in(session, memory, self.narrow, candidate.draft.submission)
        verdict = next(verdicts)
        if verdict.status == "pass":
            harmed = next(filter(self._is_harmed, verdicts), None) if self.is_wary else None
            if harmed:
                self.counterexamples.learn(session, harmed)
            return harmed is None
        if may_chain and self._is_progress(candidate, verdict, session) and self._has_prerequisites(verdicts):
            self.partial_fixes += 1
            failure = Failure(session.program, verdict, self.shared.kept, candidate.failure.depth + 1)
            self._expand(candidate.draft, failure, rank)
        else:
            self.counterexamples.learn(session, verdict)
        return False

    def _is_harmed(self, verdict: Verdict) -> bool:
        before = verdict_of(self.result, verdict.id)
        return before.status != "review" and harms(before, verdict)  # only confirming tells a failure from a doubt

    def _has_prerequisites(self, verdicts: Iterator[Verdict]) -> bool:
        needed = islice((verdict for verdict in verdicts if verdict.id in self.needed), len(self.needed))
        return all(verdict.status == "pass" for verdict in needed)

    def _is_progress(self, candidate: Candidate, verdict: Verdict, session: Session) -> bool:
        """Whether a candidate that still fails seems to have uncovered a second mistake."""
        failure, old = candidate.failure, candidate.failure.verdict
        if verdict.status != "fail":
            return False
        if candidate.draft.edits[-1].kind == "syntax":
            return True
        if failure.screen is None or verdict.replay is None:
            return False
        if failure.screen.game.ending.broke and (verdict.line, verdict.mistake) != (old.line, old.mistake):
            return _may_uncover(candidate)
        if verdict.replay == old.replay or failure.is_about_chance:
            return False
        # The game that fails now went the same way before the edit, so the edit did not cause it.
        session.close()  # its worker goes on to these games
        programs = (failure.program, session.program)
        games = [game for program in programs for game in play(program, [verdict.replay], kept=self.shared.kept)]
        return len(games) == 2 and is_same(*games)


def _may_uncover(candidate: Candidate) -> bool:
    """Whether it is a likely cure for a syntax error or a crash, behind which any other mistake may lie."""
    edit, screen = candidate.draft.edits[-1], candidate.failure.screen
    return edit.kind == "syntax" or (screen is not None and screen.game.ending.broke and edit.cost < 2)


def _needed(rubric: Rubric, id: str) -> set[str]:
    after = next((check.spec.after for check in rubric.checks if check.spec.id == id), ())
    return {id}.union(*(_needed(rubric, other) for other in after))
