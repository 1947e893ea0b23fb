"""The class as the desk holds it: an outline of every result, kept in step with regrades and other desks."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from grader.classroom.decisions import Decisions, in_conflict
from grader.classroom.store import Store, Stored
from grader.desk.credit import Penalty, offer_for
from grader.desk.queues import Queue, QueueItem, queues_of, short_hash
from grader.judge.result import Result, Verdict
from grader.report.mistakes import mistake_of

Stamp = tuple[int, int, int] | None


@dataclass
class Member:
    id: str
    name: str
    handle: str  # stands for the student in addresses, and for a hidden name
    digests: tuple[str, ...]  # see Stored.digests
    automatic: Result  # without games, code and pictures, which are read from disk when a page needs them
    decided: Result
    stamp: Stamp
    places: list[tuple[Queue, QueueItem]] = field(default_factory=list)

    @property
    def digest(self) -> str:
        return self.digests[0]


class Book:
    def __init__(self, out: Path, penalty: Penalty) -> None:
        self.store = Store.open(out)
        self.manifest = self.store.manifest()
        self.decisions = Decisions.load(out)
        self.penalty = penalty
        self.members: dict[str, Member] = {}  # by id, in the class's order
        self.by_handle: dict[str, Member] = {}
        self.queues: dict[Queue, dict[QueueItem, bool]] = {}  # whether each item still waits
        self.checks: dict[str, Verdict] = {}  # one verdict of each, for its title and points, in the rubric's order
        self.regrades = 0
        self._revision: object = None
        self._result_path = cache(lambda student_id: self.store.path_for("results", student_id))
        self.refresh()

    def refresh(self) -> None:
        revision = self.store.revision()
        if revision != self._revision:
            self._reload()
            self._revision = revision
        self.update(self.decisions.refresh())

    def update(self, student_ids: Iterable[str]) -> None:
        """Follow a change in these students' decisions."""
        for student_id in student_ids:
            if member := self.members.get(student_id):
                self._unlist(member)
                self._list(member)

    def conflicted(self, member: Member, verdict: Verdict) -> bool:
        return in_conflict(self.decisions.standing(member.id, verdict.id), member.digests, verdict.max_score)

    def scored(self, member: Member, decided: Verdict) -> bool:
        """Whether a person gave this check's points. A comment alone leaves them automatic."""
        standing = self.decisions.standing(member.id, decided.id) if decided.decided_by else []
        return any(d.ruling.score is not None and d.ruling.digest in member.digests for d in standing)

    def _reload(self) -> None:
        self.manifest = self.store.manifest()
        members = {}
        for student in self.manifest.students:
            known, stamp = self.members.get(student.id), _stamp(self._result_path(student.id))
            if known and known.stamp == stamp:
                members[student.id] = known
            elif stored := self.store.load(student.id):
                members[student.id] = _member(stored, stamp)
        gone = [member for member in self.members.values() if members.get(member.id) is not member]
        new = [member for member in members.values() if self.members.get(member.id) is not member]
        for member in gone:
            self._unlist(member)
        for member in new:
            self._list(member)
        self.members = members
        self.by_handle = {member.handle: member for member in members.values()}
        if gone or new:
            self.checks = {check.id: check for member in members.values() for check in member.automatic.checks}
            self.regrades += 1

    def _list(self, member: Member) -> None:
        member.decided = self.decisions.apply(member.id, member.digests, member.automatic)
        for automatic, decided in zip(member.automatic.checks, member.decided.checks, strict=True):
            if automatic is decided and automatic.status == "pass":
                continue
            conflict = decided.score is None and self.conflicted(member, automatic)
            offer = offer_for(member.automatic, automatic, self.penalty) is not None
            item = QueueItem(member.id, automatic.id)
            for queue, waits in queues_of(
                automatic, decided, conflict=conflict, scored=self.scored(member, decided), offer=offer
            ):
                self.queues.setdefault(queue, {})[item] = waits
                member.places.append((queue, item))

    def _unlist(self, member: Member) -> None:
        while member.places:
            queue, item = member.places.pop()
            del self.queues[queue][item]


def verdict_of(result: Result, check_id: str) -> Verdict | None:
    return next((check for check in result.checks if check.id == check_id), None)


def _member(stored: Stored, stamp: Stamp) -> Member:
    outline = replace(stored.result, checks=tuple(map(_outline, stored.result.checks)), listings=(), notes=())
    return Member(stored.id, stored.name or stored.id, short_hash(stored.id), stored.digests, outline, outline, stamp)


def _outline(check: Verdict) -> Verdict:
    message = mistake_of(check).message if check.status == "fail" else ""  # kept only where a group goes by it
    return replace(check, message=message, transcript=(), exhibits=(), detail="")


def _stamp(path: Path) -> Stamp:
    """A value that changes whenever the record is replaced, or None if there is no record."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
