"""What every backend offers."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from grader.run.scratch import Folder

INTERVAL = 0.03  # seconds between looks at a worker that keeps the grader waiting

Look = Callable[[], None]  # called while waiting, and raises to give up


class Usage(NamedTuple):
    cpu_seconds: float
    memory_mb: float
    is_asleep: bool | None  # None where the system does not tell sleep from a wait for a core


class Worker(Protocol):
    folder: Folder

    def write(self, data: bytes, look: Look) -> None: ...

    def end_input(self) -> None: ...

    def read(self, look: Look) -> bytes:
        """Whatever has come, or nothing if the worker has gone."""

    def usage(self) -> Usage | None:
        """What it has used so far, if that can be seen."""

    def ask_for_last_words(self) -> None:
        """Have it say where it is and die, if the system has a way to."""

    def end(self) -> int:
        """Kill it, and give its exit code."""

    def give_back(self) -> None:
        """End it, or keep it for another program. Its own has left no trace in it."""


class Backend(Protocol):
    @property
    def alive(self) -> bool: ...

    def start(self, files: Mapping[str, bytes], memory_mb: int, *, fresh: bool) -> Worker:
        """A confined worker with these files in its folder. Unless `fresh`, it may be one that was given back."""

    def close(self) -> None: ...

    def disown(self) -> None:
        """Let go of it in a fork of the grader, which must not keep it alive."""


def usage_of(pid: int) -> Usage | None:
    import psutil  # slow to import, and most workers answer before anyone looks

    try:
        process = psutil.Process(pid)
        times = process.cpu_times()
        is_asleep = process.status() in (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED) if psutil.LINUX else None
        return Usage(times.user + times.system, process.memory_info().rss / 2**20, is_asleep)
    except psutil.Error:
        return None
