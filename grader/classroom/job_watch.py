"""Knowing in which of the assignment's own checks a job is, for a check that ends its process or cannot be stopped."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from grader.judge.oversight import Attempt, Ended, History, Overseer
from grader.judge.own_code import CheckFault
from grader.run.backends.backend import usage_of
from grader.run.own_time import LOOK_SECONDS, own_seconds

_GRACE_SECONDS = 1  # over the job's own deadline, which names the line and so should come first
_STUCK = "The check ran out of time and could not be interrupted, as in one long call of C code, so its job was ended."


class Began(NamedTuple):
    attempt: Attempt
    seconds: float
    number: int  # of this check's attempts in the task. The first give the grade, and later ones search for fixes


class Loss(NamedTuple):
    number: int  # of the attempt that cost a job
    detail: str
    hung: bool


Losses = dict[tuple[str, str], Loss]  # by check


class Report(NamedTuple):
    event: Began | Ended | None  # None says that the attempt is still in time


class Reporter(Overseer):
    """The job's end, for one task."""

    def __init__(self, send: Callable[[Report], None], history: History, losses: Losses) -> None:
        super().__init__(history)
        self._send = send
        self._losses = losses
        self._attempts: Counter[tuple[str, str]] = Counter()

    def begin(self, attempt: Attempt) -> float:
        self._attempts[attempt.check] += 1
        number, loss = self._attempts[attempt.check], self._losses.get(attempt.check)
        if loss and number >= loss.number:
            raise CheckFault(loss.detail, hung=loss.hung)
        seconds = super().begin(attempt)
        self._send(Report(Began(attempt, seconds, number)))
        return seconds

    def goes_on(self) -> None:
        with suppress(ConnectionError):  # the job ends with its parent
            self._send(Report(None))

    def end(self, ended: Ended) -> None:
        super().end(ended)
        self._send(Report(ended))


class CheckWatch:
    """The parent's end, for one task."""

    def __init__(self, pid: int, history: History, losses: Losses) -> None:
        self._pid = pid
        self._history = history
        self._losses = losses
        self._running: Began | None = None
        self._looked = self._silent = 0.0
        self._cpu: float | None = None

    def hear(self, report: Report) -> None:
        if isinstance(report.event, Began):
            self._running = report.event
        elif isinstance(report.event, Ended):
            self._history.add(report.event)
            self._running = None
        self._looked, self._silent, self._cpu = time.monotonic(), 0.0, None

    def is_stuck(self) -> bool:
        """Whether a check has kept the job silent for all of the check's time."""
        if self._running and (elapsed := time.monotonic() - self._looked) >= LOOK_SECONDS:
            usage = usage_of(self._pid)
            before, self._cpu = self._cpu, usage.cpu_seconds if usage else 0.0
            self._looked += elapsed
            self._silent += own_seconds(elapsed, self._cpu - (self._cpu if before is None else before))
        return self._is_overdue

    @property
    def _is_overdue(self) -> bool:
        return self._running is not None and self._silent > self._running.seconds + _GRACE_SECONDS

    def losses_after(self, death: str) -> Losses:
        """The losses with which to do the task again, or none if no check was running at the job's death."""
        if (running := self._running) is None:
            return {}
        if hung := self._is_overdue:
            self._history.add(Ended(running.attempt, None))
        detail = _STUCK if hung else f"{death} This check was running, and may have called os._exit or crashed Python."
        return self._losses | {running.attempt.check: Loss(running.number, detail, hung)}
