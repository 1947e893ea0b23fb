"""The entry points of a worker in a browser, which grader/web/static/processes.js calls."""

import faulthandler
import itertools
import json
import signal
import sys
from collections.abc import Callable
from os import _exit, read, write
from struct import Struct
from types import FrameType, ModuleType

from grader.run.worker import libraries, timers
from grader.run.worker.executor import Executor
from grader.run.worker.main import answers

assert sys.platform != "win32"

_INCOMING, _OUTGOING, _TIMERS = 3, 4, 5
_SETTING, _MEGABYTES = Struct("dd"), Struct("d")
_OUT_OF_TIME = 128 + signal.SIGVTALRM  # as a shell gives the death by a signal


class _Timers(timers.Timers):
    """The page keeps them, and Python asks it for signals as it runs."""

    shortest = 0.002  # some browsers round their clock to a millisecond

    def __init__(self, handler: timers.Handler) -> None:
        super().__init__(handler)
        signal.signal(signal.SIGPROF, lambda number, frame: self.handler(frame))
        signal.signal(signal.SIGVTALRM, self._die)

    def report_to(self, outgoing: int, most_mb: float) -> None:
        return None

    def set(self, stop_after: float, kill_after: float) -> None:
        write(_TIMERS, _SETTING.pack(stop_after, kill_after))

    def peak_mb(self) -> float:
        return float(_MEGABYTES.unpack(read(_TIMERS, _MEGABYTES.size))[0])

    def _die(self, number: int, frame: FrameType | None) -> None:
        faulthandler.dump_traceback(_OUTGOING, all_threads=False)
        _exit(_OUT_OF_TIME)


def prepare(preloaded: str) -> Callable[[], None]:
    """A function that answers one message, and raises when Python must end. `preloaded` is a JSON list."""
    # Or urllib3 would send its requests through JavaScript, past the canned replies.
    sys.modules["urllib3.contrib.emscripten"] = stand_in = ModuleType("emscripten")
    vars(stand_in)["inject_into_urllib3"] = lambda: None
    libraries.preload(names := json.loads(preloaded))
    executor = Executor(_Timers)
    executor.load_libraries(names)
    return answers(executor, _INCOMING, _OUTGOING).__next__


def endless_iterators(_: str) -> str:
    """The addresses, as JSON, of the types that can keep a C function such as `sum` busy for ever."""
    names = ("count", "cycle", "repeat", "product", "permutations", "combinations", "combinations_with_replacement")
    kinds = [type(iter(range(1))), type(iter(range(2**64))), *(getattr(itertools, name) for name in names)]
    return json.dumps([id(kind) for kind in kinds])
