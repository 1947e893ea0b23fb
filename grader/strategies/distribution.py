"""How likely each number of guesses is."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import fsum

from msgspec import Struct


class Distribution(Struct, frozen=True):
    chances: dict[int, float]  # by number of guesses, ascending
    most: int  # the worst case, which may be too unlikely for a float to hold

    @classmethod
    def of_weights(cls, weights: Mapping[int, float], most: int | None = None) -> "Distribution":
        total = fsum(weights.values())
        chances = {guesses: weight / total for guesses, weight in sorted(weights.items()) if weight}
        return cls(chances, most or max(chances))

    @classmethod
    def of_games(cls, counts: Iterable[int]) -> "Distribution":
        return cls.of_weights(Counter(counts))

    @property
    def mean(self) -> float:
        return fsum(guesses * chance for guesses, chance in self.chances.items())

    def within(self, tries: int) -> float:
        if tries >= self.most:
            return 1.0
        return min(1.0, fsum(chance for guesses, chance in self.chances.items() if guesses <= tries))
