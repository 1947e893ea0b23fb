"""The edits worth trying against one failure, the likeliest first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from grader.edits.catalogue import edits_of
from grader.edits.code import Code
from grader.edits.draft import Draft
from grader.edits.edit import Edit, facts_of
from grader.edits.screen import Screen
from grader.errors import Undecided
from grader.judge.result import Verdict
from grader.judge.rubric import BoundCheck
from grader.repair.suspects import Unreached, blames_a_draw, distances
from grader.run.kept_worker import KeptWorker
from grader.run.program import MODULE_STRIDE, Program
from grader.syntax.source import Source

MOST_MENDED = 12  # ways to make broken code compile

# By the name of a check's function: kinds of edit that are far-fetched in general, and the usual cure there.
_USUAL_CURES = {
    "imports": ("import",),
    "random": ("formula",),
    "secret": ("formula", "move"),
    "bisects": ("formula",),
    "limit": ("limit", "count"),
    "stops": ("exit", "flag"),
    "win": ("exit", "flag", "silence", "addition"),
    "count": ("count", "addition", "return"),
    "loss": ("silence", "guard"),
    "reveal": ("silence", "addition"),
    "welcome": ("call", "silence"),
}
_CURE_BONUS = 1.5


class Failure:
    """A version of the program that fails the check: the one handed in, or one with a first mistake mended."""

    def __init__(self, program: Program, verdict: Verdict, kept: KeptWorker, depth: int = 0) -> None:
        self.program, self.verdict, self.depth = program, verdict, depth
        try:
            self.screen = Screen(program, verdict.replay, kept) if verdict.replay else None
        except Undecided:
            self.screen = None

    def evidence(self, source: Source) -> tuple[set[int], set[int] | None]:
        """The lines of `source` that the failure points to, and those that its game ran."""
        verdict, blamed = self.verdict, set()
        if verdict.line and verdict.file == source.name:
            cell = next((cell for cell in source.cells or () if cell.number == verdict.cell), None)
            blamed.add(verdict.line + (cell.first_line - 1 if cell else 0))
        if self.screen is None:
            return blamed, None
        offset = [other.name for other in self.program.sources].index(source.name) * MODULE_STRIDE
        blamed = blamed or {piece.line - offset for piece in self.screen.game.turns[-1].output}
        return blamed, {line - offset for line in self.screen.lines_run}

    @property
    def is_about_chance(self) -> bool:
        return self.screen is not None and blames_a_draw(self.verdict, self.screen.game, self.program)

    @property
    def is_traced_in_full(self) -> bool:
        """Whether only the lines that its game ran bear on it. An assignment anywhere can make a variable local."""
        if self.screen is None or not self.screen.is_simple:
            return False
        return all(outcome.ending.error != "UnboundLocalError" for outcome in self.screen.game.outcomes)


@dataclass(frozen=True)
class Candidate:
    draft: Draft
    failure: Failure
    distance: float  # of the edited line from the blamed one
    is_unreached: bool = False  # the failing game never comes to the edit
    screened: bool = False


def candidates(check: BoundCheck, draft: Draft, failure: Failure, most: int) -> Iterator[tuple[float, Candidate]]:
    """The edited drafts to try, each with its rank. A lower rank is tried sooner."""
    for mended in islice(draft.mended(), MOST_MENDED):
        # Before all else: a notebook's broken cell is passed over, and any other edit would only work around it.
        cost = (mended.cost - draft.cost) / (len(mended.edits) - len(draft.edits))
        yield cost - 3, Candidate(mended, failure, 0)
    # The edits that make a test pass are mostly those that make it test less.
    if draft.source.problem or check.spec.use.startswith("tests.") or check.part.file.startswith("test_"):
        return
    typed = tuple(dict.fromkeys(failure.screen.game.typed))[-3:] if failure.screen else ()
    code = Code(draft.source, replace(facts_of(check.part), typed=typed))
    blamed, ran = failure.evidence(draft.source)
    distance = distances(code, blamed, ran)
    unreached = Unreached(code, ran if failure.is_traced_in_full else None)
    cures = _USUAL_CURES.get(check.spec.use.rpartition(".")[2], ())
    ranked = [(_rank(edit, distance[edit.line], cures), edit) for edit in edits_of(code)]
    for rank, edit in sorted(ranked, key=lambda pair: pair[0])[:most]:
        yield rank, Candidate(draft.edited(edit), failure, distance[edit.line], unreached.holds(edit))


def _rank(edit: Edit, distance: float, cures: tuple[str, ...]) -> float:
    # An edit that costs less than 1 mends code that looks wrong by itself, wherever it stands.
    return edit.cost + distance * (1 if edit.cost >= 1 else 0.2) - _CURE_BONUS * (edit.kind in cures)
