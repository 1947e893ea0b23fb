"""An event loop for asyncio that needs no socket, and that waits on the program's own clock."""

import asyncio
import time
import warnings
from collections.abc import Awaitable
from functools import cache
from typing import Any

from grader.run.worker.clock import ENDLESS_SLEEP


class _Loop(asyncio.BaseEventLoop):
    def __init__(self) -> None:
        super().__init__()
        self._selector = self

    def select(self, timeout: float | None) -> list[Any]:
        time.sleep(ENDLESS_SLEEP if timeout is None else timeout)  # there is no thread that could wake it
        return []

    def _process_events(self, events: list[Any]) -> None:
        return None

    def _write_to_self(self) -> None:
        return None


def install() -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Python 3.14 deprecates policies, and still makes its loops through them
        type(asyncio.get_event_loop_policy())._loop_factory = _Loop  # type: ignore[attr-defined]


def finish(cell: Awaitable[object]) -> None:
    """Run a cell that awaits at its top level."""
    _notebook_loop().run_until_complete(cell)


@cache
def _notebook_loop() -> _Loop:
    return _Loop()
