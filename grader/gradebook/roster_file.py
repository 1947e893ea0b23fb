"""Reading a roster, whichever platform it comes from."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.errors import UserError
from grader.gradebook import blackboard, brightspace, canvas, moodle, plain, sakai
from grader.gradebook.columns import Wanted
from grader.gradebook.roster import Roster, Student
from grader.gradebook.table import BadRoster, Row, Table, as_text, fold, read_tables
from grader.paths import require_path

MAX_ROSTER_BYTES = 50_000_000
_ROWS_ABOVE_HEADER = 10
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
# The columns that an instructor may add to any roster.
_LATE = ("Late", "Days late", "Late (days)", "Lateness", "Lateness (H:M:S)")
_EXTENSION = ("Extension", "Extensions", "Extension (days)", "Extension until", "Extended until")
_SUBMITTED = ("Submission time", "Submitted at")


def read_roster_file(path: Path) -> bytes:
    """The file's content, or enough of it to tell that it is too large."""
    require_path(path)
    if not path.is_file():
        raise UserError(f"{path} is not a file. A roster is one CSV file or workbook.")
    try:
        with path.open("rb") as file:
            return file.read(MAX_ROSTER_BYTES + 1)
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from None


def parse_roster(
    name: str, content: bytes, column: str | None = None, titles: Sequence[str] = (), *, as_released: bool = False
) -> Roster:
    """The roster in a CSV file or a workbook. `titles`, the assignment's id and title, help to find its column.

    `as_released` takes all but Canvas's and Moodle's for plain rosters, as 0.1.0 did.
    """
    try:
        if len(content) > MAX_ROSTER_BYTES:
            raise BadRoster(f"it is larger than {MAX_ROSTER_BYTES // 1_000_000} MB.")
        return _checked(_from_one_sheet(read_tables(content), Wanted(column, titles), as_released))
    except BadRoster as error:
        raise UserError(f"Cannot use the roster {name}: {error}") from None


def _from_one_sheet(tables: Sequence[Table], wanted: Wanted, as_released: bool) -> Roster:
    """The roster in the only table that has a roster's header. Other sheets may hold notes or sums."""
    if len(tables) == 1:
        roster = _exported(tables[0], wanted, as_released) or _plain(tables[0], wanted)
        return replace(roster, notes=(*roster.notes, *filter(None, [tables[0].note])))
    headed = [t for t in tables if any(map(plain.is_header, t.rows[: _ROWS_ABOVE_HEADER + 1]))]
    if len(headed) != 1:
        sheets = ", ".join(table.sheet for table in headed or tables)
        raise BadRoster(f"it is not clear which sheet is the roster: {sheets}. Hide or delete the others.")
    note = f"Of the workbook's {len(tables)} sheets, only {headed[0].sheet} was read."
    return _from_one_sheet([replace(headed[0], note=note)], wanted, as_released)


def _exported(table: Table, wanted: Wanted, as_released: bool) -> Roster | None:
    """The roster, if it is a platform's export."""
    for at, whole in enumerate(map(blackboard.with_plain_titles, table.rows[: _ROWS_ABOVE_HEADER + 1])):
        header, *below = _without_added(whole, _below(table, at))
        above = table.rows[at - 1] if at else None
        if canvas.is_header(header):
            roster = canvas.read(header, below, wanted)
        elif moodle.is_header(header, below):
            roster = moodle.read(header, below, wanted)
        elif as_released:
            continue
        elif brightspace.is_header(header):
            roster = brightspace.read(header, below, wanted)
        elif blackboard.is_header(header):
            roster = blackboard.read(header, below, wanted)
        elif sakai.is_header(header, above, below):
            roster = sakai.read(header, above, below, wanted, table.separator)
        else:
            continue
        return _with_added(roster, whole, table.rows)
    return None


def _plain(table: Table, wanted: Wanted) -> Roster:
    headed = [at for at, row in enumerate(table.rows[: _ROWS_ABOVE_HEADER + 1]) if plain.is_header(row)]
    if not headed and (first := table.rows[0]).find(*_LATE, *_EXTENSION) is not None:
        headed = [0] if len(first.cells) > 1 else []
    if not headed:
        return plain.read(None, table.rows, wanted)
    # A title above the table may hold a header's word too, but is narrower.
    at = max(headed, key=lambda at: sum(map(bool, table.rows[at].cells)))
    header, *below = _without_added(table.rows[at], _below(table, at))
    return _with_added(plain.read(header, below, wanted), table.rows[at], table.rows)


def _below(table: Table, at: int) -> list[Row]:
    return [row for row in table.rows[at + 1 :] if row.cells != table.rows[at].cells]


def _without_added(header: Row, rows: Sequence[Row]) -> list[Row]:
    """The header and the rows as the platform wrote them, since some are read by position."""
    added = header.find_all(*_LATE, *_EXTENSION, *_SUBMITTED)
    if not added:
        return [header, *rows]
    return [Row(row.line, tuple(c for at, c in enumerate(row.cells) if at not in added)) for row in (header, *rows)]


def _with_added(roster: Roster, header: Row, rows: Sequence[Row]) -> Roster:
    late_at, extension_at, time_at = (header.find_all(*titles) for titles in (_LATE, _EXTENSION, _SUBMITTED))
    by_line = {row.line: row for row in rows}

    def timed(student: Student) -> Student:
        row, own = by_line[student.line], student.timings[0]
        submitted = " ".join(row.filled(time_at)) or own.submitted
        timing = replace(own, submitted=submitted, extension=" ".join(row.filled(extension_at)))
        return replace(student, timings=tuple(replace(timing, late=row[at]) for at in late_at) or (timing,))

    return replace(roster, students=tuple(map(timed, roster.students)))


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
        elif fold((first := students.setdefault(student.id, _held_if_formula(student))).name) != fold(student.name):
            raise BadRoster(f"lines {first.line} and {student.line} give the id {student.id} to two students.")
        elif first.line != student.line:
            timings = (*first.timings, *student.timings)
            students[student.id] = replace(first, held=first.held or student.held, timings=timings)
    if not students:
        raise BadRoster("it lists no students.")
    return replace(roster, students=tuple(students.values()), notes=tuple(notes))


def _held_if_formula(student: Student) -> Student:
    """An id that a platform reads back can take no apostrophe, so a row in which it would be a formula is left out."""
    if as_text(student.id) == student.id or student.id not in student.cells:
        return student
    return replace(student, held="a spreadsheet would take this id for a formula. Enter the grade on the platform")
