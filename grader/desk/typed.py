"""What a person typed into one of the desk's forms."""

import re
from dataclasses import dataclass

from grader.errors import UserError
from grader.text.phrasing import points

MAX_COMMENT = 5000
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)")


def number(text: str) -> float | None:
    """A number as people type it, with a decimal point or comma."""
    text = text.strip().replace(",", ".").replace("−", "-")
    return float(text) if _NUMBER.fullmatch(text) else None


@dataclass(frozen=True)
class Typed:
    points: str
    comment: str
    seen: int | None  # `Decisions.count` when the page was shown; a script may have seen none
    page: str = ""  # tells two tabs apart
    overrides: bool = False  # the box is ticked that lets it replace points given by hand

    def __post_init__(self) -> None:
        if len(self.comment) > MAX_COMMENT:
            raise UserError(f"A comment holds at most {MAX_COMMENT:,} characters, and this has {len(self.comment):,}.")

    @property
    def is_change(self) -> bool:
        """Whether the points have a sign, and so are added to those that there are."""
        return self.points.startswith(("+", "-", "−"))

    def score(self, out_of: float, now: float | None) -> float:
        """The points that were typed, or `now` changed by them as far as the range allows."""
        score = number(self.points)
        if score is None or not (self.is_change or score <= out_of):
            raise UserError(f'Give points from 0 to {points(out_of)}, not "{self.points[:20]}".')
        if not self.is_change:
            return score
        if now is None:
            raise UserError(f"There are no points yet for {self.points[:20]} to change. Give them without a sign.")
        return max(0, min(out_of, round(now + score, 6)))

    def require_something(self) -> None:
        if not self.points and not self.comment:
            raise UserError("Give points, a comment or both.")
