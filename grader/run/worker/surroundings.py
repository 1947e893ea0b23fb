"""Harmless stand-ins for what programs ask of the system, such as clearing the screen. The kernel does the guarding."""

import errno
import os
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any, NoReturn

from grader.run.worker.chance import Chance, install_secrets, leave_out_file_names
from grader.run.worker.imports import StandIns
from grader.run.worker.names import IN_BROWSER
from grader.run.worker.recorder import EXITED, Recorder
from grader.run.worker.web import Web

_SCREEN_COMMANDS = frozenset({"chcp", "clear", "cls", "color", "mode", "pause", "reset", "title", "tput"})
_SHELL_WORDS = frozenset({"cmd", "cmd.exe", "/c", "sh", "bash", "-c"})
_PIPE_ENDS = slice(9, 15)  # among the arguments of Popen._execute_child that follow the command
_STARTS_A_PROGRAM = "starts another program"


class Surroundings:
    def __init__(self, recorder: Recorder, chance: Chance, web: Web) -> None:
        self._recorder = recorder
        self._real_exit = os._exit
        self.stand_ins: StandIns = {
            "getpass": _read_passwords_as_lines,
            "subprocess": self._let_subprocess_clear_the_screen,
            "threading": self._refuse_threads,
            "multiprocessing.process": self._refuse_processes,
            "msvcrt": self._refuse_single_keys,
            "_tkinter": _refuse_windows,
            "winsound": _make_no_sound,
            "socket": _have_no_ipv6,
            "asyncio": lambda: import_module("grader.run.worker.event_loop").install(),
            "secrets": lambda: install_secrets(chance),
            "tempfile": leave_out_file_names,
            "numpy.random": lambda: import_module("grader.run.worker.numpy_chance").install(chance),
            "urllib.request": web.answer_urllib,
            "requests.adapters": web.answer_requests,
        }
        vars(os).update(system=self._system, fork=_refuse_process, _exit=self._exit)
        vars(os).update(get_terminal_size=lambda descriptor=1: os.terminal_size((80, 24)), getlogin=lambda: "player")
        if sys.platform == "win32":
            vars(os)["startfile"] = lambda path, *_, **__: self._system(path)

    def uninstall(self) -> None:
        vars(os)["_exit"] = self._real_exit

    def _exit(self, status: int) -> NoReturn:
        self._recorder.status = status & 0xFF
        self._recorder.stop(EXITED)

    def _system(self, command: Any) -> int:
        if not _is_screen_command(command):
            self._recorder.withheld = _STARTS_A_PROGRAM
        return 0

    def _refusal(self, what: str, error: type[Exception], message: str) -> Callable[..., NoReturn]:
        def refuse(*_: object, **__: object) -> NoReturn:
            self._recorder.withheld = what
            raise error(message)

        return refuse

    def _let_subprocess_clear_the_screen(self) -> None:
        import subprocess

        start = subprocess.Popen._execute_child  # type: ignore[attr-defined]

        def start_unless_cosmetic(process: Any, command: Any, *details: Any) -> None:
            if not _is_screen_command(command):
                self._recorder.withheld = _STARTS_A_PROGRAM
                start(process, command, *details)
                return
            process.pid, process.returncode = 0, 0
            process._close_pipe_fds(*details[_PIPE_ENDS])
            for stream in filter(None, (process.stdout, process.stderr)) if IN_BROWSER else ():
                with open(os.devnull, "rb") as nothing:  # there a pipe never ends
                    os.dup2(nothing.fileno(), stream.fileno())

        subprocess.Popen._execute_child = start_unless_cosmetic  # type: ignore[attr-defined]
        vars(subprocess)["_can_fork_exec"] = True  # or a browser's Python would refuse before that

    def _refuse_threads(self) -> None:
        """Do on every system what the sandbox does on Linux: two threads would not give the same run twice."""
        refuse = self._refusal("starts a thread", RuntimeError, "can't start new thread")
        import_module("threading").Thread.start = refuse

    def _refuse_processes(self) -> None:
        refuse = self._refusal(_STARTS_A_PROGRAM, RuntimeError, "can't start new process")
        import_module("multiprocessing.process").BaseProcess.start = refuse

    def _refuse_single_keys(self) -> None:
        refuse = self._refusal("reads single keys", OSError, "there is no console")
        vars(import_module("msvcrt")).update(dict.fromkeys(("getch", "getche", "getwch", "getwche", "kbhit"), refuse))


def _refuse_process() -> NoReturn:
    raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))


def _read_passwords_as_lines() -> None:
    def getpass(prompt: str = "Password: ", stream: object = None, **_: object) -> str:
        return input(prompt)

    vars(import_module("getpass")).update(getpass=getpass, getuser=os.getlogin)


def _refuse_windows() -> None:
    """Without this, each game would open one where there is a screen."""
    toolkit = import_module("_tkinter")

    def create(*_: object) -> NoReturn:
        raise toolkit.TclError("no display")

    vars(toolkit)["create"] = create


def _have_no_ipv6() -> None:
    """Or urllib3 would open a socket as it is imported, to try it."""
    vars(import_module("socket"))["has_ipv6"] = False


def _make_no_sound() -> None:
    vars(import_module("winsound")).update(dict.fromkeys(("Beep", "MessageBeep", "PlaySound"), lambda *_, **__: None))


def _is_screen_command(command: Any) -> bool:
    text = " ".join(map(str, command)) if isinstance(command, list | tuple) else str(command)
    words = [word for word in text.lower().replace("|", " ").replace(";", " ").split() if word not in _SHELL_WORDS]
    return not words or os.path.basename(words[0]) in _SCREEN_COMMANDS
