"""Turning a cell as IPython reads it into plain Python, line for line."""

import re

from grader.syntax.parsing import parse
from grader.syntax.problem import Problem

_PYTHON_CELL_MAGICS = frozenset({"time", "timeit", "capture", "prun", "python", "python3", "matplotlib", "debug"})
_CELL_MAGIC = re.compile(r"\s*%%(\w*).*")
_PROMPT = re.compile(r"^(?:>>>|\.\.\.|In \[\d*\]:| +\.{3,}:)(?: |$)", re.MULTILINE)
_TIMED = re.compile(r"%(?:time|timeit|prun) +(?:-[nr] ?\d+ +|-[oq] +)*(.+)")
_ASSIGNED = re.compile(r"([\w.]+(?: *, *[\w.]+)* *= *)([%!].*)")
_BARE_COMMAND = re.compile(r"(?:(?:pip3?|conda) +\w+|(?:cd|ls|mkdir|cat) +[\w./~'\"-]|matplotlib +\w+$|(?:ls|pwd)$)")
_HELP = re.compile(r"[\w.*]+\?\??$")
_PYLAB = "from pylab import *; import numpy as np, matplotlib.pyplot as plt"
# A comment, a string (which may be left open) or a bracket.
_TOKEN = re.compile(
    r"""#[^\n]*|'''(?:\\.|[^\\])*?(?:'''|\Z)|\"\"\"(?:\\.|[^\\])*?(?:\"\"\"|\Z)"""
    r"""|'(?:\\.|[^\\'\n])*'?|"(?:\\.|[^\\"\n])*"?|\\\n|[()\[\]{}\n]""",
    re.DOTALL,
)


def plain_python(cell: str) -> str:
    """The cell with its magics and shell lines blanked. Code that a magic only times or captures is kept."""
    if magic := _CELL_MAGIC.match(cell):
        if magic[1] not in _PYTHON_CELL_MAGICS:
            return "\n" * cell.count("\n")
        cell = "\n" * magic[0].count("\n") + cell[magic.end() :]
    if _PROMPT.match(cell.lstrip("\n")):
        cell = _PROMPT.sub("", cell)
    cell = _without_first_indent(cell)
    pieces, start = [], 0
    while start < len(cell):
        end = _end_of_command(cell, start)
        line = cell[start:end]
        replacement = _replacement(line.strip())
        if replacement is None:
            end = _end_of_statement(cell, start)
            pieces.append(cell[start:end])
        else:
            indent = line[: len(line) - len(line.lstrip(" \t"))]
            pieces.append(indent + (replacement or ("pass" if indent else "")) + "\n" * line.count("\n"))
        start = end
    return "".join(pieces)


def _without_first_indent(cell: str) -> str:
    first = next((line for line in cell.split("\n") if line.strip()), "")
    indent = first[: len(first) - len(first.lstrip(" \t"))]
    if not indent or not isinstance(parse(cell), Problem):  # an indented comment may open a sound cell
        return cell
    return "\n".join(line.removeprefix(indent) for line in cell.split("\n"))


def _replacement(line: str) -> str | None:
    """What stands in for a line of IPython's, or None for a line of Python."""
    if timed := _TIMED.fullmatch(line):
        return timed[1]
    if line.startswith("%pylab"):
        return _PYLAB
    if assigned := _ASSIGNED.match(line):
        return assigned[1] + (_replacement(assigned[2]) or "[]")
    if line.startswith(("%", "!", "?")) or _HELP.match(line):
        return ""
    return "" if _BARE_COMMAND.match(line) and (line in ("ls", "pwd") or isinstance(parse(line), Problem)) else None


def _end_of_command(cell: str, start: int) -> int:
    end = cell.find("\n", start)
    while end > start and cell[end - 1] == "\\":
        end = cell.find("\n", end + 1)
    return len(cell) if end < 0 else end + 1


def _end_of_statement(cell: str, start: int) -> int:
    depth = 0
    for token in _TOKEN.finditer(cell, start):
        if token[0] == "\n" and depth <= 0:
            return token.end()
        depth += (token[0] in "([{") - (token[0] in ")]}")
    return len(cell)
