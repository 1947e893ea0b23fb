"""Reading a roster, whichever platform it comes from."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.errors import UserError
from grader.gradebook import canvas, moodle, plain
from grader.gradebook.roster import Roster, Student
from grader.gradebook.table import BadRoster, Row, fold, read_rows
from grader.paths import require_path

MAX_ROSTER_BYTES = 50_000_000
_ROWS_ABOVE_HEADER = 10
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


def read_roster(path: Path, column: str | None = None, titles: Sequence[str] = ()) -> Roster:
    """The roster in a CSV file. `titles` are the assignment's id and title, which help to find its column."""
    require_path(path)
    if not path.is_file():
        raise UserError(f"{path} is not a file. A roster is one CSV file.")
    try:
        with path.open("rb") as file:
            return parse_roster(path.name, file.read(MAX_ROSTER_BYTES + 1), column, titles)
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from None


def parse_roster(name: str, content: bytes, column: str | None = None, titles: Sequence[str] = ()) -> Roster:
    try:
        if len(content) > MAX_ROSTER_BYTES:
            raise BadRoster(f"it is larger than {MAX_ROSTER_BYTES // 1_000_000} MB.")
        return _checked(_recognise(read_rows(content), column, titles))
    except BadRoster as error:
        raise UserError(f"Cannot use the roster {name}: {error}") from None


def _recognise(rows: list[Row], column: str | None, titles: Sequence[str]) -> Roster:
    tables = [
        (header, [row for row in rows[at + 1 :] if row.cells != header.cells])
        for at, header in enumerate(rows[: _ROWS_ABOVE_HEADER + 1])
    ]
    for header, below in tables:
        if canvas.is_header(header):
            return canvas.read(header, below, column, titles)
        if moodle.is_header(header, below):
            return moodle.read(header, below, column)
    if headed := [table for table in tables if plain.is_header(table[0])]:
        # A title above the table may hold a header's word too, but is narrower.
        return plain.read(*max(headed, key=lambda table: sum(map(bool, table[0].cells))), column, titles)
    return plain.read(None, rows, column, titles)


def _checked(roster: Roster) -> Roster:
    """The roster with each student once, as one in two sections may be listed twice. Raises BadRoster for bad ids."""
    students: dict[str, Student] = {}
    notes = list(roster.notes)
    for student in roster.students:
        if not student.id:
            notes.append(f"Line {student.line} of the roster has no id and was passed over: {student.name}")
        elif _ROUNDED_ID.fullmatch(student.id):
            raise BadRoster(
                f"a spreadsheet has rounded the id on line {student.line} to {student.id}. Export the roster again."
            )
        elif fold((first := students.setdefault(student.id, student)).name) != fold(student.name):
            raise BadRoster(f"lines {first.line} and {student.line} give the id {student.id} to two students.")
        elif first is not student:
            students[student.id] = replace(first, held=first.held or student.held, late=first.late or student.late)
    if not students:
        raise BadRoster("it lists no students.")
    return replace(roster, students=tuple(students.values()), notes=tuple(notes))
