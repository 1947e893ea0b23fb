"""Brightspace's export of grades, and the CSV that its import takes."""

import re
from collections.abc import Sequence

from grader.gradebook.columns import Wanted, choose, columns_like
from grader.gradebook.roster import EXCUSED, Roster, Student, group_columns, is_excused, name_columns
from grader.gradebook.table import BadRoster, Row, as_text, read_number

_IDS = ("OrgDefinedId", "Username")  # the import wants them in this order
_END = "End-of-Line Indicator"
_ITEM = re.compile(r"(?P<title>.+?)\s+Points\s+Grade\s*(?:<.*>)?", re.DOTALL | re.IGNORECASE)
_ANY_GRADE = re.compile(r".*(<.*>|\sGrade|\sSymbol)", re.DOTALL | re.IGNORECASE)
_POINTS = re.compile(r"<[^<]*Max\W*_?Points\W*\s*(\d[\d.,]*)", re.IGNORECASE)


def is_header(row: Row) -> bool:
    return row.find(_END) is not None or (row.find(*_IDS) is not None and bool(columns_like(row, _ITEM)))


def read(header: Row, rows: Sequence[Row], wanted: Wanted) -> Roster:
    id_at = {title: at for title in _IDS if (at := header.find(title)) is not None}
    if not id_at:
        raise BadRoster("it has neither OrgDefinedId nor Username. Export the grades again, with the key field Both.")
    if not (items := columns_like(header, _ITEM)):
        raise BadRoster('it has no column that ends in "Points Grade". Export the grades again, with Points grade.')
    column = choose(items, wanted)
    if as_text(column.title) != column.title:
        raise BadRoster(f"a spreadsheet would take the title {column.title} for a formula. Rename the grade item.")
    name_at, email_at = name_columns(header), header.find_all("Email")
    group_at = [at for at in group_columns(header) if not _ANY_GRADE.fullmatch(header[at])]

    def student(row: Row) -> Student:
        keys = [row.id(at).removeprefix("#") for at in id_at.values()]
        id, *aliases = [*filter(None, keys), *row.filled(email_at)] if any(keys) else [""]
        # The # is Brightspace's own mark for text.
        cells = (*(f"#{key}" if key else "" for key in keys), "", "#")
        held = EXCUSED if is_excused(row[column.at]) else ""
        return Student(
            id, " ".join(row.filled(name_at)), row.line, cells, tuple(aliases), row.filled(group_at), held=held
        )

    points = read_number(match[1]) if (match := _POINTS.search(column.header)) else None
    head = ((*id_at, f"{column.title} Points Grade", _END),)
    return Roster("brightspace", tuple(map(student, rows)), head, len(id_at), column.header, points or None)
