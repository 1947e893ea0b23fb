"""The keyboard and screen that a program sees."""

import builtins
import io
import sys
from contextlib import suppress
from typing import Any, NoReturn

from grader.run.worker.frames import student_line, student_stack
from grader.run.worker.names import FILENAME
from grader.run.worker.recorder import Recorder

_CLOSED = "I/O operation on closed file."


class _Stream(io.TextIOBase):
    encoding = "utf-8"
    errors = "strict"
    shut = False  # unlike `closed`, this can be undone for the next game

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder

    @property
    def buffer(self) -> "_Bytes":
        """The stream as bytes. Programs wrap this, or call `reconfigure`, to print emoji on Windows."""
        return _Bytes(self)

    def detach(self) -> Any:
        return self.buffer

    def reconfigure(self, **_: object) -> None:
        return None

    def close(self) -> None:
        self.shut = True


class Screen(_Stream):
    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if self.shut:
            raise ValueError(_CLOSED)
        self._recorder.write(str(text), student_line())
        return len(text)

    def writable(self) -> bool:
        return True


class Keyboard(_Stream):
    def readline(self, size: int | None = -1, /) -> str:  # type: ignore[override]
        if self.shut:
            raise ValueError(_CLOSED)
        return self._recorder.read_line("", student_stack(sys._getframe(1))) + "\n"

    def read(self, size: int | None = -1, /) -> str:
        recorder = self._recorder
        unread = len(recorder.lines) - len(recorder.turns)
        return "".join([self.readline() for _ in range(max(unread, 1))])

    def readable(self) -> bool:
        return True


class _Bytes(io.BufferedIOBase):
    def __init__(self, text: _Stream) -> None:
        self._text = text

    def write(self, data: Any, /) -> int:
        self._text.write(bytes(data).decode(errors="replace"))
        return len(data)

    def readline(self, size: int | None = -1, /) -> bytes:
        return self._text.readline().encode()

    read = read1 = readline

    def readable(self) -> bool:
        return self._text.readable()

    def writable(self) -> bool:
        return self._text.writable()


class Console:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._keyboard, self._screen, self._errors = Keyboard(recorder), Screen(recorder), Screen(recorder)

    def reopen(self) -> None:
        self._keyboard.shut = self._screen.shut = self._errors.shut = False
        sys.stdin, sys.stdout, sys.stderr = self._keyboard, self._screen, self._errors

    def flush(self) -> None:
        """Flush any wrapper that the program has put around the screen."""
        if (stream := getattr(sys, "stdout", None)) is not self._screen:
            with suppress(Exception):
                stream.flush()  # type: ignore[union-attr]

    def install(self) -> None:
        """Replace `print`, `input` and `exit`. The streams wait for `reopen`, so that a failure to start shows."""
        recorder, screen, keyboard = self._recorder, self._screen, self._keyboard
        real_print, real_input, get_frame, write = builtins.print, builtins.input, sys._getframe, recorder.write

        # The real print writes each word apart, which is slower and splits one message into many pieces.
        def print(*values: object, sep: Any = " ", end: Any = "\n", file: Any = None, flush: bool = False) -> None:
            target = sys.stdout if file is None else file
            if target is not screen or screen.shut or type(sep) is not str or type(end) is not str:
                real_print(*values, sep=sep, end=end, file=file, flush=flush)
                self.flush()
                return
            frame = get_frame(1)
            line = (frame.f_lineno or 0) if frame.f_code.co_filename == FILENAME else student_line()
            only = values[0] if len(values) == 1 else None
            write((only if type(only) is str else sep.join(map(str, values))) + end, line)

        def input(prompt: object = "", /) -> str:
            if sys.stdin is not keyboard or sys.stdout is not screen or keyboard.shut or screen.shut:
                return real_input(prompt)
            return recorder.read_line(str(prompt), student_stack(get_frame(1)))

        def exit(code: object = None) -> NoReturn:
            raise SystemExit(code)

        for function in (print, input, exit):
            function.__qualname__ = function.__name__  # it appears in the message of a wrong call
        vars(builtins).update(print=print, input=input, exit=exit, quit=exit)
        vars(sys).update(__stdin__=keyboard, __stdout__=screen, __stderr__=self._errors)
