"""Every small edit of a file. The search for a fix tries them on a student's code, and `verify` on the reference."""

from grader.repair import arithmetic, calls, conditions, messages, omissions, statements
from grader.repair.code import Code
from grader.repair.edit import Edit

_MAKERS = [
    maker for module in (conditions, arithmetic, calls, messages, statements, omissions) for maker in module.MAKERS
]


def edits_of(code: Code) -> list[Edit]:
    """The cheapest first. Some will not compile, and some do the same as others."""
    edits = (edit for maker in _MAKERS for edit in maker(code) if _changes(code.text, edit))
    return sorted(edits, key=lambda edit: edit.cost)


def _changes(text: str, edit: Edit) -> bool:
    return any(text[start:end] != new for start, end, new in edit.splices)
