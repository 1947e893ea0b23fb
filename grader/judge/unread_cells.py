"""Failures traced to a cell that Python cannot read. Such a cell is passed over, so its fault shows elsewhere."""

import ast
import re
from dataclasses import replace

from grader.judge.finding import Finding
from grader.run.transcript import Ending
from grader.syntax.problem import Problem
from grader.syntax.source import Source

_UNKNOWN_NAME = re.compile(r"name '(\w+)' is not defined")
_DEF = r"\bdef +(\w+) *\("


def unread_cells(source: Source, pattern: str) -> list[tuple[Problem, str]]:
    """The problem and the text of each cell that does not compile, and in which a line matches."""
    cells = zip(source.units, source.unit_texts, strict=False) if source.cells and not source.unreadable else ()
    return [
        (unit, text)
        for unit, text in cells
        if isinstance(unit, Problem) and unit.line and re.search(pattern, text, re.MULTILINE)
    ]


def unread_definition(source: Source, *, draws: bool) -> Problem | None:
    """The problem of the likeliest cell to hold a missing function, which `draws` at random or does not."""
    compiled = {node.name for node in source.nodes if isinstance(node, ast.FunctionDef)}
    # A cell that only defines what another one defines too is a draft.
    cells = [(problem, text) for problem, text in unread_cells(source, _DEF) if {*re.findall(_DEF, text)} - compiled]
    return min(cells, key=lambda cell: bool(re.search("rand|choice", cell[1])) != draws)[0] if cells else None


def blamed_on(finding: Finding, source: Source, problem: Problem, outcome: str) -> Finding:
    """The same verdict, told as the cell's own fault. `outcome` completes "so...": what the check saw."""
    cell = source.locate(problem.line or 1).cell
    message = f"{problem.message} Because of it none of cell {cell} ran, so {outcome}"
    return replace(finding, message=message, line=problem.line, mistake=problem.mistake)


def not_defined(finding: Finding, source: Source, name: str) -> Finding:
    """A failure for lack of a name, blamed on the unread cell that would have defined it, if there is one."""
    defining = rf"^[ \t]*(?:(?:def|class)[ \t]+{name}\b|{name}[ \t]*=(?!=)|(?:import|from)\b.*\b{name}\b)"
    cells = unread_cells(source, defining)
    return blamed_on(finding, source, cells[0][0], f"`{name}` is not defined.") if cells else finding


def traced(finding: Finding, source: Source) -> Finding:
    """The finding, blamed on an unread cell if its game crashes for lack of a name from that cell."""
    if finding.status != "fail" or not finding.game or not source.cells:
        return finding
    for ending in (each.ending for each in finding.game.outcomes if each.ending.line == finding.line):
        if name := unknown_name(ending):
            return not_defined(finding, source, name)
    return finding


def unknown_name(ending: Ending) -> str:
    found = _UNKNOWN_NAME.match(ending.message) if ending.error == "NameError" else None
    return found[1] if found else ""
