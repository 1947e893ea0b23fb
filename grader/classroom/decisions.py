"""Which of the staff's decisions stand.

Each ruling names the ones that it replaces. Two rulings of which neither knew the other both stand, and are a conflict
if their points differ. So the outcome never depends on clocks, or on the order in which folders are merged.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from grader.classroom.decided import Decided, Decision
from grader.classroom.decision_entries import Entry, Lesson, Ruling, age, new_entry, replaced_by, upgraded
from grader.classroom.decisions_journal import Journal
from grader.classroom.lessons import Lessons

_History = Mapping[str, Decision]  # all that was ever said about one check of one student, by entry id


class Decisions:
    def __init__(self, out: Path) -> None:
        self._journal = Journal(out)
        self._written: dict[str, Entry] = {}  # as on disk
        self._entries: dict[str, Entry] = {}
        self._undone: set[str] = set()
        self._history: dict[str, dict[str, dict[str, Decision]]] = {}  # by student and check
        self._changed: dict[tuple[str, str], int] = {}
        self.lessons = Lessons(self._undone)

    @classmethod
    def load(cls, out: Path) -> "Decisions":
        """The decisions in a class's output folder, which need not exist yet."""
        decisions = cls(out)
        decisions.refresh()
        return decisions

    @property
    def count(self) -> int:
        """The number of entries. It only grows, so it marks what was known when a page was shown."""
        return len(self._entries)

    @property
    def warnings(self) -> list[str]:
        return [f"{place} is damaged, so the decision on it is not applied." for place in self._journal.damaged]

    @property
    def students(self) -> set[str]:
        """Everyone for whom a decision stands."""
        return {
            student
            for student, checks in self._history.items()
            if any(decision.says_something for check in checks for decision in self.standing(student, check))
        }

    def refresh(self) -> set[str]:
        """Take in what other desks have written, and give the students whom it concerns."""
        return self._take_in(list(self._journal.read_new()))

    def on(self, student_id: str, digests: Sequence[str]) -> Decided:
        """What stands for a student whose files have these digests."""
        checks = self._history.get(student_id, ())
        return Decided({check: self.standing(student_id, check) for check in checks}, tuple(digests))

    def standing(
        self, student_id: str, check_id: str, among: Callable[[Decision], bool] = lambda decision: True
    ) -> list[Decision]:
        """The decisions that are neither undone nor replaced, oldest first, as if there were only those `among`."""
        history = self._history.get(student_id, {}).get(check_id, {})
        live = [decision for id, decision in history.items() if id not in self._undone and among(decision)]
        return _standing(live, history) if len(history) > 1 else live

    def changed_since(self, count: int, student_id: str, check_id: str) -> bool:
        return self._changed.get((student_id, check_id), 0) > count

    def actions(self, count: int | None = None) -> list[Entry]:
        """The rulings and lessons that were not undone, oldest first. `count` keeps to those that were known then."""
        entries = list(self._entries.values())[:count]
        return sorted((e for e in entries if (e.rulings or e.lesson) and e.id not in self._undone), key=age)

    def record(
        self, by: str, rulings: Sequence[Ruling], *, desk: str = "", group: bool = False, lesson: Lesson | None = None
    ) -> Entry:
        """Put rulings, or a lesson, on disk as one action."""
        entry = replace(new_entry(by, lesson), rulings=tuple(rulings), desk=desk, group=group)
        self._write([entry])
        return entry

    def undo(self, by: str, entry: Entry) -> None:
        self._write([replace(new_entry(by), undoes=entry.id)])

    def merge(self, other: "Decisions") -> list[Entry]:
        """Copy in the entries that only the other has, and give them."""
        missing = [entry for entry in other._written.values() if entry.id not in self._written]
        if missing:
            self._write(missing)
        return missing

    def _write(self, entries: Sequence[Entry]) -> None:
        self._journal.append(entries)
        self._take_in(entries)

    def _take_in(self, entries: Iterable[Entry]) -> set[str]:
        students: set[str] = set()
        for written in entries:
            if written.id in self._written:
                continue
            self._written[written.id] = written
            self._entries[written.id] = entry = upgraded(written)
            shares = Counter(ruling.student for ruling in entry.rulings if ruling.lead)
            for ruling in entry.rulings:
                checks = self._history.setdefault(ruling.student, {})
                restores = ruling.score is None and not ruling.comment
                decision = Decision(entry, ruling, self.count, ruling.comment, restores, shares[ruling.student])
                checks.setdefault(ruling.check, {})[entry.id] = decision
            self.lessons.add(entry, self.count)
            self.lessons.changes += bool(self._entries.get(entry.undoes, entry).lesson)
            if entry.undoes:
                self._undone.add(entry.undoes)
            for ruling in self._entries.get(entry.undoes, entry).rulings:
                students.add(ruling.student)
                self._changed[ruling.student, ruling.check] = self.count
        return students


def _standing(live: Sequence[Decision], history: _History) -> list[Decision]:
    # In 0.1.0 a comment could replace points. That chose the automatic verdict, but it settles no conflict.
    behind = {d.entry.id: _points_behind(d.ruling, history) for d in live if d.ruling.is_remark}
    over_conflict = {entry_id for entry_id, found in behind.items() if len(found) > 1}
    reworded = {entry_id for d in live for entry_id in d.ruling.rewords}
    reworded.update(entry_id for remark in over_conflict for entry_id in history[remark].ruling.replaces)
    replaces = {entry_id: decision.ruling.replaces for entry_id, decision in history.items()}
    replaced = replaced_by((d.entry.id for d in live if d.entry.id not in over_conflict), replaces)
    standing = (
        decision._replace(
            comment="" if decision.entry.id in reworded else decision.comment,
            restores=decision.restores or len(behind.get(decision.entry.id, ())) == 1,
        )
        for decision in live
        if decision.entry.id not in replaced
    )
    return sorted((d for d in standing if d.says_something or d.restores), key=lambda d: age(d.entry))


def _points_behind(remark: Ruling, history: _History) -> set[float | None]:
    """The points for the same files that a comment replaced, also through earlier comments."""
    found, passed, earlier = set(), set(), list(remark.replaces)
    while earlier:
        if (entry_id := earlier.pop()) in history and entry_id not in passed:
            passed.add(entry_id)
            decision = history[entry_id]
            if decision.ruling.is_remark:
                earlier.extend(decision.ruling.replaces)
            elif decision.ruling.digest == remark.digest:
                found.add(decision.points(remark.max_score))
    return found
