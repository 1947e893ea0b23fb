"""The secrets that are still possible in a search."""

import math
from collections.abc import Iterable

from grader.text.directions import TOO_HIGH, TOO_LOW
from grader.text.numbers import Value


def still_possible(low: int, high: int, answers: Iterable[tuple[Value, str]]) -> range:
    """The numbers from `low` to `high` that agree with each guess and what was said of it."""
    for guess, said in answers:
        if said == TOO_LOW:
            low = max(low, math.floor(guess) + 1)
        elif said == TOO_HIGH:
            high = min(high, math.ceil(guess) - 1)
    return range(low, high + 1)


def centre(possible: range) -> float:
    return (possible.start + possible.stop - 1) / 2
