"""CSV as spreadsheets and people save it, and as platforms want it back."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grader.errors import UserError
from grader.report.text import FORMULA_STARTS
from grader.text.decoding import decode

# In order of preference: names and decimals hold commas far more often than the others.
_SEPARATORS = "\t;|,"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_SPREADSHEET_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class BadRoster(UserError):
    """A roster cannot be used. The message follows the file's name."""


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]

    def __getitem__(self, column: int | None) -> str:
        """A cell, or nothing if the row is too short or the roster lacks the column."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def id(self, column: int | None) -> str:
        """A cell as an id, without the .0 that a tool adds if it takes ids for numbers."""
        return re.sub(r"^(\d+)[.,]0+$", r"\1", self[column])

    def find(self, *titles: str) -> int | None:
        """The column of the first of these titles that this row has, whatever its case and punctuation."""
        keys = [fold(cell) for cell in self.cells]
        return next((keys.index(fold(title)) for title in titles if fold(title) in keys), None)

    def find_all(self, *titles: str) -> list[int]:
        return list(dict.fromkeys(column for title in titles if (column := self.find(title)) is not None))


def fold(text: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def read_rows(content: bytes) -> list[Row]:
    """The rows that hold anything, without the columns that hold nothing."""
    if content.startswith(_SPREADSHEET_MARKS):
        raise BadRoster("it is a workbook or an archive, not a CSV file. Save the roster as CSV.")
    text = decode(content)[0]
    if "\x00" in text or text.startswith("%PDF"):
        raise BadRoster("it is not a CSV file.")
    separators = _SEPARATORS
    if declared := _SEPARATOR_LINE.match(text):
        separators, text = declared[1], text[declared.end() - 1 :]
    separator = max(separators, key=lambda candidate: _share_of_rows_split(text[:50_000], candidate))
    rows = _split(text, separator, strict=True)
    if not rows:
        raise BadRoster("it is empty.")
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    if len(used) == max(len(row.cells) for row in rows):
        return rows
    return [Row(row.line, tuple(row[column] for column in used if column < len(row.cells))) for row in rows]


def _share_of_rows_split(text: str, separator: str) -> float:
    """How well a separator fits, from 0 to 1. `csv.Sniffer` fails on title rows and on rows of unequal length."""
    rows = _split(text, separator, strict=False)
    return sum(len(row.cells) > 1 for row in rows) / max(len(rows), 1)


def _split(text: str, separator: str, *, strict: bool) -> list[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # Moodle's worksheet holds whole online texts
    # A quote that is never closed swallows all later students, and the empty line that is added here.
    reader = csv.reader(io.StringIO(text + "\n\n"), delimiter=separator, skipinitialspace=True)
    rows, line, last_line = [], 1, text.count("\n") + 1
    for cells in reader:
        if strict and cells and reader.line_num > last_line:
            raise BadRoster(f'line {line} opens a quote (") that is never closed.')
        if any(cleaned := tuple(map(_clean, cells))):
            rows.append(Row(line, cleaned))
        line = reader.line_num + 1
    return rows


def _clean(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).replace("\xa0", " ").strip(" \u200b\ufeff")
    cell = cell.strip()
    # ="007" is how a spreadsheet is told to keep a value as text.
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def read_number(cell: str) -> float | None:
    """The number in a cell, or None. As in Canvas, the last point or comma is the decimal mark."""
    match = re.fullmatch(r"(\d[\d.,' ]*?)(?:[.,](\d+))?", cell)
    return float(re.sub(r"\D", "", match[1]) + "." + (match[2] or "0")) if match else None


def as_text(cell: str) -> str:
    """A cell that no spreadsheet takes for a formula. A lone dash is Moodle's empty date."""
    return f"'{cell}" if cell.startswith(FORMULA_STARTS) and cell != "-" else cell


def write_rows(rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    for row in rows:
        # A spreadsheet set to semicolons would start a new cell at one that stands outside quotes.
        risky = any(";" in cell or "\t" in cell for cell in row)
        csv.writer(text, quoting=csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL).writerow(row)
    return text.getvalue().encode()
