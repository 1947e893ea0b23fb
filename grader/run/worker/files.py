"""What a program does with the files of its folder. The kernel does the guarding."""

import builtins
import errno
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any
from weakref import WeakSet

from grader.run.worker import tidy
from grader.run.worker.console import Console
from grader.run.worker.frames import student_stack
from grader.run.worker.recorder import Recorder

_MEASURE_EVERY = 20  # files opened for writing, after the first so many


class Files:
    def __init__(self, recorder: Recorder, console: Console) -> None:
        self._recorder = recorder
        self._console = console
        self._real_open = builtins.open
        self._opened: WeakSet[Any] = WeakSet()
        self._writes = 0
        self._folder = ""

    def load(self, folder: str, quota: tidy.Quota, sees_details: bool) -> None:
        if not self._folder:
            # Partials, since pathlib of Python 3.10 makes methods of plain functions.
            vars(os).update({name: partial(self._change_details, vars(os)[name]) for name in ("chmod", "utime")})
            vars(os)["truncate"] = partial(self._truncate, os.truncate)
        self._folder, self._quota, self._sees_details = folder, quota, sees_details
        self._set_open(partial(self.open))

    def uninstall(self) -> None:
        self._set_open(self._real_open)

    def open(self, file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        """`open`, with a check of the disk quota. The grader measures the folder too, but cannot name the line."""
        if stream := self._console.opened(file, mode):
            return stream
        if mode not in ("r", "rb"):
            self._writes += 1
            is_due = self._writes < _MEASURE_EVERY or self._writes % _MEASURE_EVERY == 0
            if is_due and tidy.over_quota(self._folder, self._quota):
                self._recorder.stop(("limit", "disk", "", student_stack(sys._getframe(1))))
        self._opened.add(opened := self._real_open(file, mode, *args, **kwargs))
        return opened

    def close_all(self) -> None:
        """Close the files that the program has left open, as Python does when it ends."""
        self._writes = 0
        for file in list(self._opened) if self._opened else ():
            with suppress(Exception):
                file.close()

    def flush_all(self) -> None:
        for file in list(self._opened):
            with suppress(Exception):
                file.flush()

    def _set_open(self, function: Callable[..., Any]) -> None:
        vars(builtins)["open"] = vars(io)["open"] = function

    def _change_details(self, change: Callable[..., None], path: Any, *args: Any, **kwargs: Any) -> None:
        """`os.chmod` or `os.utime`. The kernel cannot allow these for one folder, so there they do nothing."""
        try:
            change(path, *args, **kwargs)
        except PermissionError as error:
            if error.errno != errno.EPERM or not self._is_inside(path):
                raise
            os.stat(path)  # raises for a file that is not there
            if self._sees_details:  # most do it in passing, through shutil, and never look
                self._recorder.withheld = "changes the mode or the dates of a file"

    def _truncate(self, truncate: Callable[[int, int], None], path: Any, length: int) -> None:
        if isinstance(path, int):
            truncate(path, length)
        else:
            with self._real_open(path, "r+b") as file:
                file.truncate(length)

    def _is_inside(self, path: Any) -> bool:
        return not isinstance(path, int) and f"{os.path.realpath(os.fsdecode(path))}/".startswith(f"{self._folder}/")
