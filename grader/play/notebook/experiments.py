"""Matching what a notebook drew and showed with the games that it really played."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from grader.play.notebook.strategies import Search
from grader.run.watched import Drawn, Number, OwnCall, Series

Counts = tuple[Number, ...]  # the number of guesses in each game of a batch
Tally = tuple[tuple[float, int], ...]

_SHOWN_NUMBER = re.compile(r"(?<![\w.])(\d{1,12})(?:\.(\d{1,20}))?(e[-+]\d\d?)?")
_MEAN_WORD = re.compile(r"mean|aver|avg|[μµ]", re.IGNORECASE)
_MOST_CHUNKS = 20
_MOST_IN_A_ROW = 12
_EXACT = 1e-5  # leaves room for a float32


def games_played(searches: Iterable[Search], secret: int) -> int:
    """A function and the helper behind it both see each game, so the busiest function counts."""
    played: Counter[int] = Counter()
    for search in searches:
        played[search.function.line] += sum(call.secret == secret for call in search.way.calls if call.returned)
    return max(played.values(), default=0)


def batches(searches: Iterable[Search], secret: int, size: int) -> set[Counts]:
    """Each set of games on this secret that the notebook may have treated as one experiment."""
    found: set[Counts] = set()
    for search in searches:
        by_place: defaultdict[tuple[int, int], list[OwnCall]] = defaultdict(list)
        groups = [[call for call in search.way.calls if call.secret == secret]]
        for (its_secret, *place), run in groupby(search.way.calls, lambda call: (call.secret, call.cell, call.line)):
            if its_secret == secret:
                groups.append(calls := list(run))
                by_place[int(place[0]), int(place[1])] += calls
        for calls in by_place.values():
            groups += [calls, *(calls[start : start + size] for start in range(0, len(calls), size)[:_MOST_CHUNKS])]
        longest = max(map(len, by_place.values()), default=0)
        found.update(counts for calls in groups if len(calls) >= min(longest, 2) for counts in _readings(calls))
    return found


def _readings(calls: Sequence[OwnCall]) -> Iterator[Counts]:
    """The counts as the function returned them. Where it returns none, each random draw stands for a guess."""
    returned = [call.returned for call in calls if call.returned]
    if returned:
        yield from zip(*(each.numbers for each in returned), strict=False)
        if any(each.kind != "number" for each in returned):
            yield tuple(call.draws for call in calls)
            yield tuple(call.draws - 1 for call in calls)


def tally(counts: Counts) -> Tally:
    return tuple(sorted(Counter(counts).items()))


def shows_frequencies(series: Series, counts: Counts) -> bool:
    """Whether these are the frequencies of the counts: one for each value, in any order and unit, or binned."""
    heights = sorted(height for height in series.ys if height > 0)
    frequencies = sorted(Counter(counts).values())
    total = sum(heights)
    if not heights or (len(heights) == 1 and total not in (1, 100, len(counts))):
        return False
    if len(heights) == len(frequencies) and all(
        abs(height / total - frequency / len(counts)) < 1e-4
        for height, frequency in zip(heights, frequencies, strict=True)
    ):
        return True
    return len(series.xs) == len(series.ys) > 2 and _is_binned(series, counts)


def _is_binned(series: Series, counts: Counts) -> bool:
    """Even bins, with each bar standing at the centre or the left edge of its bin."""
    width, total = series.xs[1] - series.xs[0], sum(series.ys)
    if width <= 0 or total <= 0:
        return False
    for start in (series.xs[0] - width / 2, series.xs[0]):
        below = 0.0
        for index, height in enumerate(series.ys, 1):
            below += height / total * len(counts)
            edge = start + index * width
            fewest, most = (sum(count < edge + nudge for count in counts) for nudge in (-1e-6, 1e-6))
            if not fewest - 1e-3 <= below <= most + 1e-3:
                break
        else:
            return True
    return False


class ShownNumber(NamedTuple):
    value: float
    slack: float  # what its rounding may hide
    called_mean: bool = False
    in_list: bool = False  # one of many on its line, as when every count is printed

    def stands_for(self, number: float) -> bool:
        """Rounded or cut off."""
        return -self.slack / 2 - _EXACT <= number - self.value < self.slack + _EXACT


def numbers_in(text: str) -> set[ShownNumber]:
    found = set()
    for line in set(text.split("\n")):
        numbers = _SHOWN_NUMBER.findall(line)
        called_mean, in_list = _MEAN_WORD.search(line) is not None, len(numbers) > _MOST_IN_A_ROW
        for whole, decimals, exponent in numbers:
            slack = float(f"1{exponent}") / 10 ** len(decimals)
            found.add(ShownNumber(float(f"{whole}.{decimals}0{exponent}"), slack, called_mean, in_list))
    return found


def numbers_drawn(figures: Drawn, known: Iterable[Counts]) -> set[ShownNumber]:
    """The numbers in the figures' text, lines and bars, other than the frequencies of a histogram."""
    known = list(known)
    found = numbers_in("\n".join(text for figure in figures for text in figure.texts))
    for figure in figures:
        for series in (*figure.bars, *figure.lines):
            if not any(shows_frequencies(series, counts) for counts in known):
                found.update(ShownNumber(value, 0) for value in (*series.xs, *series.ys))
        # Bisection takes the same count every time, so its histogram is one bar at that count.
        found.update(ShownNumber(each[0][0], 0) for each in figure.histograms if len(each) == 1)
    return found


def means_shown(
    shown: set[ShownNumber], played: Mapping[int, set[Counts]], others: set[Number]
) -> dict[int, bool | None]:
    """For each secret, whether its mean is shown. None where a whole number matches that may do so by chance.

    `others` are whole numbers that the notebook has another reason to show.
    """
    matches = {}
    for secret, of_batches in played.items():
        means = {fmean(counts) for counts in of_batches}
        usable = (number for number in shown if number.slack < 1 or not number.in_list)
        matches[secret] = [number for number in usable if any(map(number.stands_for, means))]
    telling = any(number.value not in others for numbers in matches.values() for number in numbers)

    def verdict(numbers: list[ShownNumber]) -> bool | None:
        named = any(number.called_mean for number in numbers)
        if any(number.slack < 1 for number in numbers) or (named and telling):
            return True
        return None if named or (numbers and telling) else False

    return {secret: verdict(numbers) for secret, numbers in matches.items()}
