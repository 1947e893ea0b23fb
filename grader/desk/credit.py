"""Points that span several checks: partial credit for a program that did not run, and the offer for a proven fix."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from grader.errors import UserError
from grader.judge.result import Result, Verdict


@dataclass(frozen=True)
class Penalty:
    """What accepting a fix costs."""

    amount: float
    percent: bool

    @classmethod
    def parse(cls, text: str) -> "Penalty":
        amount = number(text.strip().removesuffix("%"))
        if amount is None or amount < 0:
            raise UserError(f'--fix-penalty takes points (5) or a share of full marks (10%). Found "{text}".')
        return cls(amount, text.strip().endswith("%"))

    def points(self, max_score: float) -> float:
        return self.amount * max_score / 100 if self.percent else self.amount


@dataclass(frozen=True)
class Offer:
    fixed_score: float
    penalty: float
    scores: dict[str, float]  # by check id

    def total(self, decided: Result) -> float:
        """The submission's score once this is accepted. What staff gave on other checks stays."""
        return round(sum(self.scores.get(check.id, check.score or 0) for check in decided.checks), 6)


def number(text: str) -> float | None:
    """A number as people type it, with a decimal point or comma."""
    try:
        value = float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def held_back(automatic: Result, verdict: Verdict) -> list[Verdict]:
    """A blocking check, and those that were skipped with it."""
    skipped = [check for check in automatic.checks if check.status == "skipped" and check.max_score]
    return [verdict, *([check for check in skipped if check.file == verdict.file] or skipped)]


def spread(points: float, checks: Sequence[Verdict]) -> dict[str, float]:
    """Shares in proportion to the checks' points, in hundredths that add up."""
    room = sum(check.max_score for check in checks)
    scores, given, covered = {}, 0.0, 0.0
    for check in checks:
        covered += check.max_score
        share = round(round(points * covered / room, 2) - given, 2) if room else 0
        scores[check.id] = max(0, min(check.max_score, share))
        given += scores[check.id]
    return scores


def offer_for(automatic: Result, verdict: Verdict, penalty: Penalty) -> Offer | None:
    """The points on offer for a proven fix, or None if there is no fix or it gains no more than the penalty."""
    if verdict.repair is None or verdict.repair.score is None:
        return None
    gain, cost = verdict.repair.score - automatic.score, penalty.points(automatic.max_score)
    if gain <= cost:
        return None
    return Offer(verdict.repair.score, cost, spread(gain - cost, _mended(automatic, verdict, gain)))


def _mended(automatic: Result, verdict: Verdict, gain: float) -> list[Verdict]:
    """The checks on which the fix gains. Only its total is known, so take the likeliest until they can hold it."""
    lost = [check for check in automatic.checks if check.score == 0 and check.max_score]
    candidates = (
        [verdict, *(check for check in lost if check.repair == verdict.repair)],
        [check for check in lost if check.file == verdict.file and check.status == "skipped"],
        [check for check in lost if check.file == verdict.file],
        lost,
    )
    chosen: dict[str, Verdict] = {}
    for group in candidates:
        chosen |= {check.id: check for check in group}
        if sum(check.max_score for check in chosen.values()) >= gain:
            break
    return list(chosen.values())
