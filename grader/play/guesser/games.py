"""Every game that a truthful player can have with a program that guesses."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from grader.basis import SEEN, Basis, inferred
from grader.play.evidence import Evidence
from grader.play.guesser.dialogue import Point
from grader.play.guesser.recognition import Guesser
from grader.play.guesser.wording import CORRECT, MEANINGS, Meaning
from grader.play.interval import still_possible
from grader.play.playable import GOLDEN, HIGHEST, LOWEST, draws_all_at, draws_at
from grader.play.questions import Lines, question_of
from grader.run.request import Draws
from grader.run.transcript import Turn
from grader.text.directions import TOO_HIGH, TOO_LOW
from grader.text.numbers import Value, values

FULL_RANGE = 128  # numbers; a larger range is played on a sample of secrets
MAX_GUESSES = 64
_SAMPLED_SECRETS = 40
_FIRST_GUESSES_IN_FULL = 20
_RANDOM_GAMES = 6
_ENDS_LOOKED_BEHIND = 4
_PATIENCE = 20  # answers to a program that has stopped following them


class Exchange(Struct, frozen=True):
    guess: Value
    meaning: Meaning
    lines: Lines


class Position(Struct, frozen=True):
    """Where a game stands after some answers."""

    point: Point
    bounds: tuple[int, int]
    history: tuple[Exchange, ...] = ()
    secret: int | None = None  # where the program was told it; otherwise one game serves all the secrets that fit

    @property
    def guess(self) -> Value | None:
        return self.point.guess.value if self.point.guess else None

    @property
    def won(self) -> bool:
        return bool(self.history) and self.history[-1].meaning == CORRECT

    @property
    def possible(self) -> range:
        """The secrets that agree with every wrong answer so far."""
        return still_possible(*self.bounds, ((said.guess, said.meaning) for said in self.history))

    @property
    def is_in_range(self) -> bool:
        return self._in_range(self.guess)

    @property
    def went_against(self) -> bool:
        """Whether an earlier guess had already been ruled out."""
        return any(_ruled_out(said.guess, self.history[:index]) for index, said in enumerate(self.history))

    @property
    def strayed(self) -> bool:
        """Whether an earlier guess was ruled out or out of range."""
        return self.went_against or not all(self._in_range(said.guess) for said in self.history)

    def _in_range(self, guess: Value | None) -> bool:
        return isinstance(guess, int) and self.bounds[0] <= guess <= self.bounds[1]

    @property
    def ruled_out_by(self) -> Exchange | None:
        """The latest answer that this guess goes against."""
        return None if self.guess is None else _ruled_out(self.guess, self.history)


def _ruled_out(guess: Value, history: Sequence[Exchange]) -> Exchange | None:
    for said in reversed(history):
        if (said.meaning == TOO_HIGH and guess >= said.guess) or (said.meaning == TOO_LOW and guess <= said.guess):
            return said
    return None


class Games(Struct, frozen=True, dict=True):
    guesser: Guesser
    positions: tuple[Position, ...]  # those with the fewest answers first
    untold: frozenset[Meaning]  # answers that a game called for, and that the player found no way to type

    def evidence(self, position: Position) -> Evidence:
        """The game so far, with the line that printed its last guess or asked its last question."""
        guess, run = position.point.guess, position.point.run
        asked = [turn.ask.line for turn in run.turns[:-1] if turn.ask][-1:]
        line = guess.line if guess and guess.turn is position.point.turn else next(iter(asked), None)
        fitting = [number for number in position.possible[:2] if number != position.guess and position.history]
        secret = position.history[-1].guess if position.won else next(iter(fitting), None)
        secret = secret if position.secret is None else position.secret
        caption = "" if secret is None else f"We are thinking of {secret}."
        return (
            self.guesser.evidence(run)._replace(line=line, caption=caption).resting_on(guess.basis if guess else SEEN)
        )

    def basis_of_end(self, end: Position) -> Basis:
        """Inferred, if the game seems to end at a question that may be part of it."""
        may_go_on = end.point.run.ask and self.guesser.dialogue.may_go_on(end.point, self._before(end).point.guess)
        return inferred("The last question may be part of the game.") if may_go_on else SEEN

    @cached_property
    def cut_short(self) -> Position | None:
        """A lost game with one more guess behind its last question, which does not offer another game."""
        dialogue = self.guesser.dialogue
        lost = (end for end in self.positions if end.point.state == "over" and end.history and not end.won)
        asking = (end for end in lost if end.point.run.ask and end.possible)
        ends = (end for end in asking if not dialogue.words.occurs("ask_again", question_of(end.point.turn)))
        tried = islice(ends, _ENDS_LOOKED_BEHIND)
        return next((end for end in tried if dialogue.leads_to_a_guess(end.point, self._before(end).point.guess)), None)

    def _before(self, end: Position) -> Position:
        return next(each for each in self.positions if each.history == end.history[:-1] and each.guess is not None)

    def found_unasked(self, end: Position) -> bool:
        """Whether the program has worked the secret out, or sees that it has hit the one it was told."""
        if end.secret is not None:
            return len({p.secret for p in self.positions if p.history == end.history and p.point.state == "over"}) == 1
        return len(end.possible) == 1 and end.possible[0] in values(end.point.turn.text)


def play_games(guesser: Guesser, bounds: tuple[int, int], depth: int | None) -> Games:
    """Answer up to `depth` guesses truthfully, for every secret and from every first guess."""
    secrets = _secrets(*bounds)
    level = [Position(point, bounds) for point in _starts(guesser, bounds)]
    if guesser.peek:
        draws = [position.point.run.request.draws for position in level[:: 1 + len(level) // _RANDOM_GAMES]]
        level = [start for each in draws for start in told_starts(guesser, secrets, bounds, each)]
    positions, untold = list(level), set()
    for _ in range(depth or MAX_GUESSES):
        moves = []
        for position in level:
            if position.guess is None or position.won or (len(position.history) > _PATIENCE and position.went_against):
                continue
            keys = guesser.keys_at(position.point)
            for meaning in _truthful(position, secrets):
                if meaning in keys:
                    moves.append((position, Exchange(position.guess, meaning, keys[meaning])))
                else:
                    untold.add(meaning)
        level = advance(guesser, moves)
        positions += level
    return Games(guesser, tuple(positions), frozenset(untold))


def told_starts(guesser: Guesser, secrets: Sequence[int], bounds: tuple[int, int], draws: Draws) -> list[Position]:
    """The first guess of a program that looks at the secret, once for each secret."""
    assert guesser.peek is not None
    runs = guesser.dialogue.run_many([(guesser.peek.opening(secret), draws) for secret in secrets])
    starts = [guesser.dialogue.reach(run, None) for run in runs]
    return [Position(start, bounds, secret=secret) for start, secret in zip(starts, secrets, strict=True)]


def advance(guesser: Guesser, moves: Sequence[tuple[Position, Exchange]]) -> list[Position]:
    points = guesser.dialogue.answer([(position.point, said.lines) for position, said in moves])
    return [
        replace(position, point=point, history=(*position.history, said))
        for (position, said), point in zip(moves, points, strict=True)
    ]


def _truthful(position: Position, secrets: Sequence[int]) -> Iterator[Meaning]:
    possible, guess = position.possible, position.guess
    assert guess is not None
    if position.secret is not None:
        return iter([TOO_HIGH if guess > position.secret else TOO_LOW if guess < position.secret else CORRECT])
    left = secrets[bisect_left(secrets, possible.start) : bisect_left(secrets, possible.stop)]
    is_true = {
        TOO_HIGH: bool(left) and left[0] < guess,
        TOO_LOW: bool(left) and left[-1] > guess,
        # A first guess that cannot be right still has to show what "correct" does.
        CORRECT: (isinstance(guess, int) and guess in possible) or not position.history,
    }
    return (meaning for meaning in MEANINGS if is_true[meaning])


@cache
def _secrets(low: int, high: int) -> Sequence[int]:
    if high - low < FULL_RANGE:
        return range(low, high + 1)
    spread = (low + int(step * GOLDEN % 1 * (high - low)) for step in range(1, _SAMPLED_SECRETS))
    return sorted({low, low + 1, high - 1, high, *spread})


def _starts(guesser: Guesser, bounds: tuple[int, int]) -> list[Point]:
    """One start for each first guess, and some more where later guesses are random too."""
    dialogue, start = guesser.dialogue, guesser.start
    later_draws = any(turn.draws for reply in guesser.answers.asked.values() for turn in _after(reply.after, start))
    if not start.run.draws and not later_draws:
        return [start]
    size = bounds[1] - bounds[0] + 1
    count = 2 * size if size <= _FIRST_GUESSES_IN_FULL and start.run.draws else 2
    draws = [draws_all_at((step + step * GOLDEN % 1) / count, step) for step in range(1, count)]
    runs = dialogue.run_many([(guesser.opening, each) for each in (*draws, LOWEST, HIGHEST)])
    starts = {start.guess and start.guess.value: start}
    for point in map(dialogue.start, runs):
        starts.setdefault(point.guess and point.guess.value, point)
    if not later_draws or len(starts) >= _RANDOM_GAMES:
        return list(starts.values())
    more = [LOWEST, HIGHEST, *(draws_at(step * GOLDEN % 1, 100 + step) for step in range(1, _RANDOM_GAMES - 1))]
    return [*starts.values(), *map(dialogue.start, dialogue.run_many([(guesser.opening, each) for each in more]))]


def _after(point: Point, start: Point) -> Sequence[Turn]:
    return point.run.turns[len(start.run.turns) :]
