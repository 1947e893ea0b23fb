"""The staff's decisions, and what they make of an automatic result.

Each ruling names the ones that it replaces. Two rulings of which neither knew the other both stand, and are a conflict
if their points differ. So the outcome never depends on clocks, or on the order in which folders are merged.
"""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.classroom.decisions_journal import Entry, Journal, Ruling, new_entry
from grader.judge.result import Result, Status, Verdict, tally
from grader.text.phrasing import points


class Decision(NamedTuple):
    entry: Entry
    ruling: Ruling
    arrival: int  # `Decisions.count` once this process knew of it

    @property
    def says_something(self) -> bool:
        return self.ruling.score is not None or bool(self.ruling.comment)

    def points(self, max_score: float) -> float | None:
        """The points given, scaled to `max_score` if the check's points have changed since."""
        score, out_of = self.ruling.score, self.ruling.max_score
        if score is None or out_of == max_score:
            return score
        return round(score / out_of * max_score, 6) if out_of else None


class Decisions:
    def __init__(self, out: Path) -> None:
        self._journal = Journal(out)
        self._entries: dict[str, Entry] = {}
        self._undone: set[str] = set()
        self._history: dict[str, dict[str, dict[str, Decision]]] = {}  # by student, check and entry id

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

    def apply(self, student_id: str, digests: Collection[str], result: Result) -> Result:
        """An automatic result with this student's decisions in place."""
        if student_id not in self._history:
            return result
        checks = tuple(_decided(check, self.standing(student_id, check.id), digests) for check in result.checks)
        return replace(result, checks=checks, **tally(checks))

    def why_held(self, student_id: str, result: Result) -> str:
        """Why this student's total waits: a person gave points for a check that the result no longer has."""
        gone = self._history.get(student_id, {}).keys() - {check.id for check in result.checks}
        given = [d for check in sorted(gone) for d in self.standing(student_id, check) if d.ruling.score is not None]
        return "; ".join(
            f"{d.entry.by} gave {points(d.ruling.score or 0)}/{points(d.ruling.max_score)} for {d.ruling.check}, "
            "which is no longer in the rubric"
            for d in given
        )

    def standing(self, student_id: str, check_id: str) -> list[Decision]:
        """The decisions that are neither undone nor replaced, oldest first."""
        history = self._history.get(student_id, {}).get(check_id)
        if not history:
            return []
        live = [decision for entry_id, decision in history.items() if entry_id not in self._undone]
        replaced: set[str] = set()
        earlier = [entry_id for decision in live for entry_id in decision.ruling.replaces]
        while earlier:  # through undone rulings too: what they replaced stays replaced by their successors
            entry_id = earlier.pop()
            if entry_id not in replaced and entry_id in history:
                replaced.add(entry_id)
                earlier.extend(history[entry_id].ruling.replaces)
        return sorted((decision for decision in live if decision.entry.id not in replaced), key=lambda d: _age(d.entry))

    def actions(self) -> list[Entry]:
        """The entries with rulings that were not undone, oldest first."""
        return sorted((e for e in self._entries.values() if e.rulings and e.id not in self._undone), key=_age)

    def record(self, by: str, rulings: Sequence[Ruling], *, group: bool = False) -> Entry:
        """Put rulings on disk as one action."""
        entry = new_entry(by, rulings, group=group)
        self._write([entry])
        return entry

    def undo(self, by: str) -> Entry | None:
        """Take back this person's latest action, and give it."""
        latest = next((entry for entry in reversed(self.actions()) if entry.by == by), None)
        if latest:
            self._write([new_entry(by, undoes=latest.id)])
        return latest

    def merge(self, other: "Decisions") -> list[Entry]:
        """Copy in the entries that only the other has, and give them."""
        missing = [entry for entry in other._entries.values() if entry.id not in self._entries]
        if missing:
            self._write(missing)
        return missing

    def _write(self, entries: Sequence[Entry]) -> None:
        self._journal.append(entries)
        self._take_in(entries)

    def _take_in(self, entries: Iterable[Entry]) -> set[str]:
        students: set[str] = set()
        for entry in entries:
            if entry.id in self._entries:
                continue
            self._entries[entry.id] = entry
            for ruling in entry.rulings:
                checks = self._history.setdefault(ruling.student, {})
                checks.setdefault(ruling.check, {})[entry.id] = Decision(entry, ruling, self.count)
            if entry.undoes:
                self._undone.add(entry.undoes)
            students.update(ruling.student for ruling in self._entries.get(entry.undoes, entry).rulings)
        return students


def in_conflict(standing: Sequence[Decision], digests: Collection[str], max_score: float) -> bool:
    """Whether people gave these files different points without knowing of each other."""
    return len({decision.points(max_score) for decision in _on_files(standing, digests)} - {None}) > 1


def _age(entry: Entry) -> tuple[object, str]:
    return entry.at, entry.id


def _on_files(standing: Sequence[Decision], digests: Collection[str]) -> list[Decision]:
    return [decision for decision in standing if decision.ruling.digest in digests and decision.says_something]


def _decided(verdict: Verdict, standing: Sequence[Decision], digests: Collection[str]) -> Verdict:
    current = _on_files(standing, digests)
    if not current:
        return replace(verdict, stale_decision=True) if any(d.says_something for d in standing) else verdict
    people = ", ".join(dict.fromkeys(decision.entry.by for decision in current))
    if in_conflict(current, digests, verdict.max_score):
        detail = f"The decisions of {people} differ. Settle them with `playgrade review`.\n{verdict.detail}"
        return replace(verdict, status="review", score=None, detail=detail.strip())
    comment = "\n".join(dict.fromkeys(decision.ruling.comment for decision in current if decision.ruling.comment))
    verdict = replace(verdict, decided_by=people, comment=comment)
    scores = [score for decision in current if (score := decision.points(verdict.max_score)) is not None]
    return replace(verdict, score=scores[0], status=_status(verdict, scores[0])) if scores else verdict


def _status(verdict: Verdict, score: float) -> Status:
    if not verdict.max_score and verdict.status != "review":
        return verdict.status  # no points can tell advice from praise
    if score >= verdict.max_score:
        return "pass"
    return "skipped" if verdict.status == "skipped" else "fail"
