"""Distributions cut into bars."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, fsum

from grader.strategies.distribution import Distribution
from grader.strategies.lab import Comparison, Row

MAX_BARS = 50
UNSEEN_TAIL = 0.0005  # less than a pixel


@dataclass(frozen=True)
class Bar:
    first: int
    last: int
    exact: float
    simulated: float

    @property
    def label(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}–{self.last}"


@dataclass(frozen=True)
class Histogram:
    row: Row
    bars: list[Bar]
    beyond: float  # the exact chance of more guesses than the last bar's

    @property
    def end(self) -> int:
        return self.bars[-1].last

    @property
    def band(self) -> int:
        """How many numbers of guesses each bar adds up."""
        return self.bars[0].last

    @property
    def guess_ticks(self) -> range:
        step = round_step(self.end / (10 if self.end < 1000 else 5)) if self.end > 16 else 1
        return range(step, self.end + 1, step)


def chance_ticks(charts: Sequence[Histogram]) -> list[float]:
    """The marks on the axis of chances that these charts share, from 0 to the top."""
    tallest = max(max(bar.exact, bar.simulated) for chart in charts for bar in chart.bars) * 1000
    step = round_step(tallest / 5)
    return [tick * step / 1000 for tick in range(ceil(tallest / step) + 1)]


def histograms(comparison: Comparison) -> list[Histogram]:
    """A histogram for each strategy, on one shared axis. Sequential search, the first, may need a longer one."""
    reaches = [_reach(row.exact) for row in comparison.rows]
    shared = max(reaches[1:])
    return [_histogram(row, max(shared, reach)) for row, reach in zip(comparison.rows, reaches, strict=True)]


def round_step(at_least: float) -> int:
    """The first of 1, 2, 5, 10, 20... that is large enough."""
    return next(step for power in count() for digit in (1, 2, 5) if (step := digit * int(10**power)) >= at_least)


def _reach(distribution: Distribution) -> int:
    tail = 0.0
    for guesses, chance in reversed(distribution.chances.items()):
        tail += chance
        if tail > UNSEEN_TAIL:
            return guesses
    return distribution.most


def _histogram(row: Row, reach: int) -> Histogram:
    # Bars of one guess for as long as they can be told apart, since a last bar that is part empty misleads.
    width = 1 if reach <= 2.5 * MAX_BARS else round_step(reach / MAX_BARS)
    spans = [range(first, first + width) for first in range(1, reach + 1, width)]
    bars = [Bar(span[0], span[-1], _share(row.exact, span), _share(row.simulated, span)) for span in spans]
    beyond = fsum(chance for guesses, chance in row.exact.chances.items() if guesses > bars[-1].last)
    return Histogram(row, bars, beyond)


def _share(distribution: Distribution, span: range) -> float:
    return fsum(distribution.chances.get(guesses, 0) for guesses in span)
