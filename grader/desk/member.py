"""One student as the desk holds them."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from grader.classroom.decided import Decided
from grader.classroom.taught import Taught
from grader.desk.queues import Queue, QueueItem, short_hash
from grader.judge.result import Result, Verdict
from grader.report.mistakes import mistake_of

Stamp = tuple[int, int, int] | None


@dataclass
class Member:
    id: str
    name: str
    handle: str  # stands for the student in addresses, and for a hidden name
    files: frozenset[str]  # the names of those that were graded
    automatic: Result  # without games, code and pictures, which are read from disk when a page needs them
    decisions: Decided
    decided: Result
    stamp: Stamp
    waited: tuple[Verdict, ...] = ()  # the outline of each verdict that waits on a wording, or did
    due: tuple[str, ...] = ()  # for each grading that a lesson still calls for, the problem that it met, if any
    places: list[tuple[Queue, QueueItem]] = field(default_factory=list)

    @classmethod
    def of(cls, taught: Taught, stamp: Stamp) -> "Member":
        stored, result = taught.stored, taught.stored.result
        files = frozenset(filter(None, [*(one.file for one in result.listings), *(c.file for c in result.checks)]))
        outline = replace(result, checks=tuple(map(_outline, result.checks)), listings=(), notes=())
        name, decisions = stored.name or stored.id, Decided({}, stored.digests)
        waited, due = tuple(map(_outline, taught.waited)), tuple(taught.due.values())
        return cls(stored.id, name, short_hash(stored.id), files, outline, decisions, outline, stamp, waited, due)

    def is_graded_as(self, other: "Member") -> bool:
        return all(getattr(self, name) == getattr(other, name) for name in ("stamp", "automatic", "waited", "due"))

    @property
    def digest(self) -> str:
        return self.decisions.digests[0]

    @property
    def grading(self) -> str:
        """A mark that changes with the automatic verdicts, so that a form can tell that it is out of date."""
        return short_hash(repr(self.automatic))

    @property
    def waits(self) -> bool:
        """Whether a person has to act before the grade is final."""
        return any(check.score is None for check in self.decided.checks) or bool(self.decisions.why_held(self.decided))

    def has_own_points(self, check_id: str) -> bool:
        """Whether somebody gave points to these very files, and not to a whole group."""
        return any(d.has_points and not d.entry.group for d in self.decisions.current(check_id))


def verdict_of(result: Result, check_id: str) -> Verdict | None:
    return next((check for check in result.checks if check.id == check_id), None)


def _outline(check: Verdict) -> Verdict:
    message = mistake_of(check).message if check.status == "fail" else ""  # kept only where a group goes by it
    return replace(check, message=message, transcript=(), exhibits=(), detail="")
