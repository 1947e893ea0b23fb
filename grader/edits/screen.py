"""Playing one failing game on an edited program, which costs far less than grading it."""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec.structs import replace

from grader.errors import Undecided
from grader.run.kept_worker import KeptWorker
from grader.run.program import Program
from grader.run.request import Limits, Request, Watch
from grader.run.reuse import can_reuse_worker
from grader.run.session import Session
from grader.run.transcript import Ending, Transcript

_USUAL = Limits()
# Many edits make a loop endless, and there is no need to watch each for a million rounds.
_BRIEF = Limits(steps=20_000)


class Effect(Enum):
    NONE = auto()  # the game is just as it was
    UNREADABLE = auto()  # the edited code does not compile
    WORSE = auto()  # it crashes or hangs where it did not
    AT_THE_END = auto()  # only the turn that was wrong has changed
    EARLIER = auto()  # what was right before may have changed too


def session_for(
    program: Program, requests: Sequence[Request], limits: Limits = _USUAL, kept: KeptWorker | None = None
) -> Session:
    return Session(program, limits, reuse=not any(map(_is_watched, requests)), kept=kept)


def _is_watched(request: Request) -> bool:
    return any(isinstance(step, Watch) for step in request.steps)


def play(
    program: Program, requests: Sequence[Request], limits: Limits = _USUAL, kept: KeptWorker | None = None
) -> list[Transcript]:
    """The games in order, or none if the program cannot be run here."""
    try:
        with session_for(program, requests, limits, kept) as session:
            return session.run_many(requests)
    except Undecided:
        return []


class Screen:
    def __init__(self, program: Program, request: Request, kept: KeptWorker) -> None:
        """Play the failing game on the unedited program. Raises Undecided if it cannot be played."""
        with session_for(program, [request], _BRIEF, kept) as session:
            traced = session.run(replace(request, trace=True))
            self.game, self.limits = session.run(request), _BRIEF
        self.lines_run = {line for outcome in traced.outcomes for line in outcome.lines_run}
        # Such a game is cheap to play, and `lines_run` misses none of its lines.
        self.is_simple = can_reuse_worker(program) and not _is_watched(request) and not _hangs(traced)
        if _hangs(self.game):
            with session_for(program, [request], kept=kept) as session:
                if _hangs(patient := session.run(request)) < _hangs(self.game):
                    self.game, self.limits = patient, _USUAL

    def effect(self, game: Transcript) -> Effect:
        """What an edit has done, going by the same game on the edited program."""
        if self._is_worse(game):
            return Effect.WORSE
        if is_same(game, self.game):
            return Effect.NONE
        before = [turn.text for turn in self.game.turns[:-1]]
        return Effect.AT_THE_END if before == [turn.text for turn in game.turns[: len(before)]] else Effect.EARLIER

    def _is_worse(self, game: Transcript) -> bool:
        old, new = _breaks(self.game), _breaks(game)
        if len(new) != len(old) or not new:
            return len(new) > len(old)
        # A crash that gives way to another may be progress, unless the game now ends sooner.
        return len(game.turns) < len(self.game.turns)


def effects(screens: Sequence[Screen], program: Program, kept: KeptWorker) -> list[Effect]:
    """What an edited program does to each failing game. The screens must have the same limits."""
    games = play(program, [screen.game.request for screen in screens], screens[0].limits, kept)
    return list(map(Screen.effect, screens, games)) or [Effect.WORSE] * len(screens)


def _breaks(game: Transcript) -> list[Ending]:
    return [outcome.ending for outcome in game.outcomes if outcome.ending.broke]


def _hangs(game: Transcript) -> int:
    return sum(ending.kind == "limit" for ending in _breaks(game))


def is_same(one: Transcript, other: Transcript) -> bool:
    return one.same_as(other) and _unseen(one) == _unseen(other)


def _unseen(game: Transcript) -> object:
    """The parts of a run that checks may judge but the screen does not show: calls' output, arguments and draws."""
    steps = [(outcome.aside and outcome.aside.text, outcome.arguments) for outcome in game.outcomes]
    return steps, [(draw.function, draw.value) for draw in game.draws]
