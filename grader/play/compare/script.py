"""Following a scripted dialogue: lines to type, and what must appear."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from grader.play.compare.placements import Placement, placements
from grader.play.evidence import Evidence
from grader.play.playable import Playable
from grader.run.request import Draws
from grader.text.expectation import Output
from grader.text.numbers import Style


class Exchange(Struct, frozen=True, forbid_unknown_fields=True):
    """Lines to type, and what must and must not appear before the next lines are typed."""

    type: tuple[str, ...] = ()
    expect: tuple[str, ...] = ()
    forbid: tuple[str, ...] = ()


class Departure(NamedTuple):
    """Where a run first leaves the script."""

    kind: Literal["breaks", "ends early", "lacks", "out of order", "shows", "goes on"]
    evidence: Evidence
    typed: Sequence[str]  # the script's lines up to there
    text: str = ""  # that is missing or forbidden
    exchange: Exchange = Exchange()
    said: str = ""  # in that exchange


def departure(
    playable: Playable, exchanges: Sequence[Exchange], ends: bool, strict: Collection[str]
) -> Departure | None:
    """None, if some placement of the lines and some style of numbers follow the whole script."""
    lines = [line for exchange in exchanges for line in exchange.type]
    found = []
    for placed in placements(playable, lines, Draws(), whole=ends):
        for style in playable.styles:
            if (left := _departure(playable, placed, exchanges, strict, style)) is None and not (
                ends and placed.run.ask
            ):
                return None
            found.append(left or Departure("goes on", placed.evidence.at(placed.run.turns[-1].last_line), lines))
    return found[0]


def _departure(
    playable: Playable, placed: Placement, exchanges: Sequence[Exchange], strict: Collection[str], style: Style
) -> Departure | None:
    run, positions, evidence = placed.run, placed.positions, placed.evidence
    lines = [run.request.lines[position] for position in positions]

    def output(text: str) -> Output:
        return Output(text, strict, style, playable.words.pattern("denial"))

    done = 0
    for exchange in exchanges:
        start = positions[done] + 1 if exchange.type else 0 if done == 0 else positions[done - 1] + 1
        done += len(exchange.type)
        stop = positions[done] + 1 if done < len(lines) else len(run.request.lines) + 1
        if run.ending.broke and len(run.turns) <= stop:
            return Departure("breaks", evidence, lines[:done])
        if done and len(run.turns) <= positions[done - 1] + 1:
            return Departure("ends early", evidence, lines[:done])
        said = "\n".join(turn.text for turn in run.turns[start:stop])
        position: int | None = 0
        for wanted in exchange.expect:
            if (position := output(said).find(wanted, position or 0)) is None:
                is_elsewhere = output(said).find(wanted) is not None
                return Departure(
                    "out of order" if is_elsewhere else "lacks", evidence, lines[:done], wanted, exchange, said
                )
        for piece in (piece for turn in run.turns[start:stop] for piece in turn.printed):
            for unwanted in exchange.forbid:
                if output(piece.text).find(unwanted) is not None:
                    return Departure("shows", evidence.at(piece.line), lines[:done], unwanted)
    return None
