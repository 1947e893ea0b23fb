"""One student of a graded class, as reports and gradebooks see them."""

from msgspec import Struct

from grader.judge.result import Result


class Graded(Struct, frozen=True):
    id: str
    name: str
    digest: str  # of the submitted files
    result: Result  # with the staff's decisions applied
    late: bool = False
    penalty: float = 0  # points taken for lateness, shown as a line of its own
    held: str = ""  # why the total must wait for a person, although no check may be under review

    @property
    def total(self) -> float:
        return max(0, round(self.result.score - self.penalty, 6))
