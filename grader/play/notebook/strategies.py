"""Telling, by behaviour, which of a notebook's functions searches at random and which bisects."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from grader.play.evidence import Evidence
from grader.play.interval import centre
from grader.play.notebook.faults import miscounted, moves, out_of_bounds, returned_count
from grader.play.notebook.guesses import SearchGame, printed_numbers, read_games
from grader.play.playable import Playable
from grader.run.request import Call, Draws, Request, RunCell
from grader.run.transcript import Transcript
from grader.run.watched import Function, Tried, Way

Kind = Literal["random", "bisect"]
Printing = Literal["all", "some", "none"]

_MOSTLY = 0.8
_WIDE = 10  # in a narrower range, a random guess is often the middle one
# Names only settle which strategy a function that follows neither was meant to be.
_NAMES = {"random": re.compile("rand", re.I), "bisect": re.compile("bis|bin|half|halv|mid|cent", re.I)}


@dataclass(frozen=True)
class Search:
    """A function, called in one way, that looks for the secret."""

    function: Function
    way: Way
    games: list[SearchGame]
    low: int
    high: int

    def call(self, secret: object) -> str:
        """The call as a student would write it."""
        others, parameter = self.way.others, self.way.parameter
        first = self.function.parameters[:1] == (parameter,)
        rest = [f"{name}={value}" for name, value in others.items() if name != "self"]
        return f"{self.function.name}({', '.join([str(secret) if first else f'{parameter}={secret}', *rest])})"

    def evidence(self, playable: Playable, game: SearchGame) -> Evidence:
        return Evidence(self._replay(playable, game), self.function.line, f"We called {self.call(game.trial.secret)}.")

    def _replay(self, playable: Playable, game: SearchGame) -> Transcript | None:
        """The game as it prints, where one plain call repeats it. The cells after the definition are left out."""
        function, trial, session = self.function, game.trial, playable.session
        if self.way.others or function.parameters[:1] != (self.way.parameter,) or trial.ending.kind == "limit":
            return None
        cells = [at for at, cell in enumerate(session.program.source.cells or ()) if cell.first_line <= function.line]
        call = Call(True, function.name, f"({trial.secret},)", Draws((), trial.seed, obey_seed=False))
        replay = session.run(Request(steps=(*(RunCell(False, index) for index in cells or [0]), call)))
        printed = set(printed_numbers(replay.text))
        same = replay.ending.kind == trial.ending.kind and all(guess in printed for guess in game.guesses[:-1])
        return replay if same and printed else None

    @property
    def samples(self) -> list[SearchGame]:
        return self.games[: len(self.way.games)]

    @cached_property
    def varies(self) -> bool:
        """Whether one secret gives different games."""
        by_secret = defaultdict(set)
        for game in self.games:
            by_secret[game.trial.secret].add(game.guesses)
        return any(game.trial.draws for game in self.games) and any(len(each) > 1 for each in by_secret.values())

    @cached_property
    def halves(self) -> bool:
        later = [move for game in self.samples for move in moves(game, self.low, self.high) if move.position]
        near = [abs(move.guess - centre(move.possible)) <= 1.5 for move in later if len(move.possible) > _WIDE]
        return bool(near) and sum(near) >= _MOSTLY * len(near)

    @property
    def kind(self) -> Kind:
        return "random" if self.varies and not self.halves else "bisect"

    @cached_property
    def printing(self) -> Printing:
        """How many of its guesses it prints. A win may be announced without its number."""
        games = [game for game in self.samples if len(game.guesses) > 1]
        missing = [position for game in games for position in game.unprinted() if position < len(game.guesses) - 1]
        if not missing:
            return "all"
        return "some" if len(missing) * 2 < sum(len(game.guesses) - 1 for game in games) else "none"

    @property
    def asks(self) -> bool:
        return any(game.trial.asks for game in self.games)

    @cached_property
    def merit(self) -> tuple[object, ...]:
        """The key that ranks the function which the student means above drafts, silent copies and wrappers."""
        faults = (
            any(not game.won for game in self.games),
            bool(miscounted(self.games)),
            any(out_of_bounds(game, self.low, self.high) for game in self.games),
        )
        fits = self.printing != "none" and not self.asks
        is_used = self.function.calls > 0
        return (
            bool(self.way.sweep),
            not self.function.replaced,
            self.halves or self.varies,
            fits,
            is_used,
            -sum(faults),
            self.printing == "all",
            -len(self.way.others),
            self.function.line,
        )


def find_searches(tried: Tried, low: int, high: int) -> dict[Kind, list[Search]]:
    """For each kind, the best one first."""
    searches = [
        Search(function, way, read_games(way, low, high), low, high)
        for function in tried.functions
        for way in function.ways
        if way.searches
    ]
    found: dict[Kind, list[Search]] = {"random": [], "bisect": []}
    for search in filter(_plays_by_itself, searches):
        found[search.kind].append(search)
    for kind, each in found.items():
        if not each:
            each += [search for search in searches if _gives_up(search) and search.kind == kind]
    for missing, other in (("random", "bisect"), ("bisect", "random")):
        _reassign(found, missing, other)  # type: ignore[arg-type]
    for each in found.values():
        if len(each) > 1:
            each.sort(key=lambda search: search.merit, reverse=True)
    return found


def _reassign(found: dict[Kind, list[Search]], missing: Kind, other: Kind) -> None:
    if found[missing]:
        return
    meant = [search for search in found[other] if _NAMES[missing].search(search.function.name)]
    meant = [search for search in meant if not _NAMES[other].search(search.function.name)]
    if meant and len(meant) < len(found[other]):
        found[missing] = meant
        found[other] = [search for search in found[other] if not any(search is each for each in meant)]


def _gives_up(search: Search) -> bool:
    """Whether it makes a first guess, which some way of calling it prints, and then returns."""
    if search.asks or any(len(game.guesses) != 1 for game in search.samples):
        return False
    is_inside = any(search.low < game.guesses[0] < search.high for game in search.samples)
    counts_on = any((returned_count(game) or 0) > 2 for game in search.samples)  # guesses that the grader cannot see
    return is_inside and not counts_on and any(trial.text for way in search.function.ways for trial in way.games)


def _plays_by_itself(search: Search) -> bool:
    """Whether it is one search: no game that a person plays, and no function that runs both strategies in turn."""
    games = search.samples
    if not any(len(game.guesses) > 1 or game.most_guesses > 1 for game in games):
        return False
    typed = ((search.low + search.high) // 2, search.low, search.low + 1)
    if search.asks and all(game.guesses[:3] == typed[: len(game.guesses)] for game in games):
        return False
    return sum(game.guesses.count(game.trial.secret) > 1 for game in games) * 2 < len(games)
