"""Watching a notebook run: the calls of its functions, all that it shows, and its figures."""

import builtins
import io
import math
import sys
import warnings
from collections import Counter
from collections.abc import Callable
from functools import wraps
from types import ModuleType
from typing import Any, NamedTuple

from grader.run.worker.chance import Chance
from grader.run.worker.frames import student_line
from grader.run.worker.jupyter import Jupyter
from grader.run.worker.names import TICK, WATCH
from grader.run.worker.probe import plain_scalar

MAX_CALLS = 100_000  # recorded for one function
MAX_STEPS = 100_000  # in one call, not counting the other functions that it calls
MAX_PIECES = 1_000_000
MAX_PIECE = 20_000
MAX_ANSWERS = 4_000  # in one cell
MAX_PARTS = 6  # of a returned tuple or dictionary
_MUTABLE = (list, dict, set)
# The first call is often a test, and the second shows a global that is never reset. The last is in the experiment.
_CALLS_WITH_SETTINGS = (0, 1, 50)


class Halt(BaseException):
    """Ends a cell or a call that the watcher will not follow any further."""


class Called(NamedTuple):
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    cell: int
    line: int
    returned: tuple[str, tuple[float, ...]] | None  # None if it never did
    draws: int
    first_piece: int
    end_piece: int


class Watched:
    """One definition of a function, with its calls. A call that it makes of itself is part of the outer one."""

    def __init__(self, function: Any) -> None:
        self.function = function
        self.calls: list[Called] = []
        self.active = False
        self.settings: dict[str, Any] = {}  # the globals as its calls met them, which later cells may change


def summary(value: Any) -> tuple[str, tuple[float, ...]]:
    """The kind of a returned value, and the numbers that it holds. A list stands for its length."""
    if isinstance(number := plain_scalar(value), int | float):
        return "number", (number,)
    if isinstance(value, tuple | dict) and len(value) <= MAX_PARTS:
        parts = value.values() if isinstance(value, dict) else value
        numbers = [len(part) if isinstance(part, list) else plain_scalar(part) for part in parts]
        return type(value).__name__, tuple(number for number in numbers if isinstance(number, int | float))
    return type(value).__name__, (len(value),) if isinstance(value, list) else ()


def settings_of(namespace: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in namespace.items() if isinstance(value, int | float | ModuleType)}


def fresh(value: Any) -> Any:
    """A copy of an argument that the function might use up."""
    return value.copy() if type(value) in _MUTABLE and len(value) <= 1_000 else value


class _KeptOutput(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, keep: Callable[[str], None]) -> None:
        self._keep = keep

    def write(self, text: str) -> int:
        self._keep(text)
        return len(text)

    def close(self) -> None:
        """Stays open for the next cell."""


class Watcher:
    def __init__(self, chance: Chance, jupyter: Jupyter, answers: list[str]) -> None:
        self.functions: list[Watched] = []
        self.pieces: list[str] = []
        self.draws = 0
        self.asks = 0
        self.asks_by_cell: Counter[int] = Counter()
        self.absent: set[str] = set()
        self.on_trial = False  # the notebook has run, and its functions are being tried
        self.cell = 0
        self.figures: Any = None
        self._answers = answers
        self._asks_by_line: Counter[int] = Counter()
        self._output, self._plain_print = _KeptOutput(self._keep), builtins.print
        jupyter.on_absent = self.absent.add
        self.steps_left = math.inf
        self.halted_at = 0  # the line in which they ran out
        self._plain_tick: Callable[[], bool] = vars(builtins)[TICK]
        vars(chance)["draw"] = self._draw
        vars(builtins).update({WATCH: self._watch, TICK: self._tick})
        warnings.simplefilter("ignore")
        self.take_console()

    def take_console(self) -> None:
        vars(builtins).update(print=self._print, input=self._input)
        sys.stdout = self._output
        self._asks_by_line.clear()

    def begin_cell(self, index: int) -> None:
        self.cell = index
        self._asks_by_line.clear()
        self._find_matplotlib()

    def end_cell(self) -> None:
        self._find_matplotlib()
        if self.figures:
            self.figures.flush()

    def _find_matplotlib(self) -> None:
        """Start recording figures once Matplotlib is loaded, which another library may do in any cell."""
        if self.figures is None and "matplotlib.pyplot" in sys.modules:
            from grader.run.worker.figures import Figures

            self.figures = Figures(self._before_figure)
        if self.figures:
            self.figures.cell = self.cell

    def _before_figure(self) -> None:
        if self.on_trial:
            raise Halt("plots")

    def _keep(self, text: str) -> None:
        if len(self.pieces) < MAX_PIECES:
            self.pieces.append(text[:MAX_PIECE])

    def _print(self, *values: object, sep: Any = " ", end: Any = "\n", file: Any = None, flush: bool = False) -> None:
        if (sys.stdout if file is None else file) is self._output and type(sep) is str and type(end) is str:
            self._keep(sep.join(map(str, values)) + end)
        else:
            self._plain_print(*values, sep=sep, end=end, file=file)

    def _input(self, prompt: object = "", /) -> str:
        """The next answer for this line. Each line gets them all in turn, so that a game in the notebook is won."""
        line = student_line()
        self._keep(f"{prompt}\n")
        self.asks += 1
        self._asks_by_line[line] += 1
        if not self.on_trial:
            self.asks_by_cell[self.cell] += 1
        if self._asks_by_line[line] > MAX_ANSWERS or not self._answers:
            raise Halt("input")
        return self._answers[(self._asks_by_line[line] - 1) % len(self._answers)]

    def _draw(self, function: str, make: Callable[[], Any], seeded: bool = False) -> Any:
        """Make a draw and only count it. This replaces `Chance.draw`, since an experiment draws thousands."""
        before = self.draws
        value = make()
        self.draws = before + 1  # one library function may call another
        return value

    def _tick(self) -> bool:
        self.steps_left -= 1
        if self.steps_left < 0:
            self.halted_at = student_line()
            raise Halt("steps")
        return self.on_trial or self._plain_tick()  # trials together may take more steps than one run gets

    def _watch(self, function: Any) -> Any:
        if self.on_trial:
            return function
        watched = Watched(function)

        @wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            if watched.active or self.on_trial:
                return function(*args, **kwargs)
            return self._call(watched, args, kwargs)

        call.__dict__[WATCH] = watched
        # A function inside another is defined anew on each call of that one.
        if not any(known.function.__code__ is function.__code__ for known in self.functions):
            self.functions.append(watched)
        return call

    def _call(self, watched: Watched, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        calls = watched.calls
        if len(calls) in _CALLS_WITH_SETTINGS:
            watched.settings = settings_of(watched.function.__globals__)
        given = tuple(map(fresh, args)), {name: fresh(value) for name, value in kwargs.items()}
        line, draws, first_piece, returned = student_line(), self.draws, len(self.pieces), None
        steps_of_caller, self.steps_left, watched.active = self.steps_left, MAX_STEPS, True
        try:
            value = watched.function(*args, **kwargs)
            returned = summary(value)
            return value
        finally:
            self.steps_left, watched.active = steps_of_caller, False
            if len(calls) < MAX_CALLS:
                made = self.draws - draws
                calls.append(Called(*given, self.cell, line, returned, made, first_piece, len(self.pieces)))
