"""Where one game of a search function goes wrong."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.play.notebook.guesses import Game
from grader.run.watched import Number


class Move(NamedTuple):
    """A guess, and the whole numbers that were still possible before it."""

    position: int
    guess: Number
    lowest: int
    highest: int

    @property
    def centre(self) -> float:
        return (self.lowest + self.highest) / 2


def moves(game: Game, low: int, high: int) -> Iterator[Move]:
    """Up to the right guess. A game that is never won is followed only until its last choice."""
    secret = game.trial.secret
    for position, guess in enumerate(game.guesses):
        if low >= high and not game.won:
            return
        yield Move(position, guess, low, high)
        if guess < secret:
            low = max(low, int(guess // 1) + 1)
        elif guess > secret:
            high = min(high, -int(-guess // 1) - 1)
        else:
            return


def out_of_bounds(game: Game, low: int, high: int) -> Move | None:
    """A guess that has become a bound may be guessed again."""
    for move in moves(game, low, high):
        if not max(low, move.lowest - 1) <= move.guess <= min(high, move.highest + 1):
            return move
    return None


def off_centre(game: Game, low: int, high: int, within: float) -> Move | None:
    for move in moves(game, low, high):
        if move.guess != int(move.guess) or abs(move.guess - move.centre) > within:
            return move
    return None


def returned_count(game: Game) -> Number | None:
    returned = game.trial.returned
    return returned.numbers[0] if returned and returned.kind == "number" and returned.numbers else None


def miscounted(games: list[Game]) -> list[Game]:
    """The won games whose returned number is not their number of guesses."""
    won = [game for game in games if game.won]
    counts = [(game, returned_count(game)) for game in won]
    wrong = [game for game, count in counts if count is None or not len(game.guesses) <= count <= game.most_guesses]
    # A function that looks at each guess twice seems to repeat it, which would hide a count that is always too high.
    return wrong or ([] if any(count == len(game.guesses) for game, count in counts) else won)
