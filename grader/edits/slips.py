"""The edits that make mistakes, for `verify` and for students' tests to catch."""

from collections.abc import Callable, Hashable, Iterable
from itertools import zip_longest
from random import Random

from grader.edits.catalogue import edits_of
from grader.edits.code import Code
from grader.edits.edit import Edit

# Of the edits that mend mistakes, those that are as likely to be made the other way round.
_SLIPS = (
    *("boundary", "comparison", "logic", "off by one", "number", "operator", "swap", "term", "brackets", "function"),
    *("no conversion", "variable", "message", "removal", "keyword", "block", "move", "order"),
)
_MOST_COST = 3.0


def slips_of(code: Code) -> list[Edit]:
    return [edit for edit in edits_of(code) if edit.kind in _SLIPS and edit.cost <= _MOST_COST]


def in_turns(edits: Iterable[Edit], group_of: Callable[[Edit], Hashable], chance: Random | None = None) -> list[Edit]:
    """The edits with each group taken in turn, so that the first few are varied. `chance` shuffles them."""
    by_group: dict[Hashable, list[Edit]] = {}
    for edit in edits:
        by_group.setdefault(group_of(edit), []).append(edit)
    groups = list(by_group.values())
    if chance:
        for group in groups:
            chance.shuffle(group)
        groups = chance.sample(groups, len(groups))
    return [edit for turn in zip_longest(*groups) for edit in turn if edit]
