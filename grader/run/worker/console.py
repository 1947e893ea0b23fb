"""The keyboard and screen that a program sees."""

import builtins
import codecs
import io
import os
import sys
from contextlib import suppress
from typing import Any, NoReturn

from grader.run.worker.frames import student_line, student_stack
from grader.run.worker.names import FILENAME
from grader.run.worker.recorder import Recorder

_CLOSED = "I/O operation on closed file."
_NAMES = ("stdin", "stdout", "stderr")
_DESCRIPTORS = {key: number for number, name in enumerate(_NAMES) for key in (number, f"/dev/{name}")}


class _Stream(io.TextIOBase):
    encoding = "utf-8"
    errors = "strict"
    line_buffering = write_through = False
    shut = False  # unlike `closed`, this can be undone for the next game

    def __init__(self, recorder: Recorder, descriptor: int) -> None:
        self._recorder = recorder
        self._descriptor = descriptor
        self.name, self.mode = f"<{_NAMES[descriptor]}>", "w" if descriptor else "r"

    @property
    def buffer(self) -> "_Bytes":
        """The stream as bytes. Programs wrap this, or call `reconfigure`, to print emoji on Windows."""
        return _Bytes(self)

    def fileno(self) -> int:
        return self._descriptor

    def detach(self) -> Any:
        return self.buffer

    def reconfigure(self, *, encoding: str | None = None, errors: str | None = None, **_: object) -> None:
        if self._descriptor and encoding and codecs.lookup(encoding).name != "utf-8":
            vars(sys)[_NAMES[self._descriptor]] = io.TextIOWrapper(self.buffer, encoding, errors, "\n", True, True)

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
    pending = ""  # the rest of a line that was read in part

    def readline(self, size: int | None = -1, /) -> str:  # type: ignore[override]
        if not self.pending:
            self._take_line()
        return self._give(size)

    def read(self, size: int | None = -1, /) -> str:
        if size is not None and size >= 0:
            while len(self.pending) < size and self._take_line():
                pass
            return self._give(size)
        # To read everything is to ask for the end of input, so it comes after the lines that there are.
        recorder = self._recorder
        recorder.eof = recorder.eof or len(recorder.turns) < len(recorder.lines)
        while self._take_line():
            pass
        return self._give(None)

    def readable(self) -> bool:
        return True

    def _take_line(self) -> bool:
        if self.shut:
            raise ValueError(_CLOSED)
        with suppress(EOFError):
            self.pending += self._recorder.read_line("", student_stack(sys._getframe(1))) + "\n"
            return True
        return False

    def _give(self, size: int | None) -> str:
        text = self.pending if size is None or size < 0 else self.pending[:size]
        self.pending = self.pending[len(text) :]
        return text


class _Bytes(io.BufferedIOBase):
    def __init__(self, text: Any) -> None:
        self._text = text
        self.name = text.name

    @property
    def raw(self) -> Any:
        return self

    def write(self, data: Any, /) -> int:
        self._text.write(bytes(memoryview(data)).decode(errors="replace"))
        return len(data)

    def read(self, size: int | None = -1, /) -> bytes:
        return self._at_most(size, self._text.read(size))

    def readline(self, size: int | None = -1, /) -> bytes:
        return self._at_most(size, self._text.readline(size))

    read1 = readline

    def fileno(self) -> int:
        return int(self._text.fileno())

    def readable(self) -> bool:
        return bool(self._text.readable())

    def writable(self) -> bool:
        return bool(self._text.writable())

    def _at_most(self, size: int | None, text: str) -> bytes:
        data = text.encode(errors="surrogateescape")
        if size is None or size < 0:
            return data
        self._text.pending = data[size:].decode(errors="surrogateescape") + self._text.pending
        return data[:size]


class Console:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._streams = Keyboard(recorder, 0), Screen(recorder, 1), Screen(recorder, 2)
        self._keyboard, self._screen, self._errors = self._streams
        self._real_names = {name: vars(builtins)[name] for name in ("print", "input")}
        self._real_read, self._real_write = os.read, os.write

    def reopen(self) -> None:
        self._keyboard.shut = self._screen.shut = self._errors.shut = False
        self._keyboard.pending = ""
        sys.stdin, sys.stdout, sys.stderr = self._streams

    def opened(self, file: object, mode: str) -> Any:
        """What `open` gives for a standard stream, as in `open(0)`, or None for any other file."""
        if not isinstance(file, int | str) or file not in _DESCRIPTORS:
            return None
        data = self._streams[_DESCRIPTORS[file]].buffer
        return data if "b" in mode else io.TextIOWrapper(data, "utf-8", newline="\n", write_through=True)

    def uninstall(self) -> None:
        vars(builtins).update(self._real_names)
        vars(os).update(read=self._real_read, write=self._real_write)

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
            if (
                sys.stdin is not keyboard
                or sys.stdout is not screen
                or keyboard.shut
                or screen.shut
                or keyboard.pending
            ):
                return real_input(prompt)
            return recorder.read_line(str(prompt), student_stack(get_frame(1)))

        def exit(code: object = None) -> NoReturn:
            raise SystemExit(code)

        def read_bytes(descriptor: int, size: int, /) -> bytes:
            return keyboard.buffer.read1(size) if descriptor == 0 else self._real_read(descriptor, size)

        def write_bytes(descriptor: int, data: Any, /) -> int:
            return screen.buffer.write(data) if descriptor in (1, 2) else self._real_write(descriptor, data)

        vars(os).update(read=read_bytes, write=write_bytes)
        for function in (print, input, exit):
            function.__qualname__ = function.__name__  # it appears in the message of a wrong call
        vars(builtins).update(print=print, input=input, exit=exit, quit=exit)
        vars(sys).update(__stdin__=keyboard, __stdout__=screen, __stderr__=self._errors)
