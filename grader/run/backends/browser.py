"""Workers in a browser. They take turns in a second Python, which grader/web/static/processes.js keeps."""

import os
import re
import tempfile
from collections.abc import Mapping
from itertools import count

import msgspec

from grader.errors import NotInBrowser
from grader.run.backends.backend import Look, Usage
from grader.run.confine.confinement import MAX_FILE_BYTES
from grader.run.scratch import PREFIX, Folder
from grader.run.worker import tidy

_PROCESSES = "/dev/processes"
_KILLED = -9
_BY_SIGNAL = 128
_TOO_DEEP = re.compile("call stack|recursion")  # in the browsers' own words


class _Ran(msgspec.Struct):
    cpu_seconds: float  # in all, as an ordinary Python would have needed
    exit_code: int | None = None
    fault: str = ""  # the browser's own error, which ended it


class BrowserBackend:
    alive = True

    def __init__(self, preloaded: tuple[str, ...]) -> None:
        self._preloaded = preloaded
        self._root = tempfile.mkdtemp(prefix=PREFIX)
        self._numbers = count()
        _order("prepare", preloaded)

    def start(self, files: Mapping[str, bytes], memory_mb: int, *, fresh: bool) -> "BrowserWorker":
        folder = Folder(os.path.join(self._root, str(next(self._numbers))))
        folder.lay(files)
        _order("start", folder.path, self._preloaded, memory_mb, MAX_FILE_BYTES)
        return BrowserWorker(folder)

    def close(self) -> None:
        tidy.remove(self._root)

    def disown(self) -> None:
        return None


class BrowserWorker:
    """It runs only while the grader reads from it, and then until it has answered all that was written."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._unsent = b""
        self._ran = _Ran(0.0)

    def write(self, data: bytes, look: Look) -> None:
        self._unsent += data

    def end_input(self) -> None:
        return None

    def read(self, look: Look) -> bytes:
        if not self._unsent or self._ran.exit_code is not None:
            return b""
        unsent, self._unsent = self._unsent, b""
        head, _, output = _order("run", self.folder.path, data=unsent).partition(b"\n")
        look()  # the time is counted from the first look
        self._ran = msgspec.json.decode(head, type=_Ran)
        if _TOO_DEEP.search(self._ran.fault):
            raise NotInBrowser("Your program's calls go too deep for a browser. Does one call itself without end?")
        if self._ran.fault:
            raise NotInBrowser(f"The browser could not run your program to its end ({self._ran.fault}).")
        if self._ran.exit_code is None:
            look()
        return output

    def usage(self) -> Usage | None:
        return Usage(self._ran.cpu_seconds, 0.0, False)

    def ask_for_last_words(self) -> None:
        return None

    def end(self) -> int:
        _order("end", self.folder.path)
        tidy.remove(self.folder.path)
        code = self._ran.exit_code
        return _KILLED if code is None else _BY_SIGNAL - code if code > _BY_SIGNAL else code

    def give_back(self) -> None:
        self.end()


def _order(*words: object, data: bytes = b"") -> bytes:
    with open(_PROCESSES, "r+b", buffering=0) as device:
        device.write(msgspec.json.encode(words) + b"\n" + data)
        return device.readall()
