"""Which games to play: all that matter in a small range, a sample in a large one, and more from Hypothesis."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from grader.play.examples import draw_examples
from grader.play.host.games import Plan
from grader.run.request import Draws
from grader.text.numbers import Value

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Deal = tuple[Value, Draws]  # a secret, and the draws that give it
Sketch = tuple[int, list[int], bool]  # which deal, which wrong guesses, and whether the last guess is right

GENERATED_GAMES = 100
WIDEST_PLAYED_IN_FULL = 25
_NEAR = 12


def losing_plans(deals: Sequence[Deal], pool: range, length: int) -> Iterator[Plan]:
    """In a small range, every wrong guess on every try. In a large one, near and far misses for each secret."""
    for number, (secret, draws) in enumerate(deals):
        if len(pool) <= WIDEST_PLAYED_IN_FULL:
            misses = [guess for guess in pool if guess != secret]
            starts: Sequence[int] = range(len(misses))
        else:
            misses = telling_misses(secret, pool)
            starts = range(len(misses)) if number == len(deals) // 2 else (0,)
        for start in starts if misses else ():
            yield Plan(draws, secret, tuple([misses[(start + n) % len(misses)] for n in range(length)]))


def telling_misses(secret: Value, pool: range) -> list[int]:
    """The middle, the ends, the guesses near the secret on both sides, and a spread over the rest."""
    near = (int(secret) + side * distance for distance in range(1, _NEAR) for side in (1, -1))
    spread = pool[1 :: max(1, len(pool) // _NEAR)]
    candidates = dict.fromkeys([pool[len(pool) // 2], pool[0], pool[-1], *near, *spread])
    return [guess for guess in candidates if guess != secret and guess in pool]


def sketches() -> "SearchStrategy[Sketch]":
    from hypothesis import strategies

    index = strategies.integers(0, 1_000_000)
    return strategies.tuples(index, strategies.lists(index, max_size=20), strategies.booleans())


@cache
def drawn_sketches() -> list[Sketch]:
    return draw_examples(sketches(), GENERATED_GAMES)


def plan_of(sketch: Sketch, deals: Sequence[Deal], pool: range, length: int) -> Plan:
    """A sketch as a game for this program. No guess is repeated, since no handout says what a repeat must do."""
    deal, indices, wins = sketch
    secret, draws = deals[deal % len(deals)]
    misses = [guess for guess in dict.fromkeys([pool[index % len(pool)] for index in indices]) if guess != secret]
    if (wins or not misses) and isinstance(secret, int) and secret in pool:
        return Plan(draws, secret, (*misses[: length - 1], secret))
    return Plan(draws, secret, tuple(misses[:length]))
