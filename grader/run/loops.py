"""The `while` loops whose course depends on a few variables alone, so that a worker can see one repeat itself."""

import ast
from collections.abc import Iterator

from grader.run.worker.repeats import KNOWN_BUILTINS, Loop
from grader.syntax.query import called_name, is_call_of, last_name

_EVEN_DRAWS = frozenset({"choice", "randint", "random", "randrange"})  # none has a rare outcome
_FROM_MODULES = _EVEN_DRAWS | {"exit", "sleep"}
_MODULES = ("random", "sys", "time")
_UNFOLLOWED = (
    *(ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef, ast.comprehension, ast.Yield, ast.YieldFrom),
    *(ast.Await, ast.AsyncFor, ast.With, ast.AsyncWith, ast.Import, ast.ImportFrom, ast.Match),
)
_SUMS = (ast.Add, ast.Sub)
_ITEMS = (ast.Name, ast.List, ast.Tuple)


def simple_loop(loop: ast.While) -> Loop | None:
    """What a worker needs to know of the loop, or None if it may depend on more than its variables."""
    nodes = [node for part in (loop.test, *loop.body) for node in ast.walk(part)]
    if any(isinstance(node, _UNFOLLOWED) for node in nodes):
        return None
    idle = {name for node in nodes for name in _idle_names(node)}
    names = {node.id for node in nodes if isinstance(node, ast.Name) and node not in idle}
    return loop.body[-1].end_lineno or 0, tuple(sorted(names)), _draws_afresh(nodes, idle)


def _idle_names(node: ast.AST) -> Iterator[ast.AST]:
    """The mentions of a name that decide nothing: a known function's, and one that is only counted up or printed."""
    if isinstance(node, ast.Call) and called_name(node) in _FROM_MODULES:
        owner = last_name(node.func.value) if isinstance(node.func, ast.Attribute) else None
        yield from ast.walk(node.func) if owner in (None, *_MODULES) else ()
    if isinstance(node, ast.ExceptHandler) and node.type:
        yield from (each for each in ast.walk(node.type) if isinstance(each, ast.Name) and each.id.endswith("Error"))
    if is_call_of(node, "print"):
        yield from (name for value in node.args for name in _printed(value))
    yield from _counted(node)


def _printed(value: ast.expr) -> Iterator[ast.AST]:
    yield value
    if isinstance(value, ast.JoinedStr):
        yield from (each.value for each in value.values if isinstance(each, ast.FormattedValue))
    elif isinstance(value, ast.BinOp) and isinstance(value.op, ast.Add):
        yield from (*_printed(value.left), *_printed(value.right))
    elif is_call_of(value, "str"):
        yield from value.args


def _counted(node: ast.AST) -> list[ast.expr]:
    """The mentions of the name in `n += 1` or `n = n + 1`."""
    match node:
        case ast.AugAssign(ast.Name() as name, step, ast.Constant(int())) if isinstance(step, _SUMS):
            return [name]
        case ast.Assign([ast.Name() as name], ast.BinOp(ast.Name() as old, step, ast.Constant(int()))):
            return [name, old] if name.id == old.id and isinstance(step, _SUMS) else []
    return []


def _draws_afresh(nodes: list[ast.AST], idle: set[ast.AST]) -> bool:
    """Whether its one draw goes evenly into a variable, and it sets nothing else that a later round could read."""
    calls = [node for node in nodes if isinstance(node, ast.Call) and called_name(node) not in ("print", "sleep")]
    draws = [call for call in calls if called_name(call) in _EVEN_DRAWS]
    counters = {name.id for node in nodes for name in _counted(node) if isinstance(name, ast.Name)}
    if len(draws) != 1 or any(
        isinstance(node, ast.Name) and node.id in counters and node not in idle for node in nodes
    ):
        return False
    drawn = next((node for node in nodes if isinstance(node, ast.Assign) and _is_even(node.value, draws[0])), None)
    if drawn is None or not isinstance(target := drawn.targets[0], ast.Name):
        return False
    ending = {each for node in nodes for block in _last_rounds(node) for line in block for each in ast.walk(line)}
    changes = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)]
    changes += [call for call in calls if called_name(call) not in KNOWN_BUILTINS | _FROM_MODULES]
    reads_itself = any(isinstance(node, ast.Name) and node.id == target.id for node in ast.walk(drawn.value))
    return not reads_itself and all(node is target or node in idle or node in ending for node in changes)


def _last_rounds(node: ast.AST) -> list[list[ast.stmt]]:
    """The branches of an `if` that leave the loop."""
    branches = (node.body, node.orelse) if isinstance(node, ast.If) else ()
    return [branch for branch in branches if branch and isinstance(branch[-1], ast.Break | ast.Return)]


def _is_even(value: ast.expr, draw: ast.Call) -> bool:
    """Whether it is the draw, scaled or shifted, as in `int(random() * 10) + 1`."""
    if isinstance(value, ast.BinOp) and isinstance(value.op, (*_SUMS, ast.Mult)):
        return _is_even(value.left, draw) or _is_even(value.right, draw)
    if is_call_of(value, "int") or is_call_of(value, "round"):
        return len(value.args) == 1 and _is_even(value.args[0], draw)
    # A list that is worked out, such as `["lose"] * 9999 + ["win"]`, may hold a rare item.
    return value is draw and (called_name(draw) != "choice" or all(isinstance(each, _ITEMS) for each in draw.args))
