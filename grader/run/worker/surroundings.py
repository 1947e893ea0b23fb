"""Harmless stand-ins for what programs ask of the system, such as clearing the screen. The kernel does the guarding."""

import builtins
import errno
import os
import sys
from collections.abc import Collection
from typing import Any, NoReturn

from grader.run.worker import tidy
from grader.run.worker.frames import student_stack
from grader.run.worker.recorder import EXITED, Recorder

_SCREEN_COMMANDS = frozenset({"chcp", "clear", "cls", "color", "mode", "pause", "reset", "title", "tput"})
_SHELL_WORDS = frozenset({"cmd", "cmd.exe", "/c", "sh", "bash", "-c"})
_PIPE_ENDS = slice(9, 15)  # among the arguments of Popen._execute_child that follow the command
_MEASURE_EVERY = 20  # files opened for writing, after the first so many


class Surroundings:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._real_open = builtins.open
        self._writes = 0
        vars(os).update(system=lambda command: 0, fork=_refuse_process, _exit=lambda status: recorder.stop(EXITED))
        vars(os).update(get_terminal_size=lambda descriptor=1: os.terminal_size((80, 24)), getlogin=lambda: "player")

    def load(self, imports: Collection[str], quota: tidy.Quota) -> None:
        """Install the stand-ins. Those for `getpass` and `subprocess` are loaded only if the program imports them."""
        self._scratch, self._quota = os.getcwd(), quota
        vars(builtins)["open"] = self.open
        if "getpass" in imports:
            import getpass

            vars(getpass).update(getpass=_getpass, getuser=os.getlogin)
        if "subprocess" in imports:
            _let_subprocess_clear_the_screen()

    def open(self, file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        """`open`, with a check of the disk quota. The grader measures the folder too, but cannot name the line."""
        if mode not in ("r", "rb"):
            self._writes += 1
            is_due = self._writes < _MEASURE_EVERY or self._writes % _MEASURE_EVERY == 0
            if is_due and tidy.over_quota(self._scratch, self._quota):
                self._recorder.stop(("limit", "disk", "", student_stack(sys._getframe(1))))
        return self._real_open(file, mode, *args, **kwargs)


def _refuse_process() -> NoReturn:
    raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))


def _getpass(prompt: str = "Password: ", stream: object = None) -> str:
    return input(prompt)


def _is_screen_command(command: Any) -> bool:
    text = " ".join(map(str, command)) if isinstance(command, list | tuple) else str(command)
    words = [word for word in text.lower().replace("|", " ").replace(";", " ").split() if word not in _SHELL_WORDS]
    return not words or os.path.basename(words[0]) in _SCREEN_COMMANDS


def _let_subprocess_clear_the_screen() -> None:
    import subprocess

    start = subprocess.Popen._execute_child  # type: ignore[attr-defined]

    def start_unless_cosmetic(self: Any, command: Any, *details: Any) -> None:
        if not _is_screen_command(command):
            start(self, command, *details)
            return
        self.pid, self.returncode = 0, 0
        self._close_pipe_fds(*details[_PIPE_ENDS])

    subprocess.Popen._execute_child = start_unless_cosmetic  # type: ignore[attr-defined]
