"""Which programs may be run again and again in one worker.

That is some hundred times faster than a fork for each game, and safe for code that cannot carry state from one game
to the next. Anything not known to be harmless gets a fresh process.
"""

import ast

from grader.load.source import Source
from grader.run.program import Program

_STATELESS_MODULES = frozenset(
    [
        "__future__",
        "abc",
        "bisect",
        "collections",
        "copy",
        "dataclasses",
        "datetime",
        "enum",
        "fractions",
        "functools",
        "itertools",
        "math",
        "operator",
        "random",
        "re",
        "secrets",
        "statistics",
        "string",
        "textwrap",
        "time",
        "typing",
        "unicodedata",
    ]
)
# Modules that do hold state, with the attributes through which none can be changed.
_PARTLY_STATELESS = {
    "sys": frozenset({"argv", "exit", "maxsize", "platform", "stderr", "stdin", "stdout", "version", "version_info"}),
    "os": frozenset({"linesep", "name", "system"}),
    "platform": frozenset({"system"}),
    "numpy": frozenset(
        [
            "abs",
            "absolute",
            "arange",
            "array",
            "ceil",
            "floor",
            "int32",
            "int64",
            "mean",
            "random",
            "round",
            "sign",
            "sqrt",
            "sum",
        ]
    ),
}
_REFLECTION = frozenset(
    [
        "breakpoint",
        "compile",
        "delattr",
        "eval",
        "exec",
        "getattr",
        "globals",
        "help",
        "locals",
        "open",
        "setattr",
        "vars",
    ]
)
_PLAIN_DUNDERS = frozenset({"__name__", "__init__", "__str__", "__repr__", "__doc__", "__author__"})


def can_reuse_worker(program: Program) -> bool:
    allowed = _STATELESS_MODULES | _PARTLY_STATELESS.keys()
    return program.imports <= allowed and all(map(_is_stateless, program.sources))


def _is_stateless(source: Source) -> bool:
    guarded: dict[str, frozenset[str]] = {}
    harmless_uses: set[ast.AST] = set()
    for node in source.nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                if top in _PARTLY_STATELESS and alias.name != "numpy.random":
                    guarded[alias.asname or top] = _PARTLY_STATELESS[top]
        elif isinstance(node, ast.ImportFrom) and node.module in _PARTLY_STATELESS:
            if not {alias.name for alias in node.names} <= _PARTLY_STATELESS[node.module]:
                return False
        elif (
            isinstance(node, ast.Call)
            and _is_call_of(node, "eval")
            and node.args
            and _is_call_of(node.args[0], "input")
        ):
            harmless_uses.add(node.func)  # it evaluates only what the grader typed
    # The walk is breadth first, so an attribute is met before the name that it belongs to.
    for node in source.nodes:
        if isinstance(node, ast.Attribute):
            owner = node.value.id if isinstance(node.value, ast.Name) else None
            if _is_internal(node.attr) or (not isinstance(node.ctx, ast.Load) and owner != "self"):
                return False
            if owner in guarded and node.attr in guarded[owner]:
                harmless_uses.add(node.value)
        elif isinstance(node, ast.Name) and node not in harmless_uses:
            if node.id in _REFLECTION or node.id in guarded or _is_internal(node.id):
                return False
        elif isinstance(node, ast.FunctionDef) and node.name == "__del__":
            return False
    return True


def _is_call_of(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == name


def _is_internal(name: str) -> bool:
    return name.startswith("__") and name.endswith("__") and name not in _PLAIN_DUNDERS
