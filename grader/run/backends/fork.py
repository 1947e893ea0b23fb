"""Workers that are forked from a fork server: a process that holds the libraries and no secret."""

import os
import select
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property

from grader.errors import Unlucky
from grader.run.backends.backend import INTERVAL, Look, Usage, usage_of
from grader.run.backends.launch import launch
from grader.run.scratch import NO_FILES, Folder, make_root
from grader.run.worker import tidy
from grader.run.worker.channel import CHUNK, ORDER

assert sys.platform != "win32"


class ForkBackend:
    """The grader's end of a fork server, which also clears up when the grader goes."""

    def __init__(self, preloaded: tuple[str, ...], layers: tuple[str, ...]) -> None:
        self._root, mark = make_root()
        self._lock = threading.Lock()
        self._free: list[Folder] = []  # folders are used again, so that each one's rules are built once
        self._folders = 0
        self._control, theirs = socket.socketpair()
        try:
            arguments = (list(preloaded), layers, self._root, mark)
            self.process = launch(
                "fork_server.serve_forks", *arguments, stdin=theirs.fileno(), stdout=subprocess.DEVNULL, keep=(mark,)
            )
        finally:
            theirs.close()
            os.close(mark)

    @cached_property
    def _complaint(self) -> str:
        """The last line that it wrote as it started. It closes the stream once it is ready."""
        assert self.process.stderr
        with self.process.stderr as errors:
            return errors.read().decode(errors="replace").strip().rpartition("\n")[2]

    @property
    def alive(self) -> bool:
        return self.process.poll() is None and self._control.fileno() >= 0

    def start(self, files: Mapping[str, bytes], memory_mb: int, *, fresh: bool) -> "ForkedWorker":
        with self._lock:
            for other in self._free:
                if other.files is not files and other.files is not NO_FILES:  # they may be another student's
                    other.lay(NO_FILES)
            if not self._free:
                self._folders += 1
                self._free.append(Folder(os.path.join(self._root, str(self._folders))))
            folder = self._free.pop()
        folder.lay(files)
        return ForkedWorker(self, folder, memory_mb)

    def take_back(self, folder: Folder) -> None:
        with suppress(OSError):  # one that cannot be emptied is not used again
            if not folder.is_untouched():
                folder.lay(NO_FILES)
            self._free.append(folder)

    def ask(self, first: int, second: int, pipes: list[int]) -> int:
        answer = b""
        with self._lock:
            try:
                complaint = self._complaint
                with suppress(OSError):
                    socket.send_fds(self._control, [ORDER.pack(first, second)], pipes)
                    answer = self._control.recv(8)
            finally:
                if not answer:  # also after Ctrl-C, when the answer would be taken for the next one's
                    self._control.close()
        if not answer:
            raise Unlucky(f"The grader lost the process that runs programs ({complaint or 'it was stopped'}).")
        return int.from_bytes(answer, "big", signed=True)

    def close(self) -> None:
        self._control.close()
        assert self.process.stderr
        self.process.stderr.close()
        self.process.wait()
        tidy.remove(self._root)

    def disown(self) -> None:
        self._control.close()
        self.process.returncode = 0


class ForkedWorker:
    def __init__(self, backend: ForkBackend, folder: Folder, memory_mb: int) -> None:
        self._backend, self.folder = backend, folder
        their_incoming, self._outgoing = os.pipe()
        self._incoming, their_outgoing = os.pipe()
        try:
            self.pid = backend.ask(int(os.path.basename(folder.path)), memory_mb, [their_incoming, their_outgoing])
        except BaseException:
            self._hang_up()
            raise
        finally:
            os.close(their_incoming)
            os.close(their_outgoing)
        os.set_blocking(self._outgoing, False)

    def write(self, data: bytes, look: Look) -> None:
        unsent = memoryview(data)
        while unsent:
            try:
                unsent = unsent[os.write(self._outgoing, unsent) :]
            except BlockingIOError:
                _wait(self._outgoing, select.POLLOUT, look)

    def end_input(self) -> None:
        if self._outgoing >= 0:
            os.close(self._outgoing)
        self._outgoing = -1

    def read(self, look: Look) -> bytes:
        _wait(self._incoming, select.POLLIN, look)
        return os.read(self._incoming, CHUNK)

    def usage(self) -> Usage | None:
        return usage_of(self.pid)

    def ask_for_last_words(self) -> None:
        with suppress(OSError):
            os.kill(self.pid, signal.SIGVTALRM)

    def end(self) -> int:
        try:
            code = self._backend.ask(self.pid, 0, [])
        finally:
            self._hang_up()
        self._backend.take_back(self.folder)
        return code

    def give_back(self) -> None:
        self.end()  # a fork costs less than the doubt

    def _hang_up(self) -> None:
        os.close(self._incoming)
        self.end_input()


def _wait(descriptor: int, event: int, look: Look) -> None:
    poll = select.poll()
    poll.register(descriptor, event)
    while not poll.poll(INTERVAL * 1000):
        look()
