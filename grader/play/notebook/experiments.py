"""Matching what a notebook drew and showed with the games that it really played."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, groupby

from grader.play.notebook.strategies import Search
from grader.run.watched import OwnCall, Series
from grader.text.numbers import Value

Counts = tuple[Value, ...]  # the number of guesses in each game of a batch
Tally = tuple[tuple[float, int], ...]

_MOST_CHUNKS = 20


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


def longest_batches(played: Mapping[int, set[Counts]]) -> list[Counts]:
    return [max(sorted(of_batches), key=len) for of_batches in played.values()]


def never_emptied(played: Mapping[int, set[Counts]]) -> dict[int, Counts]:
    """What one list would hold after each secret, if the counts of all were added to it in turn."""
    return dict(zip(played, accumulate(longest_batches(played)), strict=True))
