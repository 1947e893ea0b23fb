"""What a check is given: one part of one student's submission, ready to be run."""

import ast
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from msgspec import structs

from grader.assignment.model import Assignment, CheckSpec, GameRules, Part
from grader.basis import SEEN, Basis
from grader.judge.well_formed import require_text
from grader.play.compare.reference import Reference
from grader.play.playable import Playable
from grader.run.program import Program
from grader.run.request import Draws, Request
from grader.run.session import Session
from grader.run.transcript import Transcript
from grader.submission.model import Submission
from grader.syntax.source import Source
from grader.text.vocabulary import vocabulary

T = TypeVar("T")


@dataclass
class Memory:
    """What the checks on one file share."""

    learned: dict[Hashable, tuple[Any, Exception | None]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    other_games: int = 0
    other_runs: list[Transcript] = field(default_factory=list)  # those of other sessions than the file's own
    basis: Basis = SEEN  # of the runs that the assignment's own checks were given


@dataclass(frozen=True)
class Work:
    assignment: Assignment
    part: Part
    spec: CheckSpec
    submission: Submission
    session: Session
    _memory: Memory

    @property
    def program(self) -> Program:
        return self.session.program

    @property
    def source(self) -> Source:
        return self.program.source

    @property
    def written(self) -> list[tuple[ast.AST, int]]:
        """All that the student wrote, helper modules included: each node with its line."""
        return self.program.placed_nodes(leaving_out=self.program.support)

    @property
    def rules(self) -> GameRules:
        assert self.part.game is not None, "declare the check with needs_game=True"
        return self.part.game

    def under(self, rules: GameRules) -> "Work":
        """The same work, judged by the rules of one level."""
        return replace(self, part=replace(self.part, game=structs.replace(rules, levels=self.rules.levels)))

    def play(self, *lines: object, draws: Draws = Draws()) -> Transcript:  # noqa: B008
        """Run the program from the start, and type these lines."""
        return self.session.run(Request(tuple(map(str, lines)), draws))

    @property
    def playable(self) -> Playable:
        """The program as the players take it."""
        return self.learn(_playable, self.part.game)

    def observe(self, player: Callable[[Playable], T]) -> T:
        """What a player finds, worked out once for all the checks on this file that have the same rules."""
        return self.learn(_observed, player, self.part.game)  # type: ignore[no-any-return]

    @property
    def reference(self) -> Reference:
        return Reference(self.assignment, self.part.file, self.spec)

    def note(self, text: str) -> None:
        """Tell the student something that costs no points."""
        require_text(text, "A note")
        self._memory.notes.append(text)

    def rest_on(self, basis: Basis) -> None:
        self._memory.basis &= basis

    def count_games(self, count: int) -> None:
        """Add to the result's games some that were not runs of `session`, such as calls within one run."""
        self._memory.other_games += count

    def rest_on_run(self, run: Transcript) -> None:
        """Name a run of another session on which findings rest, so that the grader's faults in it cost nothing."""
        self._memory.other_runs.append(run)

    def learn(self, learner: Callable[..., T], *arguments: Hashable) -> T:
        """`learner(work, *arguments)`, worked out once for all the checks on this file."""
        key = (learner, arguments)
        if key not in self._memory.learned:
            try:
                self._memory.learned[key] = (learner(self, *arguments), None)
            except Exception as error:
                self._memory.learned[key] = (None, error)
        value, failure = self._memory.learned[key]
        if failure:
            raise failure
        return value  # type: ignore[no-any-return]


def _playable(work: Work, rules: GameRules | None) -> Playable:
    lists = vocabulary(work.assignment.words, work.assignment.language)
    return Playable(work.session, lists, rules.range, rules.allowed_tries) if rules else Playable(work.session, lists)


def _observed(work: Work, player: Callable[[Playable], Any], _: GameRules | None) -> Any:
    return player(work.playable)
