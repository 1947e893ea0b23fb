"""The students of a course, and the form in which their grades go back."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from grader.gradebook.table import Row, fold

EXCUSED = "excused"


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    line: int
    cells: tuple[str, ...]  # the student's row of upload.csv, still without the grade
    aliases: tuple[str, ...] = ()  # login, e-mail address and so on
    groups: tuple[str, ...] = ()  # the names under which a group's one submission may come
    late: bool = False
    held: str = ""  # why this student must get no grade


@dataclass(frozen=True)
class Roster:
    platform: str  # canvas, moodle or plain
    students: tuple[Student, ...]
    head: tuple[tuple[str, ...], ...]  # the rows of upload.csv above the students
    grade_at: int  # the grade's column in upload.csv
    points: float | None = None  # None leaves scores as the rubric gives them
    notes: tuple[str, ...] = ()

    @property
    def column(self) -> str:
        return self.head[0][self.grade_at]

    @property
    def ids(self) -> frozenset[str]:
        return frozenset(id for student in self.students for id in (student.id, *student.aliases))

    def find(self, id: str, name: str = "") -> tuple[Student, ...]:
        """Whom a submission is from: a student, a group's members, or nobody where it could be several."""
        # Moodle numbers groups apart from students, so a group's number may be a stranger's too.
        if members := self._groups.get(fold(name)):
            return tuple(members)
        found = self.with_id(id) or self._names.get(_any_order(name), [])
        return tuple(found) if len(found) == 1 else ()

    def with_id(self, id: str) -> list[Student]:
        return next((found for key, index in self._indexes if (found := index.get(key(id)))), [])

    def name_of(self, id: str, name: str = "") -> str:
        """The roster's name for a submission that came with this id and name."""
        found = self.find(id, name)
        return name if not found or fold(name) in self._groups else found[0].name or name

    def is_late(self, id: str, name: str = "") -> bool:
        return any(student.late for student in self.find(id, name))

    @cached_property
    def _groups(self) -> dict[str, list[Student]]:
        return self._index(fold, lambda student: student.groups)

    @cached_property
    def _names(self) -> dict[str, list[Student]]:
        """The students by name, in a plain roster only. Brightspace's downloads hold no id that a roster has."""
        return self._index(_any_order, lambda student: [student.name]) if self.platform == "plain" else {}

    @cached_property
    def _indexes(self) -> list[tuple[Callable[[str], str], dict[str, list[Student]]]]:
        """The students by id, in indexes from the surest match to the loosest, each with its key function."""
        return [
            (str, self._index(str, lambda student: [student.id])),
            (str, self._index(str, lambda student: student.aliases)),
            (_loosely, self._index(_loosely, lambda student: [student.id, *student.aliases])),
        ]

    def _index(self, key: Callable[[str], str], values: Callable[[Student], Iterable[str]]) -> dict[str, list[Student]]:
        index = defaultdict(list)
        for student in self.students:
            for value in {key(value) for value in values(student)} - {""}:
                index[value].append(student)
        return dict(index)


def _loosely(id: str) -> str:
    """An id without case, leading zeros (which spreadsheets drop) or the # that Brightspace puts before it."""
    id = unicodedata.normalize("NFC", id).casefold().lstrip("#'")
    return id.lstrip("0") or "0" if id.isdecimal() else id


def _any_order(name: str) -> str:
    return " ".join(sorted(map(fold, name.replace(",", " ").split())))


def is_excused(grade: str) -> bool:
    return fold(grade) in ("ex", EXCUSED)


def marked_late(header: Row) -> Callable[[Row], bool]:
    """A test of whether a row is marked in the Late column, which an instructor may add to any roster."""
    column = header.find("Late")
    return lambda row: fold(row[column]) in ("late", "yes", "y", "true", "x", "1")
