"""The workers of one program: one that is used again and again, and fresh ones."""

import marshal
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from importlib.util import find_spec
from typing import Any

from msgspec.structs import asdict

from grader.errors import Undecided, Unlucky
from grader.run import scratch
from grader.run.connection import Connection
from grader.run.instrument import compile_program
from grader.run.program import Program
from grader.run.request import Limits, Request
from grader.run.transcript import Ending, Transcript, Turn
from grader.run.watchdog import WorkerLost
from grader.run.worker.libraries import PRELOADED
from grader.run.worker_death import cause_of_death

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
    def __init__(self, program: Program, limits: Limits, stuck_lines: set[int]) -> None:
        """The lines of loops found endless are added to `stuck_lines`."""
        self._program = program
        self._limits = limits
        self._stuck_lines = stuck_lines
        self._shared: Connection | None = None
        self._turns: dict[Any, Turn] = {}
        self._has_stalled = False
        self._cpu_seconds = 0.0

    def close(self) -> None:
        shared, self._shared = self._shared, None
        if shared:
            _abandon(shared)

    def check_budget(self) -> None:
        if self._cpu_seconds > BUDGET * self._limits.cpu_seconds:
            raise Undecided(TOO_SLOW)

    def run_shared(self, requests: Sequence[Request], shortcuts: list[Any]) -> list[Transcript]:
        """Transcripts of the first requests, usually all, from the shared worker. Raises Died or TimeoutError."""
        connection, self._shared = self._shared or self._connect(), None
        transcripts = self._exchange(connection, requests, shortcuts)
        self._shared = connection
        return transcripts

    def run_alone(self, request: Request, shortcuts: list[Any]) -> Transcript:
        """The transcript from a fresh worker. Raises Died, or Unlucky if it stalls twice."""
        for is_last_try in (True,) if self._has_stalled else (False, True):
            connection = self._connect()
            try:
                (transcript,) = self._exchange(connection, [request], shortcuts)
            except TimeoutError:
                continue
            except Died as death:
                if death.was_killed and not is_last_try:
                    continue
                raise
            _abandon(connection)
            return transcript
        self._has_stalled = True
        raise Unlucky(STALLED)

    def _exchange(self, connection: Connection, requests: Sequence[Request], shortcuts: list[Any]) -> list[Transcript]:
        """Send a batch and give its transcripts. Any failure, Ctrl-C included, ends the worker."""
        asleep_seconds = ASLEEP_AGAIN_SECONDS if self._has_stalled else ASLEEP_SECONDS
        try:
            return connection.run(requests, shortcuts, self._stuck_lines, asleep_seconds)
        except WorkerLost as loss:
            exit_code = connection.close()
            if loss.cause == "stalled":
                raise TimeoutError from None
            was_killed = loss.cause == "died" and not loss.last_words and exit_code == _KILLED
            raise Died(cause_of_death(loss, exit_code), was_killed) from None
        except BaseException:
            _abandon(connection)
            raise
        finally:
            self._cpu_seconds += connection.cpu_seconds

    def _connect(self) -> Connection:
        try:
            return Connection(self._compiled, self._program.files, self._limits, self._preloaded, self._turns)
        except OSError as error:
            raise Unlucky(f"This machine could not start the program ({error.strerror}).") from error

    @cached_property
    def _compiled(self) -> bytes:
        limits = asdict(self._limits) | {"quota": scratch.quota(self._program.files)}
        return marshal.dumps((compile_program(self._program), limits))

    @cached_property
    def _preloaded(self) -> tuple[str, ...]:
        wanted = tuple(name for name in PRELOADED if name in self._program.imports)
        if absent := [name for name in wanted if find_spec(name) is None]:
            install = f"Run `pip install {' '.join(absent)}`, or install Playgrade with its [notebooks] extra."
            raise Undecided(f"This machine lacks {' and '.join(absent)}. {install}")
        # Matplotlib loads NumPy too, so these programs share one fork server however they import the two.
        return ("matplotlib",) if {"matplotlib", "pylab"} & set(wanted) else wanted


def _abandon(connection: Connection) -> None:
    with suppress(Unlucky):  # a worker dies with its fork server
        connection.close()
