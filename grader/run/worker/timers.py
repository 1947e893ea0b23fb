"""Two timers of CPU time. The first calls a handler. If C code never lets it, the second kills the worker."""

import faulthandler
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from time import process_time
from types import FrameType

Handler = Callable[[FrameType | None], None]


class Timers:
    """What those of every system have in common."""

    shortest = 0.0  # the least time that they can measure

    def __init__(self, handler: Handler) -> None:
        self.handler = handler

    def report_to(self, outgoing: int, most_mb: float) -> None:
        """Have a worker that dies tell the grader in which line."""
        faulthandler.enable(outgoing, all_threads=False)

    def set(self, stop_after: float, kill_after: float) -> None:
        raise NotImplementedError

    def rest(self) -> bool:
        """Stop them if they would run on while the worker waits, and tell whether they were stopped."""
        return False

    def peak_mb(self) -> float:
        raise NotImplementedError


if sys.platform == "win32":
    import ctypes

    _TICK_MS = 25
    _LEAST_WALL_SECONDS = 0.25
    _kernel = ctypes.WinDLL("kernel32")

    class SystemTimers(Timers):
        """Windows has no timer of CPU time. A tick looks at it, and the wall clock kills a worker that takes none."""

        shortest = 2 * _TICK_MS / 1000

        def __init__(self, handler: Handler) -> None:
            super().__init__(handler)
            self._stop_at = self._kill_at = self._most_mb = float("inf")
            signal.signal(signal.SIGBREAK, self._tick)
            # The callback is C's own, so it needs no GIL, and long arithmetic notices it.
            callback, number = ctypes.pythonapi.PyErr_SetInterruptEx, ctypes.c_void_p(signal.SIGBREAK)
            _kernel.CreateTimerQueueTimer(ctypes.byref(ctypes.c_void_p()), None, callback, number, 0, _TICK_MS, 0)

        def report_to(self, outgoing: int, most_mb: float) -> None:
            super().report_to(outgoing, most_mb)
            self._outgoing, self._most_mb = outgoing, most_mb

        def set(self, stop_after: float, kill_after: float) -> None:
            now = process_time()
            self._stop_at, self._kill_at = now + stop_after, now + kill_after
            self._kill_after(kill_after)

        def rest(self) -> bool:
            self._stop_at = float("inf")
            faulthandler.cancel_dump_traceback_later()
            return True

        def peak_mb(self) -> float:
            counters = (ctypes.c_size_t * 10)()  # PROCESS_MEMORY_COUNTERS, after two 32-bit fields
            _kernel.K32GetProcessMemoryInfo(ctypes.c_void_p(-1), counters, ctypes.sizeof(counters))
            return float(counters[8 // ctypes.sizeof(ctypes.c_size_t)]) / 2**20

        def _tick(self, number: int, frame: FrameType | None) -> None:
            if self._stop_at == float("inf"):
                return
            now = process_time()
            self._kill_after(self._kill_at - now)
            if now >= self._stop_at or self.peak_mb() > self._most_mb:
                self.handler(frame)

        def _kill_after(self, seconds: float) -> None:
            faulthandler.dump_traceback_later(max(seconds, _LEAST_WALL_SECONDS), file=self._outgoing, exit=True)

else:
    _RSS_UNITS_IN_MB = 2**20 if sys.platform == "darwin" else 2**10
    _usage: Callable[[], float] = float
    with suppress(ImportError):
        from resource import RUSAGE_SELF, getrusage

        def _usage() -> float:
            return getrusage(RUSAGE_SELF).ru_maxrss / _RSS_UNITS_IN_MB

    class SystemTimers(Timers):
        def __init__(self, handler: Handler) -> None:
            super().__init__(handler)
            self._set_timer = signal.setitimer
            signal.signal(signal.SIGPROF, lambda number, frame: self.handler(frame))

        def report_to(self, outgoing: int, most_mb: float) -> None:
            super().report_to(outgoing, most_mb)
            faulthandler.register(signal.SIGVTALRM, outgoing, all_threads=False, chain=True)

        def set(self, stop_after: float, kill_after: float) -> None:
            self._set_timer(signal.ITIMER_PROF, stop_after)
            self._set_timer(signal.ITIMER_VIRTUAL, kill_after)

        def peak_mb(self) -> float:
            return _usage()
