"""Sakai's grades.csv: a title, an empty line, a header and the students. Sakai reads it back by position."""

import re
from collections.abc import Sequence

from grader.gradebook.columns import Column, Wanted, choose
from grader.gradebook.roster import EXCUSED, Roster, Student, Timing, is_excused
from grader.gradebook.table import BadRoster, Row, as_text

_GRADE_TYPE = re.compile(r"[A-Z_]+_GRADE_TYPE|GRADE_TYPE_NOT_SET", re.IGNORECASE)
_POINTS = "SCORE_GRADE_TYPE"
_NOT_POINTS = re.compile(r"letter|pass|check|ungraded|not_set", re.IGNORECASE)
_ISO_TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+Z")
_ID_AT = 1
# The grade's column by the sheet's width. Groups have one column fewer, and old sheets lack the last two.
_GRADE_AT = {4: 3, 5: 4, 6: 3, 7: 4}
_GROUPS_GRADE_AT = 3


def is_header(row: Row, above: Row | None, below: Sequence[Row]) -> bool:
    if len(row.cells) < min(_GRADE_AT):
        return False
    if row.find("Display ID") is not None and row.find("ID") is not None:
        return True
    titled = above is not None and sum(map(bool, above.cells)) == 2 and all(row.cells)
    timed = len(row.cells) in (6, 7) and any(_ISO_TIME.fullmatch(each[len(row.cells) - 2]) for each in below)
    return bool(above and titled and (_GRADE_TYPE.fullmatch(above[1]) or timed))


def read(header: Row, above: Row | None, rows: Sequence[Row], wanted: Wanted, separator: str) -> Roster:
    title, kind = (above[0], above[1]) if above else ("", "")
    if _NOT_POINTS.search(kind):
        raise BadRoster(f"the assignment's grade type is {kind}. Set its grade scale to Points, and download it again.")
    grade_at = _grade_column(header)
    width = min(len(header.cells), grade_at + 3)
    column = choose([Column(grade_at, header[grade_at], title or header[grade_at])], wanted)
    is_group = grade_at == _GROUPS_GRADE_AT
    timed = width == grade_at + 3

    def student(row: Row) -> Student:
        id = row.id(_ID_AT)
        name = row[0] if is_group else " ".join(row.filled((3, 2)))
        cells = tuple(id if at == _ID_AT else as_text(row[at]) for at in range(width))
        timing = Timing(row[grade_at + 1], row[grade_at + 2] or "Unknown") if timed else Timing()
        held = EXCUSED if is_excused(row[grade_at]) else ""
        return Student(id, name, row.line, cells, () if is_group else row.ids([0]), timings=(timing,), held=held)

    head = ((as_text(title), as_text(kind) or _POINTS), ("",), tuple(map(as_text, header.cells[:width])))
    # The separator is the site's, and a site with semicolons writes decimal commas.
    separator = ";" if separator == ";" else ","
    comma = separator == ";" and not any("." in row[grade_at] for row in rows)
    return Roster(
        "sakai",
        tuple(map(student, rows)),
        head,
        grade_at,
        column.header,
        separator=separator,
        decimal_mark="," if comma else ".",
        quoted=True,
    )


def _grade_column(header: Row) -> int:
    at = header.find("grade") or _GRADE_AT.get(len(header.cells), 0)
    of_students = header.find("Display ID") is not None
    moved = at not in _GRADE_AT.values() or (of_students and at == _GROUPS_GRADE_AT)
    if moved or header.find("ID") not in (None, _ID_AT):
        raise BadRoster("its columns are not in Sakai's order, by which it reads them. Download grades.csv again.")
    return at
