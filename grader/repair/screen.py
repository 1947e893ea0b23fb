"""Playing one failing game on an edited program, which costs far less than grading it."""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec.structs import replace

from grader.errors import Undecided
from grader.run.program import Program
from grader.run.request import Limits, Request, Watch
from grader.run.session import Session
from grader.run.transcript import Ending, Transcript

# Many edits make a loop endless, and there is no need to watch each for a million rounds.
_BRIEF = Limits(steps=20_000, cpu_seconds=0.5)


class Effect(Enum):
    NONE = auto()  # the game is as wrong as before, or as wrong as after an edit that was already refuted
    WORSE = auto()  # it crashes or hangs where it did not
    AT_THE_END = auto()  # only the turn that was wrong has changed
    EARLIER = auto()  # what was right before may have changed too


def session_for(program: Program, requests: Sequence[Request], limits: Limits = Limits()) -> Session:  # noqa: B008
    is_watched = any(isinstance(step, Watch) for request in requests for step in request.steps)
    return Session(program, limits, reuse=not is_watched)


def play(program: Program, requests: Sequence[Request], limits: Limits = Limits()) -> list[Transcript] | None:  # noqa: B008
    try:
        with session_for(program, requests, limits) as session:
            return session.run_many(requests)
    except Undecided:
        return None


class Screen:
    def __init__(self, program: Program, request: Request) -> None:
        """Raises Undecided if the game cannot be played."""
        with session_for(program, [request], _BRIEF) as session:
            brief = session.run(replace(request, trace=True))
        with session_for(program, [request]) as session:
            self.game = session.run(request) if _breaks(brief) else replace(brief, request=request)
        self.lines_run = {line for outcome in brief.outcomes for line in outcome.lines_run}
        self._limits = _BRIEF if self._limits_hit(brief) == self._limits_hit(self.game) else Limits()
        self._wrong = [self.game]

    @staticmethod
    def _limits_hit(game: Transcript) -> int:
        return sum(ending.kind == "limit" for ending in _breaks(game))

    def refute(self, game: Transcript) -> None:
        """Remember a run that a check rejected. An edit that leads to the very same run needs no grading."""
        self._wrong[1:] = [*self._wrong[1:][-7:], game]

    def effect(self, program: Program) -> Effect:
        games = play(program, [wrong.request for wrong in self._wrong], self._limits)
        if games is None or self._is_worse(games[0]):
            return Effect.WORSE
        if any(_is_same(game, wrong) for game, wrong in zip(games, self._wrong, strict=True)):
            return Effect.NONE
        before = [turn.text for turn in self.game.turns[:-1]]
        return Effect.AT_THE_END if before == [turn.text for turn in games[0].turns[: len(before)]] else Effect.EARLIER

    def _is_worse(self, game: Transcript) -> bool:
        old, new = _breaks(self.game), _breaks(game)
        if len(new) != len(old):
            return len(new) > len(old)
        # A crash that gives way to one further on is progress.
        return (
            bool(new)
            and (len(game.turns), new[-1].line or 0) <= (len(self.game.turns), old[-1].line or 0)
            and ([(ending.error, ending.line) for ending in new] != [(ending.error, ending.line) for ending in old])
        )


def _breaks(game: Transcript) -> list[Ending]:
    return [outcome.ending for outcome in game.outcomes if outcome.ending.broke]


def _is_same(one: Transcript, other: Transcript) -> bool:
    return one.same_as(other) and _unseen(one) == _unseen(other)


def _unseen(game: Transcript) -> object:
    """What checks may judge, though nobody at the keyboard sees it."""
    steps = [
        (outcome.aside and outcome.aside.text, outcome.arguments, outcome.ending.message) for outcome in game.outcomes
    ]
    return steps, [(draw.function, draw.value) for draw in game.draws]
