"""What a host does with a line that is no valid guess."""

from dataclasses import dataclass
from typing import Literal

from grader.play.evidence import Evidence
from grader.play.host.observations import Host
from grader.run.request import Draws
from grader.run.transcript import Transcript, Turn
from grader.text.phrases import sentences


@dataclass(frozen=True)
class Reaction:
    kind: Literal["crash", "warns", "ignored"]  # a warning is anything said that an ordinary wrong guess does not get
    line: str
    misses: int  # before it
    turn: Turn
    evidence: Evidence

    @property
    def is_refusal(self) -> bool:
        return self.kind == "warns" and self.turn.ask is not None


def reactions(host: Host, lines: tuple[str, ...]) -> list[Reaction]:
    """To each line as the first guess, then after a miss, since some programs check only one of the two."""
    game = host.longest or host.first_misses[0]
    draws, guesses = game.plan.draws, game.plan.guesses
    tries = [(*guesses[:misses], line) for misses in range(min(len(game.replies), 2) or 1) for line in lines]
    host.player.run_many((typed, draws) for typed in [(), *tries])  # one batch costs less than each run alone
    return [_reaction(host, typed, draws) for typed in tries]


def _reaction(host: Host, typed: tuple[object, ...], draws: Draws) -> Reaction:
    run = host.player.run(typed, draws)
    ordinary = {*host.midgame_sentences, *sentences(host.player.run((), draws).text)}
    if not host.midgame_sentences:
        ordinary.update(sentence for miss in host.misses for sentence in sentences(miss.reply.turn.text))
    warns = not ordinary.issuperset(sentences(run.turns[-1].text)) or _prints_from_a_new_line(host, run)
    kind: Literal["crash", "warns", "ignored"] = "crash" if run.ending.broke else "warns" if warns else "ignored"
    return Reaction(kind, str(typed[-1]), len(typed) - 1, run.turns[-1], host.evidence_of(typed, draws))


def _prints_from_a_new_line(host: Host, run: Transcript) -> bool:
    """Whether a line prints that no ordinary turn runs. A warning may use the very words of the opening."""
    usual = {piece.line for miss in host.misses for piece in miss.reply.turn.output}
    usual.update(piece.line for turn in run.turns[:-1] for piece in turn.output)
    return any(piece.line not in usual for piece in run.turns[-1].printed)
