"""One running desk: who sits at it, and the class in the order and under the names that they see."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.classroom.settings import kept_roster
from grader.classroom.store import Manifest
from grader.desk.author import Author
from grader.desk.book import Book
from grader.desk.masking import MASK, People, masked
from grader.desk.member import Member, verdict_of
from grader.desk.publisher import BackgroundPublisher
from grader.desk.queues import KINDS, Queue, QueueItem
from grader.errors import UserError
from grader.gradebook import Matcher
from grader.gradebook.late import Amount
from grader.judge.result import Listing, Result
from grader.text.phrasing import counted, listed

_COMMENTS_OFFERED = 200
_FEW = 3  # words that more students than this share give none of them away
_TITLES = {
    "gone": "Decisions on a check that is no longer in the rubric",
    "flagged": "Changed submissions and conflicts",
    "blocked": "Partial credit: one mistake held other checks back",
    "fixable": "Other proven fixes",
}


class Notice(NamedTuple):
    text: str = ""
    warns: bool = False  # it was saved, but is not settled


class Progress(NamedTuple):
    queue: Queue
    waiting: int
    size: int


class Earlier(NamedTuple):
    comment: str
    score: float | None  # given with it most recently
    uses: int


@dataclass(frozen=True)
class Place:
    """Where an item stands in a queue."""

    number: int | None  # None if it has left the queue
    size: int
    waiting: int
    before: QueueItem | None
    after: QueueItem | None
    next_waiting: QueueItem | None


class Desk:
    def __init__(self, out: Path, name: str, penalty: Amount, *, hide_names: bool = False) -> None:
        self.book = Book(out, penalty)
        self.author = Author(self.book, name)
        self.publisher = BackgroundPublisher(out)
        self.hide_names = hide_names
        self.notice = Notice()  # shown once, on the next page
        self.trail: dict[str, str] = {}  # the page on which each entry was made, for undo to return to
        self._people = lru_cache(1)(self._read_people)
        self._people(self.book.manifest)  # read now, so that no page waits for it

    def take_notice(self) -> Notice:
        notice, self.notice = self.notice, Notice()
        return notice

    def name_of(self, member: Member) -> str:
        return f"Student {member.handle[:6]}" if self.hide_names else member.name

    def title_of(self, queue: Queue) -> str:
        check = self.book.checks.get(queue.check)
        return _TITLES.get(queue.kind) or queue.mistake or (check.title if check else queue.check)

    def members(self) -> list[Member]:
        """The students in order: by handle while names are hidden, since the alphabet would give them away."""
        members = list(self.book.members.values())
        return sorted(members, key=lambda member: member.handle) if self.hide_names else members

    def full_result(self, member: Member, *, as_waited: bool = False) -> Result:
        """The automatic result with its games, code and pictures. `as_waited` takes the checks of `member.waited`."""
        found = self.book.load(member.id)
        is_same = found and found.stored.digests == member.decisions.digests
        if not found or not is_same or (as_waited and len(found.waited) != len(member.waited)):
            raise UserError("This student is being graded again. Reload the page in a moment.")
        result = replace(found.stored.result, checks=tuple(found.waited)) if as_waited else found.stored.result
        return self._masked(result, member) if self.hide_names else result

    def shown(self, queue: Queue, texts: Sequence[str], authors: Sequence[str] = ()) -> list[str]:
        """Texts about a wording, without the names of their authors, or else of its users, if names are hidden."""
        if not self.hide_names or not texts:
            return list(texts)
        # A wording is in lower case, and a short name is known only by its capital.
        titled = tuple(text.title() for text in texts)
        result = Result(0, "", 0, 0, 0, 0, (), titled, (Listing("", " ".join(titled)),))
        for student in authors or sorted({item.student for item in self.book.queues[queue]})[:_FEW]:
            result = self._masked(result, self.book.members[student])
        return [new.lower() if MASK in new else old for old, new in zip(texts, result.notes, strict=True)]

    def flagged(self) -> int:
        """How many decisions wait for a second look."""
        checks = sum(len(items) for queue, items in self.book.queues.items() if queue.kind in ("gone", "flagged"))
        return checks + len(self.book.disputed_wordings())

    def disputed(self, queue: Queue) -> int:
        """How many in a group have points that are in conflict."""
        members = (self.book.members[item.student] for item in self.book.queues[queue])
        return sum(bool((v := verdict_of(member.decided, queue.check)) and v.score is None) for member in members)

    def progress(self) -> dict[str, list[Progress]]:
        """The queues of each kind: checks in the rubric's order, and others with the most common first."""
        order = {check: number for number, check in enumerate(self.book.checks)}
        found = [Progress(queue, sum(items.values()), len(items)) for queue, items in self.book.queues.items() if items]
        sizes = {p.queue: p.size for p in found if p.queue.kind in ("mistake", "wording")}
        found.sort(key=lambda p: (-sizes.get(p.queue, 0), order.get(p.queue.check, 0), p.queue.mistake, p.queue.check))
        return {kind: [progress for progress in found if progress.queue.kind == kind] for kind in KINDS}

    def items(self, queue: Queue, also: QueueItem | None = None) -> list[QueueItem]:
        rank = {member.id: number for number, member in enumerate(self.members())}
        items = {*self.book.queues.get(queue, {}), *([also] if also else [])}
        return sorted(items, key=lambda item: (rank[item.student], item.check))

    def members_on(self, queue: Queue) -> list[Member]:
        return [self.book.members[item.student] for item in self.items(queue)]

    def place(self, queue: Queue, item: QueueItem) -> Place:
        waits, items = self.book.queues.get(queue, {}), self.items(queue, item)
        index = items.index(item)
        before, after = items[:index], items[index + 1 :]
        return Place(
            number=index + 1 if item in waits else None,
            size=len(waits),
            waiting=sum(waits.values()),
            before=before[-1] if before else None,
            after=after[0] if after else None,
            next_waiting=next((other for other in after + before if waits[other]), None),
        )

    def earlier_comments(self, check_id: str) -> list[Earlier]:
        """Everybody's comments on this check, the most used first."""
        uses: Counter[str] = Counter()
        scores: dict[str, float | None] = {}
        for entry in self.book.decisions.actions():
            said = (ruling for ruling in entry.rulings if ruling.check == check_id and ruling.comment and not ruling.by)
            # Points spread over several checks mean nothing for one of them.
            given = {ruling.comment: None if ruling.lead else ruling.score for ruling in said}
            uses.update(given.keys())
            scores.update(given)
        return [Earlier(comment, scores[comment], count) for comment, count in uses.most_common(_COMMENTS_OFFERED)]

    def regrading_problems(self) -> list[str]:
        counts = Counter(problem for member in self.book.members.values() for problem in set(member.due) if problem)
        return [
            f"{counted(count, 'student')} could not be graded again with a wording that was taught. {problem}"
            for problem, count in counts.items()
        ]

    def warnings(self) -> list[str]:
        book = self.book
        warnings = [*book.decisions.warnings, *self.regrading_problems()]
        if missing := len(book.manifest.students) - len(book.members):
            warnings.append(f"Students not graded yet: {missing}. They appear here once `playgrade class` has done so.")
        if held := [self.name_of(book.members[id]) for id in sorted(book.store.held() & book.members.keys())]:
            warnings.append(f"Held for a reason that index.html gives, such as unknown lateness: {listed(held)}.")
        if lost := sorted(book.decisions.students - {student.id for student in book.manifest.students}):
            which = "" if self.hide_names else f" ({listed(lost)})"
            warnings.append(
                f"Students with decisions who are no longer in this class: {len(lost)}{which}. "
                "The decisions are kept, and apply again if they come back."
            )
        return warnings

    def _masked(self, result: Result, member: Member) -> Result:
        manifest = self.book.manifest
        matcher, people = self._people(manifest)
        origin = next(manifest.origin_of(student) for student in manifest.students if student.id == member.id)
        owners = matcher.find(origin).owners if matcher else ()
        named = [(member.name, [member.id]), (origin.name, []), *((o.name, [o.id, *o.aliases]) for o in owners)]
        names, logins = zip(*named, *people.named_in(result), strict=True)
        # A file name that different work shares is the assignment's. Any other may say whose it is.
        others = [other.files for other in self.book.members.values() if other.digest != member.digest]
        files = [file for file in member.files if not any(file in theirs for theirs in others)]
        return masked(result, names, [login for several in logins for login in several], files)

    def _read_people(self, manifest: Manifest) -> tuple[Matcher | None, People]:
        roster = None
        with suppress(UserError):  # publishing reports it
            roster = kept_roster(self.book.store, manifest.settings)
        enrolled = [(student.name, [student.id, *student.aliases]) for student in roster.students] if roster else []
        people = People([*enrolled, *((student.name, [student.id]) for student in manifest.students)])
        return Matcher(roster) if roster else None, people
