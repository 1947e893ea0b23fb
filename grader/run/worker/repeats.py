"""Seeing that a loop is endless, long before its steps run out: its variables keep coming back to the same values."""

import sys
from collections import Counter
from collections.abc import Mapping
from types import FrameType

from grader.run.worker.frames import OWN_FILES

Loop = tuple[int, tuple[str, ...], bool]  # its last line, the variables that decide its course, whether it draws afresh

# What these do depends on their arguments or a typed line, and on nothing else.
KNOWN_BUILTINS = frozenset("abs bool float format input int len max min print quit range round str sum".split())  # noqa: SIM905
_VISITS = 10  # to each state
# A way out that one draw in 150 takes is missed in this many rounds once in 500 million times.
_ROUNDS_OF_DRAWS, _MOST_STATES = 3000, 150
_SCALARS = frozenset({int, float, str, bool, type(None)})
_COLLECTIONS = frozenset({list, tuple, set})


class Repeats:
    """Follows the steps of a program, and counts the states of the simple loop that it has not left since."""

    def __init__(self, loops: Mapping[int, Loop]) -> None:
        self._loops = loops
        self._begin(None, 0)

    def _begin(self, frame: FrameType | None, draws: int) -> None:
        # The frame itself is not held, as that would keep its variables alive. A call is a step, so none takes its id.
        self._frame, self._first_line = id(frame), frame.f_lineno if frame else 0
        self._loop = self._loops.get(self._first_line) if frame and frame.f_code.co_filename in OWN_FILES else None
        self._states = Counter[object]()
        self._draws_before = self._draws = draws

    def see(self, frame: FrameType, draws: int, asides: int) -> None:
        """Take one step, with the number of draws and of answers to side questions so far."""
        if not (self._loop and id(frame) == self._frame and self._first_line <= frame.f_lineno <= self._loop[0]):
            self._begin(frame, draws)
        if self._loop and frame.f_lineno == self._first_line:
            own, shared = frame.f_locals, frame.f_globals
            values = [own[name] if name in own else shared.get(name, _unset(frame, name)) for name in self._loop[1]]
            self._states[(repr(values), asides) if all(map(_is_plain, values)) else object()] += 1
            self._draws = draws

    @property
    def needs_more_rounds(self) -> bool:
        """Whether it draws, and may yet show itself to be endless."""
        is_sampled = self._draws > self._draws_before and self._loop is not None and self._loop[2]
        return is_sampled and _VISITS < self._states.total() < _ROUNDS_OF_DRAWS and len(self._states) <= _MOST_STATES

    @property
    def is_endless(self) -> bool:
        is_steady = min(self._states.values(), default=0) >= _VISITS and len(self._states) <= _MOST_STATES
        return is_steady and (self._draws == self._draws_before or self._states.total() >= _ROUNDS_OF_DRAWS)


def _unset(frame: FrameType, name: str) -> object:
    """What stands for a name that is no variable of the program's. Any other built-in function could do anything."""
    is_known = name in KNOWN_BUILTINS and (name != "input" or sys.stdin is sys.__stdin__)
    return ("known",) if is_known else frame.f_builtins.get(name, ("unset",))


def _is_plain(value: object) -> bool:
    """Whether its repr is short and tells all about it."""
    if type(value) in _COLLECTIONS:
        assert isinstance(value, list | tuple | set)
        return len(value) <= _MOST_STATES and all(type(item) in _SCALARS and _is_plain(item) for item in value)
    if isinstance(value, str):
        return type(value) is str and len(value) < 1000
    return type(value) in _SCALARS and not (isinstance(value, int) and value.bit_length() > 1000)
