"""Running one program many times. `Session.run` is a pure function of its request, so results are cached."""

import marshal
from collections.abc import Sequence
from functools import cached_property
from importlib.util import find_spec
from typing import Any

from msgspec.structs import asdict, replace

from grader.errors import Undecided
from grader.run.connection import Connection
from grader.run.instrument import compile_program
from grader.run.program import Program
from grader.run.request import Limits, Request
from grader.run.reuse import can_reuse_worker
from grader.run.transcript import Ending, Outcome, Transcript, Turn
from grader.run.watchdog import WorkerLost
from grader.run.worker.libraries import PRELOADED

_SILENCE = Turn((), None, (), (), "")


class Session:
    def __init__(self, program: Program, limits: Limits = Limits(), *, reuse: bool = True) -> None:  # noqa: B008
        """With `reuse=False` every run gets a fresh process, whatever the program looks like."""
        self.program = program
        self.limits = limits
        self._reuse = reuse and can_reuse_worker(program)
        self._shared: Connection | None = None
        self._transcripts: dict[Request, Transcript] = {}
        self._turns: dict[Any, Turn] = {}
        self._stuck_lines: set[int] = set()

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._shared:
            self._shared.close()
            self._shared = None

    @property
    def runs(self) -> int:
        return len(self._transcripts)

    def run(self, request: Request) -> Transcript:
        return self._transcripts.get(request) or self.run_many([request])[0]

    def run_many(self, requests: Sequence[Request]) -> list[Transcript]:
        """One batch costs far less than its requests one by one."""
        known = self._transcripts
        if missing := [request for request in dict.fromkeys(requests) if request not in known]:
            known.update(zip(missing, self._run_new(missing), strict=True))
        return [known[request] for request in requests]

    def confirms(self, transcript: Transcript) -> bool:
        """Whether a fresh process, with no short cuts, does the same."""
        return self._run_alone(transcript.request, set()).same_as(transcript)

    def _run_new(self, requests: list[Request]) -> list[Transcript]:
        if self._reuse:
            self._shared = self._shared or self._connect()
            try:
                return self._shared.run(requests, self._stuck_lines, [], 1)
            except (WorkerLost, TimeoutError):
                self.close()
                self._reuse = False
        return [self._run_alone(request, self._stuck_lines) for request in requests]

    def _run_alone(self, request: Request, stuck_lines: set[int]) -> Transcript:
        connection = self._connect()
        try:
            return connection.run([request], stuck_lines, [], 1)[0]
        except TimeoutError:
            raise Undecided("The program neither finished nor used the processor, so it was stopped.") from None
        except WorkerLost:
            pass
        finally:
            connection.close()
        return self._up_to_death(request)

    def _up_to_death(self, request: Request) -> Transcript:
        """A dead worker takes its record with it, but a run with one line fewer shows all that came before."""
        before: tuple[Turn, ...] = ()
        if request.lines:
            shorter = self.run(replace(request, lines=request.lines[:-1]))
            if shorter.ending.kind != "waiting":
                return replace(shorter, request=request)
            before = shorter.turns
        return Transcript(request, (*before, _SILENCE), (Outcome(Ending("crashed", "died", "Python itself stopped")),))

    def _connect(self) -> Connection:
        return Connection(self._compiled, dict(self.program.files), self.limits, self._preloaded, self._turns)

    @cached_property
    def _compiled(self) -> bytes:
        return marshal.dumps((compile_program(self.program), asdict(self.limits)))

    @cached_property
    def _preloaded(self) -> tuple[str, ...]:
        wanted = tuple(name for name in PRELOADED if name in self.program.imports)
        if absent := [name for name in wanted if find_spec(name) is None]:
            raise Undecided(f"This machine lacks {' and '.join(absent)}: install Playgrade with its [notebooks] extra.")
        return wanted
