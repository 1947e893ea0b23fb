"""Moodle's offline grading worksheet. Its words are in the user's language, so its shape is what counts."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from grader.gradebook import moodle_status
from grader.gradebook.columns import Wanted, choose, every_column
from grader.gradebook.roster import EXCUSED, Roster, Student, Timing, is_excused
from grader.gradebook.table import BadRoster, Row, as_text, fold, read_number
from grader.gradebook.words import yes_or_no

_IDENTIFIER = re.compile(r"(?P<word>\D+?)\s*(?P<id>\d+)")
_ENGLISH = ("Identifier", "Grade", "Last modified (grade)")  # the import finds these by their exact titles
_FEWEST_COLUMNS = 7


class _Layout(NamedTuple):
    """Where the worksheet's columns are."""

    maximum: int | None
    name: int | None
    status: int | None
    groups: Sequence[int]
    open: int | None  # Grade can be changed
    submitted: int | None
    comments: int | None


def is_header(row: Row, below: Sequence[Row]) -> bool:
    if row.find("Identifier") is not None and row.find("Maximum grade", "Last modified (grade)") is not None:
        return True
    if len(row.cells) < _FEWEST_COLUMNS or not all(row.cells) or _IDENTIFIER.fullmatch(row[0]):
        return False
    words = {match["word"] if (match := _IDENTIFIER.fullmatch(other[0])) else "" for other in below}
    # A word for "Participant" is longer than the letter or two that open a student number.
    return len(words) == 1 and len(words.pop()) > 2 and bool(_maximum_columns(row, below))


def read(header: Row, rows: Sequence[Row], wanted: Wanted) -> Roster:
    english = header.find("Identifier") is not None and header.find("Grade") is not None
    if english and header.find("Last modified (grade)") is None:
        raise BadRoster("it lacks the column Last modified (grade), which Moodle needs. Download the worksheet again.")
    grade_at = _grade_column(header, rows, wanted)
    if english and grade_at != header.find("Grade"):
        raise BadRoster(f"Moodle takes grades only from the column Grade, not from {wanted.name}. Leave out --column.")
    id_at = header.find("Identifier") or 0
    listed = [row for row in rows if _IDENTIFIER.fullmatch(row[id_at])]
    layout = _by_titles(header) if english else _by_shape(header, listed, grade_at)
    points = _points(listed, layout.maximum)
    alias_at = header.find_all("Email address", "ID number", "Username")
    # Moodle reads the staff's comments back, so they return untouched. Without their column it keeps them too.
    risky = any(as_text(text := row[layout.comments]) != text and not text.startswith("- ") for row in rows)
    kept = [at for at in range(len(header.cells)) if not (risky and at == layout.comments)]

    def student(row: Row) -> Student:
        identifier = _IDENTIFIER.fullmatch(row[id_at])
        cells = tuple(
            f"{points:.2f}" if at == layout.maximum else row[at] if at == layout.comments else as_text(row[at])
            for at in kept
        )
        locked = yes_or_no(row[layout.open]) is False
        status = moodle_status.read_status(row[layout.status])
        return Student(
            id=identifier["id"] if identifier else "",
            name="" if row[layout.name] == row[id_at] else row[layout.name],
            line=row.line,
            cells=cells,
            aliases=row.filled(alias_at),
            groups=row.filled(layout.groups),
            timings=(Timing(row[layout.submitted], status.mark, status.granted),),
            held=EXCUSED if is_excused(row[grade_at]) else "locked in Moodle" if locked else "",
            draft=status.draft,
        )

    exact = {fold(title): title for title in _ENGLISH} if english else {}
    head = tuple(exact.get(fold(header[at]), as_text(header[at])) for at in kept)
    unread = sorted({row[layout.open] for row in listed if row[layout.open] and yes_or_no(row[layout.open]) is None})
    notes = [f"It is not known which of {', '.join(unread)} marks a locked row. Moodle skips those."][: len(unread) > 1]
    return Roster(
        "moodle",
        tuple(map(student, rows)),
        (head,),
        kept.index(grade_at),
        header[grade_at],
        points,
        tuple(notes),
        anonymous=listed[0][id_at].rstrip("0123456789 "),
    )


def _by_titles(header: Row) -> _Layout:
    return _Layout(
        maximum=header.find("Maximum grade"),
        name=header.find("Full name"),
        status=header.find("Status"),
        groups=header.find_all("Group"),
        open=header.find("Grade can be changed"),
        submitted=header.find("Last modified (submission)"),
        comments=header.find("Feedback comments"),
    )


def _by_shape(header: Row, rows: Sequence[Row], grade_at: int) -> _Layout:
    """The layout from Moodle's order: id, [name, ...], status, [group, ...], grade, maximum, [state], open, time."""
    before = range(1, grade_at)
    status = header.find(*moodle_status.TITLES)
    if status not in before:
        joined = (at for at in reversed(before) if all(moodle_status.JOINT.search(row[at]) for row in rows))
        partly = (at for at in before[1:] if any(moodle_status.read_status(row[at]).mark for row in rows))
        status = next(joined, None) or next(partly, None) or (1 if len(before) == 1 else None)
    # An anonymous worksheet has no names, so the status follows the id. Unlike names, statuses repeat.
    repeats = len({row[1] for row in rows}) * 2 <= len(rows)
    status = status or (1 if repeats else None)
    name = None if status == 1 else 1
    after = range(grade_at + 2, min(grade_at + 4, len(header.cells)))
    open_at = next((at for at in after if all(yes_or_no(row[at]) is not None for row in rows)), grade_at + 2)
    # Any other column before the grade may be the group's.
    groups = [at for at in before if at not in (name, status)]
    return _Layout(grade_at + 1, name, status, groups, open_at, open_at + 1, len(header.cells) - 1)


def _maximum_columns(header: Row, rows: Sequence[Row]) -> list[int]:
    """The columns with the same points in every row, after one that holds only grades."""
    return [
        at
        for at in range(2, len(header.cells) - 1)
        if len({row[at] for row in rows}) == 1
        and read_number(rows[0][at])
        and all(not row[at - 1] or read_number(row[at - 1]) is not None for row in rows)
    ]


def _grade_column(header: Row, rows: Sequence[Row], wanted: Wanted) -> int:
    if wanted.name:
        return choose(every_column(header), wanted).at
    if (at := header.find("Grade")) is not None:
        return at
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
