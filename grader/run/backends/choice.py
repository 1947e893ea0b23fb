"""Choosing the backend for this system, and keeping one for each set of libraries."""

import atexit
import os
import sys
import threading
from contextlib import suppress

from grader.run.backends.backend import Backend
from grader.run.sandbox import protection
from grader.run.worker.names import IN_BROWSER

SWITCH = "PLAYGRADE_WORKERS"  # set to "spawn", it takes the path of systems without fork

_backends: dict[tuple[bool, tuple[str, ...], tuple[str, ...]], Backend] = {}
_starting = threading.Lock()


def backend_for(preloaded: tuple[str, ...] = ()) -> Backend:
    """The backend whose workers have these libraries loaded. The first call starts it."""
    key = (can_fork(preloaded), preloaded, protection().layers)
    with _starting:
        if key in _backends and not _backends[key].alive:
            _backends.pop(key).close()
        if key not in _backends:
            _backends[key] = _start(*key)
        return _backends[key]


def warm_up() -> None:
    """Start the first worker, or its fork server, while the grader loads."""
    with suppress(OSError):  # the first run reports it
        backend_for()


def can_fork(preloaded: tuple[str, ...]) -> bool:
    # On macOS NumPy loads system libraries that a forked process may not use.
    is_unsafe = sys.platform == "darwin" and bool(preloaded)
    return hasattr(os, "fork") and not is_unsafe and os.environ.get(SWITCH) != "spawn"


def _start(forks: bool, preloaded: tuple[str, ...], layers: tuple[str, ...]) -> Backend:
    if IN_BROWSER:
        from grader.run.backends.browser import BrowserBackend

        return BrowserBackend(preloaded)
    if sys.platform != "win32" and forks:
        from grader.run.backends.fork import ForkBackend

        return ForkBackend(preloaded, layers)
    from grader.run.backends.spawn import SpawnBackend

    return SpawnBackend(preloaded, layers)


@atexit.register
def _close_all() -> None:
    while _backends:
        _backends.popitem()[1].close()


def _disown_all() -> None:
    while _backends:
        _backends.popitem()[1].disown()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown_all)
