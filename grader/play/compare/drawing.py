"""Values drawn from the descriptions of inputs."""

import ast
import re
import sys
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from hashlib import sha256
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.assignment import inputs
from grader.assignment.inputs import Shape, Values, size
from grader.assignment.requirements import library_mark
from grader.cache import cached
from grader.errors import RubricFault
from grader.play import examples
from grader.run.program import Program

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

_TYPEABLE = [chr(code) for code in range(32, 127)]


def constants_of(program: Program) -> set[float]:
    """The numbers written in a program, which are where its behaviour is likely to change."""
    written = (node.value for node in program.nodes if isinstance(node, ast.Constant))
    numbers = [value for value in written if isinstance(value, int | float) and abs(value) < 1e15]
    return {sign * number for number in numbers for sign in (1, -1)}


def draw_inputs(shapes: Sequence[Shape], count: int, constants: Collection[float]) -> list[Values]:
    """Different inputs, the smallest first. Numbers favour their bounds and the neighbours of `constants`."""
    key = repr((_drawn_by(), tuple(shapes), count, sorted(constants)))
    drawn: list[Values] = ast.literal_eval(cached(key, lambda: repr(_draw(shapes, count, constants)).encode()).decode())
    # Chance alone can miss a threshold or a choice, so each input also visits each of its edges once.
    turns = cycle(reversed(drawn))
    swept = [
        (*others[:index], edge, *others[index + 1 :])
        for index, shape in enumerate(shapes if drawn else ())
        for edge, others in zip(_edge_values(shape, constants, [each[index] for each in drawn]), turns, strict=False)
    ]
    return sorted({repr(values): values for values in drawn + swept}.values(), key=size)


@cache
def _drawn_by() -> tuple[object, ...]:
    """All the code that decides what is drawn."""
    own = [Path(module.__file__ or "").read_bytes() for module in (sys.modules[__name__], examples, inputs)]
    return sys.version, library_mark("hypothesis"), sha256(b"".join(own)).hexdigest()


def _draw(shapes: Sequence[Shape], count: int, constants: Collection[float]) -> list[Values]:
    from hypothesis import strategies
    from hypothesis.errors import InvalidArgument, Unsatisfiable

    try:
        return examples.draw_examples(strategies.tuples(*(_strategy(shape, constants) for shape in shapes)), count)
    except (InvalidArgument, Unsatisfiable, TypeError):
        raise RubricFault(
            "no value fits inputs; are there too few distinct items, unsortable ones, or an impossible pattern?"
        ) from None


def _edge_values(shape: Shape, constants: Collection[float], drawn: list[Any]) -> Iterator[Any]:
    """Values of a single input that must not be left to chance. Text with parts takes its other parts from `drawn`."""
    if shape.whole or shape.decimal:
        yield from map(shape.number, _edges(shape, constants))
    yield from (choice for choice in shape.choice if choice not in drawn)
    for each in shape.either:
        yield from _edge_values(each, constants, list(filter(each.fits, drawn)))
    known = [fields for value in drawn if (fields := shape.fields_of(value))] if shape.parts else []
    for index, field in enumerate(shape.fields if known else ()):
        edges = _edge_values(field, constants, [each[index] for each in known])
        for edge, others in zip(edges, cycle(reversed(known))):
            yield shape.whole_of((*others[:index], edge, *others[index + 1 :]))


def _edges(shape: Shape, constants: Collection[float]) -> list[int]:
    low, high = shape.units
    near = {round(constant * shape.scale) + step for constant in constants for step in (-1, 0, 1)}
    return sorted(edge for edge in near | {low, high} if low <= edge <= high)


def _strategy(shape: Shape, constants: Collection[float]) -> "SearchStrategy[Any]":
    from hypothesis import strategies

    if shape.either:
        return strategies.one_of([_strategy(each, constants) for each in shape.either])
    if shape.choice:
        return strategies.sampled_from(shape.choice)
    if shape.whole or shape.decimal:
        anywhere, edges = strategies.integers(*shape.units), strategies.sampled_from(_edges(shape, constants))
        return strategies.sampled_from([anywhere] * 3 + [edges]).flatmap(lambda chosen: chosen).map(shape.number)
    if shape.pattern:
        letters = strategies.sampled_from(sorted({*_TYPEABLE, *shape.pattern, *_controls_in(shape.pattern)}))
        return strategies.from_regex(re.compile(shape.pattern, re.ASCII), fullmatch=True, alphabet=letters)
    if shape.members or shape.parts:
        return strategies.tuples(*(_strategy(field, constants) for field in shape.fields)).map(shape.whole_of)
    item = _strategy(shape.item, constants) if shape.item else strategies.sampled_from(shape.text or "")
    fewest, most = shape.lengths
    identity = shape.identity if shape.distinct or shape.distinct_by else None
    lists = strategies.lists(item, min_size=fewest, max_size=most, unique_by=identity)
    return lists.map(lambda items: shape.sequence(sorted(items) if shape.in_order else items))


def _controls_in(pattern: str) -> list[str]:
    """A line break or a tab is drawn only where a pattern names it."""
    return [control for name, control in (("\\n", "\n"), ("\\t", "\t")) if name in pattern]
