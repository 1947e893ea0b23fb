"""A clock that never waits, and a screen that clears for free."""

import os
import time

from grader.run.worker.chance import Chance

_START = 1_700_000_000.0
_YEAR = 31_536_000
_READING_TAKES = 0.001  # so that a loop which watches the clock ends


class Clock:
    """It starts at a moment that depends on the draws, so that a secret made from the time varies and repeats."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self.elapsed = 0.0

    def sleep(self, seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        self.elapsed += seconds

    def now(self) -> float:
        self._chance.varied = True
        self.elapsed += _READING_TAKES
        return _START + (float(self._chance.seed) * 0.6180339887498949) % 1 * _YEAR + self.elapsed


def install(clock: Clock) -> None:
    vars(time)["sleep"] = clock.sleep
    for name in ("time", "monotonic", "perf_counter", "process_time"):
        vars(time).update({name: clock.now, f"{name}_ns": lambda: int(clock.now() * 1e9)})
    vars(os)["system"] = lambda command: 0
