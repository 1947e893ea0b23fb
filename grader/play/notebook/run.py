"""Running a whole notebook once under watch, and then trying its functions."""

from collections.abc import Container

import msgspec
from msgspec import Struct

from grader.errors import Undecided
from grader.play.openings import all_cells
from grader.play.playable import Playable
from grader.play.questions import answers_in_turn
from grader.run.program import Program
from grader.run.request import CollectFigures, Limits, Request, RunCell, TryFunctions, Watch
from grader.run.session import Session
from grader.run.transcript import Ending, Transcript
from grader.run.watched import Drawn, Tried
from grader.syntax.problem import Problem
from grader.syntax.source import Source

# An experiment plays thousands of games and draws figures, so a cell gets more room than a game.
LIMITS = Limits(steps=2_000_000, cpu_seconds=20, memory_mb=1024)
SEEDS = 5  # for each secret, if the function draws random numbers
_SAMPLE_POINTS = (0.37, 0.83, 0.14, 0.66)
_MOST_ASKS_FOR_SETTINGS = 4  # a cell that asks more often is playing a game
_LIMIT_NAMES = {"memory": "used too much memory", "cpu": "took too long"}


class NotebookRun(Struct, frozen=True):
    source: Source
    tried: Tried
    figures: Drawn
    broken: dict[int, Ending]  # by index into Source.units
    transcript: Transcript

    def cell_number(self, index: int) -> int:
        return _cell_number(self.source, index)

    @property
    def asked_for_settings(self) -> bool:
        return any(count <= _MOST_ASKS_FOR_SETTINGS for _, count in self.tried.asks)

    @property
    def notes(self) -> list[str]:
        notes = [passed_over(self.source, index, ending) for index, ending in self.broken.items()]
        notes += [
            f"Cell {self.cell_number(index)} asks for input, so the grader typed numbers into it."
            for index, _ in self.tried.asks
        ]
        return notes + [
            f"This machine lacks {name}, so calls to it did nothing. That costs no points."
            for name in self.tried.absent
        ]


def passed_over(source: Source, index: int, ending: Ending) -> str:
    """The note on a cell that broke. `index` is into `Source.units`."""
    unit, number = source.units[index], _cell_number(source, index)
    line = unit.line if isinstance(unit, Problem) else ending.line
    place = source.locate(line) if line else None
    where = "" if place is None else f" at line {place.line}"
    where += f" of cell {place.cell}" if place and place.cell not in (None, number) else ""
    if isinstance(unit, Problem):
        what, why = "does not compile", f" {unit.message}"
    elif ending.kind == "limit" or ending.error == "Halt":
        what, why = _LIMIT_NAMES.get(ending.error, "never finished"), ""
    else:
        what, why = f"raised {ending.error}" + (f" ({ending.message})" if ending.message else ""), ""
    return f"Cell {number} {what}{where}, and was passed over.{why}"


def _cell_number(source: Source, index: int) -> int:
    cells = source.cells or ()
    return cells[index].number if 0 <= index < len(cells) else 1


def run_notebook(program: Program, low: int, high: int) -> NotebookRun:
    secrets = tuple(range(low, high + 1))
    samples = tuple(low + round(point * (high - low)) for point in _SAMPLE_POINTS)
    cells = [RunCell(False, index) for index in range(len(program.source.units))]
    steps = (
        Watch(False, answers_in_turn(low, high)),
        *cells,
        CollectFigures(False),
        TryFunctions(False, samples, secrets, SEEDS),
    )
    with Session(program, LIMITS, reuse=False) as session:
        outcomes = (run := session.run(Request(steps=steps))).outcomes
    if len(outcomes) < len(steps):
        raise Undecided("Python itself stopped while the notebook ran, so a person has to run it.")
    _, *of_cells, drawn, tried = outcomes
    try:
        reports = msgspec.json.decode(tried.value or "", type=Tried), msgspec.json.decode(drawn.value or "", type=Drawn)
    except msgspec.DecodeError:
        raise Undecided("The notebook's functions and figures could not be examined, so a person has to.") from None
    broken = {index: outcome.ending for index, outcome in enumerate(of_cells) if outcome.ending.broke}
    return NotebookRun(program.source, *reports, broken, run)


def cells_passed_over(playable: Playable, played: Container[int]) -> list[str]:
    """The notes on the cells that break, apart from those in which a game is `played`."""
    run, notes, asked = all_cells(playable), [], False
    for index, outcome in enumerate(run.outcomes if run else ()):
        ending = outcome.ending
        asked = asked or ending.kind == "waiting"
        # A name may be missing only because an earlier cell's question went unanswered in this run.
        if ending.broke and index not in played and not (asked and ending.error == "NameError"):
            notes.append(passed_over(playable.session.program.source, index, ending))
    return notes
