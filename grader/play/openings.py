"""The ways into a program's game, and why none leads there."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from grader.play.evidence import Evidence
from grader.play.playable import Playable
from grader.play.questions import Lines, basis_of_crash, ways_on
from grader.run.request import RunCell
from grader.run.transcript import Ending, Transcript
from grader.syntax.problem import Problem

MAX_QUESTIONS = 7
MAX_OPENINGS = 24
WIDEST_SPAN = 6  # of the cells that one game may be spread over


def openings(playable: Playable, typed: Lines = ()) -> Iterator[Transcript]:
    """Runs that wait at a question, the likeliest way into the game first. A player stops at the one it recognises."""
    waiting = [run for run in [playable.run(typed)] if run.ending.kind == "waiting"]
    for _ in range(MAX_OPENINGS):
        if not waiting:
            return
        yield (run := waiting.pop())
        if len(run.typed) < MAX_QUESTIONS:
            waiting += reversed(ways_on(playable, run))


def last_questions(playable: Playable) -> list[Transcript]:
    """The openings from which no answer leads to a new question."""
    return [waiting for waiting in openings(playable) if not ways_on(playable, waiting)]


def all_cells(playable: Playable) -> Transcript | None:
    """A notebook's run with every cell set aside, so that no question or crash stops it. None for a script."""
    steps = tuple(
        RunCell(dialogue=False, index=index) for index, _ in enumerate(playable.session.program.source.cells or ())
    )
    return replace(playable, steps=steps).run(()) if steps else None


def ways_to_play(playable: Playable) -> Iterator[list[Playable]]:
    """For each cell that asks for input: that cell played alone, then with ever more of the cells after it."""
    source = playable.session.program.source
    if source.cells is None:
        yield [playable]
        return
    runnable = [index for index, unit in enumerate(source.units) if not isinstance(unit, Problem)]
    aside = [RunCell(dialogue=False, index=index) for index in runnable]
    if not aside:
        return
    endings = [outcome.ending for outcome in replace(playable, steps=tuple(aside)).run(()).outcomes]
    # A cell may have failed only for want of a name that an unanswered question would have set.
    played = [
        step if ending.broke and ending.error != "NameError" else RunCell(index=step.index)
        for step, ending in zip(aside, endings, strict=False)
    ]
    for first, ending in enumerate(endings):
        if ending.kind == "waiting":
            ends = range(first + 1, min(first + WIDEST_SPAN, len(played)) + 1)
            yield [
                replace(playable, steps=(*aside[:first], *played[first:end]))
                for end in ends
                if played[end - 1].dialogue
            ]


class NoGame(NamedTuple):
    """How far a program gets in which no game was found."""

    kind: Literal["breaks at once", "never asks", "breaks on an answer", "unread"]
    evidence: Evidence
    ending: Ending | None = None  # of a break, which in a notebook need not be the run's last


def no_game(playable: Playable) -> NoGame:
    playables = [span[0] for span in ways_to_play(playable)]
    first = playables[0].run(()) if playables else all_cells(playable)
    if not playables or first is None or first.ending.kind != "waiting":
        broken = [outcome.ending for outcome in first.outcomes if outcome.ending.broke] if first else []
        return (
            NoGame("breaks at once", Evidence(first), broken[-1]) if broken else NoGame("never asks", Evidence(first))
        )
    low, high = playable.expected or (1, 10)
    for each in playables:
        for waiting in last_questions(each):
            run, *others = each.then(waiting, map(str, ((low + high) // 2, low + 1, high - 1)))
            if all(tried.ending.broke for tried in (run, *others)):
                return NoGame(
                    "breaks on an answer", Evidence(run, basis=basis_of_crash(run, len(run.typed))), run.ending
                )
    return NoGame("unread", Evidence(first))
