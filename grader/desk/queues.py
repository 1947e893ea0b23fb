"""The lists that a TA works through."""

from hashlib import sha256
from typing import NamedTuple

from grader.basis import Unread
from grader.judge.result import Verdict
from grader.report.mistakes import mistake_of

KINDS = ("gone", "flagged", "wording", "review", "blocked", "fixable", "mistake")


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


def waiting_on(wording: Unread) -> Queue:
    """Its checks are of any id, so a mark of the wording stands in for that."""
    return Queue("wording", short_hash(ascii((wording.kind, wording.phrases, wording.context))))


def group_of(failure: Verdict) -> Queue:
    return Queue("mistake", *mistake_of(failure))
