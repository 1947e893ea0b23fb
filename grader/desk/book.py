"""The class as the desk holds it: an outline of every result, kept in step with regrades and other desks."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from grader.basis import Unread
from grader.classroom.decisions import Decisions
from grader.classroom.store import Store
from grader.classroom.taught import Taught, with_lessons
from grader.desk.credit import offer_for
from grader.desk.member import Member, Stamp, verdict_of
from grader.desk.queues import Queue, QueueItem, group_of, waiting_on
from grader.desk.scope import shared_scopes
from grader.gradebook.late import Amount
from grader.judge.result import Verdict


class Book:
    def __init__(self, out: Path, penalty: Amount) -> None:
        self.store = Store.open(out)
        self.manifest = self.store.manifest()
        self.decisions = Decisions.load(out)
        self.penalty = penalty
        self.members: dict[str, Member] = {}  # by id, in the class's order
        self.by_handle: dict[str, Member] = {}
        self.queues: dict[Queue, dict[QueueItem, bool]] = {}  # whether each item still waits
        self.checks: dict[str, Verdict] = {}  # one verdict of each, for its title and points, in the rubric's order
        self.wordings: dict[Queue, Unread] = {}
        self.regrades = 0
        self._revision: object = None
        self._result_path = cache(lambda student_id: self.store.path_for("results", student_id))
        self.refresh()

    def refresh(self) -> None:
        self.update(self.decisions.refresh())
        revision = self.store.revision(), self.decisions.lessons.changes
        if revision != self._revision:
            self._reload()
            self._revision = revision

    def load(self, student_id: str) -> Taught | None:
        """A student's automatic result, with the wordings that were taught."""
        stored = self.store.load(student_id)
        return with_lessons(self.store, stored, self.decisions.lessons) if stored else None

    def disputed_wordings(self) -> list[Queue]:
        """Those on which somebody waits, and whose lessons are in conflict."""
        reading = self.decisions.lessons.reading
        return [
            q for q, wording in self.wordings.items() if any(self.queues[q].values()) and reading(wording).in_conflict
        ]

    def update(self, student_ids: Iterable[str]) -> None:
        """Follow a change in these students' decisions."""
        for student_id in student_ids:
            if member := self.members.get(student_id):
                self._unlist(member)
                self._list(member)

    def _reload(self) -> None:
        self.manifest = self.store.manifest()
        members = {}
        for student in self.manifest.students:
            known, stamp = self.members.get(student.id), _stamp(self._result_path(student.id))
            if known and known.stamp == stamp and not (known.waited and self.decisions.lessons.changes):
                members[student.id] = known
            elif taught := self.load(student.id):
                member = Member.of(taught, stamp)
                members[student.id] = known if known and known.is_graded_as(member) else member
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
        member.decisions = self.decisions.on(member.id, member.decisions.digests)
        member.decided = member.decisions.apply(member.automatic)
        for queue, check_id, waits in dict.fromkeys(self._places(member)):
            item = QueueItem(member.id, check_id)
            self.queues.setdefault(queue, {})[item] = waits
            member.places.append((queue, item))

    def _places(self, member: Member) -> Iterator[tuple[Queue, str, bool]]:
        """Each queue that holds a check, and whether it still waits there. A decided one stays, for a second look."""
        for check_id in member.decisions.without_check(member.automatic):
            yield Queue("gone", check_id), check_id, True
        for waited in member.waited:
            now = verdict_of(member.decided, waited.id)
            assert now and waited.unread
            self.wordings[queue := waiting_on(waited.unread)] = waited.unread.wording
            yield queue, waited.id, now.score is None and bool(now.unread) and now.unread == waited.unread
        for automatic, decided in zip(member.automatic.checks, member.decided.checks, strict=True):
            if automatic is decided and automatic.status in ("pass", "skipped"):
                continue
            id = automatic.id
            in_conflict = decided.score is None and member.decisions.in_conflict(automatic)
            is_lower = (decided.score or 0) < (automatic.score or 0)
            if decided.stale_decision or in_conflict or (is_lower and member.decisions.is_overtaken(automatic)):
                whole = shared_scopes(member).get(id)
                yield Queue("flagged"), whole.lead.id if whole else id, True
            if automatic.status == "review":
                yield Queue("review", id), id, decided.score is None
            if automatic.status == "fail":
                if automatic.blocks or offer_for(member.automatic, automatic, self.penalty):
                    yield Queue("blocked" if automatic.blocks else "fixable"), id, not member.has_own_points(id)
                yield group_of(automatic), id, not decided.decided_by

    def _unlist(self, member: Member) -> None:
        while member.places:
            queue, item = member.places.pop()
            del self.queues[queue][item]


def _stamp(path: Path) -> Stamp:
    """A value that changes whenever the record is replaced, or None if there is no record."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
