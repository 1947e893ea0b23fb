"""Which of the staff's readings of a wording stand.

Like a ruling, a lesson names the ones that it replaces, so two that did not know of each other both stand.
"""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from grader.basis import Unread
from grader.classroom.decision_entries import Entry, Lesson, age, replaced_by
from grader.text.unread import Meanings


class Said(NamedTuple):
    entry: Entry
    lesson: Lesson
    arrival: int  # `Decisions.count` once this process knew of it


class Reading(NamedTuple):
    """What stands for one wording."""

    said: Sequence[Said]  # oldest first

    @property
    def in_conflict(self) -> bool:
        return len({each.lesson.meanings for each in self.said}) > 1

    @property
    def meanings(self) -> Meanings:
        """What everybody agrees on: nothing while it is untaught, withdrawn or in conflict."""
        return self.said[0].lesson.meanings if self.said and not self.in_conflict else ()

    def covers(self, opening: str) -> bool:
        """Whether a teacher was shown a program that opens like this."""
        return not opening or any(opening in each.lesson.openings for each in self.said)

    @property
    def by(self) -> str:
        return ", ".join(dict.fromkeys(each.entry.by for each in self.said))


class Lessons:
    def __init__(self, undone: Collection[str]) -> None:
        """`undone` are the ids of entries that were taken back, and may grow."""
        self.changes = 0  # grows whenever a reading may have changed
        self._undone = undone
        self._history: dict[Unread, dict[str, Said]] = {}

    @property
    def wordings(self) -> list[Unread]:
        """Each wording that somebody has ever taught."""
        return list(self._history)

    def add(self, entry: Entry, arrival: int) -> None:
        if entry.lesson:
            self._history.setdefault(entry.lesson.wording, {})[entry.id] = Said(entry, entry.lesson, arrival)

    def reading(self, wording: Unread, among: Callable[[Said], bool] = lambda said: True) -> Reading:
        """The lessons that are neither undone nor replaced, as if there were only those `among`."""
        history = self._history.get(wording, {})
        live = [said for id, said in history.items() if id not in self._undone and among(said)]
        earlier = {id: said.lesson.replaces for id, said in history.items()}
        replaced = replaced_by((said.entry.id for said in live), earlier)
        return Reading(sorted((s for s in live if s.entry.id not in replaced), key=lambda said: age(said.entry)))
