"""Finding where the reference changes its mind, such as at the most that can be spent just now.

One number of a sequence is varied. Where the last call takes another path, bisection finds the two neighbours between
which it does. That needs no sight of the state, so it also finds a limit that is private, or has a fee added.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random

from msgspec.structs import replace

from grader.assignment.inputs import Shape
from grader.play.classes.lines import Interface, Lines, outcomes_of
from grader.play.classes.plans import exact
from grader.play.examples import SEED
from grader.run.session import Session
from grader.run.transcript import Outcome

STATES = 12  # that are tried for each path through a method
FIRST_POINTS = 6
MOST_POINTS = 80  # for one number in one state
KEPT = 2  # of the shortest sequences that meet one threshold, and as many of the longest


@dataclass
class _Dial:
    """One number of a sequence, counted in its last place."""

    lines: Lines
    line: int
    argument: int
    shape: Shape
    paths: dict[int, object] = field(default_factory=dict)

    def at(self, units: int) -> Lines:
        values = list(self.lines[self.line].arguments)
        values[self.argument] = self.shape.number(units)
        changed = replace(self.lines[self.line], values=repr(tuple(values)))
        return (*self.lines[: self.line], changed, *self.lines[self.line + 1 :])

    def changes(self) -> list[tuple[int, int]]:
        return [(low, high) for low, high in pairwise(sorted(self.paths)) if self.paths[low] != self.paths[high]]

    def untried(self) -> list[int]:
        shape, (low, high) = self.shape, self.shape.units
        if self.paths:
            wanted = [(low + high) // 2 for low, high in self.changes()] if len(self.paths) < MOST_POINTS else []
        else:
            met = [value for line in self.lines for value in line.arguments if shape.fits(value)]
            wanted = [low + (high - low) * step // FIRST_POINTS for step in range(FIRST_POINTS + 1)]
            wanted += [round(value * shape.scale) for value in met]
        return sorted({round(exact(shape, shape.number(units)) * shape.scale) for units in wanted} - self.paths.keys())


def at_thresholds(session: Session, interface: Interface, sequences: Sequence[Lines]) -> Iterator[Lines]:
    """Sequences that end just on either side of each threshold."""
    dials = list(_dials(session, interface, sequences))
    while tries := [(dial, units) for dial in dials for units in dial.untried()]:
        runs = outcomes_of(session, [dial.at(units) for dial, units in tries], trace=True)
        for (dial, units), run in zip(tries, runs, strict=True):
            dial.paths[units] = _path(run[-1])
    found: dict[object, list[tuple[Lines, Lines]]] = defaultdict(list)
    for dial in dials:
        for low, high in dial.changes():
            threshold = (dial.lines[-1].member, dial.lines[dial.line].member, dial.argument, dial.lines[0].form)
            found[threshold, dial.paths[low], dial.paths[high]].append((dial.at(low), dial.at(high)))
    for pairs in found.values():
        pairs = sorted(dict.fromkeys(pairs), key=lambda pair: len(pair[0]))
        for pair in dict.fromkeys(pairs[:KEPT] + pairs[len(pairs) // 2 :][:1] + pairs[-KEPT:]):
            yield from pair


def _dials(session: Session, interface: Interface, sequences: Sequence[Lines]) -> Iterator[_Dial]:
    """Numbers to vary. Each path has its share, however rare, and so has an object made with default arguments."""
    beginnings: dict[object, dict[Lines, None]] = defaultdict(dict)
    for lines, run in zip(sequences, outcomes_of(session, sequences, trace=True), strict=True):
        for end, (line, outcome) in enumerate(zip(lines, run, strict=True), 1):
            beginnings[line.member, _path(outcome), lines[0].form][lines[:end]] = None
    chance = Random(SEED)
    for found in beginnings.values():
        states = chance.sample(list(found), len(found))
        shortest = sorted(states, key=len)[: STATES // 3]
        for lines in dict.fromkeys([*shortest, *states[: STATES - len(shortest)]]):
            dials = [
                _Dial(lines, line, argument, shape)
                for line, each in enumerate(lines)
                for argument, (given, value) in enumerate(
                    zip(interface.shapes(each.member), each.arguments, strict=False)
                )
                for shape in given.either or (given,)
                if (shape.whole or shape.decimal) and shape.fits(value)
            ]
            # A call with no number of its own, such as is_full(), turns on the numbers before it.
            yield from [dial for dial in dials if dial.line == len(lines) - 1] or dials[-2:]


def _path(outcome: Outcome) -> object:
    return outcome.lines_run, outcome.ending.error, outcome.value == "True"
