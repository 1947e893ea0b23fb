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
from grader.play.classes.lines import Interface, Lines, request_for
from grader.play.classes.plans import MOST_CALLS, exact
from grader.play.examples import SEED
from grader.run.request import Enter, Request
from grader.run.session import Session

STATES = 24  # in which each method is tried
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
    dials = list(_dials(interface, sequences))
    while tries := [(dial, units) for dial in dials for units in dial.untried()]:
        runs = session.run_many([_traced(session, dial.at(units)) for dial, units in tries])
        for (dial, units), run in zip(tries, runs, strict=True):
            last = run.outcomes[-1]
            dial.paths[units] = (last.lines_run, last.ending.error, last.value == "True")
    found: dict[object, list[tuple[Lines, Lines]]] = defaultdict(list)
    for dial in dials:
        for low, high in dial.changes():
            threshold = (dial.lines[-1].member, dial.lines[dial.line].member, dial.argument)
            found[threshold, dial.paths[low], dial.paths[high]].append((dial.at(low), dial.at(high)))
    for pairs in found.values():
        pairs = sorted(dict.fromkeys(pairs), key=lambda pair: len(pair[0]))
        for pair in dict.fromkeys(pairs[:KEPT] + pairs[len(pairs) // 2 :][:1] + pairs[-KEPT:]):
            yield from pair


def _dials(interface: Interface, sequences: Sequence[Lines]) -> Iterator[_Dial]:
    chance, beginnings = Random(SEED), defaultdict(list)
    for lines in dict.fromkeys(each[: end + 1] for each in sequences for end in range(min(len(each), MOST_CALLS))):
        beginnings[lines[-1].member].append(lines)
    for states in beginnings.values():
        chance.shuffle(states)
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


def _traced(session: Session, lines: Lines) -> Request:
    steps = (Enter(False, line.text, quiet=index < len(lines) - 1) for index, line in enumerate(lines))
    return replace(request_for(session.program, steps), trace=True)
