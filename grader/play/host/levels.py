"""A host's game at each level that the handout names."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

from msgspec import structs

from grader.basis import SEEN, Basis
from grader.play.evidence import Evidence
from grader.play.host.observations import Host
from grader.play.host.search import find_game
from grader.play.host.setup import distance_from_handout, find_host
from grader.play.host.start import GameStart, start_at
from grader.play.levels import LevelFlaw, Way, bad_levels, find_way, reach, shut_out
from grader.play.playable import MIDDLING, Playable
from grader.play.questions import Lines
from grader.run.transcript import Transcript


class LevelGames:
    """The secret is found at a wide level. At a tiny one it can hardly vary, so it is looked for in the same place."""

    def __init__(self, playables: Mapping[str, Playable], wide: list[str]) -> None:
        """`wide` are the levels with room for a whole game, the widest first."""
        first = playables[wide[0]]
        if first.session.program.source.cells is not None and (found := find_game(first)):
            playables = {level: replace(each, steps=found.playable.steps) for level, each in playables.items()}
        self._playables, self._wide = playables, wide
        self._hosts: dict[str, Host | None] = {}
        ways = ((level, self._find_way(level, is_random)) for is_random in (True, False) for level in wide)
        none: tuple[str, Way | None] = wide[0], None
        self.main, self._way = next((each for each in ways if each[1]), none)  # the widest level that has a game

    def _find_way(self, level: str, is_random: bool) -> Way | None:
        playable = self._playables[level]

        def is_there(run: Transcript) -> bool:
            start = start_at(playable, run)
            return start is not None and (start.probe.is_random or (not is_random and bool(run.typed)))

        @cache
        def misfit(way: Way) -> float:
            start = start_at(playable, playable.run(way.opening(level)))
            assert start is not None
            starts = (self._moved(start, each, way.opening(each)) for each in self._playables)
            return sum(map(distance_from_handout, starts))

        return find_way(playable, level, is_there, misfit, self._playables)

    def _moved(self, start: GameStart, level: str, opening: Lines) -> GameStart:
        """The same game at another level."""
        playable = self._playables[level]
        assert playable.expected is not None
        return GameStart(playable, opening, structs.replace(start.probe, guess=playable.expected[0]))

    @property
    def basis(self) -> Basis:
        """How sure it is that the levels were typed where, and as, the program wants them."""
        return self._way.basis if self._way else SEEN

    def host(self, level: str) -> Host | None:
        if level not in self._hosts:
            self._hosts[level] = self._find_host(level)
        return self._hosts[level]

    def _find_host(self, level: str) -> Host | None:
        playable, way = self._playables[level], self._way
        if way is None:
            start = start_at(playable, playable.run(())) if level == self.main else None
            return Host(start) if start else None
        at = len(way.before)
        if level in self._wide:
            run = reach(playable, way.before, level, lambda each: start_at(playable, each) is not None)
            own = start_at(playable, playable.run(way.opening(level))) or (run and start_at(playable, run))
            if own:
                return find_host(playable, own, level_at=at)
        main = self.host(self.main)
        assert main is not None
        opening = main.start.opening
        start = self._moved(main.start, level, (*opening[:at], level, *opening[at + 1 :]))
        if not playable.run(start.opening).ask or start.secrets([MIDDLING]) == [None]:
            return None
        host = Host(start)
        host.other_setups = main.other_setups
        return host

    def flaw(self, level: str) -> LevelFlaw | None:
        """Why a level of the handout gives no game, where another does or none is asked for."""
        playable = self._playables[level]
        if self._way is None:
            return LevelFlaw("unasked", level, Evidence(playable.run(()))) if self.host(self.main) else None
        return None if self.host(level) else shut_out(playable, self._way, level)

    def bad_levels(self, lines: Lines) -> Iterator[LevelFlaw]:
        assert self._way is not None
        return bad_levels(self._playables[self.main], self._way, self.main, lines)
