"""The person at one desk: which decisions they have seen, and which are theirs to undo.

A name is not enough for that, since TAs may share a login. So each desk has an id, and holds a lock while it runs.
"""

import secrets
from collections.abc import Iterable, Sequence
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec.structs import replace

from grader.basis import Unread
from grader.classroom.decided import Decision
from grader.classroom.decision_entries import Entry, Lesson, Ruling
from grader.classroom.files import writing_to
from grader.classroom.lessons import Said
from grader.desk.book import Book
from grader.desk.member import Member
from grader.desk.typed import Typed
from grader.errors import UserError
from grader.judge.result import Verdict


class Author:
    def __init__(self, book: Book, name: str) -> None:
        self.book = book
        self.name = name
        self.latest_entry = ""
        self._desk = secrets.token_hex(8)
        self._pages: dict[str, str] = {}  # that each entry was sent from, which may be sent again
        self._running = self._lock(self._desk)
        self._known_at_start = book.decisions.count

    def leave(self) -> None:
        self._running.release()

    def known(self, member: Member, check_id: str, form: Typed) -> list[Decision]:
        """The standing decisions that this form knows of. Any other is not replaced, and may show as a conflict."""
        standing = self.book.decisions.standing
        if form.seen is None:
            return [decision for decision in standing(member.id, check_id) if decision.entry.by == self.name]
        return standing(member.id, check_id, lambda decision: self._has_seen(decision, form))

    def known_lessons(self, wording: Unread, form: Typed) -> tuple[str, ...]:
        """The same for a wording, as the ids of their entries."""
        reading = self.book.decisions.lessons.reading(wording, lambda said: self._has_seen(said, form))
        return tuple(said.entry.id for said in reading.said)

    def _has_seen(self, made: Decision | Said, form: Typed) -> bool:
        return made.arrival <= (form.seen or 0) or self._pages.get(made.entry.id) == form.page

    def has_missed(self, member: Member, check_id: str, form: Typed) -> bool:
        return form.seen is not None and self.book.decisions.changed_since(form.seen, member.id, check_id)

    def record(
        self, rulings: Sequence[Ruling], form: Typed, *, group: bool = False, lesson: Lesson | None = None
    ) -> None:
        if not self._running.is_locked:
            with writing_to(self.book.store.folder):
                self._trace(self._desk).parent.mkdir(exist_ok=True)
                self._running.acquire()
                self._trace(self._desk).touch()
        entry = self.book.decisions.record(self.name, rulings, desk=self._desk, group=group, lesson=lesson)
        self.latest_entry = entry.id
        self._pages[self.latest_entry] = form.page
        self.book.update({ruling.student for ruling in rulings})

    def undo(self) -> Entry:
        """Take back this desk's latest action, or else the latest that this person made before a restart."""
        decisions = self.book.decisions
        entry = next((e for e in reversed(decisions.actions()) if e.desk == self._desk), None)
        if entry is None:
            earlier = (e for e in reversed(decisions.actions(self._known_at_start)) if e.by == self.name)
            entry = next((e for e in earlier if not e.desk or self._has_ended_here(e.desk)), None)
        if entry is None:
            raise UserError(f"There is no decision by {self.name} at this desk to undo.")
        decisions.undo(self.name, entry)
        self.book.update({ruling.student for ruling in entry.rulings})
        return entry

    def _has_ended_here(self, desk: str) -> bool:
        """Whether that desk ran on this folder, and not on a merged copy, and has stopped."""
        if not self._trace(desk).exists():
            return False
        try:
            with self._lock(desk):
                return True
        except Timeout:
            return False

    def _trace(self, desk: str) -> Path:
        return self.book.store.path_for("desks", desk).with_suffix("")

    def _lock(self, desk: str) -> FileLock:
        return FileLock(self._trace(desk).with_suffix(".lock"), timeout=0, thread_local=False)


def ruling_on(
    member: Member, automatic: Verdict, score: float | None, comment: str, replacing: Iterable[Decision]
) -> Ruling:
    """A ruling in place of these decisions. A comment without points takes the place of their comments alone."""
    is_remark = score is None and bool(comment)
    earlier = {decision.entry.id: is_remark and not decision.ruling.is_remark for decision in replacing}
    replaces = tuple(id for id, points_stay in earlier.items() if not points_stay)
    rewords = tuple(id for id, points_stay in earlier.items() if points_stay)
    ruling = Ruling(member.id, automatic.id, member.digest, score, automatic.max_score, comment, replaces, rewords)
    return ruling if score is None else replace(ruling, automatic=automatic.score)
