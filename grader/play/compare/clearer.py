"""A failing input whose values can be told apart. On the smallest, such as 1, 0 and 1, every formula gives 0 or 1."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from grader.play.compare.matching import Matcher
from grader.play.compare.programs import Case
from grader.play.compare.shown import Item, ItemReader
from grader.run.transcript import Transcript

_LARGEST = 1e300  # a student's whole number may be too large for a float
_FINEST = 0.01  # numbers that are closer may look the same once they are rounded


@dataclass(frozen=True)
class NumberFailure:
    """A program that lacks a number on some inputs."""

    play: Callable[[Case], Transcript | None]  # None if the run is in doubt, or is wrong in any other way
    readers: Sequence[ItemReader]  # the one that judged it, and the one by which it is told
    matcher: Matcher

    def items(self, case: Case) -> list[Item] | None:
        """What the run shows, if it lacks a number however it is read."""
        run = self.play(case)
        read = [reader.items(run) for reader in self.readers] if run else []
        return read[-1] if read and all(self.matcher.missing(items, case.showing) for items in read) else None

    def clearest(
        self, smallest: Case, failing: Sequence[Case], shrunk: Callable[[Case, Callable[[Case], bool]], Case]
    ) -> Case:
        """The smallest case that is as clear as any of the `failing` ones."""
        best = min((smallest, *(case for case in failing if case.values)), key=self._clashes)
        if best is smallest:
            return smallest
        fewest = self._clashes(best)
        return shrunk(best, lambda case: self._clashes(case) <= fewest)

    def _clashes(self, case: Case) -> float:
        """How many of the numbers typed, wanted and shown are 0, 1 or like another."""
        if (items := self.items(case)) is None:
            return float("inf")
        typed = self.readers[-1].typed((*case.setting.args, *case.lines))
        shown = (item.value for item in items if not item.in_prompt)
        values = (0, 1, *typed, *shown, *(fact.value for fact in case.showing.numbers))
        ordered = sorted(value for value in values if not isinstance(value, str) and abs(value) < _LARGEST)
        closest = 2 * max(self.matcher.tolerance or 0, _FINEST)
        return sum(larger - smaller <= closest for smaller, larger in pairwise(ordered))
