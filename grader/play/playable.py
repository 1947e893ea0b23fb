"""A program ready to be played."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from dataclasses import replace as changed
from functools import cached_property

from msgspec.structs import replace

from grader.run.request import Aside, Draws, Request, Script, Step
from grader.run.session import Session
from grader.run.transcript import Transcript
from grader.text.numbers import Style, dash_labels, styles
from grader.text.vocabulary import Vocabulary, vocabulary

GOLDEN = 0.6180339887498949
_SCRAMBLE = 97.3137
_STEERED_SITES = 6
_IRRATIONAL = 0.7548776662466927


def draws_at(point: float, seed: int = 0) -> Draws:
    """Draws with the first call site at `point`, and the others at irregular points, out of step with it."""
    others = (round((point * _SCRAMBLE**site + site * GOLDEN) % 1, 9) % 1 for site in range(1, _STEERED_SITES))
    return Draws((point, *others), seed)


def draws_all_at(point: float, seed: int = 0) -> Draws:
    return Draws((point,) * _STEERED_SITES, seed)


def spread(count: int, at: Callable[[float, int], Draws]) -> list[Draws]:
    """One irregular point in each of `count` equal stretches: even ones would miss what `% 10` can give."""
    return [at(round((n + ((n + 1) * _IRRATIONAL) % 1) / count, 9), 10 * count + n) for n in range(count)]


# Just inside the ends: a value that only one exact float gives is no part of a program's range.
LOWEST = draws_all_at(1e-9, 1)
HIGHEST = draws_all_at(1 - 1e-9, 2)
MIDDLING = draws_all_at(0.5731, 3)


@dataclass(frozen=True)
class Playable:
    session: Session
    lists: Vocabulary = field(default_factory=vocabulary)  # in the assignment's language, and with its words
    expected: tuple[int, int] | None = None  # the handout's range: it decides what is typed, never what is seen
    tries: tuple[int, int] | None = None  # likewise the fewest and the most tries
    steps: tuple[Step, ...] = (Script(),)
    asides: tuple[Aside, ...] = ()
    setting: Request = Request()  # noqa: RUF009  # all else that its runs share, such as the command line and the files

    @cached_property
    def words(self) -> Vocabulary:
        """The word lists of the program's own language."""
        return self.lists.for_text("\n".join(self.session.program.texts))

    @cached_property
    def styles(self) -> list[Style]:
        """The ways in which the program may write its numbers, the likeliest first."""
        return styles(dash_labels(self.session.program.texts))

    def run(self, lines: Iterable[str], draws: Draws = MIDDLING, *, probe: bool = False) -> Transcript:
        return self.session.run(self.request(lines, draws, probe))

    def run_many(self, games: Iterable[tuple[Iterable[str], Draws]], *, probe: bool = False) -> list[Transcript]:
        return self.session.run_many([self.request(lines, draws, probe) for lines, draws in games])

    def request(self, lines: Iterable[str], draws: Draws, probe: bool = False) -> Request:
        return replace(self.setting, lines=tuple(lines), draws=draws, steps=self.steps, probe=probe, asides=self.asides)

    def ended(self, eof: bool = True) -> "Playable":
        """The same, with input that ends after the lines."""
        return changed(self, setting=replace(self.setting, eof=eof))

    def then(self, run: Transcript, answers: Iterable[str], *, probe: bool = False) -> list[Transcript]:
        """For each answer, the same run with that line typed next."""
        lines = run.request.lines
        return self.session.run_many(
            [replace(run.request, lines=(*lines, each), probe=probe or run.request.probe) for each in answers]
        )

    def spelled_out(self, run: Transcript) -> Transcript:
        """The run as a person would type it, with the answers to its side questions among the lines."""
        return self.session.run(replace(run.request, lines=tuple(run.all_lines), asides=()))
