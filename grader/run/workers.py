"""The workers of one program: one that is used again and again, and fresh ones."""

import marshal
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from posixpath import join, relpath
from typing import Any

from msgspec.structs import asdict, replace

from grader.errors import Undecided, Unlucky
from grader.run import scratch
from grader.run.backends.backend import Worker
from grader.run.backends.choice import backend_for
from grader.run.connection import Connection
from grader.run.instrument import compile_program
from grader.run.kept_worker import KeptWorker
from grader.run.preloading import preloaded_for
from grader.run.program import Program
from grader.run.request import Limits, Request
from grader.run.reuse import can_reuse_worker, uses_files
from grader.run.transcript import Ending, Transcript, Turn
from grader.run.watchdog import WorkerLost
from grader.run.worker.names import COSTLY_LIMITS, IMPORT_TIMES, PRELOADED
from grader.run.worker_death import cause_of_death, ran_out_of_time
from grader.syntax.source import Source

# A worker that sleeps this long in the kernel is waiting for something that will not come. Load makes none sleep.
ASLEEP_SECONDS = 0.7
ASLEEP_AGAIN_SECONDS = 0.1
BUDGET = 20  # all the runs of a program together get this many times the CPU limit of one
_KILLED = -9
STALLED = "The program stood still, neither finishing nor asking for input, so it was stopped."
TOO_SLOW = "The program computes for so long in each game that not all the games could be played."


class Died(Exception):
    def __init__(self, ending: Ending, was_killed: bool) -> None:
        self.ending = ending
        self.was_killed = was_killed  # perhaps from outside, as on a machine that is short of memory


class Workers:
    def __init__(self, program: Program, limits: Limits, stuck_lines: set[int], kept: KeptWorker | None = None) -> None:
        """The lines of loops found endless are added to `stuck_lines`."""
        self._program = program
        self._limits = limits
        self._stuck_lines = stuck_lines
        self._kept = kept
        self._shared: Connection | None = None
        self._turns: dict[Any, Turn] = {}
        self._has_stalled = False
        self._cpu_seconds = 0.0
        self._fatal_lines: set[int | None] = set()  # where a costly limit was met, which may mark a worker
        self.can_share = can_reuse_worker(program)
        self.is_isolated = self.can_share and not uses_files(program)  # it knows nothing of its folder either

    def close(self) -> None:
        shared, self._shared = self._shared, None
        if shared and self._kept and not self._fatal_lines:
            self._kept.keep(shared.worker, self._kind, partial(self._let_go, shared))
        elif shared:
            self._let_go(shared)

    def check_budget(self) -> None:
        if self._cpu_seconds > BUDGET * self._limits.cpu_seconds:
            unloaded = " and ".join(sorted(self._program.libraries - {*self._preloaded, *PRELOADED}))
            advice = f" The time may go into importing {unloaded}, which is loaded once if `requires` names it."
            raise Undecided(TOO_SLOW + advice * bool(unloaded))

    def run_shared(self, requests: Sequence[Request], shortcuts: list[Any]) -> list[Transcript]:
        """Transcripts of the first requests, usually all, from the shared worker. Raises Died or TimeoutError."""
        if self._shared and not self.is_isolated:
            try:
                self._shared.worker.folder.lay(self._files_for(requests[0]))
            except OSError:  # Windows keeps a file that is still open
                self.close()
        connection, self._shared = self._shared or self._connect_shared(requests[0]), None
        transcripts = self._exchange(connection, requests if self.is_isolated else requests[:1], shortcuts)
        self._shared = connection
        return transcripts

    def run_alone(self, request: Request, shortcuts: list[Any], *, fresh: bool = True) -> Transcript:
        """The transcript from a new worker, or unless `fresh` from any but the shared one.

        Raises Died, or Unlucky if it stalls twice.
        """
        for is_last_try in (True,) if self._has_stalled else (False, True):
            connection = self._connect(self._compiled, request, fresh=fresh)
            try:
                (transcript,) = self._exchange(connection, [request], shortcuts)
            except TimeoutError:
                continue
            except Died as death:
                if death.was_killed and not is_last_try:
                    continue
                raise
            (_abandon if fresh else self._let_go)(connection)
            return transcript
        self._has_stalled = True
        raise Unlucky(STALLED)

    def run_plainly(self, request: Request, cpu_seconds: float) -> bytes:
        """The output of a fresh worker that has no hooks."""
        connection = self._connect(self._packed(is_plain=True), request)
        try:
            return connection.run_plainly(request, cpu_seconds, ASLEEP_SECONDS)
        finally:
            _abandon(connection)

    def _let_go(self, connection: Connection) -> None:
        with suppress(Unlucky):
            (connection.worker.give_back if self.is_isolated and not self._fatal_lines else connection.worker.end)()

    def _exchange(self, connection: Connection, requests: Sequence[Request], shortcuts: list[Any]) -> list[Transcript]:
        """Send a batch and give its transcripts. Any failure, Ctrl-C included, ends the worker."""
        asleep_seconds = ASLEEP_AGAIN_SECONDS if self._has_stalled else ASLEEP_SECONDS
        try:
            transcripts = connection.run(requests, shortcuts, self._stuck_lines, asleep_seconds)
        except WorkerLost as loss:
            exit_code = connection.worker.end()
            ending = cause_of_death(loss, exit_code)
            # The wall clock proves nothing by itself: the worker may have been asleep, or kept from a core.
            is_unproven = ran_out_of_time(loss) and connection.cpu_seconds < 0.8 * self._limits.cpu_seconds
            if loss.cause == "stalled" or (is_unproven and ending.line not in self._fatal_lines):
                raise TimeoutError from None
            self._fatal_lines.add(ending.line)
            raise Died(ending, loss.cause == "died" and not loss.last_words and exit_code == _KILLED) from None
        except BaseException:
            _abandon(connection)
            raise
        finally:
            self._cpu_seconds += connection.cpu_seconds
        endings = [outcome.ending for outcome in transcripts[-1].outcomes]  # such a limit ends a batch
        self._fatal_lines.update(ending.line for ending in endings if ending.error in COSTLY_LIMITS)
        if transcripts[-1].request.collect:
            written = connection.worker.folder.written()
            files = tuple((relpath(f"/{path}", f"/{self._home}"), content) for path, content in written)
            transcripts[-1] = replace(transcripts[-1], files=files)
        return transcripts

    def _connect_shared(self, first: Request) -> Connection:
        worker = self._kept.take(self._kind, self._files_for(first)) if self._kept else None
        return self._connection(worker, self._compiled) if worker else self._connect(self._compiled, first, fresh=False)

    def _connect(self, program: bytes, first: Request, *, fresh: bool = True) -> Connection:
        try:
            backend = backend_for(self._preloaded)
            worker = backend.start(self._files_for(first), self._limits.memory_mb, fresh=fresh or not self.is_isolated)
        except OSError as error:
            raise Unlucky(f"This machine could not start the program ({error.strerror}).") from error
        return self._connection(worker, program)

    def _connection(self, worker: Worker, program: bytes) -> Connection:
        import_seconds = IMPORT_TIMES * self._limits.cpu_seconds * bool(self._program.libraries)
        return Connection(worker, program, self._limits, self._turns, import_seconds)

    @property
    def _kind(self) -> object:
        """What two programs must have in common to follow one another in a worker."""
        return self._preloaded, self._limits.memory_mb, self.is_isolated

    def _files_for(self, request: Request) -> Mapping[str, bytes]:
        if self.is_isolated or not request.files:
            return self._files
        given = {join(self._home, name): text for name, text in request.files}
        kept = {path: content for path, content in self._files.items() if path not in given}
        return kept | {path: text.encode(errors="replace") for path, text in given.items() if text is not None}

    @property
    def _home(self) -> str:
        return self._program.source.name.rpartition("/")[0]

    @cached_property
    def _files(self) -> Mapping[str, bytes]:
        """What its folder holds: no more than it could notice."""
        program = self._program
        modules = {each.name: _text(each) for each in program.modules.values()}
        if self.is_isolated:
            return modules or scratch.NO_FILES
        home = {f"{self._home}/": b""} if self._home else {}
        return {**home, program.source.name: _text(program.source), **modules, **program.files}

    @cached_property
    def _compiled(self) -> bytes:
        return self._packed(is_plain=False)

    def _packed(self, *, is_plain: bool) -> bytes:
        limits = asdict(self._limits) | {"quota": scratch.quota(self._files)}
        compiled = compile_program(self._program, is_plain=is_plain)
        return marshal.dumps((compiled | {"is_isolated": self.is_isolated}, limits))

    @cached_property
    def _preloaded(self) -> tuple[str, ...]:
        return preloaded_for(self._program)


def _text(source: Source) -> bytes:
    return source.text.encode(errors="replace")


def _abandon(connection: Connection) -> None:
    with suppress(Unlucky):  # a worker dies with its fork server
        connection.worker.end()
