"""One student of a graded class, as reports and gradebooks see them."""

from typing import Protocol

from msgspec import Struct

from grader.judge.result import Result
from grader.submission.platforms.claim import Origin


class Graded(Struct, frozen=True):
    id: str
    name: str
    digest: str  # of the submitted files
    result: Result  # with the staff's decisions applied
    late: bool = False
    penalty: float = 0  # points taken for lateness, shown as a line of its own
    held: str = ""  # for staff: why the total must wait for a person, although no check may be under review
    days_late: int | None = None  # the days begun, where the work is late by a known length
    lateness: str = ""  # for the student: how late it was, and how that counts
    source: Origin | None = None
    docked: tuple[str, ...] = ()  # the checks that fail only because a person gave less than their points

    @property
    def total(self) -> float:
        return max(0, round(self.result.score - self.penalty, 6))

    @property
    def origin(self) -> Origin:
        return self.source or Origin("folders", self.id, self.name)

    @property
    def waits(self) -> str:
        """Why the total is not final, or nothing."""
        under_review = ", ".join(check.id for check in self.result.checks if check.score is None)
        return "; ".join(filter(None, (under_review and f"still under review ({under_review})", self.held)))


class _Person(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


def label(person: _Person) -> str:
    return f"{person.name} ({person.id})" if person.name and person.name != person.id else person.id
