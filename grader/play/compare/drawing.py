"""Values drawn from the descriptions of inputs."""

import ast
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any

from grader.assignment.inputs import Shape, Values, size
from grader.errors import RubricFault
from grader.play.examples import draw_examples
from grader.run.program import Program

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


def constants_of(program: Program) -> set[float]:
    """The numbers written in a program, which are where its behaviour is likely to change."""
    written = (node.value for node in program.nodes if isinstance(node, ast.Constant))
    numbers = [value for value in written if isinstance(value, int | float) and abs(value) < 1e15]
    return {sign * number for number in numbers for sign in (1, -1)}


def draw_inputs(shapes: Sequence[Shape], count: int, constants: Collection[float]) -> list[Values]:
    """Different inputs, the smallest first. Numbers favour their bounds and the neighbours of `constants`."""
    from hypothesis import strategies
    from hypothesis.errors import InvalidArgument, Unsatisfiable

    try:
        drawn = draw_examples(strategies.tuples(*(_strategy(shape, constants) for shape in shapes)), count)
    except (InvalidArgument, Unsatisfiable, TypeError):
        raise RubricFault("no value fits inputs; are there too few distinct items, or unsortable ones?") from None
    # Chance alone can miss a threshold, so each number also visits each of its edges once.
    swept = [
        (*drawn[-1 - turn % len(drawn)][:index], shape.number(edge), *drawn[-1 - turn % len(drawn)][index + 1 :])
        for index, shape in enumerate(shapes)
        if drawn and (shape.whole or shape.decimal)
        for turn, edge in enumerate(_edges(shape, constants))
    ]
    return sorted({repr(values): values for values in drawn + swept}.values(), key=size)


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
    if shape.members:
        return strategies.tuples(*(_strategy(member, constants) for member in shape.members))
    item = _strategy(shape.item, constants) if shape.item else strategies.sampled_from(shape.text or "")
    fewest, most = shape.lengths
    lists = strategies.lists(item, min_size=fewest, max_size=most, unique_by=repr if shape.distinct else None)
    return lists.map(lambda items: shape.sequence(sorted(items) if shape.in_order else items))
