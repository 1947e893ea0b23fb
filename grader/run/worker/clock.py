"""A clock that never waits, and tells the same times on every run."""

import gc
import sys
import time
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES
from operator import index
from types import FrameType
from typing import Any

from grader.run.worker.chance import Chance
from grader.run.worker.frames import student_stack
from grader.run.worker.recorder import Recorder

# Beginners end with a long sleep to keep the window open, so a long one is wrong only if more was to come.
LONG_SLEEP = 600
ENDLESS_SLEEP = 86_400
_START = 1_700_000_000.0
_YEAR = 31_536_000
_READING_TAKES = 0.001  # so that a loop which watches the clock ends
_OWN = sys.stdlib_module_names | {"__main__", "grader"}


class Clock:
    """The program's time. Its start depends on the draws, so that a secret made from the time varies and repeats."""

    def __init__(self, chance: Chance, recorder: Recorder) -> None:
        self._chance = chance
        self._recorder = recorder
        self._dated: set[str] = set()  # the libraries that read the clock as they were loaded ahead
        self.start("")
        self._has_run = False

    def start(self, today: str) -> None:
        """Begin a run. With a date, it is midnight of that day, where `datetime.now()` and `date.today()` agree."""
        self.elapsed = 0.0
        self._midnight, self._has_run = None, True
        if today:
            while self._dated:
                _unload(self._dated.pop())
            year, month, day = map(int, today.split("-"))
            self._midnight = time.mktime((year, month, day, 0, 0, 0, 0, 0, 0))

    def sleep(self, seconds: float, /) -> None:
        if not isinstance(seconds, float):
            seconds = index(seconds)
        if not seconds >= 0:
            raise ValueError("sleep length must be non-negative")
        if seconds >= LONG_SLEEP:
            self._recorder.overslept = ending = ("limit", "sleep", "", student_stack(sys._getframe(1)))
            if seconds >= ENDLESS_SLEEP:
                self._recorder.stop(ending)
        self.elapsed += seconds

    def now(self) -> float:
        chance = self._chance
        chance.varied = True
        if not self._has_run:
            self._dated.update(_being_imported(sys._getframe()))
        self.elapsed += _READING_TAKES
        if self._midnight is not None:
            return self._midnight + self.elapsed
        return _START + (float(chance.seed) * 0.6180339887498949 + sum(chance.points[:1])) % 1 * _YEAR + self.elapsed


def _being_imported(frame: FrameType | None) -> list[str]:
    """The libraries whose import is under way, unless the module at work is Python's own."""
    names = []
    while frame:
        if frame.f_code.co_name == "<module>":
            names.append(str(frame.f_globals.get("__name__")).partition(".")[0])
        frame = frame.f_back
    libraries = [name for name in names if name not in _OWN]
    return libraries if libraries[:1] == names[:1] else []


def _unload(library: str) -> None:
    """Let the program import it again, on its own date. Compiled code cannot be loaded twice, so that stays."""
    modules = {name: module for name, module in sys.modules.items() if name.partition(".")[0] == library}
    files = (str(getattr(module, "__dict__", {}).get("__file__")) for module in modules.values())
    if not any(file.endswith(tuple(EXTENSION_SUFFIXES)) for file in files):
        for name in modules:
            del sys.modules[name]


def install(clock: Clock) -> None:
    def now_by_default(convert: Callable[[float], Any]) -> Callable[..., Any]:
        return lambda seconds=None, /: convert(clock.now() if seconds is None else seconds)

    names, strftime, asctime = vars(time), time.strftime, time.asctime
    names["sleep"] = clock.sleep
    for name in ("time", "monotonic", "perf_counter", "process_time", "thread_time"):
        names.update({name: clock.now, f"{name}_ns": lambda: int(clock.now() * 1e9)})
    names.update({name: now_by_default(names[name]) for name in ("localtime", "gmtime", "ctime")})
    names["strftime"] = lambda format, moment=None, /: strftime(format, moment or time.localtime())
    names["asctime"] = lambda moment=None, /: asctime(moment or time.localtime())
    _install_datetime(clock)


def _install_datetime(clock: Clock) -> None:
    """Make `date` and `datetime` read this clock.

    The C classes themselves are changed: libraries hold them from before, and those written in C take no subclass.
    """

    def today(cls: Any) -> Any:
        return cls.fromtimestamp(clock.now())

    def now(cls: Any, tz: Any = None) -> Any:
        return cls.fromtimestamp(clock.now(), tz)

    classes = import_module("_datetime")
    for kind, methods in ((classes.date, {"today": today}), (classes.datetime, {"now": now, "utcnow": today})):
        (members,) = gc.get_referents(vars(kind))
        members.update({name: classmethod(function) for name, function in methods.items()})
    (vars(sys).get("_clear_internal_caches") or sys._clear_type_cache)()
