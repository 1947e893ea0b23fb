"""Stopping what counted steps cannot: long computations in C, and lines already known to be fatal."""

import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from types import FrameType
from typing import Any

from grader.run.worker.frames import student_stack
from grader.run.worker.names import FILENAME
from grader.run.worker.recorder import Recorder

_HAS_TIMERS = hasattr(signal, "setitimer")  # Windows and browsers have none
if _HAS_TIMERS:
    from resource import RUSAGE_SELF, getrusage
    from signal import ITIMER_PROF, ITIMER_VIRTUAL, setitimer

_GRACE = 0.05  # seconds of CPU in which a slow loop can show itself to be one
_STILL_FRESH = 0.02  # timers set this recently are left running
_RSS_UNITS_IN_MB = 2**20 if sys.platform == "darwin" else 2**10

Tracer = Callable[[FrameType, str, Any], Any]


class Guard:
    """Two timers of CPU time. The first stops the program. If C code never lets it, the second kills the worker."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self.running = False
        self.hazards: dict[int, Any] = {}  # by line: whether it is a trap, and how a run ended there
        self.hurry_seconds = 0.0
        self._set_at = float("-inf")
        self._in_grace = False
        self._hurried: tuple[int, int] | None = None  # the turn and the hazard
        if _HAS_TIMERS:
            signal.signal(signal.SIGPROF, self._time_is_up)

    def load(self, limits: dict[str, Any], outgoing: int) -> None:
        self._cpu_seconds: float = limits["cpu_seconds"]
        self._much_memory = _peak_mb() + limits["memory_mb"] / 4
        # A worker that dies tells the grader in which line.
        with suppress(ImportError, AttributeError):
            import faulthandler

            faulthandler.enable(outgoing, all_threads=False)
            faulthandler.register(signal.SIGVTALRM, outgoing, all_threads=False, chain=True)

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
            elif frame.f_code.co_filename != FILENAME:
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
            _set_timers(self.hurry_seconds, 2 * self.hurry_seconds)

    def _allow_full_time(self) -> None:
        self._set_at, self._hurried, self._in_grace = monotonic(), None, False
        _set_timers(self._cpu_seconds, self._cpu_seconds + 2 * _GRACE)

    def _time_is_up(self, number: int, frame: FrameType | None) -> None:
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
        elif _peak_mb() > self._much_memory:  # on a faster machine it would have filled the memory by now
            recorder.stop(("limit", "memory", "", student_stack(frame)))
        elif self._in_grace:
            recorder.stop(("limit", "cpu", "", student_stack(frame)))
        else:
            self._in_grace = True
            recorder.give_up_on_loop()
            _set_timers(_GRACE, 3 * _GRACE)


def _is_importing(frame: FrameType | None) -> bool:
    """Whether the program is inside an import, whose slowness is not its fault."""
    while frame is not None and frame.f_code.co_filename != FILENAME:
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
        frame = frame.f_back
    return False


def _set_timers(stop_after: float, kill_after: float) -> None:
    if _HAS_TIMERS:
        setitimer(ITIMER_PROF, stop_after)
        setitimer(ITIMER_VIRTUAL, kill_after)


def _peak_mb() -> float:
    return getrusage(RUSAGE_SELF).ru_maxrss / _RSS_UNITS_IN_MB if _HAS_TIMERS else 0
