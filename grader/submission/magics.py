"""Turning a cell as IPython reads it into plain Python, line for line."""

import re

from grader.syntax.parsing import parse
from grader.syntax.problem import Problem
from grader.syntax.source import Written

_PYTHON_CELL_MAGICS = frozenset({"time", "timeit", "capture", "prun", "python", "python3", "matplotlib", "debug"})
_CELL_MAGIC = re.compile(r"\s*%%(\w*)(.*)")
_WRITING = re.compile(r"""\s*%%(?:writefile|file) +(-a +|--append +)?["']?(.+?)["']?( +-a| +--append)? *(?=\n|$)""")
_PROMPT = re.compile(r"^(?:>>>|\.\.\.|In \[\d*\]:| +\.{3,}:)(?: |$)", re.MULTILINE)
# The magics that run the rest of their line, each with its options.
_OPTIONS = {
    "time": r"--no-raise-error",
    "timeit": r"-[tcqo]*[nrp] ?\d+|-[tcqo]*v ?\w+|-[tcqo]+",
    "prun": r"-[rq]*[DlsT] ?\S+|-[rq]+",
}
_TIMED = re.compile(
    "%(?:{})(?: +(.*))?".format("|".join(f"{name}(?: +(?:{each})(?!\\S))*" for name, each in _OPTIONS.items()))
)
_RUN = re.compile(r"(?:%run +(.+)|! *python3? +((?:-u +)?[\w./-]+\.py(?: [^|<>&;]*)?))")
_ASSIGNED = re.compile(r"([\w.]+(?: *, *[\w.]+)* *= *)([%!].*)")
_BARE_COMMAND = re.compile(r"(?:(?:pip3?|conda) +\w+|(?:cd|ls|mkdir|cat) +[\w./~'\"-]|matplotlib +\w+$)")
_LISTING = re.compile(r"pwd|ls(?: +-\w+)*")  # these would also parse as Python
_SETTING = re.compile(r"%(env|set_env|store|load|aimport)(?: |$)")  # later cells may rely on these
_HELP = re.compile(r"[\w.*]+\?\??$")
_PYLAB = "from pylab import *; import numpy as np, matplotlib.pyplot as plt"
# A string may be left open.
COMMENT_OR_STRING = (
    r"""#[^\n]*|'''(?:\\.|[^\\])*?(?:'''|\Z)|\"\"\"(?:\\.|[^\\])*?(?:\"\"\"|\Z)"""
    r"""|'(?:\\.|[^\\'\n])*'?|"(?:\\.|[^\\"\n])*"?"""
)
_TOKEN = re.compile(COMMENT_OR_STRING + r"|\\\n|[()\[\]{}\n]", re.DOTALL)


def written_script(cell: str) -> Written | None:
    """The Python file that the cell writes, if it does."""
    writing = _WRITING.match(cell)
    return Written(writing[2], bool(writing[1] or writing[3])) if writing and writing[2].endswith(".py") else None


def plain_python(cell: str) -> str:
    """The cell with its magics and shell lines blanked. Code that a magic times, captures or writes out is kept."""
    if writing := _WRITING.match(cell):
        before, body = "\n" * writing[0].count("\n"), cell[writing.end() :]
        if written_script(cell):
            return before + body
        details = ("-a " if writing[1] or writing[3] else "") + writing[2]
        return f"{before}get_ipython().run_cell_magic('writefile', {details!r}, {body[1:]!r})" + "\n" * body.count("\n")
    if magic := _CELL_MAGIC.match(cell):
        if magic[1] not in _PYTHON_CELL_MAGICS:
            return "\n" * cell.count("\n")
        setup = f"%timeit{magic[2]}" if magic[1] == "timeit" else ""
        if magic[1] == "capture" and (named := re.search(r" (\w+) *$", magic[2])):
            setup = f"{named[1]} = get_ipython().run_cell_magic('capture')"
        cell = "\n" * magic[0].count("\n") + setup + cell[magic.end() :]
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
    if not indent or not isinstance(parse(cell, is_cell=True), Problem):  # an indented comment may open a sound cell
        return cell
    return "\n".join(line.removeprefix(indent) for line in cell.split("\n"))


def _replacement(line: str) -> str | None:
    """What stands in for a line of IPython's, or None for a line of Python."""
    if timed := _TIMED.fullmatch(line):
        return timed[1] or ""
    if run := _RUN.fullmatch(line):
        return f"get_ipython().run_line_magic('run', {run[1] or run[2]!r})"
    if line.startswith("%cd "):
        return f"get_ipython().run_line_magic('cd', {line[4:]!r})"
    if setting := _SETTING.match(line):
        return f"get_ipython().run_line_magic({setting[1]!r})"
    if line.startswith("%pylab"):
        return _PYLAB
    if assigned := _ASSIGNED.match(line):
        return assigned[1] + (_replacement(assigned[2]) or "get_ipython().getoutput()")
    if line.startswith(("%", "!", "?")) or _HELP.match(line) or _LISTING.fullmatch(line):
        return ""
    return "" if _BARE_COMMAND.match(line) and isinstance(parse(line), Problem) else None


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
