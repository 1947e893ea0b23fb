"""Blackboard's Grade Center download, and the CSV that its upload takes."""

import re
from collections.abc import Sequence

from grader.gradebook.columns import Column, Wanted, choose, columns_like
from grader.gradebook.roster import EXCUSED, Roster, Student, group_columns, is_excused, name_columns
from grader.gradebook.table import BadRoster, Row, as_text, read_number

# Such as "Lab 3 [Total Pts: 20 Score] |481516". The words are translated, and the number is what the upload matches.
_COLUMN = re.compile(r"(?P<title>.*?)\s*(?:\[[^\[\]]*\])?\s*\|\s*(?P<id>\d+)", re.DOTALL)
_POINTS = re.compile(r"\[[^\[\]:]*:\s*(?P<up_to>[^\[\]\d]*)(?P<points>\d(?:[\d.,]| \d)*)\s*(?P<shown>[^\[\]]*)\]\s*\|")
_TEXT_ONLY = re.compile(r"\s*\[[^\[\]:]*:\s*0\s+Te[xk]s?t\w*\]\s*\|\s*\d+$", re.IGNORECASE)
_NOT_POINTS = re.compile(r"p[eo]u?rcent|pro[cz]ent|%|letter|letra|lettre|buchstabe|complet|text", re.IGNORECASE)
_USERNAMES = (
    *("Username", "Nombre de usuario", "Nom d'utilisateur", "Benutzername", "Gebruikersnaam"),
    *("Nome de usuário", "Nome do usuário", "Nome utente"),
)
_USUAL_ORDER = {"last": 0, "first": 1, "username": 2}


def with_plain_titles(header: Row) -> Row:
    """The header with only the titles of columns that hold text and no points, such as a Group or an Extension."""
    return Row(header.line, tuple(_TEXT_ONLY.sub("", cell) for cell in header.cells))


def is_header(row: Row) -> bool:
    return bool(columns_like(row, _COLUMN)) and len(row.cells) > 1


def read(header: Row, rows: Sequence[Row], wanted: Wanted) -> Roster:
    columns = columns_like(header, _COLUMN)
    # Totals are worth "up to" some points, and take no grades.
    gradable = [each for each in columns if not ((match := _POINTS.search(each.header)) and match["up_to"])]
    if not gradable:
        raise BadRoster("it holds only totals. Download the Grade Center again, with the assignment's column.")
    column = choose(gradable, wanted)
    user_at, name_at = header.find(*_USERNAMES), name_columns(header)
    if not name_at and user_at in (None, _USUAL_ORDER["username"]) and columns[0].at > _USUAL_ORDER["username"]:
        user_at, name_at = _USUAL_ORDER["username"], [_USUAL_ORDER["first"], _USUAL_ORDER["last"]]
    if user_at is None:
        raise BadRoster("it lacks the column Username, which Blackboard needs. Download the Grade Center again.")
    alias_at = header.find_all("Student ID")
    group_at = [at for at in group_columns(header) if at not in {each.at for each in columns}]

    def student(row: Row) -> Student:
        id, name = row.id(user_at), " ".join(row.filled(name_at))
        held = EXCUSED if is_excused(row[column.at]) else ""
        return Student(id, name, row.line, (id, ""), row.ids(alias_at), row.filled(group_at), held=held)

    head = (("Username" if header.find("Username") is not None else header[user_at], as_text(column.header)),)
    return Roster("blackboard", tuple(map(student, rows)), head, 1, column.header, _points(column), quoted=True)


def _points(column: Column) -> float | None:
    if not (match := _POINTS.search(column.header)):
        return None
    if _NOT_POINTS.search(match["shown"]):
        raise BadRoster(
            f"{column.title} is shown as {match['shown']}, so Blackboard may not read the upload as points. "
            "Set the column's primary display to Score, and download it again."
        )
    # Blackboard groups thousands, and shows no decimals that end in a zero.
    return read_number(re.sub(r"[.,](?=\d\d0$)", "", match["points"])) or None
