"""The games in which rejected candidates went wrong. A later one that plays such a game alike needs no grading."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile

from grader.edits.screen import is_same
from grader.errors import Undecided
from grader.judge.result import Verdict
from grader.repair.suspects import blames_a_draw
from grader.run.program import Program
from grader.run.session import Session
from grader.run.transcript import Transcript

# A fault may lie in a contrast, as when a win and a loss get the same words. So the games most like it count too.
NEIGHBOURS = 2


@dataclass(frozen=True)
class _Counterexample:
    game: Transcript
    drawing: set[str]  # the code that made its draws, since the same words may be right for another secret
    neighbours: list[Transcript]

    def recurs(self, session: Session) -> bool:
        game = session.run(self.game.request)
        if not is_same(game, self.game) or _drawing(game, session.program) != self.drawing:
            return False
        return all(map(is_same, self.neighbours, session.run_many([each.request for each in self.neighbours])))


class Counterexamples:
    def __init__(self) -> None:
        self._known: list[_Counterexample] = []

    def learn(self, session: Session, verdict: Verdict) -> None:
        """Remember the game of a failure that was found in this session, if one game can show such a fault."""
        game = next((game for game in session.transcripts if game.request == verdict.replay), None)
        if verdict.status != "fail" or game is None or blames_a_draw(verdict, game, session.program):
            return
        # Playing the counterexamples must not cost more than the grading that it may save.
        if len({game.request, *(known.game.request for known in self._known)}) < session.runs:
            self._known.append(_Counterexample(game, _drawing(game, session.program), _neighbours(game, session)))

    def rule_out(self, session: Session) -> bool:
        """Whether the session's program goes wrong just as a rejected one did."""
        with suppress(Undecided):
            for index, known in enumerate(self._known):
                if known.recurs(session):
                    self._known.insert(0, self._known.pop(index))  # the next candidate is likely to be alike
                    return True
        return False


def _drawing(game: Transcript, program: Program) -> set[str]:
    return {program.code_at(draw.line) for draw in game.draws}


def _neighbours(game: Transcript, session: Session) -> list[Transcript]:
    """The games with the same draws that begin most like this one, and then go another way."""

    def likeness(other: Transcript) -> int:
        return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(game.typed, other.typed, strict=False))))

    others = [other for other in session.transcripts if other.request.draws == game.request.draws]
    parting = [other for other in others if 0 < likeness(other) < min(len(game.typed), len(other.typed))]
    return sorted(parting, key=likeness, reverse=True)[:NEIGHBOURS]
