"""Questions about a syntax tree that several steps ask."""

import ast
from collections.abc import Iterable, Sequence
from typing import TypeGuard

Loop = ast.For | ast.While
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def last_name(node: ast.AST) -> str:
    """The name of a variable or an attribute, such as `tries` for `game.tries`. Empty for any other node."""
    if isinstance(node, ast.Name):
        return node.id
    return node.attr if isinstance(node, ast.Attribute) else ""


def called_name(node: ast.AST | None) -> str:
    """The last name of the function that a node calls, such as `randint` for `random.randint(1, 6)`, or nothing."""
    return last_name(node.func) if isinstance(node, ast.Call) else ""


def is_call_of(node: ast.AST | None, name: str) -> TypeGuard[ast.Call]:
    """Whether a node calls this bare name. `input()` calls `input`, and `self.input()` does not."""
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == name


def names_in(node: ast.AST) -> list[str]:
    """The variables and functions that a node mentions, each once. Attributes are left out."""
    return list(dict.fromkeys(inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)))


def mentioned(nodes: Iterable[ast.AST]) -> frozenset[str]:
    """The variables, attributes and imported things among these nodes."""
    return frozenset(node.name if isinstance(node, ast.alias) else last_name(node) for node in nodes)


def stored_names(nodes: Iterable[ast.AST]) -> set[str]:
    """The variables that these nodes set."""
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}


def whole_number(node: ast.AST) -> int | None:
    """The value of an integer literal, or None."""
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None


def is_text(node: ast.AST) -> TypeGuard[ast.Constant | ast.JoinedStr]:
    """Whether a node is a string literal or an f-string."""
    return isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and isinstance(node.value, str))


def is_docstring(node: ast.AST) -> TypeGuard[ast.Expr]:
    """Whether a statement is only a string, wherever it stands."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)


def is_equality(node: ast.AST) -> TypeGuard[ast.Compare]:
    """Whether a node is a comparison that starts with == or !=."""
    return isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq | ast.NotEq)


def last_line(node: ast.stmt | ast.expr) -> int:
    return node.end_lineno or node.lineno


def blocks(node: ast.AST) -> list[list[ast.stmt]]:
    """The body, the else and the finally of a node, as far as it has them."""
    found = (getattr(node, field, None) for field in ("body", "orelse", "finalbody"))
    return [block for block in found if isinstance(block, list) and block]


def imported_modules(node: ast.AST) -> list[str]:
    """The top-level modules that a statement imports, such as `os` for `from os.path import join`."""
    if isinstance(node, ast.Import):
        return [alias.name.partition(".")[0] for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module and not node.level:
        return [node.module.partition(".")[0]]
    return []


def bound_name(alias: ast.alias) -> str:
    """The name that an import sets: `np` for `import numpy as np`, and `os` for `import os.path`."""
    return alias.asname or alias.name.partition(".")[0]


def import_aliases(nodes: Iterable[ast.AST]) -> dict[str, list[str]]:
    """The full names that each imported name stands for, such as {"roll": ["random.randint"]}.

    The modules of `from ... import *` are listed under `*`.
    """
    aliases: dict[str, list[str]] = {}
    for node in nodes:
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            full = f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
            aliases.setdefault(alias.asname or alias.name, []).append(full.removesuffix(".*"))
    return aliases


def imported_names(nodes: Sequence[ast.AST]) -> dict[str, int]:
    """The full name of each imported thing that the code uses, such as `random.randint`, with its first line."""
    aliases = import_aliases(nodes)
    found: dict[str, int] = {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            found |= {full: node.lineno for each in import_aliases([node]).values() for full in each} | found
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            for owner in aliases.get(node.value.id, ()):
                found.setdefault(f"{owner}.{node.attr}", node.lineno)
    return found


def reached_from(function: str, nodes: Iterable[ast.AST]) -> list[ast.AST]:
    """The nodes of a function, and of each function among `nodes` that it uses, directly or through others."""
    definitions = {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}
    reached: list[ast.AST] = []
    names = [function]
    for name in names:
        if name in definitions:
            inner = list(ast.walk(definitions.pop(name)))
            reached += inner
            names += (last_name(n) for n in inner if isinstance(n, ast.Attribute) or _is_read(n))
    return reached


def recurses(function: ast.FunctionDef, nodes: Iterable[ast.AST] = ()) -> bool:
    """Whether a function or a method calls itself, directly or through the functions among `nodes`."""
    calls = (node for node in reached_from(function.name, [function, *nodes]) if isinstance(node, ast.Call))
    return any(ast.unparse(call.func) in (function.name, f"self.{function.name}") for call in calls)


def _is_read(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
