"""A submission with edits made to one of its files."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from grader.edits.edit import Edit, Splice, spliced
from grader.edits.syntax import mended
from grader.submission.model import Submission
from grader.submission.pick import read_source
from grader.syntax.problem import Problem
from grader.syntax.source import Cell, Source


@dataclass(frozen=True)
class Draft:
    handed_in: Submission
    original: Source
    units: tuple[str, ...]  # as Source.unit_texts, after the edits
    edits: tuple[Edit, ...] = ()

    @classmethod
    def of(cls, submission: Submission, source: Source) -> "Draft":
        return cls(submission, source, source.unit_texts)

    @cached_property
    def content(self) -> bytes:
        return (self.units[0] if self.original.cells is None else _notebook(self.original, self.units)).encode()

    @cached_property
    def source(self) -> Source:
        return read_source(self.original.name, self.content) if self.edits else self.original

    @property
    def submission(self) -> Submission:
        return replace(self.handed_in, files={**self.handed_in.files, self.original.name: self.content})

    @property
    def cost(self) -> float:
        return sum(edit.cost for edit in self.edits)

    @property
    def key(self) -> tuple[str, tuple[str, ...]]:
        """A value that is equal for drafts with the same code, whatever edits led to it."""
        return self.original.name, self.units

    @property
    def breaks_syntax(self) -> bool:
        pairs = zip(self.original.units, self.source.units, strict=False)
        is_worse = any(isinstance(new, Problem) and not isinstance(old, Problem) for old, new in pairs)
        return is_worse or self.source.problem is not None

    def edited(self, edit: Edit) -> "Draft":
        """This draft with one more edit, which must have been made for `self.source`."""
        units, start = [], 0
        for text in self.source.unit_texts:
            own = [splice for splice in edit.splices if start <= splice.start <= start + len(text)]
            units.append(spliced(text, (Splice(a - start, b - start, new) for a, b, new in own)))
            start += len(text) + 1
        # A cell with no code would be dropped, and the others would no longer match the original's.
        kept = tuple(unit if unit.strip() else "pass" for unit in units)
        return replace(self, units=kept, edits=(*self.edits, edit))

    def mended(self) -> Iterator["Draft"]:
        """Drafts in which one more unit compiles."""
        first_line = 1
        for index, (text, unit) in enumerate(zip(self.source.unit_texts, self.source.units, strict=False)):
            for new, edits in mended(text) if isinstance(unit, Problem) else ():
                moved = (replace(edit, line=edit.line + first_line - 1) for edit in edits)
                units = (*self.units[:index], new, *self.units[index + 1 :])
                yield replace(self, units=units, edits=(*self.edits, *moved))
            first_line += text.count("\n") + 1


def _magic(cell: Cell) -> str:
    """What stood in the cell's first line, which its code leaves empty."""
    return f"%%writefile {'-a ' * cell.writes.appends}{cell.writes.path}" if cell.writes else ""


def _notebook(source: Source, code: Iterable[str]) -> str:
    """A notebook that reads as `source` does, but for its code. It is only ever graded, never handed back."""
    cells: dict[int, dict[str, Any]] = {
        cell.number: {"cell_type": "code", "source": _magic(cell) + text}
        for cell, text in zip(source.cells or (), code, strict=True)
    }
    for text_cell in source.texts:
        attachments = {
            name: dict([uri.removeprefix("data:").split(";base64,", 1)]) for name, uri in text_cell.attachments
        }
        cells[text_cell.number] = {"cell_type": "markdown", "source": text_cell.markdown, "attachments": attachments}
    empty = {"cell_type": "code", "source": ""}
    return json.dumps({"cells": [cells.get(number, empty) for number in range(1, max(cells) + 1)], "nbformat": 4})
