"""Whether a run shows the expected answers, among whatever else it says."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.judge.compare.programs import ExpectedOutput, Fact
from grader.judge.compare.shown import Item
from grader.text.phrasing import series

ABSOLUTE_NOISE, RELATIVE_NOISE = 1e-9, 1e-13  # of floats worked out in another order
FEWEST_PLACES = 2  # that a student may round to, where the reference shows more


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
        return said_phrases(items) == set(showing.phrases) and self.missing(items, showing) is None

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
        return not isinstance(item.value, str) and self.is_near(item.value, item.places, fact)

    def is_near(self, value: float, places: int, fact: Fact) -> bool:
        if value == fact.value:
            return True
        if self.tolerance is not None:
            allowed = self.tolerance
        elif fact.places:
            allowed = self.slack * 10.0 ** -min(fact.places, max(places, FEWEST_PLACES))
        elif isinstance(value, int):
            return False
        else:
            allowed = 0
        return abs(value - fact.value) <= allowed + ABSOLUTE_NOISE + abs(fact.value) * RELATIVE_NOISE


def said_phrases(items: Sequence[Item]) -> set[str]:
    return {item.value for item in items if isinstance(item.value, str) and not item.in_prompt} or {
        item.value for item in items if isinstance(item.value, str)
    }


def spelled(fact: Fact) -> str:
    return f"{fact.value:.{fact.places}f}" if 0 < fact.places <= 6 else str(fact.value)


def spelled_showing(showing: ExpectedOutput) -> str:
    return listed([*map(spelled, showing.numbers), *(f'"{phrase}"' for phrase in showing.phrases)])


def listed(texts: Sequence[str], most: int = 12) -> str:
    texts = [*texts[:most], "more"] if len(texts) > most else texts
    return series(texts) or "nothing"
