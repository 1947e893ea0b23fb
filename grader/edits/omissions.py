"""Edits that add a statement which the program lacks."""

import ast
import builtins
import math
import random
from collections.abc import Iterator

from grader.edits.code import Code, edit, is_drawn
from grader.edits.conditions import negation
from grader.edits.edit import Edit, Splice
from grader.edits.statements import WHAT_NEXT, ordinary_statements
from grader.syntax.query import (
    Loop,
    blocks,
    called_name,
    is_docstring,
    is_equality,
    last_line,
    names_in,
    stored_names,
    whole_number,
)

_IMPORTS = {
    **{name: f"from {module.__name__} import {name}" for module in (math, random) for name in dir(module)},
    **{name: f"import {name}" for name in ("random", "math", "sys", "time", "statistics", "numpy")},
    "np": "import numpy as np",
    "plt": "import matplotlib.pyplot as plt",
}
_CHANGING_METHODS = ("append", "extend", "insert", "pop", "remove", "reverse", "sort")
_JUMPS = (ast.Break, ast.Continue, ast.Return, ast.Raise)


def _after(code: Code, kind: str, cost: float, node: ast.stmt, nudge: str, text: str) -> Edit:
    return Edit(kind, cost, last_line(node), (code.add_after(node, text),), nudge)


def exits(code: Code) -> Iterator[Edit]:
    for node in code.nodes:
        if not isinstance(node, ast.If | ast.ExceptHandler):
            continue
        for last in (block[-1] for block in blocks(node)):
            if isinstance(last, _JUMPS) or code.is_elif(last):
                continue
            if code.loop_of(node):
                yield _after(code, "exit", 1.5, last, WHAT_NEXT, "break")
                yield _after(code, "exit", 2.6, last, WHAT_NEXT, "continue")
            yield _after(code, "exit", 2.2, last, WHAT_NEXT, "return" if code.function_of(node) else "exit()")
            for flag, value in _flags(code, node):
                yield _after(
                    code, "flag", 2.4, last, "How does the rest of the program learn of this?", f"{flag} = {value}"
                )


def _flags(code: Code, at: ast.AST) -> list[tuple[str, bool]]:
    starts = {name: value for name, value in reversed(_constants(code, at)) if isinstance(value, bool)}
    return [(name, not value) for name, value in starts.items()]


def _constants(code: Code, at: ast.AST) -> list[tuple[str, object]]:
    """The variables in sight that are set to a constant somewhere."""
    visible = code.variables(at)
    return [
        (node.targets[0].id, node.value.value)
        for node in code.every(ast.Assign)
        if isinstance(node.targets[0], ast.Name)
        and isinstance(node.value, ast.Constant)
        and node.targets[0].id in visible
    ]


def counting(code: Code) -> Iterator[Edit]:
    for loop in (node for node in code.nodes if isinstance(node, Loop)):
        changed = stored_names(ast.walk(loop))
        counters = {name: value for name, value in _constants(code, loop) if type(value) is int and not name.isupper()}
        for name, value in counters.items():
            nudge = f"Follow `{name}` through the failing run. When does it change?"
            text = f"{name} {'+' if value in (0, 1) else '-'}= 1"
            cost = 3.4 if name in changed else 1.8
            yield edit("count", cost, loop, nudge, code.add_before(loop.body[0], text))
            yield _after(code, "count", cost, loop.body[-1], nudge, text)
            for branch in (node for node in ast.walk(loop) if isinstance(node, ast.If)):
                for block in blocks(branch):
                    if not code.is_elif(block[0]):
                        yield edit("count", 3.2, block[0], nudge, code.add_before(block[0], text))
        if isinstance(loop, ast.While):
            lists = (code.of(n.func.value) for n in ast.walk(loop) if called_name(n) == "append")  # type: ignore[attr-defined]
            yield from _limits(
                code, loop, [*(c for c in counters if c in changed), *(f"len({name})" for name in lists)]
            )


def _limits(code: Code, loop: ast.While, counters: list[str]) -> Iterator[Edit]:
    tries, nudge = code.facts.tries, "What stops this loop when no guess is right?"
    if not tries:
        return
    is_endless = isinstance(loop.test, ast.Constant)
    for limit in (f"{name} {sign} {tries}" for name in counters for sign in ("<", "<=")):
        yield edit(
            "limit", 2.8, loop, nudge, code.put(loop.test, limit if is_endless else f"{code.of(loop.test)} and {limit}")
        )
    header = Splice(code.start(loop), code.end(loop.test), f"for _ in range({tries})")
    last = loop.body[-1]
    way_out = code.add_after(last, f"if {negation(code, loop.test)}:\n{code.indent(last)}{code.step}break")
    yield edit("limit", 3.2, loop, nudge, header, *([] if is_endless else [way_out]))


def unused_functions(code: Code) -> Iterator[Edit]:
    body = code.source.tree.body
    for function in (node for node in body if isinstance(node, ast.FunctionDef)):
        uses = [
            node for node in code.every(ast.Name) if node.id == function.name and code.function_of(node) is not function
        ]
        if uses or len(function.args.args) > len(function.args.defaults):
            continue
        nudge, call = f"Which line makes `{function.name}` run?", f"{function.name}()"
        later = [node for node in body[body.index(function) :] if not isinstance(node, ast.FunctionDef)]
        for node in later[:3]:
            yield edit("call", 1.2, function, nudge, code.add_before(node, call))
        yield edit("call", 1.3, function, nudge, code.add_after(body[-1], call))


def unknown_names(code: Code) -> Iterator[Edit]:
    unknown = {
        n.id: n for n in reversed(code.every(ast.Name)) if n.id not in code.defined and not hasattr(builtins, n.id)
    }
    for name, node in unknown.items():
        if name in _IMPORTS:
            top = next(outer for outer in code.ancestors(node) if outer in code.source.tree.body)
            first = top if code.source.cells else next(n for n in code.source.tree.body if not is_docstring(n))
            assert isinstance(first, ast.stmt)
            nudge = f"Your code uses the name `{name}`. Where does Python learn what it means?"
            yield edit("import", 0.5, node, nudge, code.add_before(first, _IMPORTS[name]))
    yield from _unset_variables(code)


def _unset_variables(code: Code) -> Iterator[Edit]:
    """Edits that add `global` or a first value for a variable that is read before it is set."""
    first_uses: dict[tuple[object, str], ast.Name] = {}
    for node in code.every(ast.Name):
        first_uses.setdefault((code.function_of(node), node.id), node)
    for (function, name), node in first_uses.items():
        statement = code.statement_of(node)
        is_updated = isinstance(statement, ast.AugAssign) or (
            isinstance(statement, ast.Assign)
            and name in names_in(statement.value)
            and name in names_in(statement.targets[0])
        )
        nudge = f"What is `{name}` the first time that it is used here, and where was that set?"
        if isinstance(function, ast.FunctionDef) and (None, name) in first_uses and isinstance(node.ctx, ast.Store):
            yield edit(
                "global", 1.2 if is_updated else 3, node, nudge, code.add_before(function.body[0], f"global {name}")
            )
        is_tested = isinstance(statement, ast.While) and name in code.variables(node)
        if is_updated or (is_tested and function is None):
            for value in ("0", "None"):
                splice = code.add_before(code.loop_of(statement) or statement, f"{name} = {value}")
                yield edit("start", 1.8, node, nudge, splice)


def results(code: Code) -> Iterator[Edit]:
    for function in code.every(ast.FunctionDef):
        last, nudge = function.body[-1], f"What does `{function.name}` give back when it gets to this point?"
        bare = [node for node in ast.walk(function) if isinstance(node, ast.Return) and node.value is None]
        names = code.variables(last)[:6]
        for value in (*names, *(f"len({name})" for name in names), "0"):
            cost = 2.2 if value in names else 2.7
            if not isinstance(last, ast.Return):
                yield _after(code, "return", cost, last, nudge, f"return {value}")
            for node in bare:
                yield edit("result", cost, node, nudge, code.put(node, f"return {value}"))
        for argument in function.args.args:
            nudge = f"What happens here when `{argument.arg}` is empty?"
            first = function.body[0]
            for value in ("0", "[]"):
                text = f"if not {argument.arg}:\n{code.indent(first)}{code.step}return {value}"
                if any(isinstance(n, ast.Subscript) and argument.arg in names_in(n.value) for n in ast.walk(function)):
                    yield edit("guard", 3.2, first, nudge, code.add_before(first, text))


def shared_values(code: Code) -> Iterator[Edit]:
    """Edits that copy a value which was shared by mistake: the caller's list, a default argument, a random draw."""
    for function in code.every(ast.FunctionDef):
        changed = {code.of(owner) for node in ast.walk(function) if (owner := _changed_in_place(node))}
        for name in (argument.arg for argument in function.args.args if argument.arg in changed):
            first = next((node for node in function.body if not is_docstring(node)), function.body[0])
            nudge = f"This function changes `{name}`. Who else holds that same list?"
            yield edit("copy", 1.6, first, nudge, code.add_before(first, f"{name} = list({name})"))
    values = {code.of(node.targets[0]): node.value for node in code.every(ast.Assign) if called_name(node.value)}
    for node in code.every(ast.Assign):
        if isinstance(node.value, ast.Name):
            nudge = f"Does this line make a new value, or a second name for `{node.value.id}`?"
            yield edit("copy", 2.4, node, nudge, code.put(node.value, f"list({node.value.id})"))
            if first_value := values.get(node.value.id):
                yield edit("copy", 1.8, node, nudge, code.put(node.value, code.of(first_value)))


def _changed_in_place(node: ast.AST) -> ast.expr | None:
    if isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load):
        return node.value
    is_change = isinstance(node, ast.Attribute) and node.attr in _CHANGING_METHODS
    return getattr(node, "value", None) if is_change else None


def silences(code: Code) -> Iterator[Edit]:
    """Edits that add a missing welcome, win or loss message to a guessing game."""
    if code.facts.bounds is None:
        return
    nudge = "What does the player see at this point? What does the handout want them to see?"
    for node in ordinary_statements(code):
        if isinstance(node, ast.Break | ast.Return | ast.Pass) and code.loop_of(node):
            yield edit("silence", 3.2, node, nudge, code.add_before(node, 'print("You got it!")'))
        if isinstance(node, Loop) and any(called_name(inner) == "input" for inner in ast.walk(node)):
            yield edit("silence", 3.2, node, nudge, code.add_before(node, 'print("Welcome! Guess my number.")'))
            for text in ('print("Game over, you lose.")', *(f'print("The number was", {n})' for n in _drawn(code))):
                yield edit(
                    "silence", 3.2, node, "What does the player see when this loop ends?", code.add_after(node, text)
                )
                for opening in ("else", *(f"if {test}" for test in _misses(code, node))):
                    added = code.add_after(node, f"{opening}:\n{code.indent(node)}{code.step}{text}")
                    yield edit("silence", 3.3, node, "What does the player see when this loop ends?", added)


def _drawn(code: Code) -> list[str]:
    """The first variables that are set to a random value."""
    return [code.of(node.targets[0]) for node in code.every(ast.Assign) if is_drawn(node.value)][:2]


def _misses(code: Code, loop: Loop) -> list[str]:
    """Tests that may say that the last guess was wrong."""
    tests = list(filter(is_equality, ast.walk(loop)))
    tests.sort(key=lambda node: whole_number(node.comparators[0]) is not None)
    return [f"{code.of(node.left)} != {code.of(node.comparators[0])}" for node in tests[:1]]


MAKERS = (exits, counting, unused_functions, unknown_names, results, shared_values, silences)
