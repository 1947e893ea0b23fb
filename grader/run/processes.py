"""Starting and ending worker processes: forked from a nursery, or spawned where there is no fork."""

import os
import select
import socket
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Protocol

from grader.run.worker import channel

MAX_REPLY_BYTES = 64_000_000
WALL_SECONDS = 60
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "Agg"}


class Worker(Protocol):
    def send(self, message: bytes) -> None: ...
    def receive(self) -> bytes: ...
    def end(self) -> int: ...


def _command(entry: str, preloaded: tuple[str, ...]) -> list[str]:
    root = str(Path(__file__).resolve().parents[2])
    path = [entry for entry in sys.path[1:] if entry and entry != root]
    code = (
        f"import sys; sys.path[:] = {[*path, root]!r}; from grader.run.worker.main import {entry}; "
        f"sys.path.pop(); {entry}({list(preloaded)!r})"
    )
    return [sys.executable, "-S", "-c", code]


class Nursery:
    def __init__(self, preloaded: tuple[str, ...]) -> None:
        self._control, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                _command("serve_forks", preloaded), stdin=theirs.fileno(), stdout=subprocess.DEVNULL, env=_ENVIRONMENT
            )

    def ask(self, number: int, pipes: list[int]) -> int:
        socket.send_fds(self._control, [number.to_bytes(8, "big")], pipes)
        return int.from_bytes(self._control.recv(8), "big", signed=True)


@cache
def _nursery(preloaded: tuple[str, ...], owner: int) -> Nursery:
    return Nursery(preloaded)


class ForkedWorker:
    def __init__(self, preloaded: tuple[str, ...]) -> None:
        self._nursery = _nursery(preloaded, os.getpid())
        their_incoming, self._outgoing = os.pipe()
        self._incoming, their_outgoing = os.pipe()
        self._pid = self._nursery.ask(0, [their_incoming, their_outgoing])
        os.close(their_incoming)
        os.close(their_outgoing)

    def send(self, message: bytes) -> None:
        channel.send(self._outgoing, message)

    def receive(self) -> bytes:
        return channel.receive(self._read, MAX_REPLY_BYTES)

    def _read(self, size: int) -> bytes:
        if not select.select([self._incoming], [], [], WALL_SECONDS)[0]:
            raise TimeoutError
        return os.read(self._incoming, size)

    def end(self) -> int:
        os.close(self._incoming)
        os.close(self._outgoing)
        return self._nursery.ask(self._pid, [])


def start_worker(preloaded: tuple[str, ...]) -> Worker:
    return ForkedWorker(preloaded)
