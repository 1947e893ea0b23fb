"""The students of a course, and the form in which their grades go back."""

from dataclasses import dataclass

from grader.gradebook.table import Row, fold

EXCUSED = "excused"
_NAMES = ("Name", "Full name", "Student name", "Student")
_FIRST_NAMES = ("First name", "Given name", "First")
_LAST_NAMES = ("Last name", "Surname", "Family name", "Last")


@dataclass(frozen=True)
class Timing:
    """The cells of one row that bear on lateness, still unread."""

    submitted: str = ""  # the time
    mark: str = ""  # the platform's own verdict, such as "On time" or "2 days 3 hours late"
    granted: str = ""  # the date of an extension that the platform's verdict allows for
    late: str | None = None  # from the instructor's own column, if there is one
    extension: str = ""  # likewise


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    line: int
    cells: tuple[str, ...]  # the student's row of upload.csv, still without the grade
    aliases: tuple[str, ...] = ()  # login, e-mail address and so on
    groups: tuple[str, ...] = ()  # the names under which a group's one submission may come
    timings: tuple[Timing, ...] = (Timing(),)  # one for each row that lists the student, and each Late column
    held: str = ""  # why this student must get no grade
    draft: bool = False  # the work was uploaded, but never handed in


@dataclass(frozen=True)
class Roster:
    platform: str  # canvas, moodle, blackboard, brightspace, sakai or plain
    students: tuple[Student, ...]
    head: tuple[tuple[str, ...], ...]  # the rows of upload.csv above the students
    grade_at: int  # the grade's column in upload.csv
    column: str  # its header in the roster
    points: float | None = None  # None leaves scores as the rubric gives them
    notes: tuple[str, ...] = ()
    separator: str = ","
    decimal_mark: str = "."
    quoted: bool = False  # every cell of upload.csv must stand in quotes
    anonymous: str = ""  # the word that stands for a hidden name

    @property
    def ids(self) -> frozenset[str]:
        return frozenset(id for student in self.students for id in (student.id, *student.aliases))


def is_excused(grade: str) -> bool:
    return fold(grade) in ("ex", EXCUSED, "exempt")


def name_columns(header: Row) -> list[int]:
    """The column of the full name, or those of the first and the last."""
    return header.find_all(*_NAMES)[:1] or header.find_all(*_FIRST_NAMES)[:1] + header.find_all(*_LAST_NAMES)[:1]


def group_columns(header: Row) -> list[int]:
    return [at for at, cell in enumerate(header.cells) if "group" in fold(cell) or "team" in fold(cell)]
