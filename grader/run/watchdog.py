"""Watching a worker from outside, where nothing that a program does can switch the watch off."""

import os
import time
from pathlib import Path
from typing import Literal

from grader.run.worker.tidy import Quota, over_quota

INTERVAL = 0.03  # seconds between looks
# Where the system shows whether a process is asleep or only waiting for a core, a busy machine gets all this time.
WALL_SECONDS = 120.0
BLIND_WALL_SECONDS = 10.0

Cause = Literal["died", "cpu", "disk", "stalled"]


class WorkerLost(Exception):
    """The worker died, went over a limit, or sent something that is no reply."""

    def __init__(self, cause: Cause = "died", last_words: bytes = b"") -> None:
        self.cause = cause
        self.last_words = last_words  # Python's own report of where it stopped


class Watchdog:
    """Watches one exchange of messages."""

    def __init__(self, pid: int, folder: str, quota: Quota, cpu_seconds: float, asleep_seconds: float) -> None:
        self._pid = pid
        self._folder = folder
        self._quota = quota
        self._cpu_seconds = cpu_seconds
        self._looks_asleep = asleep_seconds / INTERVAL
        self._started = time.monotonic()
        self._first_cpu: float | None = None
        self._last_cpu = 0.0
        self._asleep = 0

    @property
    def cpu_seen(self) -> float:
        return 0.0 if self._first_cpu is None else self._last_cpu - self._first_cpu

    def look(self) -> None:
        if over_quota(self._folder, self._quota):
            raise WorkerLost("disk")
        waited = time.monotonic() - self._started
        if (seen := _state_and_cpu(self._pid)) is None:
            if waited > BLIND_WALL_SECONDS + self._cpu_seconds:
                raise WorkerLost("stalled")
            return
        state, cpu = seen
        if self._first_cpu is None:
            self._first_cpu = cpu
        self._asleep = self._asleep + 1 if state in b"ST" and cpu == self._last_cpu else 0
        self._last_cpu = cpu
        if self.cpu_seen > self._cpu_seconds:
            raise WorkerLost("cpu")
        if self._asleep > self._looks_asleep or waited > WALL_SECONDS + self._cpu_seconds:
            raise WorkerLost("stalled")


def _state_and_cpu(pid: int) -> tuple[bytes, float] | None:
    try:
        fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
    except OSError:
        return None
    return fields[0], (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
