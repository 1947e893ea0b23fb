"""A roster that is only a list of ids and names."""

from collections.abc import Sequence

from grader.gradebook.columns import Wanted, every_column, named
from grader.gradebook.roster import EXCUSED, Roster, Student, group_columns, is_excused, name_columns
from grader.gradebook.table import BadRoster, Row, as_text

_IDS = (
    *("ID", "Student ID", "SID", "User ID", "Student number", "Student no", "ID number", "Identifier"),
    *("Username", "Login", "Login ID", "NetID", "UNI", "OrgDefinedId", "Email", "Email address"),
)


def is_header(row: Row) -> bool:
    return row.find(*_IDS) is not None or bool(name_columns(row))


def read(header: Row | None, rows: Sequence[Row], wanted: Wanted) -> Roster:
    header = header or Row(0, ())
    name_at, group_at = name_columns(header), group_columns(header)
    id_at = header.find_all(*_IDS) or [_id_column(rows, name_at)]
    if not header.cells:
        name_at = [1 if id_at[0] == 0 else 0]
    grade_at = _grade_column(header, wanted)
    title = wanted.name or header[grade_at] or "grade"

    def student(row: Row) -> Student:
        id, *aliases = [row.id(at) for at in id_at if row[at]] or [""]
        name = " ".join(row.filled(name_at))
        held = EXCUSED if is_excused(row[grade_at]) else ""
        cells = (as_text(id), as_text(name), "")
        return Student(id, name, row.line, cells, tuple(aliases), row.filled(group_at), held=held)

    return Roster("plain", tuple(map(student, rows)), (("id", "name", as_text(title)),), 2, title)


def _grade_column(header: Row, wanted: Wanted) -> int | None:
    """The column of earlier grades, if there is one. The upload makes its own."""
    names = filter(None, (wanted.name, *wanted.titles, "Grade", "Score", "Points"))
    return next((column.at for name in names for column in named(every_column(header), name)), None)


def _id_column(rows: Sequence[Row], name_at: Sequence[int]) -> int:
    """The likeliest id column where no title names one: of distinct single words, and preferably with digits."""
    columns = [at for at in range(max((len(row.cells) for row in rows), default=1)) if at not in name_at]
    words = [at for at in columns if all(len(row[at].split()) == 1 for row in rows)]
    distinct = [at for at in words if len({row[at] for row in rows}) * 2 > len(rows)]
    if not distinct:
        raise BadRoster("no column holds the students' ids. Give the file a first row such as: id,name")
    return max(distinct, key=lambda at: any(character.isdigit() for character in rows[-1][at]) if rows else False)
