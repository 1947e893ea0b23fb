"""Sharing one figure among several checks, and the offer for a proven fix."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.classroom.decision_entries import FIX_REASON, fix_reason
from grader.desk.member import Member
from grader.desk.typed import number
from grader.errors import UserError
from grader.gradebook.late import Amount
from grader.judge.result import Result, Verdict


def parse_fix_penalty(text: str) -> Amount:
    """What accepting a fix costs."""
    amount = number(text.strip().removesuffix("%"))
    if amount is None or amount < 0:
        raise UserError(f'--fix-penalty takes points (5) or a share of full marks (10%). Found "{text}".')
    return Amount(amount, text.strip().endswith("%"))


@dataclass(frozen=True)
class Offer:
    fixed_score: float
    gain: float
    penalty: float
    shares: dict[str, float]  # by check id
    earned: float = 0  # the part of them that these checks had without the fix

    def given_by_hand(self, member: Member) -> list[Verdict]:
        """The checks whose points a person has settled for this student. Accepting replaces them only if asked."""
        settled = (check for check in member.decided.checks if check.id in self.shares and check.score is not None)
        return [check for check in settled if member.has_own_points(check.id)]

    def scores(self, member: Member, kept: Sequence[Verdict]) -> dict[str, float]:
        """The shares for all checks but the kept ones. Nobody falls below what their group was given."""
        floors = {c.id: c.score or 0 for c in member.decided.checks if not member.has_own_points(c.id)}
        kept_ids = {check.id for check in kept}
        return {id: max(share, floors.get(id, 0)) for id, share in self.shares.items() if id not in kept_ids}

    def total(self, member: Member, kept: Sequence[Verdict]) -> float:
        """The submission's score once this is accepted."""
        scores = self.scores(member, kept)
        return round(sum(scores.get(check.id, check.score or 0) for check in member.decided.checks), 6)

    def reason(self, scores: dict[str, float]) -> str:
        return fix_reason(self.gain, sum(scores.values()) - self.earned) if scores == self.shares else FIX_REASON


def spread(points: float, checks: Sequence[Verdict]) -> dict[str, float]:
    """Shares that add up. Each check keeps what it earned if there is enough, and the rest goes by what each lost."""
    floors = {check.id: check.score or 0 for check in checks}
    if points < sum(floors.values()):
        floors = dict.fromkeys(floors, 0)
    left, room = points - sum(floors.values()), sum(check.max_score - floors[check.id] for check in checks)
    scores = {}
    for check in checks:
        lost = check.max_score - floors[check.id]
        # In hundredths, as far as the checks that follow can hold the rest.
        share = min(lost, left, max(left - (room - lost), round(left * lost / room, 2))) if room > 0 else 0
        scores[check.id] = max(0, min(check.max_score, round(floors[check.id] + share, 6)))
        left, room = left - share, round(room - lost, 6)
    return scores


def offer_for(automatic: Result, verdict: Verdict, penalty: Amount) -> Offer | None:
    """The points on offer for a proven fix, or None if there is no fix or it gains no more than the penalty."""
    if verdict.repair is None or verdict.repair.score is None:
        return None
    gain, cost = verdict.repair.score - automatic.score, penalty.of(automatic.max_score)
    if gain <= cost:
        return None
    mended = _mended(automatic, verdict, gain)
    earned = sum(check.score or 0 for check in mended)
    return Offer(verdict.repair.score, gain, cost, spread(earned + gain - cost, mended), earned)


def _mended(automatic: Result, verdict: Verdict, gain: float) -> list[Verdict]:
    """The checks on which the fix gains. Only its total is known, so take the likeliest until they can hold it."""
    lost = [check for check in automatic.checks if check.score is not None and check.score < check.max_score]
    candidates = (
        [verdict, *(check for check in lost if check.repair == verdict.repair)],
        [check for check in lost if check.file == verdict.file and check.status == "skipped"],
        [check for check in lost if check.file == verdict.file],
        lost,
    )
    chosen: dict[str, Verdict] = {}
    for group in candidates:
        chosen |= {check.id: check for check in group}
        if sum(check.max_score - (check.score or 0) for check in chosen.values()) >= gain:
            break
    return list(chosen.values())
