"""A program ready to be played."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from grader.play.vocabulary import Vocabulary, vocabulary
from grader.run.request import Draws, Request, Script, Step
from grader.run.session import Session
from grader.run.transcript import Transcript

GOLDEN = 0.6180339887498949
_SCRAMBLE = 97.3137
_STEERED_SITES = 6


def draws_at(point: float, seed: int = 0) -> Draws:
    """Draws with the first call site at `point`, and the others at irregular points, out of step with it."""
    others = (round((point * _SCRAMBLE**site + site * GOLDEN) % 1, 9) % 1 for site in range(1, _STEERED_SITES))
    return Draws((point, *others), seed)


def draws_all_at(point: float, seed: int = 0) -> Draws:
    return Draws((point,) * _STEERED_SITES, seed)


# Just inside the ends: a value that only one exact float gives is no part of a program's range.
LOWEST = draws_all_at(1e-9, 1)
HIGHEST = draws_all_at(1 - 1e-9, 2)
MIDDLING = draws_all_at(0.5731, 3)


@dataclass(frozen=True)
class Playable:
    session: Session
    words: Vocabulary = field(default_factory=vocabulary)
    expected: tuple[int, int] | None = None  # the handout's range: it decides what is typed, never what is seen
    steps: tuple[Step, ...] = (Script(),)

    def request(self, lines: Iterable[str], draws: Draws = MIDDLING, *, probe: bool = False) -> Request:
        return Request(tuple(lines), draws, self.steps, probe)

    def run(self, lines: Iterable[str], draws: Draws = MIDDLING, *, probe: bool = False) -> Transcript:
        return self.session.run(self.request(lines, draws, probe=probe))

    def run_many(self, games: Iterable[tuple[Iterable[str], Draws]], *, probe: bool = False) -> list[Transcript]:
        return self.session.run_many([self.request(lines, draws, probe=probe) for lines, draws in games])
