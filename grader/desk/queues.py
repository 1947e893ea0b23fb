"""The lists that a TA works through, and which checks belong on them."""

from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from grader.judge.result import Verdict
from grader.report.mistakes import mistake_of

KINDS = ("flagged", "review", "blocked", "fixable", "mistake")


class Queue(NamedTuple):
    kind: str
    check: str = ""
    mistake: str = ""
    message: str = ""  # see Mistake.message

    @property
    def key(self) -> str:
        """Its name in an address."""
        return f"{self.kind}-{short_hash(repr(self))}" if self.check else self.kind


class QueueItem(NamedTuple):
    student: str
    check: str


def short_hash(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:12]


def group_of(failure: Verdict) -> Queue:
    return Queue("mistake", *mistake_of(failure))


def queues_of(
    automatic: Verdict, decided: Verdict, *, conflict: bool, scored: bool, offer: bool
) -> Iterator[tuple[Queue, bool]]:
    """Each queue that holds this check, and whether it still waits there. A decided one stays, for a second look."""
    if conflict or decided.stale_decision:
        yield Queue("flagged"), True
    if automatic.status == "review":
        yield Queue("review", automatic.id), decided.score is None
    if automatic.status == "fail":
        if automatic.blocks:
            yield Queue("blocked"), not scored
        elif offer:
            yield Queue("fixable"), not scored
        yield group_of(automatic), not decided.decided_by
