"""The edits that make mistakes, for `verify` and for students' tests to catch."""

import ast
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import zip_longest
from random import Random

from grader.edits.catalogue import edits_of
from grader.edits.code import Code, edit
from grader.edits.edit import Edit

# Of the edits that mend mistakes, those that are as likely to be made the other way round.
_SLIPS = (
    *("boundary", "comparison", "logic", "off by one", "number", "operator", "swap", "term", "brackets", "function"),
    *("no conversion", "variable", "message", "removal", "keyword", "block", "move", "order"),
)
_MOST_COST = 3.0
_OTHER_END = {"0": "-1", "-1": "0", "pop()": "pop(0)", "pop(-1)": "pop(0)", "pop(0)": "pop()", "popleft()": "pop()"}


def slips_of(code: Code) -> list[Edit]:
    return [each for each in edits_of(code) if each.kind in _SLIPS and each.cost <= _MOST_COST]


def wrong_results(code: Code) -> Iterator[Edit]:
    """Slips that only a look at a result shows: an item from the wrong end, and a value that is not returned."""
    for node in code.every(ast.expr):
        if isinstance(node, ast.Subscript) and (index := code.of(node.slice)) in ("0", "-1"):
            yield edit("end", 1, node, "", code.put(node.slice, _OTHER_END[index]))
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            call = f"{node.func.attr}({', '.join(map(code.of, node.args))})"
            if other := _OTHER_END.get(call):
                yield edit("end", 1, node, "", code.put(node, f"{code.operand(node.func.value)}.{other}"))
    for value in (each.value for each in code.every(ast.Return)):
        if value and not isinstance(value, ast.Constant):
            # A false value is kept, since `assert not` would take None for it.
            yield edit("result", 1, value, "", code.put(value, f"{code.operand(value)} and None"))


def in_turns(edits: Iterable[Edit], group_of: Callable[[Edit], Hashable], chance: Random | None = None) -> list[Edit]:
    """The edits with each group taken in turn, so that the first few are varied. `chance` shuffles them."""
    by_group: dict[Hashable, list[Edit]] = {}
    for each in edits:
        by_group.setdefault(group_of(each), []).append(each)
    groups = list(by_group.values())
    if chance:
        for group in groups:
            chance.shuffle(group)
        groups = chance.sample(groups, len(groups))
    return [each for turn in zip_longest(*groups) for each in turn if each]
