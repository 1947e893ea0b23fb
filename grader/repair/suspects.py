"""How far each line is from a failure, so that the likeliest lines are edited first."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator

from grader.edits.code import Code, indent_of
from grader.edits.edit import Edit, Splice, spliced
from grader.judge.result import Verdict
from grader.run.program import Program
from grader.run.transcript import Transcript
from grader.syntax.query import Loop, blocks, called_name, last_line, last_name

STEP = 0.45  # for each link between a line and the blamed one
UNRELATED = 1.4
NEVER_RAN = 2.2


def distances(code: Code, blamed: Collection[int], ran: Collection[int] | None) -> dict[int, float]:
    """What is added to the cost of an edit on each line. `ran` is None when the failure has no game."""
    statements = code.every(ast.stmt)
    setters = _setters(code)
    # Statements come in the order of the text, so the innermost on a line is the last.
    owner = {line: node for node in statements for line in _own_lines(node)}
    found: dict[ast.stmt, float] = {}
    frontier = [owner[line] for line in blamed if line in owner]
    for depth in range(3):
        found |= dict.fromkeys(frontier, depth * STEP)
        frontier = [other for node in frontier for other in _influences(code, node, setters) if other not in found]
    result = {}
    for line in range(1, len(code.source.lines) + 1):
        node = owner.get(line)
        has_run = ran is None or line in ran or (node is not None and node.lineno in ran)
        result[line] = (found.get(node, UNRELATED) if node else UNRELATED) + (0 if has_run else NEVER_RAN)
    return result


def blames_a_draw(verdict: Verdict, game: Transcript, program: Program) -> bool:
    """Whether the blamed line makes a random draw, of which one game shows only one value."""
    places = (program.locate(draw.line) for draw in game.draws)
    return any(place and (place.line, place.cell) == (verdict.line, verdict.cell) for place in places)


class Unreached:
    """The blocks of a file that a game never entered. An edit inside one cannot change that game."""

    def __init__(self, code: Code, ran: Collection[int] | None) -> None:
        """`ran` is None where any line may bear on the game."""
        self._text = code.text
        self._spans = [
            (code.line_start(block[0].lineno), code.line_end(last_line(block[-1])), code.indent(block[0]))
            for node in code.nodes
            for block in blocks(node)
            if ran
            and any(map(_leaves_a_trace, block))
            and code.owns_lines(block[0])
            and not code.is_elif(block[0])
            and not any(line in ran for line in range(block[0].lineno, last_line(block[-1]) + 1))
        ]

    def holds(self, edit: Edit) -> bool:
        for start, end, indent in self._spans:
            if all(start <= splice.start and splice.end <= end + 1 for splice in edit.splices):
                inside = (Splice(a - start, b - start, new) for a, b, new in edit.splices)
                text = spliced(self._text[start : end + 1], inside)
                lines = filter(str.strip, text.split("\n"))
                return text.endswith("\n") and all(indent_of(line).startswith(indent) for line in lines)
        return False


def _leaves_a_trace(node: ast.stmt) -> bool:
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return not is_docstring and not isinstance(node, ast.Global | ast.Nonlocal | ast.AnnAssign)


def _own_lines(node: ast.stmt) -> range:
    """The lines of a statement, or only those of its header if it has a body."""
    inner = blocks(node)
    return range(node.lineno, max(inner[0][0].lineno, node.lineno + 1) if inner else last_line(node) + 1)


def _header(node: ast.stmt) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt | ast.ExceptHandler):
            yield from ast.walk(child)


def _setters(code: Code) -> dict[str, list[ast.stmt]]:
    """For each name, the statements that decide its value."""
    setters: dict[str, list[ast.stmt]] = defaultdict(list)
    for statement in code.every(ast.stmt):
        for node in _header(statement):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                setters[node.id].append(statement)
            elif isinstance(node, ast.Attribute) and isinstance(statement, ast.Expr | ast.Assign):
                setters[node.attr if isinstance(node.ctx, ast.Store) else code.of(node.value)].append(statement)
            elif isinstance(node, ast.Call):
                setters[f"{called_name(node)}()"].append(statement)
        if isinstance(statement, ast.Return) and (function := code.function_of(statement)):
            setters[function.name].append(statement)
    return setters


def _influences(code: Code, node: ast.stmt, setters: dict[str, list[ast.stmt]]) -> Iterator[ast.stmt]:
    """The statements that decide whether this one runs, and with which values."""
    yield from (outer for outer in code.ancestors(node) if isinstance(outer, ast.If | Loop))
    block = code.block_of(node)
    yield from (earlier for earlier in block[: block.index(node)] if isinstance(earlier, ast.If | Loop))
    if isinstance(node, ast.If | Loop):
        yield from (inner[-1] for inner in blocks(node))
    if isinstance(node, ast.FunctionDef):
        yield from (inner for inner in ast.walk(node) if isinstance(inner, ast.stmt))
    for read in _header(node):
        if isinstance(read, ast.Name | ast.Attribute):
            yield from setters.get(last_name(read), ())
    if function := code.function_of(node):
        yield from setters.get(f"{function.name}()", ())
