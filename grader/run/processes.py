"""Starting and ending worker processes: forked from a fork server, or spawned where there is no fork."""

import atexit
import os
import select
import socket
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Protocol

from grader.errors import Unlucky
from grader.run import scratch
from grader.run.launch import launch
from grader.run.sandbox import protection
from grader.run.watchdog import INTERVAL
from grader.run.worker import tidy
from grader.run.worker.channel import CHUNK, ORDER

SWITCH = "PLAYGRADE_WORKERS"  # set to "spawn", it takes the path of systems without fork

Look = Callable[[], None]  # called while waiting, and raises to give up


class Worker(Protocol):
    pid: int
    folder: str  # its scratch folder, empty at the start

    def write(self, data: bytes, look: Look) -> None: ...
    def read(self, look: Look) -> bytes:
        """Whatever has come, or nothing if the worker has gone."""

    def end(self) -> int:
        """Kill it, empty its folder and give its exit code."""


class ForkServer:
    """A process that holds the libraries and no secret, forks workers, and clears up when the grader goes."""

    def __init__(self, preloaded: tuple[str, ...], layers: tuple[str, ...]) -> None:
        scratch.sweep()
        self.root, mark = scratch.make_root()
        assert mark is not None
        os.chmod(self.root, 0o711)  # a worker may become another user, and each folder inside is private
        self._lock = threading.Lock()
        self._free: list[int] = []
        self._folders = 0
        self.control, theirs = socket.socketpair()
        try:
            arguments = (list(preloaded), layers, self.root, mark)
            self.process = launch(
                "serve_forks", *arguments, stdin=theirs.fileno(), stdout=subprocess.DEVNULL, keep=(mark,)
            )
        finally:
            theirs.close()
            os.close(mark)
        assert self.process.stderr
        with self.process.stderr as errors:
            self._complaint = errors.read().decode(errors="replace").strip()  # it closes the stream once it is ready

    def take_folder(self) -> int:
        """The number of an empty scratch folder. Folders are used again, so that each one's rules are built once."""
        with self._lock:
            if not self._free:
                os.mkdir(os.path.join(self.root, str(self._folders)), 0o700)
                self._free.append(self._folders)
                self._folders += 1
            return self._free.pop()

    def return_folder(self, number: int) -> None:
        with suppress(OSError):  # one that cannot be emptied is not used again
            tidy.empty(os.path.join(self.root, str(number)))
            self._free.append(number)

    def ask(self, first: int, second: int, pipes: list[int]) -> int:
        answer = b""
        with self._lock:
            try:
                with suppress(OSError):
                    socket.send_fds(self.control, [ORDER.pack(first, second)], pipes)
                    answer = self.control.recv(8)
            finally:
                if not answer:  # also after Ctrl-C, when the answer would be taken for the next one's
                    self.control.close()
        if not answer:
            reason = self._complaint.rpartition("\n")[2] or "it was stopped"
            raise Unlucky(f"The grader lost the process that runs programs ({reason}).")
        return int.from_bytes(answer, "big", signed=True)

    @property
    def alive(self) -> bool:
        return self.process.poll() is None and self.control.fileno() >= 0

    def close(self) -> None:
        self.control.close()
        self.process.wait()
        tidy.remove(self.root)


_fork_servers: dict[tuple[tuple[str, ...], tuple[str, ...]], ForkServer] = {}
_starting = threading.Lock()


def _fork_server(preloaded: tuple[str, ...]) -> ForkServer:
    key = (preloaded, protection().layers)
    with _starting:
        if key in _fork_servers and not _fork_servers[key].alive:
            _fork_servers.pop(key).close()
        if key not in _fork_servers:
            _fork_servers[key] = ForkServer(*key)
        return _fork_servers[key]


@atexit.register
def _close_fork_servers() -> None:
    while _fork_servers:
        _fork_servers.popitem()[1].close()


def _disown_fork_servers() -> None:
    """Forget the parent's fork servers in a fork of the grader, which must not keep them alive."""
    for fork_server in _fork_servers.values():
        fork_server.control.close()
        fork_server.process.returncode = 0
    _fork_servers.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_fork_servers)


class ForkedWorker:
    def __init__(self, preloaded: tuple[str, ...], memory_mb: int) -> None:
        self._fork_server = _fork_server(preloaded)
        self._number = self._fork_server.take_folder()
        self.folder = os.path.join(self._fork_server.root, str(self._number))
        their_incoming, self._outgoing = os.pipe()
        self._incoming, their_outgoing = os.pipe()
        try:
            self.pid = self._fork_server.ask(self._number, memory_mb, [their_incoming, their_outgoing])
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

    def read(self, look: Look) -> bytes:
        _wait(self._incoming, select.POLLIN, look)
        return os.read(self._incoming, CHUNK)

    def end(self) -> int:
        try:
            code = self._fork_server.ask(self.pid, 0, [])
        finally:
            self._hang_up()
        self._fork_server.return_folder(self._number)
        return code

    def _hang_up(self) -> None:
        os.close(self._incoming)
        os.close(self._outgoing)


def _wait(descriptor: int, event: int, look: Look) -> None:
    poll = select.poll()
    poll.register(descriptor, event)
    while not poll.poll(INTERVAL * 1000):
        look()


class SpawnedWorker:
    """A worker in a new interpreter. Threads read and write its pipes, since Windows cannot poll them."""

    def __init__(self, preloaded: tuple[str, ...], memory_mb: int) -> None:
        scratch.sweep()
        self.folder, self._mark = scratch.make_root()
        arguments = (list(preloaded), protection().layers, self.folder, memory_mb, os.getpid())
        self._process = launch("serve_standard_streams", *arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.pid = self._process.pid
        assert self._process.stderr
        with self._process.stderr as errors:
            complaint = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
        self._chunks: SimpleQueue[bytes] = SimpleQueue()
        self._wanted: SimpleQueue[bytes | None] = SimpleQueue()
        threading.Thread(target=self._pump, args=(self._process.stdin, self._process.stdout), daemon=True).start()
        try:
            if not self.read(lambda: None):  # its greeting
                raise Unlucky(f"The grader could not start the process that runs programs ({complaint}).")
        except BaseException:
            self.end()
            raise

    def _pump(self, outgoing: IO[bytes], incoming: IO[bytes]) -> None:
        """Serve `_wanted`: bytes are written, empty bytes ask for one read, and None ends the thread."""
        with outgoing, incoming:
            while (data := self._wanted.get()) is not None:
                if not data:
                    self._chunks.put(incoming.read(CHUNK))
                with suppress(OSError):  # the next read shows that it has gone
                    while data:
                        data = data[outgoing.write(data) :]

    def write(self, data: bytes, look: Look) -> None:
        self._wanted.put(data)

    def read(self, look: Look) -> bytes:
        self._wanted.put(b"")
        while True:
            try:
                return self._chunks.get(timeout=INTERVAL)
            except Empty:
                look()

    def end(self) -> int:
        self._process.kill()
        code = self._process.wait()
        self._wanted.put(None)
        tidy.remove(self.folder)
        if self._mark is not None:
            os.close(self._mark)
        return code


def start_worker(preloaded: tuple[str, ...], memory_mb: int) -> Worker:
    can_fork = hasattr(os, "fork") and os.environ.get(SWITCH) != "spawn"
    return (ForkedWorker if can_fork else SpawnedWorker)(preloaded, memory_mb)
