"""Checks on what a notebook says: its comments, its picture and its discussion."""

import ast
import base64
import math
from pathlib import PurePosixPath

from grader.errors import Undecided
from grader.judge.check import check
from grader.judge.checks.analysis import plots
from grader.judge.checks.search import observe
from grader.judge.finding import Finding, fault, passed, review
from grader.judge.result import Exhibit
from grader.judge.work import Work
from grader.play.evidence import Evidence
from grader.submission.photos import small_enough
from grader.submission.prose import count_comments, own_words, pictures, without_pictures
from grader.syntax.query import is_call_of
from grader.text.phrasing import counted

MAX_PICTURES = 8
MAX_PROSE = 20_000  # characters shown of one cell
_PICTURE_TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp", ".svg": "svg+xml"}


@check("Has enough comments")
def comments(work: Work, *, code_lines_per_comment: int = 5) -> Finding:
    found, code = count_comments(work.source)
    needed = math.ceil(code / max(code_lines_per_comment, 1))
    if found >= needed:
        return passed()
    message = (
        f"Your {code} lines of code have {counted(found, 'comment or docstring line')}. The handout asks for "
        f"one in every {code_lines_per_comment} lines of code, so add {needed - found} more."
    )
    return fault(Evidence(), message, "write too few comments")


@check("Shows a picture of the pseudocode", needs_code=False, manual=True)
def pseudocode(work: Work, *, look_for: str = "handwritten pseudocode that matches the program") -> Finding:
    source = work.source
    exhibits = [
        Exhibit("image", small_enough(_handed_in(work, address)), f"From cell {cell.number}")
        for cell in source.texts
        for address in pictures(cell)
    ]
    if exhibits:
        return review(f"A person will look at the picture for {look_for}.", exhibits=exhibits[:MAX_PICTURES])
    if source.unreadable and not source.texts:
        return fault(Evidence(), source.unreadable.message, source.unreadable.mistake)
    if source.cells is None:
        message = f"{source.name} is a script, which cannot hold a picture. Hand in the notebook (.ipynb) itself."
        return fault(Evidence(), message, "hand in a script in place of a notebook")
    message = "No text cell holds a picture. Edit a text cell, and paste or drag a photo of your pseudocode into it."
    return fault(Evidence(), message, "leave out the picture of the pseudocode")


def _handed_in(work: Work, address: str) -> str:
    """A data: URI for a linked picture that came with the notebook, and else the address as it is."""
    if not address.startswith(("data:", "http:", "https:")):
        wanted = PurePosixPath(address.replace("\\", "/").casefold())
        for name, content in work.submission.files.items():
            if PurePosixPath(name.casefold()).name == wanted.name and wanted.suffix in _PICTURE_TYPES:
                return f"data:image/{_PICTURE_TYPES[wanted.suffix]};base64,{base64.b64encode(content).decode()}"
    return address


@check("Discusses the results", needs_code=False, needs_game=True, manual=True)
def discussion(work: Work, *, secrets: tuple[int, ...] = (), words: int = 20) -> Finding:
    """The analysis begins with the first cell that plays one of `secrets`, or that draws a figure."""
    source = work.source
    if source.unreadable and not source.texts:
        return fault(Evidence(), source.unreadable.message, source.unreadable.mistake)
    start, figures = _analysis(work, secrets)
    given = work.assignment.handout
    cells = [cell for cell in source.texts if cell.number > start and own_words(cell.markdown, given)]
    written = sum(own_words(cell.markdown, given) for cell in cells)
    prose = [
        Exhibit("markdown", without_pictures(cell.markdown)[:MAX_PROSE], f"From cell {cell.number}") for cell in cells
    ]
    if written >= words:
        return review("A person will read the discussion, with the plots beside it.", exhibits=[*prose, *figures])
    if own_words(in_code := _closing_remarks(work, start), given) >= words:
        remarks = Exhibit("markdown", in_code[:MAX_PROSE], "From a code cell")
        return review("The discussion seems to stand in a code cell.", exhibits=[*prose, remarks, *figures])
    message = (
        f"The text cells after your analysis begins hold {counted(written, 'word')} of your own. "
        f"Write at least {words} on which strategy is better, and why."
    )
    return fault(Evidence(), message, "write no discussion, or too short a one", exhibits=[*prose, *figures])


def _analysis(work: Work, secrets: tuple[int, ...]) -> tuple[int, list[Exhibit]]:
    """The number of the cell where the analysis begins, and its plots."""
    source = work.source
    telling = [secret for secret in secrets if abs(secret) > 2]  # 0, 1 and 2 stand in all code
    naming = [node.lineno for node in source.nodes if isinstance(node, ast.Constant) and node.value in telling]
    starts, figures = [source.locate(line).cell or 0 for line in naming], []
    if not source.unreadable:
        try:
            run, found = observe(work)
        except Undecided:
            return min(starts, default=0), []
        calls = [call for searches in found.values() for search in searches for call in search.way.calls]
        indexes = {*(call.cell for call in calls if call.secret in secrets), *(each.cell for each in run.figures)}
        starts, figures = [*starts, *map(run.cell_number, indexes)], plots(run)
    # With no analysis at all, whatever follows the first code may still discuss the strategies.
    return min(starts, default=source.cells[0].number if source.cells else 0), figures


def _closing_remarks(work: Work, start: int) -> str:
    """Prose in cells that compute nothing, or at the very end: comments, strings, printed sentences, plain text."""
    source = work.source
    cells = source.cells or ()
    remarks = []
    for cell, unit in zip(cells, source.units, strict=False):
        if cell.number > start or cell is cells[-1]:
            lines = source.lines[cell.first_line - 1 : cell.last_line]
            statements = unit.body if isinstance(unit, ast.Module) else []
            is_prose = isinstance(unit, ast.Module) or not any(mark in line for line in lines for mark in "=[")
            last = max((each.end_lineno or 0 for each in statements if not _only_says(each)), default=0)
            remarks += lines[max(last - cell.first_line + 1, 0) :] if is_prose else []
    return "\n".join(line.strip().lstrip("#") for line in remarks)


def _only_says(statement: ast.stmt) -> bool:
    value = statement.value if isinstance(statement, ast.Expr) else None
    said = value.args if is_call_of(value, "print") else [value]
    return all(isinstance(each, ast.Constant) for each in said)


CHECKS = {"comments": comments, "pseudocode": pseudocode, "discussion": discussion}
