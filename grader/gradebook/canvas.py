"""Canvas's gradebook export, and the CSV that its import takes."""

import re
from collections.abc import Sequence

from grader.gradebook.columns import Wanted, choose, columns_like
from grader.gradebook.roster import EXCUSED, Roster, Student, is_excused
from grader.gradebook.table import BadRoster, Row, as_text, fold, read_number
from grader.report.graded import label
from grader.submission.platforms.claim import Origin
from grader.text import phrasing

GROUPS_HEADING = (
    "Perhaps a group's work. Canvas gives one member's grade to the whole group, so give no teammate a zero"
)
LATE_POLICY = (
    "If the course has a late policy in Canvas, Canvas takes its own penalty from the uploaded scores too. "
    "Use only one of the two: --late-penalty 0 lifts this one."
)
# The import wants them in this order.
_IDENTITY = ("ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section")
_ALIASES = ("SIS User ID", "SIS Login ID", "Integration ID")
_ASSIGNMENT = re.compile(r"(?P<title>.*?)\s*\((?P<id>\d+)\)", re.DOTALL)
_TAKEN_FOR_A_TOTAL = re.compile(r"(Current|Final) (Score|Points|Grade)")


def is_header(row: Row) -> bool:
    named = row.find("Student", "LastName") is not None and row.find("ID") is not None
    sectioned = row.find("Section") is not None and bool(columns_like(row, _ASSIGNMENT))
    return named and (row.find(*_ALIASES) is not None or sectioned)


def read(header: Row, rows: Sequence[Row], wanted: Wanted) -> Roster:
    if not (assignments := columns_like(header, _ASSIGNMENT)):
        raise BadRoster("it has no assignment's column. Publish the assignment in Canvas, and export the grades again.")
    grade_at = choose(assignments, wanted).at
    title = header[grade_at]
    id_at, name_at, alias_at = header.find("ID"), _name_columns(header), header.find_all(*_ALIASES)
    has_login = header.find("SIS Login ID") is not None
    kept = {
        name: at
        for name in _IDENTITY
        if ((at := header.find(name)) is not None or name == "Section") and (name != "SIS User ID" or has_login)
    }
    students: list[Student] = []
    points = None
    for row in rows:
        name = ", ".join(row.filled(name_at))
        # In another language, it is the row above the students that has a number and no id.
        unowned = not students and not row.id(id_at) and not row.ids(alias_at)
        if fold(name) == "pointspossible" or (unowned and points is None and read_number(row[grade_at])):
            if (points := read_number(row[grade_at])) is None and row[grade_at]:
                raise BadRoster(f"line {row.line} has {row[grade_at]!r} as the points of {title}, which is no number.")
        elif name or row.id(id_at):
            # Canvas matches by the ID, so that alone must go back as it is.
            cells = (as_text(name), *(row.id(at) if at == id_at else as_text(row.id(at)) for at in kept.values()), "")
            students.append(Student(row.id(id_at), name, row.line, cells, row.ids(alias_at), held=_held(row[grade_at])))
    head = [("Student", *kept, as_text(title))]
    notes = []
    if points:
        head.append(("    Points Possible", *[""] * len(kept), phrasing.points(points)))
    if _TAKEN_FOR_A_TOTAL.search(title):
        notes.append(f"Canvas takes {title} for a total and will not import it. Rename the assignment there.")
    return Roster("canvas", tuple(students), tuple(head), len(kept) + 1, title, points or None, tuple(notes))


def _name_columns(header: Row) -> list[int]:
    return header.find_all("Student") or header.find_all("LastName", "FirstName")


def _held(grade: str) -> str:
    if is_excused(grade):
        return EXCUSED
    return "Canvas has N/A here (not assigned, or anonymous and not posted)" if grade.upper() == "N/A" else ""


def as_group(origin: Origin, member: Student) -> str:
    """A line on a submission that has this student's id and another name, as a group's has. Otherwise nothing."""
    if origin.platform != "canvas" or not origin.name or not member.name:
        return ""
    # The download runs the words of a name together, and the gradebook may show fewer or more of them.
    name, words = fold(origin.name), [fold(word) for word in member.name.replace(",", " ").split()]
    if all(word in name for word in words) or sum(len(word) for word in words if word in name) >= len(name):
        return ""
    return f"{origin.name}, under the id of {label(member)}"
