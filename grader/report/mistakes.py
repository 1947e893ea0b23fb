"""When two failures are the same mistake. The class page and the review desk both group students by this."""

from typing import NamedTuple

from grader.judge.result import Verdict


class Mistake(NamedTuple):
    check: str
    name: str  # follows "41 students"
    message: str = ""  # a check that names no mistake may find many kinds, and only its message can tell them apart


def mistake_of(failure: Verdict) -> Mistake:
    if failure.mistake:
        return Mistake(failure.id, failure.mistake)
    return Mistake(failure.id, f"fail “{failure.title}”", failure.message)
