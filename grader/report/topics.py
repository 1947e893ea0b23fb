"""What to teach again: a class's failures by check and by mistake, with the points that they cost."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

from grader.judge.result import Result, Verdict
from grader.report.mistakes import Mistake, mistake_of

Who = TypeVar("Who")


@dataclass
class Group(Generic[Who]):
    """Students who fail one check in the same way."""

    example: Verdict
    example_row: Who
    rows: list[Who] = field(default_factory=list)
    lost: float = 0

    @property
    def mistake(self) -> str:
        return mistake_of(self.example).name


@dataclass
class Topic(Generic[Who]):
    """All who fail one check."""

    check: Verdict  # any student's, for the id and the title
    held_back: float = 0  # the part of `lost` that lies in checks which could not be tried
    _groups: dict[Mistake, Group[Who]] = field(default_factory=dict)

    def add(self, row: Who, failure: Verdict, held_back: float) -> None:
        group = self._groups.setdefault(mistake_of(failure), Group(failure, row))
        group.rows.append(row)
        group.lost += _lost(failure) + held_back
        self.held_back += held_back
        if _size(failure) < _size(group.example):
            group.example, group.example_row = failure, row

    @property
    def groups(self) -> list[Group[Who]]:
        """The largest first."""
        return sorted(self._groups.values(), key=lambda group: (-len(group.rows), -group.lost, group.mistake))

    @property
    def students(self) -> int:
        return sum(len(group.rows) for group in self._groups.values())

    @property
    def lost(self) -> float:
        return round(sum(group.lost for group in self._groups.values()), 6)


def points_held_back(result: Result) -> dict[str, float]:
    """For each failure, the points of the checks that were skipped because of it.

    A skipped check counts for the check that its message names, or else for its file's latest failure that blocks
    others, or else for that file's latest failure.
    """
    held: dict[str, float] = {}
    causes: dict[str, str] = {}
    failures: list[Verdict] = []
    for check in result.checks:
        if check.status == "fail":
            held[check.id], causes[check.id] = 0, check.id
            failures.append(check)
        elif check.status == "skipped":
            named = [causes[word] for word in check.message.split() if word in causes]
            in_file = sorted((each for each in failures if each.file == check.file), key=lambda each: each.blocks)
            if cause := named[0] if named else in_file and in_file[-1].id:
                causes[check.id] = cause
                held[cause] += _lost(check)
    return held


def _lost(check: Verdict) -> float:
    return check.max_score - (check.score or 0)


def _size(check: Verdict) -> tuple[bool, bool, int]:
    """A sort key that puts the best example first: one with a game and a fix, and short."""
    return not check.transcript, not check.repair, len(check.transcript)
