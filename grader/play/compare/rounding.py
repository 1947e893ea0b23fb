"""Telling answers that rest on the rounding of floats, such as whether 110 is less than `100 * 1.1`.

Two right ways to work out a threshold may differ in the last place. A copy of the program that sets each result back to
the short decimal that it stands for shows what the arithmetic means.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import replace

from msgspec import structs

from grader.errors import Undecided
from grader.play.compare.values import parsed, same
from grader.run.program import Program
from grader.run.session import Session
from grader.run.transcript import Outcome
from grader.syntax.query import called_name, is_call_of
from grader.syntax.source import Source

ONLY_ROUNDING = (
    "differs from the reference only through the rounding of floats, as in 100 * 1.1, which is 110.00000000000001. "
    "A person has to say whether that matters."
)
# Their defaults hold the builtins, since a program may use those names for something else.
_HELPERS = """
def _is_number_(value, type=type, kinds=(int, float), abs=abs):
    return type(value) in kinds and abs(value) < 1e9
def _meant_(value, within=1e-12, digits=10, type=type, float=float, abs=abs):
    if type(value) is float and abs(value) < 1e9:
        short = float("%.*g" % (digits, value))
        if 0 < abs(short - value) <= within * abs(value):
            return short
    return value
def _compared_(value, type=type, float=float):
    return _meant_(value, 1e-11, 12) if type(value) is float else value
def _cancelled_(value, left, abs=abs, round=round):
    is_noise = _is_number_(left) and 0 < abs(round(value, 8) - value) <= 4e-16 * abs(left)
    return round(value, 8) if is_noise else _meant_(value)
def _add_(left, right, type=type, float=float):
    return _cancelled_(value, left) if type(value := left + right) is float else value
def _subtract_(left, right, type=type, float=float):
    return _cancelled_(value, left) if type(value := left - right) is float else value
def _divmod_(left, right, type=type, float=float, divmod=divmod):
    times, rest = divmod(left, right)
    if type(rest) is float and _is_number_(left) and _is_number_(right) and _is_number_(times):
        times = _meant_(left / right) // 1
        rest = _subtract_(left, _meant_(times * right))
    return times, rest
def _floor_(left, right, type=type, float=float):
    return _divmod_(left, right)[0] if type(value := left // right) is float and _is_number_(left) else value
def _rest_(left, right, type=type, float=float):
    return _divmod_(left, right)[1] if type(value := left % right) is float and _is_number_(left) else value
"""
_OPERATIONS = {ast.Add: "_add_", ast.Sub: "_subtract_", ast.FloorDiv: "_floor_", ast.Mod: "_rest_"}
_INEXACT = re.compile(r"f?sum|f?mean|median|average|prod|pow|sqrt|hypot|dist|log\d*|exp|a?(sin|cos|tan)|degrees")
_DECIMAL = re.compile(r"\d\.\d")
_TOLERANCE = 1e-9
_MORE_STEPS = 10  # since each call of a helper is one


@contextmanager
def unrounded(session: Session, inputs: Iterable[str]) -> Iterator[Session | None]:
    """A session of that copy, or None if the program works out no floats from these inputs."""
    program, copy = session.program, None
    if _has_floats(program, inputs):
        with suppress(RecursionError):  # each `elif` lies inside the one before
            modules = {name: _rewritten(source) for name, source in program.modules.items()}
            copy = replace(program, source=_rewritten(program.source), modules=modules)
    if copy is None:
        yield None
    else:
        with Session(copy, structs.replace(session.limits, steps=_MORE_STEPS * session.limits.steps)) as other:
            yield other


def is_by_rounding(value: str, error: str, meant: Outcome) -> bool:
    """Whether the copy ends a call otherwise than with this value or this exception."""
    ending = meant.ending
    if ending.kind == "limit" or ending.error in ("died", "RecursionError"):  # the copy takes more steps
        return False
    if error or ending.error:
        return error != ending.error
    with suppress(Undecided):
        return value not in ("", meant.value) and not same(parsed(value), parsed(meant.value or ""), _TOLERANCE)
    return False


def _has_floats(program: Program, inputs: Iterable[str]) -> bool:
    constants = (node.value for node in program.nodes if isinstance(node, ast.Constant))
    is_written = any(isinstance(node, ast.Div) for node in program.nodes) or float in map(type, constants)
    is_named = "float" in program.names or not program.imports.isdisjoint({"json", "math", "statistics"})
    return is_written or is_named or any(map(_DECIMAL.search, inputs))


def _rewritten(source: Source) -> Source:
    texts, helper = list(source.unit_texts), ast.parse(_HELPERS).body
    for index, unit in enumerate(source.units):
        if isinstance(unit, ast.Module) and not (source.cells and source.cells[index].writes):
            body = _Meaning().visit(ast.parse(ast.unparse(unit))).body
            futures = [node for node in body if isinstance(node, ast.ImportFrom) and node.module == "__future__"]
            body = [*futures, *helper, *(node for node in body if node not in futures)]
            texts[index], helper = ast.unparse(ast.fix_missing_locations(ast.Module(body, []))), []
    cells, last = [], 0
    for cell, text in zip(source.cells or (), texts, strict=False):
        cells.append(replace(cell, first_line=last + 1, last_line=(last := last + text.count("\n") + 1)))
    return replace(source, text="\n".join(texts), cells=source.cells and tuple(cells))


class _Meaning(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        helper = _OPERATIONS.get(type(node.op))
        return _call(helper, node.left, node.right) if helper else _call("_meant_", node)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if is_call_of(node, "divmod") and len(node.args) == 2:
            return _call("_divmod_", *node.args)
        return _call("_meant_", node) if _INEXACT.fullmatch(called_name(node)) else node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        """A third has no short decimal, so the last places are left out of a comparison."""
        self.generic_visit(node)
        if not any(isinstance(each, ast.Is | ast.IsNot | ast.In | ast.NotIn) for each in node.ops):
            node.left, *node.comparators = (_call("_compared_", each) for each in (node.left, *node.comparators))
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        if any(isinstance(each, ast.Call) for each in ast.walk(node.target)):  # it cannot be worked out twice
            return self.generic_visit(node)
        old = ast.parse(ast.unparse(node.target), mode="eval").body
        plain = ast.Assign([deepcopy(node.target)], self.visit(ast.BinOp(old, node.op, deepcopy(node.value))))
        self.generic_visit(node)
        return ast.If(_call("_is_number_", old), [plain], [node])  # a list is still changed in place

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.AST:
        return node  # a pattern can hold no call


def _call(helper: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(helper, ast.Load()), list(arguments), [])
