"""How far each line is from a failure, so that the likeliest lines are edited first."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator

from grader.edits.code import Code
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
