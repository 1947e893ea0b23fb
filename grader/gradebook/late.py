"""The penalty for a late submission."""

import re
from dataclasses import dataclass
from math import ceil, inf

from msgspec.structs import replace

from grader.errors import UserError
from grader.gradebook.lateness import DAY, Lateness
from grader.gradebook.table import read_number
from grader.report.graded import Graded
from grader.text.phrasing import counted, points

_DAILY = re.compile(r"\s*(?:/|per |a )\s*d(?:ay)?$", re.IGNORECASE)


@dataclass(frozen=True)
class Amount:
    number: float
    percent: bool  # of the assignment's points

    def of(self, max_score: float) -> float:
        return max_score * self.number / 100 if self.percent else self.number

    def __str__(self) -> str:
        return f"{points(self.number)}%" if self.percent else counted(self.number, "point")


@dataclass(frozen=True)
class LatePenalty:
    amount: Amount = Amount(0, False)
    daily: bool = False
    cap: Amount | None = None

    def __str__(self) -> str:
        return (
            f"{self.amount}{' for each day begun' if self.daily else ''}{f', at most {self.cap}' if self.cap else ''}"
        )

    def apply(self, graded: Graded, lateness: Lateness) -> Graded:
        """The student with the penalty, or held if the total depends on something that is not known."""
        least, most = (self._cost(seconds, graded.result.max_score) for seconds in (lateness.least, lateness.most))
        days = lateness.days if lateness.least else None
        graded = replace(graded, late=lateness.least > 0, days_late=days, lateness=self._in_words(lateness))
        if min(least, graded.result.score) == min(most, graded.result.score):
            return replace(graded, penalty=least)
        doubt = f"the late penalty is not known, because {lateness.doubt}"
        return replace(graded, held="; ".join(filter(None, (graded.held, doubt))))

    def _cost(self, seconds: float, max_score: float) -> float:
        cost = self.amount.of(max_score) if seconds else 0
        if self.daily and cost:
            cost = min(cost * (ceil(seconds / DAY) if seconds < inf else inf), max_score)
        return round(min(cost, self.cap.of(max_score) if self.cap else inf), 6)

    def _in_words(self, lateness: Lateness) -> str:
        if not lateness.least:
            return ""
        words = f"Submitted {lateness}{', after allowing for an extension' if lateness.extended else ''}."
        if self.daily and self.amount.number and lateness.days:
            words += f" That counts as {counted(lateness.days, 'day')}. The penalty is {self}."
        return words


def parse_late_penalty(text: str, cap: str = "") -> LatePenalty:
    once = _DAILY.sub("", text.strip())
    if (amount := _amount(once)) is None:
        raise UserError(
            f"The late penalty is {text!r}. Give points, such as 5, or a share up to 100%, such as 10%. "
            "Add /day to take it for each day, as in 10%/day."
        )
    if cap and _amount(cap) is None:
        raise UserError(f"The cap on the late penalty is {cap!r}. Give points, such as 15, or a share, such as 30%.")
    return LatePenalty(amount, once != text.strip(), _amount(cap))


def _amount(text: str) -> Amount | None:
    percent = text.strip().endswith("%")
    number = read_number(text.strip().removesuffix("%").strip())
    return None if number is None or (percent and number > 100) else Amount(number, percent)
