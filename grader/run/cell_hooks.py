"""The hooks that only a notebook's cells get: showing a cell's value, and watching the student's functions."""

import ast

from grader.run.worker.names import SHOW, WATCH
from grader.syntax.query import last_line
from grader.syntax.source import Source


def watch_functions(cell: ast.Module) -> None:
    """Add the hook in place, to a copy of the tree of a cell or of a module that the notebook imports."""
    for node in ast.walk(cell):
        if isinstance(node, ast.FunctionDef):
            # A new list, since the copy may share the old one. The last decorator is the first to be applied.
            node.decorator_list = [*node.decorator_list, ast.copy_location(ast.Name(WATCH, ast.Load()), node)]
        elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
            node.value = _through(WATCH, node.value)


def show_last_value(cell: ast.Module, source: Source) -> None:
    last = cell.body[-1] if cell.body else None
    if isinstance(last, ast.Expr) and not isinstance(last.value, ast.Constant) and not _is_silenced(last, source):
        last.value = _through(SHOW, last.value)


def _is_silenced(statement: ast.stmt, source: Source) -> bool:
    """Whether a semicolon follows the statement, so that Jupyter shows no value."""
    line = source.lines[last_line(statement) - 1].encode(errors="replace")
    return line[statement.end_col_offset :].lstrip().startswith(b";")


def _through(hook: str, value: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.copy_location(ast.Name(hook, ast.Load()), value), [value], []), value)
