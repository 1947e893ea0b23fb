"""Which games to play: all that matter in a small range, a sample in a large one, and more by chance."""

from collections.abc import Iterator, Sequence
from random import Random

from grader.play.host.games import Plan
from grader.run.request import Draws
from grader.text.numbers import Value

Deal = tuple[Value, Draws]  # a secret, and the draws that give it

GENERATED_GAMES = 48
WIDEST_PLAYED_IN_FULL = 25
_NEAR = 12
_SEED = 2024
_LONGEST_GENERATED = 12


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


def generated_plans(deals: Sequence[Deal], pool: range, length: int) -> Iterator[Plan]:
    """Games with the guesses in any order, half of them won. None repeats a guess: no handout covers that."""
    chance = Random(_SEED).random  # the one method whose stream is the same in every Python
    for number in range(GENERATED_GAMES):
        secret, draws = deals[int(chance() * len(deals))]
        drawn = [pool[int(chance() * len(pool))] for _ in range(2 + number // 2 % _LONGEST_GENERATED)]
        misses = [guess for guess in dict.fromkeys(drawn) if guess != secret]
        if (number % 2 or not misses) and isinstance(secret, int) and secret in pool:
            yield Plan(draws, secret, (*misses[: length - 1], secret))
        else:
            yield Plan(draws, secret, tuple(misses[:length]))


def shortened(plan: Plan) -> list[Plan]:
    """The plan without each of its guesses in turn."""
    guesses = plan.guesses
    return [plan._replace(guesses=(*guesses[:at], *guesses[at + 1 :])) for at in range(len(guesses)) if guesses[1:]]
