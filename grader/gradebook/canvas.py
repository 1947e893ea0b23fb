"""Canvas's gradebook export, and the CSV that its import takes."""

import re
from collections.abc import Sequence

from grader.errors import suggestion
from grader.gradebook.roster import EXCUSED, Roster, Student, is_excused, marked_late
from grader.gradebook.table import BadRoster, Row, as_text, fold, read_number
from grader.text import phrasing

# The import wants them in this order.
_IDENTITY = ("ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section")
_ALIASES = ("SIS User ID", "SIS Login ID", "Integration ID")
_ASSIGNMENT = re.compile(r"(?P<title>.*?)\s*\((?P<id>\d+)\)", re.DOTALL)
_TAKEN_FOR_A_TOTAL = re.compile(r"(Current|Final) (Score|Points|Grade)")


def is_header(row: Row) -> bool:
    named = row.find("Student", "LastName") is not None and row.find("ID") is not None
    return named and (row.find(*_ALIASES) is not None or (row.find("Section") is not None and bool(_assignments(row))))


def read(header: Row, rows: Sequence[Row], column: str | None, titles: Sequence[str]) -> Roster:
    grade_at = _choose(header, column, titles)
    title = header[grade_at]
    id_at, name_at, alias_at = header.find("ID"), _name_columns(header), header.find_all(*_ALIASES)
    has_login = header.find("SIS Login ID") is not None
    kept = {
        name: at
        for name in _IDENTITY
        if ((at := header.find(name)) is not None or name == "Section") and (name != "SIS User ID" or has_login)
    }
    is_late = marked_late(header)
    students, points = [], None
    for row in rows:
        name = ", ".join(filter(None, (row[at] for at in name_at)))
        if fold(name) == "pointspossible":
            points = read_number(row[grade_at])
        elif name or row.id(id_at):
            cells = (as_text(name), *(row.id(at) for at in kept.values()), "")
            aliases = tuple(filter(None, (row.id(at) for at in alias_at)))
            held = _held(row[grade_at])
            students.append(Student(row.id(id_at), name, row.line, cells, aliases, late=is_late(row), held=held))
    head = [("Student", *kept, title)]
    notes = []
    if points:
        head.append(("    Points Possible", *[""] * len(kept), phrasing.points(points)))
    else:
        notes.append(f"The roster gives no Points Possible for {title}, so the scores are not scaled.")
    if _TAKEN_FOR_A_TOTAL.search(title):
        notes.append(f"Canvas takes {title} for a total and will not import it. Rename the assignment there.")
    return Roster("canvas", tuple(students), tuple(head), len(kept) + 1, points or None, tuple(notes))


def _name_columns(header: Row) -> list[int]:
    return header.find_all("Student") or header.find_all("LastName", "FirstName")


def _held(grade: str) -> str:
    if is_excused(grade):
        return EXCUSED
    return "Canvas has N/A here (not assigned, or anonymous and not posted)" if grade.upper() == "N/A" else ""


def _assignments(header: Row) -> dict[int, re.Match[str]]:
    return {at: match for at, cell in enumerate(header.cells) if (match := _ASSIGNMENT.fullmatch(cell))}


def _choose(header: Row, column: str | None, titles: Sequence[str]) -> int:
    assignments = _assignments(header)
    if not assignments:
        raise BadRoster("it has no assignment's column. Publish the assignment in Canvas, and export the grades again.")
    if column:
        found = [at for at, match in assignments.items() if column in match.group(0, "title", "id")]
        found = found or [at for at, match in assignments.items() if fold(column) in map(fold, match.group(0, "title"))]
    elif len(assignments) > 1:
        known = {fold(_before_subtitle(title)) for title in titles}
        found = [at for at, match in assignments.items() if fold(_before_subtitle(match["title"])) in known]
    else:
        found = list(assignments)
    if len(found) == 1:
        return found[0]
    choices = "; ".join(header[at] for at in found or assignments)
    if column and not found:
        advice = suggestion(column, (match["title"] for match in assignments.values()))
        raise BadRoster(f"it has no assignment named {column}.{advice} It has: {choices}")
    raise BadRoster(f"several columns could take the grades. Name one with --column, by title or number: {choices}")


def _before_subtitle(title: str) -> str:
    return re.split(r":| [-–—] ", title)[0]
