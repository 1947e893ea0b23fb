"""Where one game of a search function goes wrong."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.play.interval import centre, still_possible
from grader.play.notebook.guesses import SearchGame
from grader.text.directions import TOO_HIGH, TOO_LOW
from grader.text.numbers import Value


class Move(NamedTuple):
    """A guess, and the whole numbers that were still possible before it."""

    position: int
    guess: Value
    possible: range

    @property
    def left(self) -> str:
        return f"{self.possible.start} to {self.possible.stop - 1}"


def moves(game: SearchGame, low: int, high: int) -> Iterator[Move]:
    """Each move up to the right guess. A game that is never won is followed only until its last choice."""
    possible, secret = range(low, high + 1), game.trial.secret
    for position, guess in enumerate(game.guesses):
        if len(possible) <= 1 and not game.won:
            return
        yield Move(position, guess, possible)
        if guess == secret:
            return
        possible = still_possible(possible.start, possible.stop - 1, [(guess, TOO_HIGH if guess > secret else TOO_LOW)])


def is_swapped(games: list[SearchGame]) -> bool:
    """Whether every second guess goes up after one that was too high, and down after one that was too low."""
    longer = [(game.trial.secret, *game.guesses[:2]) for game in games if len(game.guesses) > 1]
    return bool(longer) and all((second - first) * (secret - first) < 0 for secret, first, second in longer)


def out_of_bounds(game: SearchGame, low: int, high: int) -> Move | None:
    """The first move outside the bounds that the feedback has set. A bound itself may be guessed again."""
    for move in moves(game, low, high):
        if not max(low, move.possible.start - 1) <= move.guess <= min(high, move.possible.stop):
            return move
    return None


def off_centre(game: SearchGame, low: int, high: int, within: float) -> Move | None:
    for move in moves(game, low, high):
        if move.guess != int(move.guess) or abs(move.guess - centre(move.possible)) > within:
            return move
    return None


def returned_count(game: SearchGame) -> Value | None:
    returned = game.trial.returned
    return returned.numbers[0] if returned and returned.kind == "number" and returned.numbers else None


def miscounted(games: list[SearchGame]) -> list[SearchGame]:
    """The won games whose returned number is not their number of guesses."""
    won = [game for game in games if game.won]
    counts = [(game, returned_count(game)) for game in won]
    wrong = [game for game, count in counts if count is None or not len(game.guesses) <= count <= game.most_guesses]
    # A function that looks at each guess twice seems to repeat it, which would hide a count that is always too high.
    return wrong or ([] if any(count == len(game.guesses) for game, count in counts) else won)
