"""One file of a student's code, as text that can be run and pointed into."""

import ast
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from grader.syntax.parsing import parse
from grader.syntax.problem import Problem
from grader.syntax.query import imported_modules

# What a notebook imports from its editor does nothing and costs nothing.
EDITOR_MODULES = ("google", "IPython")


class Written(Struct, frozen=True):
    """The script that a `%%writefile` cell makes of its code."""

    path: str
    appends: bool = False


@dataclass(frozen=True)
class Cell:
    """A code cell. A notebook's cells stand one after another in its `Source.text`."""

    number: int  # as the student counts cells, from 1
    first_line: int
    last_line: int
    writes: Written | None = None  # its code runs only when that script does


class TextCell(Struct, frozen=True):
    number: int
    markdown: str
    attachments: tuple[tuple[str, str], ...] = ()  # each pasted file's name and data: URI


class Place(Struct, frozen=True):
    file: str
    line: int  # within the cell, in a notebook
    cell: int | None = None

    def __str__(self) -> str:
        return f"line {self.line}" if self.cell is None else f"cell {self.cell}, line {self.line}"


@dataclass(frozen=True)
class Source:
    name: str  # the file's name in the submission
    text: str = ""
    cells: tuple[Cell, ...] | None = None  # None for a script
    notes: tuple[str, ...] = ()
    unreadable: Problem | None = None  # the file is missing, empty or no program
    texts: tuple[TextCell, ...] = ()

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def unit_texts(self) -> tuple[str, ...]:
        """The script, or each code cell."""
        if self.cells is None:
            return (self.text,)
        return tuple("\n".join(self.lines[cell.first_line - 1 : cell.last_line]) for cell in self.cells)

    @cached_property
    def units(self) -> tuple[ast.Module | Problem, ...]:
        """The script, or each cell, parsed. Line numbers count from the top of `text`."""
        if self.unreadable:
            return (self.unreadable,)
        if self.cells is None:
            return (parse(self.text),)
        cells = zip(self.cells, self.unit_texts, strict=True)
        return tuple(parse(text, cell.first_line, is_cell=not cell.writes) for cell, text in cells)

    @cached_property
    def problem(self) -> Problem | None:
        """What keeps the whole file from running. A notebook's broken cell is only passed over."""
        if self.unreadable or self.cells is not None:
            return self.unreadable
        return self.units[0] if isinstance(self.units[0], Problem) else None

    @cached_property
    def tree(self) -> ast.Module:
        """All the code that compiles."""
        return ast.Module([node for unit in self.units if isinstance(unit, ast.Module) for node in unit.body], [])

    @cached_property
    def nodes(self) -> tuple[ast.AST, ...]:
        return tuple(ast.walk(self.tree))

    @cached_property
    def imports(self) -> dict[str, int]:
        """Each top-level module that is imported, with the line of its first import."""
        found: dict[str, int] = {}
        for node in self.nodes:
            if isinstance(node, ast.Import | ast.ImportFrom):
                for name in imported_modules(node):
                    found.setdefault(name, node.lineno)
        return {name: line for name, line in found.items() if self.cells is None or name not in EDITOR_MODULES}

    def locate(self, line: int) -> Place:
        for cell in self.cells or ():
            if cell.first_line <= line <= cell.last_line:
                return Place(self.name, line - cell.first_line + 1, cell.number)
        return Place(self.name, line)
