"""The decorator that makes a function a check."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps

from grader.errors import RubricFault
from grader.judge.finding import Finding
from grader.judge.work import Work

CheckFunction = Callable[..., Finding]
SECONDS = 10


@dataclass(frozen=True)
class Check:
    function: CheckFunction
    title: str
    needs_code: bool
    needs_game: bool
    seconds: float = SECONDS
    manual: bool = False
    needs: tuple[str, ...] = ()  # what else its part must describe: a quiz, or levels


def check(
    title: str, *, needs_code: bool = True, needs_game: bool = False, seconds: float = SECONDS, manual: bool = False
) -> Callable[[CheckFunction], Check]:
    """Declare `function(work, *, option=...)` as a check. Its keyword parameters are its options in the rubric.

    A check that `needs_code` is skipped when the file is missing or does not compile, unless no earlier check has
    reported that: then it fails with the reason. One that `needs_game` requires the part to have `game:` rules.
    One in a checks.py is stopped after `seconds`, not counting its waits for the student's program.
    A `manual` one never passes by itself: its points are a person's to give.
    """
    if not (isinstance(seconds, int | float) and seconds > 0):
        raise ValueError(f"seconds must be a number above 0, but it is {seconds!r}.")
    return lambda function: Check(function, title, needs_code, needs_game, seconds, manual)


def needing(*needs: str) -> Callable[[Check], Check]:
    """The same check, for parts that describe these things. A rubric is held to that as it loads."""

    def guarded(declared: Check) -> Check:
        @wraps(declared.function)
        def function(work: Work, **options: object) -> Finding:
            if lacking := [need for need in needs if not work.part.describes(need)]:  # called from a checks.py
                raise RubricFault(f"The part {work.part.name} does not describe its {lacking[0]}.")
            return declared.function(work, **options)

        return replace(declared, function=function, needs=needs)

    return guarded
