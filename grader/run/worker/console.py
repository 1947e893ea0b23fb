"""The keyboard and screen that a program sees."""

import builtins
import io
import sys
from typing import Any, NoReturn

from grader.run.worker.frames import student_line, student_stack
from grader.run.worker.names import FILENAME
from grader.run.worker.recorder import Recorder


class Screen(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._recorder.write(str(text), student_line())
        return len(text)

    def writable(self) -> bool:
        return True

    def reconfigure(self, **_: object) -> None:
        """Programs call this to print emoji on Windows."""

    def close(self) -> None:
        """Stays open for the next game."""


class Keyboard(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder

    def readline(self, size: int | None = -1, /) -> str:  # type: ignore[override]
        return self._recorder.read_line("", student_stack(sys._getframe(1))) + "\n"

    def read(self, size: int | None = -1, /) -> str:
        recorder = self._recorder
        unread = len(recorder.lines) - len(recorder.turns)
        return "".join([self.readline() for _ in range(max(unread, 1))])

    def readable(self) -> bool:
        return True

    def close(self) -> None:
        """Stays open for the next game."""


def install(recorder: Recorder) -> None:
    screen, keyboard = Screen(recorder), Keyboard(recorder)
    real_print, get_frame = builtins.print, sys._getframe

    # The real print writes each word apart, which is slower and splits one message into many pieces.
    def print(*values: object, sep: Any = " ", end: Any = "\n", file: Any = None, flush: bool = False) -> None:
        if (sys.stdout if file is None else file) is not screen or type(sep) is not str or type(end) is not str:
            real_print(*values, sep=sep, end=end, file=file)
            return
        frame = get_frame(1)
        line = frame.f_lineno if frame.f_code.co_filename == FILENAME else student_line()
        recorder.write(sep.join(map(str, values)) + end, line)

    def input(prompt: object = "", /) -> str:
        return recorder.read_line(str(prompt), student_stack(get_frame(1)))

    def exit(code: object = None) -> NoReturn:
        raise SystemExit(code)

    for function in (print, input, exit):
        function.__qualname__ = function.__name__  # it appears in the message of a wrong call
    vars(builtins).update(print=print, input=input, exit=exit, quit=exit)
    vars(sys).update(stdin=keyboard, __stdin__=keyboard, stdout=screen, __stdout__=screen)
    vars(sys).update(stderr=screen, __stderr__=screen)
