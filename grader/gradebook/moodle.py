"""Moodle's offline grading worksheet. Its words are in the user's language, so its shape is what counts."""

import re
from collections.abc import Sequence

from grader.errors import suggestion
from grader.gradebook.roster import EXCUSED, Roster, Student, is_excused, marked_late
from grader.gradebook.table import BadRoster, Row, as_text, fold, read_number

_IDENTIFIER = re.compile(r"(?P<word>\D+?)\s*(?P<id>\d+)")
_ENGLISH = ("Identifier", "Grade", "Last modified (grade)")  # the import finds these by their exact titles
_FEWEST_COLUMNS = 7


def is_header(row: Row, below: Sequence[Row]) -> bool:
    if row.find("Identifier") is not None and row.find("Maximum grade", "Last modified (grade)") is not None:
        return True
    if len(row.cells) < _FEWEST_COLUMNS or not all(row.cells) or _IDENTIFIER.fullmatch(row[0]):
        return False
    words = {match["word"] if (match := _IDENTIFIER.fullmatch(other[0])) else "" for other in below}
    # A word for "Participant" is longer than the letter or two that open a student number.
    return len(words) == 1 and len(words.pop()) > 2 and bool(_maximum_columns(row, below))


def read(header: Row, rows: Sequence[Row], column: str | None) -> Roster:
    english = header.find("Identifier") is not None and header.find("Grade") is not None
    if english and header.find("Last modified (grade)") is None:
        raise BadRoster("it lacks the column Last modified (grade), which Moodle needs. Download the worksheet again.")
    grade_at = _grade_column(header, rows, column)
    if english and grade_at != header.find("Grade"):
        raise BadRoster(f"Moodle takes grades only from the column Grade, not from {column}. Leave out --column.")
    maximum_at = header.find("Maximum grade") if english else grade_at + 1
    id_at = header.find("Identifier") or 0
    points = _points([row for row in rows if _IDENTIFIER.fullmatch(row[id_at])], maximum_at)
    name_at = header.find("Full name") if english else 1
    alias_at = header.find_all("Email address", "ID number", "Username")
    # In another language, any column between the name and the grade may be the group's.
    group_at = header.find_all("Group") if english else range(2, grade_at)
    open_at = header.find("Grade can be changed")
    # Moodle reads the staff's comments back, so they must return untouched. They stand last.
    comments_at = header.find("Feedback comments") if english else len(header.cells) - 1
    is_late = marked_late(header)

    def student(row: Row) -> Student:
        identifier = _IDENTIFIER.fullmatch(row[id_at])
        cells = tuple(
            f"{points:.2f}" if at == maximum_at else row[at] if at == comments_at else as_text(row[at])
            for at in range(len(header.cells))
        )
        held = EXCUSED if is_excused(row[grade_at]) else "locked in Moodle" if fold(row[open_at]) == "no" else ""
        aliases = tuple(filter(None, (row[at] for at in alias_at)))
        id = identifier["id"] if identifier else ""
        groups = tuple(row[at] for at in group_at)
        return Student(id, row[name_at], row.line, cells, aliases, groups, is_late(row), held)

    exact = {fold(title): title for title in _ENGLISH} if english else {}
    head = tuple(exact.get(fold(title), title) for title in header.cells)
    return Roster("moodle", tuple(map(student, rows)), (head,), grade_at, points)


def _maximum_columns(header: Row, rows: Sequence[Row]) -> list[int]:
    """The columns with the same points in every row, after one that holds only grades."""
    return [
        at
        for at in range(2, len(header.cells) - 1)
        if len({row[at] for row in rows}) == 1
        and read_number(rows[0][at])
        and all(not row[at - 1] or read_number(row[at - 1]) is not None for row in rows)
    ]


def _grade_column(header: Row, rows: Sequence[Row], column: str | None) -> int:
    if (at := header.find(column or "Grade")) is not None:
        return at
    if column:
        raise BadRoster(f"it has no column named {column}.{suggestion(column, header.cells)}")
    # Where everybody already has the same grade, that column looks like the maximum too, and stands before it.
    maximums = _maximum_columns(header, rows)
    if not maximums or maximums[-1] - maximums[0] > 1:
        raise BadRoster("it is not clear which column takes the grades. Name it with --column.")
    return maximums[-1] - 1


def _points(rows: Sequence[Row], maximum_at: int | None) -> float:
    if not rows:
        raise BadRoster("it lists no students.")
    filled = [row for row in rows if row[maximum_at]]
    if not filled:
        raise BadRoster("it gives no maximum grade. Set the assignment's grade type to Point, not Scale.")
    points = read_number(filled[0][maximum_at]) or 0
    for row in filled:
        if not points or read_number(row[maximum_at]) != points:
            raise BadRoster(f"line {row.line} has {row[maximum_at]!r} as its maximum grade. All need the same number.")
    return points
