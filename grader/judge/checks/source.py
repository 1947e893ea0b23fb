"""Rules on the source: what it may import, call and use."""

import ast
from collections.abc import Callable
from types import UnionType
from typing import Literal

from grader.judge.check import check
from grader.judge.finding import Finding, fault, passed, skipped
from grader.judge.work import Work
from grader.play.evidence import Evidence
from grader.syntax.query import (
    Comprehension,
    Loop,
    import_aliases,
    imported_modules,
    is_call_of,
    reached_from,
    recurses,
    stored_names,
)
from grader.syntax.source import EDITOR_MODULES

Construct = Literal[
    "for", "while", "loop", "if", "def", "return", "class", "lambda", "comprehension", "try", "raise", "with", "break",
    "continue", "global", "f-string", "slice", "list", "dict", "set", "recursion",
]  # fmt: skip
Found = list[tuple[ast.AST, int]]  # nodes with their lines

_CONSTRUCTS: dict[str, tuple[str, tuple[type | UnionType, ...]]] = {
    "for": ("a for loop", (ast.For,)),
    "while": ("a while loop", (ast.While,)),
    "loop": ("a loop", (Loop, Comprehension)),
    "if": ("an if", (ast.If, ast.IfExp)),
    "def": ("a function definition", (ast.FunctionDef,)),
    "return": ("return", (ast.Return,)),
    "class": ("a class", (ast.ClassDef,)),
    "lambda": ("lambda", (ast.Lambda,)),
    "comprehension": ("a comprehension", (Comprehension,)),
    "try": ("try", (ast.Try,)),
    "raise": ("raise", (ast.Raise,)),
    "with": ("with", (ast.With,)),
    "break": ("break", (ast.Break,)),
    "continue": ("continue", (ast.Continue,)),
    "global": ("global", (ast.Global,)),
    "f-string": ("an f-string", (ast.JoinedStr,)),
    "slice": ("a slice", (ast.Slice,)),
    "list": ("a list", (ast.List, ast.ListComp)),
    "dict": ("a dictionary", (ast.Dict, ast.DictComp)),
    "set": ("a set", (ast.Set, ast.SetComp)),
    "recursion": ("recursion", ()),
}


@check("Imports only the allowed modules")
def imports(work: Work, *, allow: tuple[str, ...] = ()) -> Finding:
    """Only the modules in `allow` are imported, apart from the student's own files and the support files."""
    permitted = {"__future__", *work.program.own_names, *(name.partition(".")[0] for name in allow)}
    if work.source.cells is not None:
        permitted.update(EDITOR_MODULES)
    for node, line in work.written:
        for name in _imported(node):
            if name not in permitted:
                allowed = f"only {', '.join(allow)}" if allow else "no imports"
                message = f"Your program imports {name}. The handout allows {allowed}."
                return fault(Evidence(line=line), message, f"import {name}")
    return passed()


@check("Uses the required functions, and no forbidden one")
def calls(work: Work, *, require: tuple[str, ...] = (), forbid: tuple[str, ...] = (), within: str = "") -> Finding:
    """Name a function as sorted or random.randint, and a method as .sort. In `require`, "a or b" accepts either."""
    everything = work.written
    aliases, own = import_aliases(dict(everything)), _own_names(everything)
    called = {id(node.func) for node, _ in everything if isinstance(node, ast.Call)}

    def uses(name: str, nodes: Found) -> list[int]:
        name = name.removesuffix("()")
        return [line for node, line in nodes if name in _names(node, aliases, own, id(node) in called)]

    def uses_own(name: str, nodes: Found) -> list[int]:
        mine = [line for node, line in nodes if isinstance(node, ast.Name) and node.id == name and id(node) in called]
        return uses(name, nodes) or mine

    return _apply(work, within, require, forbid, uses_own, uses, str)


@check("Uses the required constructs, and no forbidden one")
def constructs(
    work: Work, *, require: tuple[Construct, ...] = (), forbid: tuple[Construct, ...] = (), within: str = ""
) -> Finding:
    """Require or forbid loops, recursion, comprehensions and the like."""

    def uses(name: str, nodes: Found) -> list[int]:
        if name == "recursion":
            return [line for node, line in nodes if isinstance(node, ast.FunctionDef) and recurses(node, dict(nodes))]
        return [line for node, line in nodes if isinstance(node, _CONSTRUCTS[name][1]) or is_call_of(node, name)]

    return _apply(work, within, require, forbid, uses, uses, lambda name: _CONSTRUCTS[name][0])


def _apply(
    work: Work,
    within: str,
    require: tuple[str, ...],
    forbid: tuple[str, ...],
    satisfies: Callable[[str, Found], list[int]],
    offends: Callable[[str, Found], list[int]],
    wording: Callable[[str], str],
) -> Finding:
    nodes = _reached_from(within, work.written) if within else work.written
    if within and not nodes:
        return skipped(f"This waits for a function named {within}.")
    subject = within or "Your program"
    for name in forbid:
        if lines := offends(name, nodes):
            message = f"{subject} uses {wording(name)}, which the handout does not allow here."
            return fault(Evidence(line=min(lines)), message, f"use {wording(name)}")
    for name in require:
        if not any(satisfies(choice.strip(), nodes) for choice in name.split(" or ")):
            message = f"{subject} does not use {wording(name)}, which the handout asks for."
            return fault(Evidence(line=nodes[0][1] if within else None), message, f"do not use {wording(name)}")
    return passed()


def _reached_from(function: str, nodes: Found) -> Found:
    """A function's code, and that of the student's functions which it uses."""
    lines = dict(nodes)
    return [(node, lines[node]) for node in reached_from(function, lines) if node in lines]


def _imported(node: ast.AST) -> list[str]:
    match node:
        case ast.Call(ast.Name("__import__"), [ast.Constant(str(module)), *_]):
            return [module.partition(".")[0]]
    return imported_modules(node)


def _own_names(nodes: Found) -> tuple[set[str], set[str]]:
    """The student's own functions, and the student's own variables."""
    functions = {node.name for node, _ in nodes if isinstance(node, ast.FunctionDef)}
    return functions, stored_names(dict(nodes)) | {node.arg for node, _ in nodes if isinstance(node, ast.arg)}


def _names(node: ast.AST, aliases: dict[str, list[str]], own: tuple[set[str], set[str]], called: bool) -> list[str]:
    """The library functions that an expression may stand for. A variable named max is not the built-in."""
    functions, variables = own
    if isinstance(node, ast.Attribute):
        first, _, rest = ast.unparse(node).partition(".")
        return [f".{node.attr}", *(f"{module}.{rest}" for module in aliases.get(first, [first]))]
    if not isinstance(node, ast.Name) or node.id in functions or (node.id in variables and not called):
        return []
    return [node.id, *aliases.get(node.id, ()), *(f"{module}.{node.id}" for module in aliases.get("*", ()))]


CHECKS = {"imports": imports, "calls": calls, "constructs": constructs}
