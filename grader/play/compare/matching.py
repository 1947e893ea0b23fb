"""Whether a run shows the expected answers, among whatever else it says."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.play.compare.programs import ExpectedOutput, Fact
from grader.play.compare.shown import Item, said_phrases
from grader.text.expectation import is_rounding, is_within
from grader.text.phrasing import listed


@dataclass(frozen=True)
class Matcher:
    answers: tuple[int, ...] | None = None  # which of the reference's numbers count, from 1; negative from the end
    any_order: bool = False
    tolerance: float | None = None
    slack: float = 0.5  # the allowed difference, in the last place shown

    def wanted(self, showing: ExpectedOutput) -> ExpectedOutput:
        if self.answers is None:
            return showing
        numbers = showing.numbers
        chosen = (numbers[n - 1 if n > 0 else n] for n in self.answers if 0 < abs(n) <= len(numbers))
        return ExpectedOutput(tuple(chosen), showing.phrases)

    def shows(self, items: Sequence[Item], showing: ExpectedOutput) -> bool:
        return said_phrases(items).keys() == set(showing.phrases) and self.missing(items, showing) is None

    def missing(self, items: Sequence[Item], showing: ExpectedOutput) -> Fact | None:
        """The first expected number that is not there."""
        left = list(items)
        for fact in showing.numbers:
            index = next((index for index, item in enumerate(left) if self.equals(item, fact)), None)
            if index is None:
                return fact
            del left[index if self.any_order else 0 : index + 1]
        return None

    def equals(self, item: Item, fact: Fact) -> bool:
        if isinstance(item.value, str):
            return False
        if self.tolerance is not None:
            return is_within(item.value, fact.value, self.tolerance)
        return is_rounding(item.value, item.places, fact.value, fact.places, self.slack)


def spelled(fact: Fact) -> str:
    return f"{fact.value:.{fact.places}f}" if 0 < fact.places <= 6 else str(fact.value)


def spelled_showing(showing: ExpectedOutput) -> str:
    return listed([*map(spelled, showing.numbers), *(f'"{phrase}"' for phrase in showing.phrases)])
