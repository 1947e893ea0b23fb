"""Steered randomness: every generator of the standard library draws what the request asks for."""

import os
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any

from grader.run.worker.frames import student_frame
from grader.run.worker.probe import plain_scalar
from grader.run.worker.recorder import Recorder

MAX_DRAWS = 200  # recorded in a turn
_Random = random.Random
_DRAWING_METHODS = [
    "betavariate",
    "choice",
    "choices",
    "expovariate",
    "gauss",
    "getrandbits",
    "normalvariate",
    "randint",
    "random",
    "randrange",
    "sample",
    "shuffle",
    "triangular",
    "uniform",
]


class Chance:
    """The source behind every generator in the worker."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self.constants: set[Any] = set()  # those in the program's source
        self._stream = _Random()
        self._drawing = False
        self._point: float | None = None
        self.epoch = 0  # tells a generator that its seed belongs to an earlier game
        self.steer(((), 0, True))

    def steer(self, draws: Sequence[Any]) -> None:
        self.points, self.seed, self._obey_seed = draws
        self._sites: dict[tuple[int, int, int], int] = {}
        self._stream_ready = False
        self.varied = False  # the program has read something that differs from game to game
        self.epoch += 1

    @contextmanager
    def set_aside(self) -> Iterator[None]:
        """Draws made meanwhile are not the game's: they are not recorded, and change none of its own."""
        kept = self._stream, self._stream_ready, self._drawing, self._point, self.varied
        self._stream, self._stream_ready, self._drawing, self._point = _Random(0), True, True, None
        try:
            yield
        finally:
            self._stream, self._stream_ready, self._drawing, self._point, self.varied = kept

    def is_constant_seed(self, seed: object) -> bool:
        if seed is None or not self._obey_seed:
            return False
        return not self.varied or (isinstance(seed, int | str) and seed in self.constants)

    def unit(self) -> float:
        """The next number from 0 up to 1."""
        point, self._point = self._point, None
        if point is not None:
            return point
        if not self._stream_ready:
            self._stream.seed(self.seed)
            self._stream_ready = True
        return self._stream.random()

    def below(self, bound: int) -> int:
        value = bound * int(self.unit() * 2**53) >> 53
        if bound > 2**53:  # the last digits must vary too, as in `uuid4().int % 10`
            value += _Random(value).randrange(bound >> 53)
        return value

    def draw(self, function: str, make: Callable[[], Any], seeded: bool = False) -> Any:
        """Record one call of a library function. `make` gets its value, from `unit` unless it is seeded."""
        self._recorder.draws_made += 1
        frame = None if self._drawing else student_frame()
        if frame is None:
            return make()
        # A helper that draws for two callers has two sites.
        key = (frame.f_lineno, frame.f_lasti, frame.f_back.f_lasti if frame.f_back else 0)
        site = self._sites.get(key)
        if site is None:
            site = self._sites[key] = len(self._sites)
            self._point = self.points[site] if site < len(self.points) else None
        self._drawing = True
        try:
            value = make()
        finally:
            self._drawing, self._point = False, None
        self.varied = self.varied or not seeded
        if len(self._recorder.draws) < MAX_DRAWS and not self._recorder.stopped:
            self._recorder.draws.append((site, function, plain_scalar(value), frame.f_lineno or 0, seeded))
        return value


def install(chance: Chance) -> None:
    class Random(_Random):
        _seeded_in = _gauss_in = -1

        def seed(self, a: Any = None, version: int = 2) -> None:
            self._seeded_in = -1
            if chance.is_constant_seed(a):
                super().seed(a, version)
                self._seeded_in = chance.epoch

        def random(self) -> float:
            return super().random() if self._seeded_in == chance.epoch else chance.unit()

        def getrandbits(self, k: int, /) -> int:
            return super().getrandbits(k) if self._seeded_in == chance.epoch else self._randbelow(1 << k)

        def _randbelow(self, n: int) -> int:
            if self._seeded_in == chance.epoch:
                return self._randbelow_with_getrandbits(n)  # type: ignore[attr-defined,no-any-return]
            return chance.below(n)

        def gauss(self, *args: Any, **kwargs: Any) -> float:
            if self._gauss_in != chance.epoch:  # it makes two values at a time, and keeps one
                self._gauss_in, self.gauss_next = chance.epoch, None
            return super().gauss(*args, **kwargs)

    def recorded(name: str, method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def draw(self: Random, /, *args: Any, **kwargs: Any) -> Any:
            return chance.draw(name, lambda: method(self, *args, **kwargs), self._seeded_in == chance.epoch)

        return draw

    for name in _DRAWING_METHODS:
        method = getattr(Random, name)
        method.__qualname__ = f"Random.{name}"  # it appears in the message of a wrong call
        setattr(Random, name, recorded(name, method))

    shared = Random()
    vars(random).update({name: getattr(shared, name) for name in random.__all__ if hasattr(shared, name)})
    vars(random).update(Random=Random, SystemRandom=Random)
    vars(os).update(urandom=lambda size: chance.draw("urandom", lambda: chance.below(256**size).to_bytes(size, "big")))


def install_secrets(chance: Chance) -> None:
    import secrets

    system = random.Random()
    vars(secrets).update(SystemRandom=random.Random, _sysrand=system, choice=system.choice, randbits=system.getrandbits)
    vars(secrets).update(randbelow=lambda bound: chance.draw("randbelow", lambda: system.randrange(bound)))


def leave_out_file_names() -> None:
    """Give `tempfile` a generator of its own, since the name of a temporary file is no draw of the game's."""
    import tempfile

    vars(tempfile)["_Random"] = lambda: _Random(0)
