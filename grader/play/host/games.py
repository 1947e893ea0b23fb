"""A game with a host: the guesses planned, and the reply that each got."""

from enum import Enum
from typing import NamedTuple

from grader.run.request import Draws
from grader.run.transcript import Transcript, Turn
from grader.text.directions import TOO_HIGH, TOO_LOW, Way
from grader.text.numbers import Value


class Next(Enum):
    """What a program does after its reply to a guess."""

    GUESS = "asks for another guess"
    END = "ends, perhaps after an offer to play again or a pause"
    NEW_GAME = "starts another game unasked"
    BREAK = "crashes or never finishes"
    UNKNOWN = "asks something to which no answer was found"


class Plan(NamedTuple):
    draws: Draws
    secret: Value
    guesses: tuple[int, ...]


class Reply(NamedTuple):
    guess: int
    secret: Value  # as held at that moment
    turn: Turn  # all that was printed up to the next guess
    then: Next

    @property
    def side(self) -> Way:
        return TOO_HIGH if self.guess > self.secret else TOO_LOW


class Game(NamedTuple):
    plan: Plan
    replies: tuple[Reply, ...]  # up to the first right guess, or the game's end
    run: Transcript

    @property
    def last(self) -> Reply:
        return self.replies[-1]

    @property
    def won(self) -> bool:
        return bool(self.replies) and self.last.guess == self.last.secret


class Miss(NamedTuple):
    """One kind of reply to a wrong guess, in the shortest game that gets it."""

    reply: Reply
    game: Game
    number: int  # of the try, from 1

    @property
    def is_last(self) -> bool:
        return self.reply.then is not Next.GUESS


def size(game: Game) -> tuple[int, bool, Value, tuple[int, ...]]:
    """The key that puts shorter games first, then those with smaller numbers. A secret of 0 or 1 reads oddly."""
    return len(game.replies), game.plan.secret < 2, game.plan.secret, game.plan.guesses
