"""The penalty for a late submission."""

from dataclasses import dataclass

from msgspec.structs import replace

from grader.errors import UserError
from grader.gradebook.table import read_number
from grader.report.graded import Graded


@dataclass(frozen=True)
class LatePenalty:
    amount: float = 0
    percent: bool = False  # of the assignment's points

    def apply(self, graded: Graded) -> Graded:
        points = graded.result.max_score * self.amount / 100 if self.percent else self.amount
        return replace(graded, penalty=round(points, 6) if graded.late else 0)


def parse_late_penalty(text: str) -> LatePenalty:
    percent = text.strip().endswith("%")
    amount = read_number(text.strip().removesuffix("%").strip())
    if amount is None or (percent and amount > 100):
        raise UserError(f"The late penalty is {text!r}. Give points, such as 5, or a share up to 100%, such as 10%.")
    return LatePenalty(amount, percent)
