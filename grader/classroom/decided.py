"""What the standing decisions make of one student's automatic result."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from grader.classroom.decision_entries import FIX_REASON, Entry, Ruling
from grader.judge.result import Result, Status, Verdict, tally
from grader.text.phrasing import points, series


class Decision(NamedTuple):
    entry: Entry
    ruling: Ruling
    arrival: int  # `Decisions.count` once this process knew of it
    comment: str  # the ruling's, unless a later one has taken its place
    restores: bool  # it chooses the automatic verdict
    shares: int  # into how many its figure was split, if it is a share of one

    @property
    def by(self) -> str:
        return self.ruling.by or self.entry.by

    @property
    def has_points(self) -> bool:
        return self.ruling.score is not None

    @property
    def says_something(self) -> bool:
        return self.has_points or bool(self.comment)

    def points(self, max_score: float) -> float | None:
        """The points given, scaled to `max_score` if the check's points have changed since."""
        score, out_of = self.ruling.score, self.ruling.max_score
        if score is None or out_of == max_score:
            return score
        return round(score / out_of * max_score, 6) if out_of else None

    def is_overtaken_by(self, automatic: Verdict) -> bool:
        """Whether the grader now gives more than these points, and more than it did then."""
        now, out_of = automatic.score or 0, automatic.max_score
        has_risen = now * self.ruling.max_score > (self.ruling.automatic or 0) * out_of + 1e-6
        return has_risen and now > (self.points(out_of) or 0)


class Side(NamedTuple):
    """One person's decision as they made it: on one check, or as one figure for several."""

    parts: Sequence[Decision]

    @property
    def first(self) -> Decision:
        return self.parts[0]

    @property
    def score(self) -> float:
        return sum(part.ruling.score or 0 for part in self.parts)

    @property
    def out_of(self) -> float:
        return sum(part.ruling.max_score for part in self.parts)

    def __str__(self) -> str:
        """Its choice of points in words. A comment alone makes none, and is never told."""
        if not self.first.has_points:
            return f"{self.first.by} chose the automatic verdict"
        extent = f" for {len(self.parts)} checks" if len(self.parts) > 1 else ""
        return f"{self.first.by} gave {points(self.score)}{extent}"


@dataclass(frozen=True)
class Decided:
    by_check: Mapping[str, Sequence[Decision]]
    digests: tuple[str, ...]  # of the student's files as they are now

    def standing(self, check_id: str) -> Sequence[Decision]:
        return self.by_check.get(check_id, ())

    def current(self, check_id: str) -> list[Decision]:
        """The decisions that were made on these files."""
        return list(filter(self.is_current, self.standing(check_id)))

    def is_current(self, decision: Decision) -> bool:
        return decision.ruling.digest in self.digests

    def in_conflict(self, automatic: Verdict) -> bool:
        """Whether people chose different points for these files without knowing of each other."""
        current = self.current(automatic.id)
        chosen = {decision.points(automatic.max_score) for decision in current} - {None}
        return len(chosen | {automatic.score for decision in current if decision.restores}) > 1

    def is_stale(self, check_id: str) -> bool:
        """Whether a decision was made on other files, and nothing as weighty has been said about these."""
        standing, current = self.standing(check_id), self.current(check_id)
        if any(decision.has_points for decision in standing):
            return not any(decision.has_points for decision in current)
        return any(d.comment for d in standing) and not any(d.comment for d in current)

    def is_overtaken(self, automatic: Verdict) -> bool:
        """Whether a regrade has raised the automatic score above points that were given for these very files."""
        given = [d for d in self.current(automatic.id) if d.has_points and d.entry.desk]
        return bool(given) and all(d.is_overtaken_by(automatic) for d in given)

    def sides(self, check_ids: Iterable[str]) -> list[Side]:
        """The decisions on these checks, oldest first. A figure for several checks is one, with all its shares."""
        found: dict[str, list[Decision]] = {}
        for decision in (decision for check_id in check_ids for decision in self.standing(check_id)):
            parts = self.shares(decision.entry) if decision.ruling.lead else [decision]
            found.setdefault(f"{decision.entry.id} {decision.has_points}", parts)
        return sorted(map(Side, found.values()), key=lambda side: side.first.entry.at)

    def told(self, check_ids: Iterable[str]) -> str:
        """Who chose which points for these checks, in words."""
        sides = (side for side in self.sides(check_ids) if self.is_current(side.first))
        return ", ".join(str(side) for side in sides if side.first.has_points or side.first.restores)

    def shares(self, entry: Entry) -> list[Decision]:
        """The shares of this entry's figure that still stand, its lead's first."""
        shares = [d for standing in self.by_check.values() for d in standing if d.entry is entry and d.ruling.lead]
        return sorted(shares, key=lambda share: (share.ruling.check != share.ruling.lead, share.ruling.check))

    def without_check(self, result: Result) -> list[str]:
        """The ids of checks that have a decision, but are not in this result."""
        gone = self.by_check.keys() - {check.id for check in result.checks}
        return sorted(check_id for check_id in gone if any(d.says_something for d in self.standing(check_id)))

    def why_held(self, result: Result) -> str:
        """Why the total waits: a person gave points for a check that the result no longer has."""
        gone = self.without_check(result)
        reasons = []
        for side in (side for side in self.sides(gone) if side.first.has_points):
            lost = [part.ruling.check for part in side.parts if part.ruling.check in gone]
            given = f"{side}, among them" if len(side.parts) > 1 else f"{side}/{points(side.out_of)} for"
            reasons.append(f"{given} {series(lost)}, which {'is' if len(lost) == 1 else 'are'} no longer in the rubric")
        return "; ".join(reasons)

    def apply(self, result: Result) -> Result:
        """An automatic result with the decisions in place."""
        if not self.by_check:
            return result
        checks = tuple(self._verdict(check, result) if self.standing(check.id) else check for check in result.checks)
        return replace(result, checks=checks, **tally(checks))

    def _verdict(self, verdict: Verdict, result: Result) -> Verdict:
        if self.in_conflict(verdict):
            detail = f"The decisions differ: {self.told([verdict.id])}. Settle them with `playgrade review`."
            return replace(verdict, status="review", score=None, detail=f"{detail}\n{verdict.detail}".strip())
        current = [decision for decision in self.current(verdict.id) if decision.says_something]
        reasons = [self._reason(decision, result) for decision in current]
        verdict = replace(
            verdict,
            decided_by=", ".join(dict.fromkeys(decision.by for decision in current)),
            comment=joined([*(decision.comment for decision in current), *reasons]),
            stale_decision=self.is_stale(verdict.id),
        )
        scores = [score for decision in current if (score := decision.points(verdict.max_score)) is not None]
        return replace(verdict, score=scores[0], status=_status(verdict, scores[0])) if scores else verdict

    def _reason(self, decision: Decision, result: Result) -> str:
        """The reason for an accepted fix keeps its figures only while each share counts as it was given."""
        entry, ruling = decision.entry, decision.ruling
        if not ruling.reason or ruling.check != ruling.lead:
            return ruling.reason
        counting = {(check.id, check.max_score) for check in result.checks if not self.in_conflict(check)}
        whole = [share for share in self.shares(entry) if (share.ruling.check, share.ruling.max_score) in counting]
        return ruling.reason if len(whole) == decision.shares else FIX_REASON


def joined(comments: Iterable[str]) -> str:
    return "\n".join(dict.fromkeys(filter(None, comments)))


def _status(verdict: Verdict, score: float) -> Status:
    if not verdict.max_score and verdict.status != "review":
        return verdict.status  # no points can tell advice from praise
    if score >= verdict.max_score:
        return "pass"
    return "skipped" if verdict.status == "skipped" else "fail"
