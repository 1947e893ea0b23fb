"""The decorator that makes a function a check."""

from collections.abc import Callable
from dataclasses import dataclass

from grader.judge.finding import Finding

CheckFunction = Callable[..., Finding]


@dataclass(frozen=True)
class Check:
    function: CheckFunction
    title: str
    needs_code: bool
    needs_game: bool


def check(title: str, *, needs_code: bool = True, needs_game: bool = False) -> Callable[[CheckFunction], Check]:
    """Declare `function(work, *, option=...)` as a check. Its keyword parameters are its options in the rubric.

    A check that `needs_code` is skipped when the file is missing or does not compile, unless no earlier check has
    reported that: then it fails with the reason. One that `needs_game` requires the part to have `game:` rules.
    """
    return lambda function: Check(function, title, needs_code, needs_game)
