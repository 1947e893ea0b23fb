"""Making an accident cheap when it recurs.

An accident is first met at full price, which proves the program broken. After that, a loop known to be endless gets
fewer steps and a line known to be a hazard gets less time. A line that has been fatal again and again, and that no
sound run has passed, becomes a trap: a run that reaches it ends there in the same way.
"""

from typing import Any

from msgspec import Struct, field

from grader.run.transcript import Ending, Transcript
from grader.run.worker.names import COSTLY_LIMITS

WITNESSES_FOR_A_TRAP = 3
_HITS_BEFORE_HASTE = 10
# The steps for an endless loop and the CPU seconds for a hazard.
_TO_CONFIRM, _AT_FIRST, _IN_HASTE = (30_000, 0.05), (2_000, 0.02), (200, 0.004)


class Hazard(Struct):
    ending: Ending
    witnesses: list[Transcript] = field(default_factory=list)
    is_trap: bool = False


class Shortcuts:
    def __init__(self, *, careful: bool, hasty: bool = False) -> None:
        """A careful session has no traps and no haste. A hasty one is in haste from its first accident on."""
        self.careful = careful
        self.stuck_lines: set[int] = set()
        self.hazards: dict[int, Hazard] = {}
        self._hits = _HITS_BEFORE_HASTE * hasty

    def learn(self, ending: Ending) -> Hazard | None:
        """The hazard at which a run ended, if it did."""
        self._hits += ending.kind == "limit"
        is_costly = ending.error in COSTLY_LIMITS if ending.kind == "limit" else ending.error == "died"
        if not is_costly or not ending.line:
            return None
        return self.hazards.setdefault(ending.line, Hazard(ending))

    def usual(self) -> list[Any]:
        """The shortcuts to send a worker: stuck lines, their steps, hazards and their seconds."""
        steps, seconds = _IN_HASTE if self._hits > _HITS_BEFORE_HASTE and not self.careful else _AT_FIRST
        hazards = [(line, hazard.is_trap, hazard.ending) for line, hazard in self.hazards.items()]
        return [sorted(self.stuck_lines), steps, hazards, seconds]

    def to_confirm(self) -> list[Any]:
        steps, seconds = _TO_CONFIRM
        hazards = [(line, False, hazard.ending) for line, hazard in self.hazards.items()]
        return [sorted(self.stuck_lines), steps, hazards, seconds]

    def unhurried(self) -> list[Any]:
        return [*self.usual()[:-1], 0]

    def with_trap(self, ending: Ending) -> list[Any]:
        stuck_lines, steps, hazards, seconds = self.usual()
        return [stuck_lines, steps, [*hazards, (ending.line, True, ending)], seconds]
