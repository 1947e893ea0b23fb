"""Sequences of calls, made up from the description of a class."""

from collections.abc import Collection, Iterator, Sequence
from itertools import cycle, islice, product
from random import Random
from typing import Any

from grader.assignment.inputs import Shape, Values
from grader.play.classes.lines import COMPARISONS, INIT, Interface, Line, Lines
from grader.play.compare.drawing import draw_inputs
from grader.play.examples import SEED

VARIABLES = "abcd"
MOST_CALLS = 8
LONG_WALK = 24  # calls of one method, which fill or drain an object
ORDERS = 4  # sets of values that a method gets forwards and backwards
CORNERS = 4
_LEAST_SPAN = 2  # of a range of decimals that has enough quarters


class Planner:
    def __init__(self, interface: Interface, count: int, constants: Collection[float]) -> None:
        self._interface, self._count, self._chance = interface, count, Random(SEED)
        self._methods = [method for method in interface.methods if method != INIT]
        self._drawn = {method: self._draw(interface.shapes(method), constants) for method in interface.methods}
        self._starts: list[Line] = []

    def _draw(self, shapes: Sequence[Shape], constants: Collection[float]) -> list[Values]:
        drawn = draw_inputs(shapes, max(self._count // 3, 5), constants) if shapes else [()]
        return list({repr(each): each for each in (tuple(map(exact, shapes, each)) for each in drawn)}.values())

    def constructions(self) -> list[Line]:
        lengths = self._interface.lengths(INIT)
        lines = (self._line(INIT, "a", "", values, length) for length in lengths for values in self._drawn[INIT])
        return list(dict.fromkeys(lines))

    def openings(self, starts: list[Line]) -> Iterator[Lines]:
        """Short sequences: every drawn call, and every two methods in a row, on one object and on two.

        `starts` are the constructions that the reference accepts.
        """
        self._starts = starts
        turns = cycle(reversed(starts))
        plainest = {len(start.arguments): start for start in reversed(starts)}.values()
        for method in self._methods:
            lengths = self._interface.lengths(method)
            for values, length in product(self._drawn[method], lengths):
                yield self._called((next(turns),), method, "a", values, length)
            # Twins meet in comparisons, and show a default argument that they share.
            for start in (*plainest, starts[-1]):
                yield self._called(self._twins(start), method, "a")
            for start in starts if "other" in self._interface.methods[method] else ():
                yield self._called((start,), method, "a")
        for first, second, target in product(self._methods, self._methods, "ab"):
            lines = self._with_object((), "a")
            lines = self._called(lines, first, "a")
            yield self._called(self._with_object(lines, target), second, target)
            if target == "b" and len(self._interface.lengths(INIT)) > 1:
                barest = min(starts, key=lambda start: len(start.arguments))
                yield self._called(self._called(self._twins(barest), first, "a"), second, "b")
        yield self._with_object(self._with_object((), "a"), "b")

    def walks(self, makers: Collection[str]) -> Iterator[Lines]:
        """Longer sequences. What one of the `makers` returns is a new object, which later calls use too."""
        chance = self._chance
        for method in self._methods:
            for lines in self._repetitions(method):
                for other in filter(self._interface.arguments, self._methods):
                    lines = self._called(lines, other, "a")
                yield lines
        for _ in range(self._count if self._methods else 0):
            # With only some of the methods, a walk gets further from where it began.
            methods = chance.choices(self._methods, k=len(self._methods) + 1)
            lines = self._with_object((), "a")
            for _ in range(chance.randint(3, MOST_CALLS)):
                target, method = chance.choice(["a", "b", *_objects(lines)]), chance.choice(methods)
                *before, call = self._called(self._with_object(lines, target), method, target)
                unused = [name for name in VARIABLES[2:] if name not in _objects(before)]
                if method in makers and unused:
                    call = _kept(call, unused[0])
                lines = (*before, call)
            yield self.questioned(lines, "a")

    def from_corners(self, accepted: Sequence[Values], makers: Collection[str]) -> Iterator[tuple[Lines, str]]:
        """Each method on objects whose numbers are all at an end, such as 23:59, and on a few others.

        With each sequence comes the variable of the object that it leaves.
        """
        whole = [each for each in accepted if len(each) == max(map(len, accepted))]
        ends = [
            (min(column), max(column)) if all(type(value) in (int, float) for value in column) else column[-1:]
            for column in zip(*whole, strict=True)
        ]
        corners = [*islice(product(*ends), CORNERS - 1), tuple(each[-1] for each in ends)]
        starts = [self._line(INIT, "a", "", values, len(values)) for values in corners]
        starts += self._chance.sample(self._starts, min(CORNERS, len(self._starts)))
        for start, method in product(dict.fromkeys(starts), self._methods):
            for values in () if method in COMPARISONS else (None, self._drawn[method][-1]):
                *before, call = self._called((start,), method, "a", values)
                yield ((*before, _kept(call, "c")), "c") if method in makers else ((*before, call), "a")

    def compared(self, lines: Lines, target: str, values: Values) -> Lines:
        """The lines, and then each comparison of the object with a new one that is made from these values."""
        methods = [each for each in self._methods if each in COMPARISONS and "other" in self._interface.methods[each]]
        pairs = product(methods, ((target, "d"), ("d", target)))
        calls = (self._line(method, one, other, (), 1) for method, (one, other) in pairs)
        return (*lines, self._line(INIT, "d", "", values, len(values)), *calls)

    def questioned(self, lines: Lines, target: str) -> Lines:
        """The lines, and then each method that takes no argument, since those tell what the calls left behind."""
        plain = (method for method in self._methods if not self._interface.arguments(method))
        return (*lines, *(self._line(method, target, "", (), 0) for method in plain))

    def _repetitions(self, method: str) -> Iterator[Lines]:
        """One method again and again: until the object is full or drained, and with a few values in either order."""
        drawn, smallest, largest = self._drawn[method], self._starts[0], self._starts[-1]
        runs: list[tuple[Line, Sequence[Values | None]]] = [
            (start, [values] * LONG_WALK)
            for start, values in ((smallest, drawn[-1]), (largest, drawn[-1]), (largest, None))
        ]
        for _ in range(ORDERS if len(drawn) > 1 else 0):
            few = self._chance.sample(drawn, min(3, len(drawn)))
            runs += [(largest, few), (largest, few[::-1])]
        for start, run in runs:
            lines: Lines = (start,)
            for each in run:
                lines = self._called(lines, method, "a", each)
            yield self.questioned(lines, "a")

    def _twins(self, start: Line) -> Lines:
        return start, self._line(INIT, "b", "", start.arguments, len(start.arguments))

    def _with_object(self, lines: Lines, name: str) -> Lines:
        """These lines, and a construction if they have no such object. It is often much like the first."""
        if name in _objects(lines):
            return lines
        values = self._chance.choice(self._starts).arguments
        if lines and self._chance.random() < 0.5:
            first = lines[0].arguments
            kept = self._chance.randrange(len(first) + 1)
            values = tuple(values[i] if i == kept and i < len(values) else each for i, each in enumerate(first))
        return (*lines, self._line(INIT, name, "", values, len(values)))

    def _called(
        self, lines: Lines, method: str, target: str, values: Values | None = None, length: int | None = None
    ) -> Lines:
        other = ""
        if "other" in self._interface.methods[method]:
            # Never the object itself: what `a.merge(a)` does is seldom agreed.
            other = self._chance.choice([name for name in ("a", "b", *_objects(lines)) if name != target])
            lines = self._with_object(lines, other)
        values = self._values(lines, method) if values is None else values
        length = self._chance.choice(self._interface.lengths(method)) if length is None else length
        return (*lines, self._line(method, target, other, values, length))

    def _values(self, lines: Lines, method: str) -> Values:
        """Arguments that are often small, and often ones that the object has met, such as a name to remove."""
        chance, drawn = self._chance, self._drawn[method]
        values = drawn[int(chance.random() ** 1.5 * len(drawn))]
        met = [value for line in lines for value in line.arguments]
        fitting = (list(filter(shape.fits, met)) for shape in self._interface.shapes(method))
        return tuple(
            chance.choice(known) if known and chance.random() < 0.4 else value
            for value, known in zip(values, fitting, strict=True)
        )

    def _line(self, method: str, target: str, other: str, values: Values, length: int) -> Line:
        arguments = [other if each == "other" else "{}" for each in self._interface.arguments(method)[:length]]
        form = self._interface.form(method, target, arguments)
        return Line(form, method, is_call=True, values=repr(values[: arguments.count("{}")]))


def _kept(call: Line, name: str) -> Line:
    return Line(f"{name} = {call.form}", call.member, is_call=True, values=call.values)


def _objects(lines: Sequence[Line]) -> list[str]:
    return [line.assigns for line in lines if line.assigns]


def exact(shape: Shape, value: Any) -> Any:
    """The value with its decimals in quarters. Their sums are exact, so no right way of adding misses a threshold."""
    if shape.either:
        return exact(next(each for each in shape.either if each.fits(value)), value)
    if shape.decimal and shape.decimal[1] - shape.decimal[0] >= _LEAST_SPAN:
        parts = min(2**shape.places, 4)
        return next(near for step in (0, 1, -1) if shape.fits(near := (round(value * parts) + step) / parts))
    if isinstance(value, list | tuple):
        moved = type(value)(map(exact, shape.members or cycle([shape.item or shape]), value))
        return moved if shape.fits(moved) else value
    return value
