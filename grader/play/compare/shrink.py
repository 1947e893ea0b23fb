"""Shrinking a failing input.

Hypothesis tries one candidate at a time, at a cost of many runs of a student's function. Here a whole round of
candidates goes to the worker at once.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from grader.assignment.inputs import Shape, Values, size

MAX_ROUNDS = 60
MAX_CANDIDATES = 60  # in a round


def shrink(shapes: Sequence[Shape], values: Values, first_failing: Callable[[list[Values]], Values | None]) -> Values:
    """The smallest valid input reached from `values`. `first_failing` picks from candidates, smallest first."""
    for _ in range(MAX_ROUNDS):
        candidates = {repr(each): each for each in _with_one_smaller(shapes, values) if size(each) < size(values)}
        found = first_failing(sorted(candidates.values(), key=size)[:MAX_CANDIDATES]) if candidates else None
        if found is None:
            break
        values = found
    return values


def _with_one_smaller(shapes: Sequence[Shape], values: Sequence[Any]) -> Iterator[Values]:
    for index, (shape, value) in enumerate(zip(shapes, values, strict=True)):
        for smaller in _smaller(shape, value):
            yield (*values[:index], smaller, *values[index + 1 :])
    # Some failures need equal numbers to stay equal.
    for number in dict.fromkeys(_numbers(values)):
        for plainer in (0, 1, 2, -1):
            changed = tuple(_replaced(value, number, plainer) for value in values)
            if all(map(Shape.fits, shapes, changed)):
                yield changed


def _smaller(shape: Shape, value: Any) -> Iterator[Any]:
    if shape.either:
        yield from _smaller(next(each for each in shape.either if each.fits(value)), value)
    elif shape.choice:
        yield from shape.choice
    elif shape.whole or shape.decimal:
        yield from filter(shape.fits, map(shape.number, _nearer_zero(shape, round(value * shape.scale))))
    elif shape.members or shape.parts:
        yield from map(shape.whole_of, _with_one_smaller(shape.fields, shape.fields_of(value) or ()))
    else:
        yield from filter(shape.fits, map(shape.sequence, _shorter_or_plainer(shape, value)))


def _nearer_zero(shape: Shape, units: int) -> Iterator[int]:
    low, high = shape.units
    goal = min(max(0, low), high)
    yield from (goal, goal + 1, goal + shape.scale, -units, int(units / shape.scale) * shape.scale)
    distance = abs(units - goal)
    while distance := distance // 2:
        yield units - distance if units > goal else units + distance


def _shorter_or_plainer(shape: Shape, items: Sequence[Any]) -> Iterator[Sequence[Any]]:
    half = len(items) // 2
    yield from ((), items[:half], items[half:])
    for index, item in enumerate(items):
        yield [*items[:index], *items[index + 1 :]]
        for smaller in _smaller(shape.item, item) if shape.item else ():
            yield [*items[:index], smaller, *items[index + 1 :]]


def _numbers(value: Any) -> Iterator[float]:
    if isinstance(value, list | tuple):
        for item in value:
            yield from _numbers(item)
    elif type(value) in (int, float):
        yield value


def _replaced(value: Any, old: float, new: int) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(_replaced(item, old, new) for item in value)
    return type(value)(new) if type(value) in (int, float) and value == old else value
