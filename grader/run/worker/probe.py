"""Recording what a program compares. It shows a player the secret being held and the answers being looked for."""

from numbers import Real
from typing import Any

from grader.run.worker.names import MAX_NUMBER
from grader.run.worker.recorder import Recorder

MAX_COMPARISONS = 80  # in a turn
MAX_PER_SITE = 12
MAX_ITEMS = 40
MAX_TEXT = 60


def plain_scalar(value: Any) -> int | float | str | None:
    """A number or a short text as plain data, with 8.0 and NumPy's 8 as 8. Anything else is None."""
    kind = type(value)
    if kind is int:
        return value if -MAX_NUMBER < value < MAX_NUMBER else None
    if kind is str:
        return value if len(value) <= MAX_TEXT else None
    if kind.__module__ == "numpy" and getattr(value, "size", 0) == 1:
        return plain_scalar(value.item())
    if kind is not bool and isinstance(value, Real) and -MAX_NUMBER < value < MAX_NUMBER:  # type: ignore[operator]
        number = float(value)
        return int(number) if number.is_integer() else number
    return None


def _plain_operand(value: Any) -> Any:
    if type(value) not in (list, tuple, set, frozenset, dict):
        return plain_scalar(value)
    if len(value) > MAX_ITEMS:
        return None
    return tuple(item for item in map(plain_scalar, value) if item is not None)


class Probe:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self.sites: list[tuple[str, int]] = []
        self._lefts: dict[int, Any] = {}

    def left(self, site: int, value: Any) -> Any:
        self._lefts[site] = value
        return value

    def right(self, site: int, value: Any) -> Any:
        seen = self._recorder.comparisons
        full = len(seen) >= MAX_COMPARISONS or (
            len(seen) >= MAX_PER_SITE and seen[-MAX_PER_SITE][0] == seen[-1][0] == site
        )
        if not full and not self._recorder.stopped:
            operator, line = self.sites[site]
            seen.append((site, operator, _plain_operand(self._lefts.get(site)), _plain_operand(value), line))
        return value


# Called with a site and a value, it gives the value, far faster than a function written in Python.
pass_through = dict[int, Any]().get
