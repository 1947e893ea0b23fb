"""upload.csv, and who is not in it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from grader.gradebook.roster import Roster, Student
from grader.gradebook.table import write_rows
from grader.report.graded import Graded
from grader.text import phrasing


@dataclass(frozen=True)
class Upload:
    content: bytes
    no_submission: tuple[str, ...]
    not_on_roster: tuple[str, ...]
    left_out: tuple[str, ...]  # each with the reason
    notes: tuple[str, ...] = ()

    def lists(self) -> dict[str, tuple[str, ...]]:
        """What staff should read before they upload, by heading."""
        lists = {
            "Submitted nothing": self.no_submission,
            "Not on the roster": self.not_on_roster,
            "Left out of upload.csv": self.left_out,
            "About the roster": self.notes,
        }
        return {heading: lines for heading, lines in lists.items() if lines}


@dataclass(frozen=True)
class _Grade:
    id: str
    points: str
    waits: str  # why it is not settled


def make_upload(roster: Roster, students: Iterable[Graded]) -> Upload:
    """upload.csv, with rows only for settled grades: a platform erases the grade that it has for an empty cell."""
    grades: defaultdict[str, list[_Grade]] = defaultdict(list)
    strangers, notes = [], list(roster.notes)
    for graded in students:
        owners = roster.find(graded.id, graded.name)
        if not owners:
            strangers.append(label(graded))
        elif not owners[0].groups and not roster.with_id(graded.id):
            notes.append(f"{label(graded)} was matched to the id {owners[0].id} by name alone.")
        under_review = ", ".join(check.id for check in graded.result.checks if check.score is None)
        waits = f"still under review ({under_review})" if under_review else graded.held
        for owner in owners:
            grades[owner.id].append(_Grade(graded.id, _scaled(graded, roster.points), waits))
    rows, absent, left_out = list(roster.head), [], []
    for student in roster.students:
        if reason := _reason_to_leave_out(student, grades[student.id]):
            left_out.append(f"{label(student)}: {reason}")
        elif grades[student.id]:
            rows.append(_row(roster, student, grades[student.id][0]))
        else:
            absent.append(label(student))
    return Upload(write_rows(rows), tuple(absent), tuple(sorted(strangers)), tuple(left_out), tuple(notes))


def label(person: Graded | Student) -> str:
    return f"{person.name} ({person.id})" if person.name and person.name != person.id else person.id


def _reason_to_leave_out(student: Student, grades: list[_Grade]) -> str:
    if student.held or not grades:
        return student.held
    if len(grades) > 1:
        return f"several submissions are theirs ({', '.join(sorted(grade.id for grade in grades))})"
    return grades[0].waits


def _scaled(graded: Graded, points: float | None) -> str:
    score = Decimal(str(graded.total))
    if points and graded.result.max_score:
        score = score * Decimal(str(points)) / Decimal(str(graded.result.max_score))
    return phrasing.points(float(score.quantize(Decimal("0.01"), ROUND_HALF_UP)))


def _row(roster: Roster, student: Student, grade: _Grade) -> tuple[str, ...]:
    cells = list(student.cells)
    cells[roster.grade_at] = grade.points
    if roster.platform == "plain" and grade.id.lstrip("0") == student.id:
        cells[0] = grade.id  # with the leading zeros that a spreadsheet dropped from the roster
    return tuple(cells)
