"""Finding the means of a notebook's games among the numbers that it shows."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from statistics import fmean, median
from typing import NamedTuple

from grader.play.notebook.experiments import Counts, longest_batches, shows_frequencies
from grader.run.watched import Drawn
from grader.text.normal import plain
from grader.text.numbers import DECIMAL_COMMA, UNGROUPED, Value, numbers

_MEAN_WORD = re.compile(r"mean|aver|avg|[μµ]", re.IGNORECASE)
_MOST_IN_A_ROW = 12
_EXACT = 1e-5  # leaves room for a float32
_FEW_PER_SECRET = 5  # numbers: the secret, its mean, bisection's count, and one or two more
_TOO_MANY_FOR_CHANCE = 3  # secrets whose means all match


class ShownNumber(NamedTuple):
    value: float
    slack: float  # what its rounding may hide
    called_mean: bool = False
    in_list: bool = False  # one of many on its line, as when every count is printed

    def stands_for(self, number: float) -> bool:
        """Whether it is that number rounded or cut off, but not to a whole number."""
        slack = self.slack if self.slack < 1 else 0
        return -slack / 2 - _EXACT <= number - self.value < slack + _EXACT


ShownNumbers = Counter[ShownNumber]
Played = Mapping[int, set[Counts]]


def numbers_in(text: str) -> ShownNumbers:
    found: ShownNumbers = Counter()
    for line, times in Counter(text.split("\n")).items():
        # The 64 of np.float64 is part of a name.
        own = [each for each in numbers(line, UNGROUPED) if not plain(line)[: each.start][-1:].isalpha()]
        called_mean, in_list = _MEAN_WORD.search(line) is not None, len(own) > _MOST_IN_A_ROW
        with_comma = (
            [each for each in numbers(line, DECIMAL_COMMA) if each.places] if "," in line and not in_list else []
        )
        for each in own + with_comma:
            found[ShownNumber(abs(each.value), 10.0**-each.written_places, called_mean, in_list)] += times
    return found


def numbers_drawn(figures: Drawn, known: Iterable[Counts]) -> ShownNumbers:
    """The numbers in the figures' text, lines and bars, other than the frequencies of a histogram."""
    known = list(known)
    found = numbers_in("\n".join(text for figure in figures for text in figure.texts))
    for figure in figures:
        for series in (*figure.bars, *figure.lines):
            if not any(shows_frequencies(series, counts) for counts in known):
                in_list = len(series.ys) > _MOST_IN_A_ROW
                # Both ends of a level line are one number.
                values = series.ys + series.xs if len(series.ys) > 2 else {*series.xs, *series.ys}
                found.update(ShownNumber(value, 0, in_list=in_list) for value in values)
        # Bisection takes the same count every time, so its histogram is one bar at that count.
        found.update(ShownNumber(each[0][0], 0) for each in figure.histograms if len(each) == 1)
    return found


def medians(played: Played) -> list[Value]:
    return [median(counts) for counts in longest_batches(played)]


def exactly_shown(shown: ShownNumbers, means: Iterable[float]) -> bool:
    return any(number.stands_for(mean) for mean in means for number in shown)


def means_shown(shown: ShownNumbers, played: Played, others: Iterable[list[Value]] = ()) -> dict[int, bool | None]:
    """For each secret, whether its mean is shown. None where whole numbers match that may do so by chance.

    `others` are sets of numbers that the notebook has another reason to show, such as bisection's counts.
    """
    means = {secret: {fmean(counts) for counts in of_batches} for secret, of_batches in played.items()}
    exact = {secret: exactly_shown(shown, its) for secret, its in means.items()}
    if all(exact.values()):
        return dict(exact)
    spare: Counter[Value] = Counter()
    named: Counter[Value] = Counter()
    for number, times in shown.items():
        if not number.in_list:
            spare[number.value] += times
            named[number.value] += times * number.called_mean
    candidates = sum(times for value, times in spare.items() if value > 1)  # upright lines run from 0 to 1
    are_few = candidates <= _FEW_PER_SECRET * len(played) and len(played) >= _TOO_MANY_FOR_CHANCE
    for explained in map(Counter, others):
        if explained <= spare:
            spare -= explained
    if _are_rounded(means.values(), spare & named) or (are_few and _are_rounded(means.values(), spare)):
        return dict.fromkeys(played, True)
    rest = [its for secret, its in means.items() if not exact[secret]]
    # A notebook that shows decimals for some means would show them for the others too.
    may_be = _are_rounded(rest, spare & named if any(exact.values()) else spare) or _are_rounded(means.values(), spare)
    return {secret: is_exact or (None if may_be else False) for secret, is_exact in exact.items()}


def _are_rounded(means: Iterable[set[float]], spare: Counter[Value]) -> bool:
    """Whether one way of rounding gives every secret a number of its own."""
    roundings: tuple[Callable[[float], int], ...] = (round, math.floor, math.ceil)
    return any(_can_share([set(map(rounded, its)) for its in means], spare) for rounded in roundings)


def _can_share(wishes: list[set[int]], spare: Counter[Value]) -> bool:
    if not wishes:
        return True
    return any(_can_share(wishes[1:], spare - Counter([each])) for each in wishes[0] if spare[each] > 0)
