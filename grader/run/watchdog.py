"""Watching a worker from outside, where nothing that a program does can switch the watch off."""

import time
from typing import Literal

from grader.run.backends.backend import INTERVAL, Usage, Worker
from grader.run.worker.tidy import Quota

FIRST_LOOK_SECONDS = 0.1  # most workers have answered by then
# Where a worker's CPU time can be seen, a busy machine gets all this time.
WALL_SECONDS = 120.0
BLIND_WALL_SECONDS = 10.0
IDLE_SECONDS = 4.0  # without any CPU time, where the system does not tell whether it is asleep
_MEMORY_SLACK_MB = 300  # for Python and its libraries: the system's own limit, where there is one, comes first
_MEMORY_FOR_LAST_WORDS = 6  # times the limit, since only they name the line
WALL_CLOCK = b"Timeout"  # begins the last words of a worker that a timer of the wall clock has ended

Cause = Literal["died", "cpu", "disk", "memory", "stalled"]


class WorkerLost(Exception):
    """The worker died, went over a limit, or sent something that is no reply."""

    def __init__(self, cause: Cause = "died", last_words: bytes = b"") -> None:
        self.cause = cause
        self.last_words = last_words  # Python's own report of where it stopped


class Watchdog:
    """Watches one exchange of messages."""

    def __init__(self, worker: Worker, quota: Quota, memory_mb: int, cpu_seconds: float, asleep_seconds: float) -> None:
        self._worker = worker
        self._quota = quota
        self._memory_mb = memory_mb
        self._cpu_seconds = cpu_seconds
        self._asleep_seconds = asleep_seconds
        self._started = time.monotonic()
        self._first: Usage | None = None
        self._last_cpu = 0.0
        self._looks_idle = 0
        self._memory_seen = 0.0

    @property
    def cpu_seen(self) -> float:
        return self._last_cpu - self._first.cpu_seconds if self._first else 0.0

    def cause_of(self, last_words: bytes) -> Cause:
        """Why the worker died. One that the wall clock ends while it fills the memory would soon have filled it."""
        most = self._memory_mb / 2 if last_words.startswith(WALL_CLOCK) else self._memory_mb + _MEMORY_SLACK_MB
        return "memory" if self._memory_seen > most else "died"

    def look(self) -> None:
        if self._worker.folder.is_over(self._quota):
            raise WorkerLost("disk")
        if (waited := time.monotonic() - self._started) < FIRST_LOOK_SECONDS:
            return
        if (usage := self._worker.usage()) is None:
            if waited > BLIND_WALL_SECONDS + self._cpu_seconds:
                raise WorkerLost("stalled")
            return
        self._first = self._first or usage
        is_idle = usage.is_asleep is not False and usage.cpu_seconds == self._last_cpu
        self._looks_idle = self._looks_idle + 1 if is_idle else 0
        self._last_cpu = usage.cpu_seconds
        if self.cpu_seen > self._cpu_seconds:
            raise WorkerLost("cpu")
        was_asked = self._memory_seen > self._memory_mb + _MEMORY_SLACK_MB
        self._memory_seen = max(self._memory_seen, usage.memory_mb)
        if usage.memory_mb > self._memory_mb + _MEMORY_SLACK_MB:
            self._worker.ask_for_last_words()
            if was_asked and usage.memory_mb > _MEMORY_FOR_LAST_WORDS * self._memory_mb:
                raise WorkerLost("memory")
        patience = self._asleep_seconds if usage.is_asleep else IDLE_SECONDS
        if self._looks_idle * INTERVAL > patience or waited > WALL_SECONDS + self._cpu_seconds:
            raise WorkerLost("stalled")
