"""Every small edit of a file. The search for a fix tries them on a student's code, and `verify` on the reference."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from grader.edits import arithmetic, calls, conditions, messages, omissions, statements
from grader.edits.code import Code
from grader.edits.edit import Edit, Splice

_MAKERS = [
    maker for module in (conditions, arithmetic, calls, messages, statements, omissions) for maker in module.MAKERS
]


def edits_of(code: Code) -> list[Edit]:
    """Every edit of the code, the cheapest first. Some will not compile, and some do the same as others."""
    edits = [edit for maker in _MAKERS for edit in maker(code) if _changes(code.text, edit)]
    return sorted([*edits, *_in_every_copy(code, edits)], key=lambda edit: edit.cost)


def _changes(text: str, edit: Edit) -> bool:
    return any(text[start:end] != new for start, end, new in edit.splices)


def _in_every_copy(code: Code, edits: list[Edit]) -> Iterator[Edit]:
    """Each edit again, made in every copy of its expression, for a mistake that was copied and pasted."""
    copies = defaultdict(list)
    for node in code.nodes:
        if isinstance(node, ast.Call | ast.BinOp | ast.Compare) and isinstance(code.parent[node], ast.stmt):
            copies[code.of(node)].append(code.start(node))
    for text, (first, *others) in copies.items():
        for edit in edits if others else ():
            if all(first <= start and end <= first + len(text) for start, end, _ in edit.splices):
                shifts = (0, *(other - first for other in others))
                splices = tuple(Splice(a + shift, b + shift, new) for shift in shifts for a, b, new in edit.splices)
                yield replace(edit, kind="repeated", cost=edit.cost + 0.2, splices=splices)
