"""How an assignment's own checks have fared in this run, and so how much time each gets next."""

from collections import Counter
from typing import NamedTuple

from msgspec import Struct, field

_HANGS_WAITED_FOR = 4
_SHORT = 0.1  # of the limit
_MARGIN = 3  # times the longest that the check has needed


class Attempt(NamedTuple):
    """One call of a check."""

    check: tuple[str, str]  # the assignment's folder and the check's id
    student: str
    limit: float  # the check's own, in seconds


class Ended(NamedTuple):
    attempt: Attempt
    seconds: float | None  # None if it had to be stopped


class History(Struct):
    hangs: Counter[tuple[str, str]] = field(default_factory=Counter)
    longest: dict[tuple[str, str], float] = field(default_factory=dict)
    hung: set[Attempt] = field(default_factory=set)

    def add(self, ended: Ended) -> None:
        check = ended.attempt.check
        if ended.seconds is None:
            self.hangs[check] += 1
            self.hung.add(ended.attempt)
        else:
            self.longest[check] = max(self.longest.get(check, 0), ended.seconds)

    def seconds_for(self, attempt: Attempt) -> float:
        """The limit, or less for a check that has hung for this student already, or for everybody so far."""
        hangs = self.hangs[attempt.check]
        # After each doubling it gets all its time once more, in case it is only slow for the rest of the class.
        always_hangs = attempt.check not in self.longest and hangs > _HANGS_WAITED_FOR and hangs.bit_count() > 1
        if not always_hangs and attempt not in self.hung:
            return attempt.limit
        return min(attempt.limit, max(_SHORT * attempt.limit, _MARGIN * self.longest.get(attempt.check, 0)))


class Overseer:
    """Is told of each attempt. A job of a class run has its own kind, which passes that on to its parent."""

    current: "Overseer"

    def __init__(self, history: History) -> None:
        self.history = history

    def begin(self, attempt: Attempt) -> float:
        """The seconds that it gets. Raises CheckFault if it must not be made."""
        return self.history.seconds_for(attempt)

    def goes_on(self) -> None:
        """Called from another thread, while the attempt is in time."""

    def end(self, ended: Ended) -> None:
        self.history.add(ended)


Overseer.current = Overseer(History())
