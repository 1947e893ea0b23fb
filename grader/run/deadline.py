"""A limit on the time of code that runs in the grader's own process, such as an assignment's checks.py.

A thread keeps the time and rings with a signal, whose handler raises in the code. So the code stays in the main thread,
and a sleep ends too. Time spent waiting for a student's program is left out, and such a wait is never broken into.
"""

import signal
import sys
import threading
import time
from collections.abc import Callable
from functools import wraps
from types import FrameType
from typing import Any, ParamSpec, TypeVar

from grader.run.own_time import LOOK_SECONDS, cpu_of_children, is_idle, own_seconds
from grader.run.worker.names import IN_BROWSER

T = TypeVar("T")
P = ParamSpec("P")

WITH_GAMES = 30  # times the limit, waits included, for code that asks for one game after another without end

if sys.platform == "win32":
    _SIGNAL = signal.SIGINT  # no other ends a sleep there
else:
    _SIGNAL = signal.SIGVTALRM  # SIGALRM is left to the code itself


class Overdue(BaseException):
    """The time is up. It is no Exception, so that code which catches those does not go on."""


class Deadline:
    current: "Deadline | None" = None

    def __init__(self, seconds: float, on_look: Callable[[], None] = lambda: None) -> None:
        """`on_look` is called from another thread, for as long as the code is in time or waits for a program."""
        self.seconds = seconds
        self.spent = 0.0
        self.overdue: Overdue | None = None  # as first raised, with the place in its traceback
        self._on_look = on_look
        self._is_up = self._is_ringing = False
        self._ended = threading.Event()
        self._waits: tuple[float, float | None] = (0.0, None)  # their sum, and the start of the present one
        self._other_handler: Any = None

    def call(self, function: Callable[[], T]) -> T:
        """`function()`, or Overdue even if it caught that. Signals reach only the main thread: others have no limit."""
        # A browser has no threads, and its page stops a grader that stays silent.
        if IN_BROWSER or Deadline.current or threading.current_thread() is not threading.main_thread():
            return function()
        watcher, tracer = threading.Thread(target=self._watch, daemon=True), sys.gettrace()
        self._other_handler = signal.signal(_SIGNAL, self._on_signal) or signal.SIG_DFL
        try:
            Deadline.current = self
            watcher.start()
            _let_watcher_in(LOOK_SECONDS)
            answer = _interruptible(function)
        except BaseException as error:
            if self.overdue is None or isinstance(error, KeyboardInterrupt):
                raise
        finally:
            Deadline.current = None
            if self.overdue:
                sys.settrace(tracer)
            _let_watcher_in(0)
            self._ended.set()
            if watcher.is_alive():
                watcher.join()
            signal.signal(_SIGNAL, self._other_handler)
        if self.overdue:
            raise self.overdue
        return answer

    def wait(self, for_program: Callable[[], T]) -> T:
        total, since = self._waits
        if since is not None:
            return for_program()
        self._waits = total, (since := time.monotonic())
        try:
            answer = for_program()
        finally:
            self._waits = total + time.monotonic() - since, None
        if self._is_up:
            self._stop(sys._getframe())
        return answer

    def _watch(self) -> None:
        interval, in_all = min(LOOK_SECONDS, self.seconds / 4), 0.0
        clock, cpu, children = self._clock(), _cpu_of_others(), None
        while not self._ended.wait(interval):
            elapsed, used = max(self._clock() - clock, 0), _cpu_of_others() - cpu
            clock, cpu = clock + elapsed, cpu + used
            if is_idle(elapsed, used):  # it may be waiting for a tool that it has started
                before, children = children, cpu_of_children()
                used = children - (children if before is None else before)
            self.spent += own_seconds(elapsed, used)
            in_all += interval
            self._is_up = self.spent > self.seconds or in_all > WITH_GAMES * self.seconds
            if self._is_up and self._waits[1] is None:
                self._is_ringing = True
                _ring()
            else:
                self._on_look()

    def _clock(self) -> float:
        """A clock that stands still during waits."""
        total, since = self._waits
        return (time.monotonic() if since is None else since) - total

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        was_ringing, self._is_ringing = self._is_ringing, False
        if was_ringing and self._waits[1] is None:
            self._stop(frame)
        elif not was_ringing and callable(self._other_handler):  # Ctrl-C, on Windows
            self._other_handler(number, frame)

    def _stop(self, frame: FrameType | None) -> None:
        frames = []
        while frame and frame.f_code is not _interruptible.__code__:
            frames.append(frame)
            frame = frame.f_back
        if frame is None:  # the code has just ended
            return
        if self.overdue is None:
            self.overdue = Overdue()
            raise self.overdue
        # A bare `except:` has swallowed the first. A tracer raises in that handler's own line, outside its `try`.
        sys.settrace(lambda *_: None)
        for each in frames:
            each.f_trace = _raise_at_next_line
        raise Overdue


def waits_for_program(function: Callable[P, T]) -> Callable[P, T]:
    """Mark a function whose time is a student's, and which a deadline lets finish."""

    @wraps(function)
    def waiting(*arguments: P.args, **options: P.kwargs) -> T:
        if Deadline.current is None:
            return function(*arguments, **options)
        return Deadline.current.wait(lambda: function(*arguments, **options))

    return waiting


def _interruptible(function: Callable[[], T]) -> T:
    return function()


def _raise_at_next_line(frame: FrameType, event: str, _: object) -> Any:
    if event == "line" and frame.f_globals is not globals():
        raise Overdue
    return _raise_at_next_line


def _cpu_of_others() -> float:
    return time.process_time() - time.thread_time()


def _ring() -> None:
    if sys.platform == "win32":
        signal.raise_signal(_SIGNAL)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, _SIGNAL)


def _let_watcher_in(every: float) -> None:
    """A regular expression keeps all other threads waiting, except while a signal is handled."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_VIRTUAL, every, every)
