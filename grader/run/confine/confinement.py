"""All the layers together: prepared once, then entered by each worker before it is given a program."""

import os
import sys
from collections.abc import Collection
from contextlib import suppress

with suppress(ImportError):  # Windows has none, and gets its limits from backends/job.py
    import resource
if sys.platform == "linux":
    from grader.run.confine.linux import LinuxLayers, address_space

MAX_FILE_BYTES = 8_000_000
MAX_OPEN_FILES = 32


class Confinement:
    def __init__(self, layers: Collection[str]) -> None:
        """`layers` are those of grader.run.sandbox that hold here. If one then fails, OSError is raised."""
        self._has_limits = "limits" in layers
        if sys.platform == "linux":
            self._linux = LinuxLayers(layers)
            self._size = address_space()

    def prepare(self, scratch: str) -> None:
        if sys.platform == "linux":
            self._linux.prepare(scratch)

    def enter(self, scratch: str, memory_mb: int, parent: int) -> None:
        os.chdir(scratch)
        limits = {"CORE": 0} if sys.modules.get("resource") else {}
        if self._has_limits:
            limits |= {"FSIZE": MAX_FILE_BYTES, "NOFILE": MAX_OPEN_FILES, "NPROC": 0}
        if sys.platform == "linux":
            self._linux.enter(scratch, parent)
            # macOS does not enforce this one, so there only the watchdog limits memory.
            _lower(limits | ({"AS": self._size + (memory_mb << 20)} if self._has_limits else {}))
            if self._linux.filter:
                self._linux.filter.enforce()
        else:
            _lower(limits)


def _lower(limits: dict[str, int]) -> None:
    if sys.platform == "win32":
        return
    for name, value in limits.items():
        limit = getattr(resource, f"RLIMIT_{name}")
        try:
            resource.setrlimit(limit, (value, value))
        except ValueError:
            if not 0 <= resource.getrlimit(limit)[1] <= value:  # unless it is lower already
                raise
