"""What a host does with a line that is no valid guess."""

from dataclasses import dataclass
from typing import Literal

from grader.play.host.observations import Host
from grader.play.text import printed, sentences
from grader.run.transcript import Transcript


@dataclass(frozen=True)
class Reaction:
    kind: Literal["crash", "warns", "ignored"]
    run: Transcript

    @property
    def asks_again(self) -> bool:
        return self.run.ending.kind == "waiting"


def reaction(host: Host, line: str, after_misses: int = 0) -> Reaction:
    """A warning is anything said that an ordinary wrong guess does not get."""
    assert host.longest is not None
    plan, playable = host.longest.plan, host.start.playable
    before = host.player.lines(plan.guesses[:after_misses])
    run = playable.run((*before, line), plan.draws)
    if run.ending.broke:
        return Reaction("crash", run)
    ordinary = {*host.midgame_sentences, *sentences(playable.run(host.start.opening, plan.draws).text)}
    if not host.midgame_sentences:
        ordinary.update(sentence for miss in host.misses for sentence in sentences(miss.reply.turn.text))
    said = [sentence for sentence in sentences(run.turns[-1].text) if sentence not in ordinary]
    repeats_the_rules = _prints_from_a_new_line(host, run)
    return Reaction("warns" if said or repeats_the_rules else "ignored", run)


def _prints_from_a_new_line(host: Host, run: Transcript) -> bool:
    """A warning may use the very words of the opening, but then it is printed by a line of its own."""
    usual = {piece.line for miss in host.misses for piece in miss.reply.turn.output}
    usual.update(piece.line for turn in run.turns[:-1] for piece in turn.output)
    return any(piece.line not in usual for piece in printed(run.turns[-1]))
