"""The strategies. Each searches the positions 0..size-1, and drops a wrong guess from what is still possible."""

import sys
from array import array
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from random import Random
from typing import Protocol

from grader.strategies.distribution import Distribution
from grader.strategies.random_paths import chances_on_secret


class Strategy(Protocol):
    def play(self, secret: int, chance: Random) -> int:
        """The number of guesses in one game."""

    def on_secret(self, secret: int) -> Distribution: ...

    def on_all_secrets(self) -> Distribution:
        """The distribution when every secret is equally likely."""

    def means(self) -> Sequence[float]:
        """The mean number of guesses on each secret."""


@dataclass(frozen=True)
class Sequential:
    size: int

    def play(self, secret: int, chance: Random) -> int:
        return secret + 1

    def on_secret(self, secret: int) -> Distribution:
        return Distribution.of_games([secret + 1])

    def on_all_secrets(self) -> Distribution:
        return Distribution.of_games(range(1, self.size + 1))

    def means(self) -> Sequence[float]:
        return range(1, self.size + 1)


@dataclass(frozen=True)
class RandomSearch:
    """Guesses evenly among what is still possible, so its games are the paths of a random binary search tree."""

    size: int

    def play(self, secret: int, chance: Random) -> int:
        return _count_guesses(secret, self.size, chance.randrange(self.size), chance.randint)

    def on_secret(self, secret: int) -> Distribution:
        return Distribution.of_weights(chances_on_secret(secret, self.size - 1 - secret), most=self.size)

    def on_all_secrets(self) -> Distribution:
        # Grow the tree: each new node takes one of the free places evenly, and leaves two places one level down.
        place_at_depth = [1.0]
        nodes: dict[int, float] = {}
        for places in range(1, self.size + 1):
            for depth, share in enumerate(place_at_depth, 1):
                nodes[depth] = nodes.get(depth, 0) + share
            place_at_depth = _spread(place_at_depth, stay=(places - 1) / (places + 1), step=2 / (places + 1))
        return Distribution.of_weights(nodes, most=self.size)

    def means(self) -> Sequence[float]:
        harmonic = [0, *accumulate(1 / k for k in range(1, self.size + 1))]
        return [harmonic[secret + 1] + harmonic[self.size - secret] - 1 for secret in range(self.size)]


@dataclass(frozen=True)
class Bisection:
    """The first guess is drawn evenly from `firsts`, and each later one is the floored middle."""

    size: int
    firsts: Sequence[int]

    def play(self, secret: int, chance: Random) -> int:
        return _count_guesses(secret, self.size, chance.choice(self.firsts), middle)

    def on_secret(self, secret: int) -> Distribution:
        return Distribution.of_games(_count_guesses(secret, self.size, first, middle) for first in self.firsts)

    def on_all_secrets(self) -> Distribution:
        games = Counter({1: len(self.firsts)})
        for first in self.firsts:
            for side in (first, self.size - 1 - first):
                # Halving finds 1, 2, 4... more numbers with each guess, until none is left.
                for level in range(side.bit_length()):
                    games[level + 2] += min(2**level, side - (2**level - 1))
        return Distribution.of_weights(games)

    def means(self) -> Sequence[float]:
        # This sums size × firsts counts. They are added a row at a time, as the lanes of one long integer.
        halving = cache(lambda size: _counts(size, middle(0, size - 1), halving) if size else b"")
        lane = array("I").itemsize
        row, total = bytearray(lane * self.size), 0
        for first in self.firsts:
            row[::lane] = _counts(self.size, first, halving)
            total += int.from_bytes(row, "little")
        sums = array("I", total.to_bytes(len(row), "little"))
        if sys.byteorder == "big":
            sums.byteswap()
        return [guesses / len(self.firsts) for guesses in sums]


def middle(low: int, high: int) -> int:
    return (low + high) // 2


def _count_guesses(secret: int, size: int, first: int, choose: Callable[[int, int], int]) -> int:
    low, high, guess, guesses = 0, size - 1, first, 1
    while guess != secret:
        low, high = (guess + 1, high) if guess < secret else (low, guess - 1)
        guess, guesses = choose(low, high), guesses + 1
    return guesses


_PLUS_ONE = bytes(range(1, 256)) + b"\xff"


def _counts(size: int, first: int, halving: Callable[[int], bytes]) -> bytes:
    """The number of guesses for each secret, a byte each."""
    return (halving(first) + b"\0" + halving(size - 1 - first)).translate(_PLUS_ONE)


def _spread(weights: list[float], *, stay: float, step: float) -> list[float]:
    """Multiply a polynomial by (stay + step·x), less a last term that is too small for a float."""
    spread = [here * stay + before * step for here, before in zip([*weights, 0], [0, *weights], strict=True)]
    return spread if spread[-1] >= sys.float_info.min else spread[:-1]
