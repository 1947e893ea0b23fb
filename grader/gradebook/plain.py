"""A roster that is only a list of ids and names."""

from collections.abc import Sequence

from grader.gradebook.roster import EXCUSED, Roster, Student, is_excused, marked_late
from grader.gradebook.table import BadRoster, Row, as_text

_IDS = (
    *("ID", "Student ID", "SID", "User ID", "Student number", "Student no", "ID number", "Identifier"),
    *("Username", "Login", "Login ID", "NetID", "UNI", "OrgDefinedId", "Email", "Email address"),
)
_NAMES = ("Name", "Full name", "Student name", "Student")
_FIRST_NAMES = ("First name", "Given name", "First")
_LAST_NAMES = ("Last name", "Surname", "Family name", "Last")


def is_header(row: Row) -> bool:
    return row.find(*_IDS, *_NAMES, *_LAST_NAMES) is not None


def read(header: Row | None, rows: Sequence[Row], column: str | None, titles: Sequence[str]) -> Roster:
    header = header or Row(0, ())
    name_at = header.find_all(*_NAMES)[:1] or header.find_all(*_FIRST_NAMES)[:1] + header.find_all(*_LAST_NAMES)[:1]
    id_at = header.find_all(*_IDS) or [_id_column(rows, name_at)]
    if not header.cells:
        name_at = [1 if id_at[0] == 0 else 0]
    grade_at = header.find(*filter(None, (column, *titles)), "Grade", "Score", "Points")
    title = column or header[grade_at] or "grade"
    is_late = marked_late(header)

    def student(row: Row) -> Student:
        id, *aliases = [row.id(at) for at in id_at if row[at]] or [""]
        name = " ".join(filter(None, (row[at] for at in name_at)))
        held = EXCUSED if is_excused(row[grade_at]) else ""
        return Student(id, name, row.line, (as_text(id), as_text(name), ""), tuple(aliases), (), is_late(row), held)

    return Roster("plain", tuple(map(student, rows)), (("id", "name", title),), grade_at=2)


def _id_column(rows: Sequence[Row], name_at: Sequence[int]) -> int:
    """The likeliest id column where no title names one: of distinct single words, and preferably with digits."""
    columns = [at for at in range(max((len(row.cells) for row in rows), default=1)) if at not in name_at]
    words = [at for at in columns if all(len(row[at].split()) == 1 for row in rows)]
    distinct = [at for at in words if len({row[at] for row in rows}) * 2 > len(rows)]
    if not distinct:
        raise BadRoster("no column holds the students' ids. Give the file a first row such as: id,name")
    return max(distinct, key=lambda at: any(character.isdigit() for character in rows[-1][at]) if rows else False)
