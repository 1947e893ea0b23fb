"""Workers that are each a new interpreter, for systems without fork.

A start costs as much as hundreds of games. So a spare is always starting, and a worker that is given back serves again.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from queue import Empty, SimpleQueue
from typing import IO

from grader.errors import Unlucky
from grader.run.backends.backend import INTERVAL, Look, Usage, usage_of
from grader.run.backends.launch import launch
from grader.run.scratch import Folder, make_root
from grader.run.worker import tidy
from grader.run.worker.channel import CHUNK, GREETING, ORDER

if sys.platform == "win32":
    from grader.run.backends.job import Job


class SpawnBackend:
    def __init__(self, preloaded: tuple[str, ...], layers: tuple[str, ...]) -> None:
        self._preloaded, self.layers = preloaded, layers
        self._root, self._mark = make_root()
        self._numbers = count()
        self._lock = threading.Lock()
        self._used: list[SpawnedWorker] = []
        self._spare: SpawnedWorker | None = self._spawn()

    @property
    def alive(self) -> bool:
        return os.path.isdir(self._root)  # a cleaner of temporary files may have taken it

    def start(self, files: Mapping[str, bytes], memory_mb: int, *, fresh: bool) -> "SpawnedWorker":
        with self._lock:
            worker = None if fresh else next((each for each in self._used if each.serves(memory_mb)), None)
            if worker:
                self._used.remove(worker)
            else:
                worker, self._spare = self._spare, None
                worker = worker if worker and worker.serves(None) else self._spawn()
                self._spare = self._spawn()
        try:
            worker.folder.lay(files)
            worker.begin(memory_mb)
        except BaseException:
            worker.end()
            raise
        return worker

    def keep(self, worker: "SpawnedWorker") -> None:
        # A confined worker is promised to one student. Without confinement, a program can reach any other anyway.
        if "seccomp" in self.layers or "landlock" in self.layers:
            worker.end()
        else:
            self._used.append(worker)

    def close(self) -> None:
        for worker in filter(None, [self._spare, *self._used]):
            worker.end()
        os.close(self._mark)
        tidy.remove(self._root)

    def disown(self) -> None:
        os.close(self._mark)

    def _spawn(self) -> "SpawnedWorker":
        return SpawnedWorker(self, self._preloaded, Folder(os.path.join(self._root, str(next(self._numbers)))))


class SpawnedWorker:
    """Threads read and write its pipes, since Windows cannot poll them."""

    def __init__(self, backend: SpawnBackend, preloaded: tuple[str, ...], folder: Folder) -> None:
        self._backend, self.folder = backend, folder
        self._memory_mb: int | None = None  # until it is confined
        arguments = (list(preloaded), backend.layers, folder.path, os.getpid())
        # Its complaints share the pipe of its replies: a launcher between the two would never let a third one end.
        pipe = subprocess.PIPE
        self._process = launch(
            "main.serve_standard_streams", *arguments, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT
        )
        self.pid = self._process.pid
        if sys.platform == "win32":
            self._job = Job(self.pid)
        self._chunks: SimpleQueue[bytes] = SimpleQueue()
        self._wanted: SimpleQueue[bytes | int | None] = SimpleQueue()
        threading.Thread(target=self._pump, args=(self._process.stdin, self._process.stdout), daemon=True).start()

    def serves(self, memory_mb: int | None) -> bool:
        return self._memory_mb == memory_mb and self._process.poll() is None

    def begin(self, memory_mb: int) -> None:
        """Wait until it has started, and confine it."""
        if self._memory_mb is None:
            self._wanted.put(ORDER.pack(0, memory_mb))
            said = b""
            while not said.endswith(GREETING):
                if not (chunk := self.read(lambda: None)):
                    complaint = said.decode(errors="replace").strip().rpartition("\n")[2]
                    raise Unlucky(f"The grader could not start the process that runs programs ({complaint}).")
                said += chunk
            self._memory_mb = memory_mb
        if sys.platform == "win32" and "limits" in self._backend.layers:
            self._job.limit(memory_mb)

    def _pump(self, outgoing: IO[bytes], incoming: IO[bytes]) -> None:
        """Serve `_wanted`: bytes are written, a size asks for one read, 0 ends the input, and None the thread."""
        with outgoing, incoming:
            while (wanted := self._wanted.get()) is not None:
                if isinstance(wanted, bytes):
                    with suppress(OSError):  # the next read shows that it has gone
                        while wanted:
                            wanted = wanted[outgoing.write(wanted) :]
                elif wanted:
                    self._chunks.put(incoming.read(wanted))
                else:
                    outgoing.close()

    def write(self, data: bytes, look: Look) -> None:
        self._wanted.put(data)

    def end_input(self) -> None:
        self._wanted.put(0)

    def read(self, look: Look) -> bytes:
        self._wanted.put(CHUNK)
        while True:
            try:
                return self._chunks.get(timeout=INTERVAL)
            except Empty:
                look()

    def usage(self) -> Usage | None:
        return usage_of(self.pid)

    def ask_for_last_words(self) -> None:
        if sys.platform != "win32":  # there its own timer does it
            self._process.send_signal(signal.SIGVTALRM)

    def end(self) -> int:
        self._process.kill()
        code = self._process.wait()
        if sys.platform == "win32":
            self._job.close()
        self._wanted.put(None)
        tidy.remove(self.folder.path)
        return code

    def give_back(self) -> None:
        self._backend.keep(self)
