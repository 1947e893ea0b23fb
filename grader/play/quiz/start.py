"""Finding a quiz's first question, at each level."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from grader.assignment.levels import Level
from grader.assignment.quiz import QuizRules
from grader.basis import Unread
from grader.play.evidence import Evidence
from grader.play.levels import LevelFlaw, Way, bad_levels, find_way, reach, shut_out
from grader.play.openings import openings, ways_to_play
from grader.play.playable import Playable
from grader.play.questions import Lines
from grader.play.quiz.operands import distance_from_handout
from grader.play.quiz.player import QuizPlayer
from grader.text.sums import links_in
from grader.text.unread import unread


class Quiz:
    def __init__(self, playable: Playable, rules: QuizRules) -> None:
        # A question such as "How many?" gets the handout's number of questions.
        playable = replace(playable, tries=(rules.questions, rules.questions))
        self._playable = next((span[0] for span in ways_to_play(playable)), playable)
        self._rules = rules
        self._way: Way | None = None
        self.players: dict[Level, QuizPlayer] = {}  # of the levels at which a question is asked
        widest_first = sorted(rules.levels, key=lambda level: -level.size)
        self._main = widest_first[0]
        for level in widest_first if self._main.typed else ():
            if way := self._find_way(level):
                self._main, self._way = level, way
                break
        for level in rules.levels if self._way else [self._main]:
            if (opening := self._opening(level)) is not None:
                self.players[level] = self._player(level, opening)

    def _player(self, level: Level, opening: Lines) -> QuizPlayer:
        player = QuizPlayer(self._playable, self._rules, level, opening)
        if self._way:
            player.basis &= self._way.basis
        return player

    def _find_way(self, level: Level) -> Way | None:
        @cache
        def misfit(way: Way) -> float:
            levels = self._rules.levels
            return sum(distance_from_handout(self._player(each, way.opening(each.typed))) for each in levels)

        names = [each.typed for each in self._rules.levels]
        return find_way(
            self._playable, level.typed, lambda run: self._player(level, run.typed).is_at_a_question(), misfit, names
        )

    def _opening(self, level: Level) -> Lines | None:
        def is_there(lines: Lines) -> bool:
            return self._player(level, lines).is_at_a_question()

        if self._way:
            run = reach(self._playable, self._way.before, level.typed, lambda each: is_there(each.typed))
            return run.typed if run else None
        candidates = [()] if level.typed else (run.typed for run in openings(self._playable))
        return next(filter(is_there, candidates), None)

    def flaw(self, level: Level) -> LevelFlaw | None:
        """Why a level of the handout gives no question, where another does or none is asked for."""
        if self._way is None:
            return LevelFlaw("unasked", level.typed, Evidence(self._playable.run(()))) if level.typed else None
        return None if level in self.players else shut_out(self._playable, self._way, level.typed)

    def bad_levels(self, lines: Lines) -> Iterator[LevelFlaw]:
        assert self._way is not None
        return bad_levels(self._playable, self._way, self._main.typed, lines)

    def unread_sign(self) -> Unread | None:
        """The words that stand between two numbers in what may be the first question."""
        run = self._playable.run([self._main.typed] if self._main.typed else ())
        return unread("sum", links_in(run.turns[-1].text)[-1:], ["asks this between two numbers"]) if run.ask else None

    def broken_start(self) -> Evidence | None:
        """A run that breaks on the level, where that is what its only question must be for."""
        runs = [self._playable.run([level.typed]) for level in self._rules.levels if level.typed]
        is_own = all(run.ending.broke and run.typed and run.ending.error != "ValueError" for run in runs)
        return Evidence(runs[0]) if runs and is_own else None
