"""Stopping what counted steps cannot: long computations in C, and lines already known to be fatal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from os import _exit
from time import monotonic, process_time
from types import FrameType
from typing import Any

from grader.run.worker.frames import OWN_FILES, student_stack
from grader.run.worker.names import IMPORT_TIMES
from grader.run.worker.recorder import Recorder
from grader.run.worker.timers import Handler, Timers

_GRACE = 0.05  # seconds of CPU in which a slow loop can show itself to be one
_STILL_FRESH = 0.02  # timers set this recently are left running

Tracer = Callable[[FrameType, str, Any], Any]


class Guard:
    def __init__(self, recorder: Recorder, make_timers: Callable[[Handler], Timers]) -> None:
        self._recorder = recorder
        self.running = False
        self.hazards: dict[int, Any] = {}  # by line: whether it is a trap, and how a run ended there
        self.hurry_seconds = 0.0
        self._set_at = float("-inf")
        self._in_grace = False
        self._import_seconds = 0.0  # what is left for loading libraries
        self._hurried: tuple[int, int] | None = None  # the turn and the hazard
        self._timers = make_timers(self._time_is_up)

    def load(self, limits: dict[str, Any], outgoing: int, has_libraries: bool) -> None:
        self._cpu_seconds: float = limits["cpu_seconds"]
        self._import_seconds = IMPORT_TIMES * self._cpu_seconds * has_libraries
        self._set_at, before = float("-inf"), self._timers.peak_mb()
        self._much_memory = before + limits["memory_mb"] / 4
        self._timers.report_to(outgoing, before + limits["memory_mb"])

    def end_worker_after(self, cpu_seconds: float) -> None:
        self._timers.handler = lambda frame: _exit(0)
        self._cpu_seconds, self.running = cpu_seconds, True
        self._allow_full_time()

    @contextmanager
    def loading_library(self) -> Iterator[None]:
        """The time meanwhile is not the program's."""
        if not self.running or (seconds := self._import_seconds) <= 0:
            yield
            return
        started, self._import_seconds, self._hurried = process_time(), 0.0, None  # inner imports share this time
        self._timers.set(seconds, seconds + 2 * _GRACE)
        try:
            yield
        finally:
            self._import_seconds = seconds - (process_time() - started)
            self._allow_full_time()

    def rest(self) -> None:
        if self._timers.rest():
            self._set_at = float("-inf")

    def begin_step(self) -> None:
        if monotonic() - self._set_at > _STILL_FRESH:
            self._allow_full_time()
        self.running = True

    def end_step(self) -> None:
        self.running = False
        if self._hurried or self._in_grace:
            self._allow_full_time()

    def tracer(self, lines_run: set[int]) -> Tracer:
        hazards = self.hazards

        def trace(frame: FrameType, event: str, argument: object) -> Tracer | None:
            if event == "line":
                lines_run.add(line := frame.f_lineno)
                if line in hazards:
                    self._approach(line, frame)
            elif frame.f_code.co_filename not in OWN_FILES:
                return None
            return trace

        return trace

    def _approach(self, line: int, frame: FrameType) -> None:
        is_trap, (kind, error, message, _) = self.hazards[line]
        if is_trap:
            self._recorder.stop((kind, error, message, student_stack(frame)))
        here = (len(self._recorder.turns), line)
        if kind == "limit" and self.hurry_seconds and (not self._hurried or self._hurried[0] != here[0]):
            self._hurried = here
            seconds = max(self.hurry_seconds, self._timers.shortest)
            self._timers.set(seconds, 2 * seconds)

    def _allow_full_time(self) -> None:
        self._set_at, self._hurried, self._in_grace = monotonic(), None, False
        self._timers.set(self._cpu_seconds, self._cpu_seconds + 2 * _GRACE)

    def _time_is_up(self, frame: FrameType | None) -> None:
        recorder = self._recorder
        if not self.running:
            return
        if self._hurried:
            turn, line = self._hurried
            if turn == len(recorder.turns) or student_stack(frame)[-1:] == (line,):
                kind, error, message, stack = self.hazards[line][1]
                recorder.stop((kind, error, message, tuple(stack)))
            self._allow_full_time()
        elif _is_importing(frame):
            recorder.stop(("limit", "import", "", student_stack(frame)))
        elif self._timers.peak_mb() > self._much_memory:  # on a faster machine it would have filled the memory by now
            recorder.stop(("limit", "memory", "", student_stack(frame)))
        elif self._in_grace:
            recorder.stop(("limit", "cpu", "", student_stack(frame)))
        else:
            self._in_grace = True
            recorder.give_up_on_loop()
            self._timers.set(_GRACE, 3 * _GRACE)


def _is_importing(frame: FrameType | None) -> bool:
    """Whether the program is inside an import, whose slowness is not its fault."""
    while frame is not None and frame.f_code.co_filename not in OWN_FILES:
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
        frame = frame.f_back
    return False
