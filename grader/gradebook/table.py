"""Tables as spreadsheets and people save them, and CSV as platforms want it back."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grader.errors import UserError
from grader.gradebook.workbook import BadWorkbook, read_sheets
from grader.report.text import FORMULA_STARTS
from grader.text.decoding import decode_names

# In order of preference: names and decimals hold commas far more often than the others.
_SEPARATORS = "\t;|,"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_WORKBOOK_MARK, _OLD_WORKBOOK_MARK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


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

    def ids(self, columns: Iterable[int]) -> tuple[str, ...]:
        return tuple(filter(None, map(self.id, columns)))

    def filled(self, columns: Iterable[int]) -> tuple[str, ...]:
        return tuple(filter(None, (self[column] for column in columns)))

    def find(self, *titles: str) -> int | None:
        """The column of the first of these titles that this row has, whatever its case and punctuation."""
        keys = [fold(cell) for cell in self.cells]
        return next((keys.index(fold(title)) for title in titles if fold(title) in keys), None)

    def find_all(self, *titles: str) -> list[int]:
        return list(dict.fromkeys(column for title in titles if (column := self.find(title)) is not None))


@dataclass(frozen=True)
class Table:
    rows: list[Row]  # those that hold anything, without the columns that hold nothing
    separator: str = ","
    sheet: str = ""  # its name in a workbook
    note: str = ""  # on how it was read


def fold(text: str) -> str:
    """The text's letters and digits, without case. Vowel signs stay, since they tell Hindi and Thai names apart."""
    text = unicodedata.normalize("NFKC", text).casefold()
    if text.isascii():
        return re.sub(r"[\W_]+", "", text)
    return "".join(character for character in text if unicodedata.category(character)[0] in "LMN")


def read_tables(content: bytes) -> list[Table]:
    """The table of a CSV file, or one for each sheet of a workbook that holds anything."""
    if content.startswith(_OLD_WORKBOOK_MARK):
        raise BadRoster("it is an old .xls workbook, or has a password. Save the roster as CSV or as plain .xlsx.")
    tables = _read_workbook(content) if content.startswith(_WORKBOOK_MARK) else [_read_csv(content)]
    if not any(table.rows for table in tables):
        raise BadRoster("it is empty.")
    return [table for table in tables if table.rows]


def _read_workbook(content: bytes) -> list[Table]:
    try:
        sheets = read_sheets(content)
    except BadWorkbook as error:
        raise BadRoster(str(error)) from None
    return [
        Table(_trimmed([Row(line, tuple(map(_clean, cells))) for line, cells in enumerate(rows, 1)]), sheet=name)
        for name, rows in sheets.items()
    ]


def _read_csv(content: bytes) -> Table:
    text, guessed = decode_names(content)
    note = (
        guessed and f"The roster is not UTF-8, so it was read as {guessed}. If names look wrong, save it as CSV UTF-8."
    )
    if "\x00" in text or text.startswith("%PDF"):
        raise BadRoster("it is not a CSV file.")
    separators = _SEPARATORS
    if declared := _SEPARATOR_LINE.match(text):
        separators, text = declared[1], text[declared.end() - 1 :]
    separator = max(separators, key=lambda candidate: _share_of_rows_split(text[:50_000], candidate))
    return Table(_trimmed(_split(text, separator, strict=True)), separator, note=note)


def _trimmed(rows: Sequence[Row]) -> list[Row]:
    rows = [row for row in rows if any(map(fold, row.cells))]
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    if len(used) == max((len(row.cells) for row in rows), default=0):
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
    cell = unicodedata.normalize("NFKC", cell)
    if re.fullmatch(r"\d([.,]\d+)?E[+-]\d\d?", cell):  # a spreadsheet's scientific format
        return float(cell.replace(",", "."))
    match = re.fullmatch(r"(\d[\d.,' ]*?)(?:[.,](\d+))?", cell)
    return float(re.sub(r"\D", "", match[1]) + "." + (match[2] or "0")) if match else None


def as_text(cell: str) -> str:
    """A cell that no spreadsheet takes for a formula. A lone dash is Moodle's empty date."""
    return f"'{cell}" if cell.startswith(FORMULA_STARTS) and cell != "-" else cell


def write_rows(rows: Iterable[Sequence[str]], separator: str = ",", *, quoted: bool = False) -> bytes:
    text = io.StringIO()
    for row in rows:
        # A spreadsheet set to semicolons would start a new cell at one that stands outside quotes.
        risky = quoted or any(";" in cell or "\t" in cell for cell in row)
        csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL).writerow(row)
    return text.getvalue().encode()
