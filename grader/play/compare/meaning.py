"""Rewriting a source so that each float it works out is set back to the short decimal that it stands for."""

import ast
import re
from copy import deepcopy
from dataclasses import replace

from grader.syntax.query import called_name, is_call_of
from grader.syntax.source import Source

# Their defaults hold the builtins, since a program may use those names for something else.
_HELPERS = """
def _is_number_(value, type=type, kinds=(int, float), abs=abs):
    return type(value) in kinds and abs(value) < 1e9
def _meant_(value, within=1e-12, digits=10, type=type, float=float, abs=abs, isinstance=isinstance):
    if isinstance(value, float) and abs(value) < 1e9:
        short = float("%.*g" % (digits, value))
        if 0 < abs(short - value) <= within * abs(value):
            return type(value)(short)
    elif type(value).__name__ == "ndarray" and value.dtype == float and value.size <= 1000:
        value = value.copy()
        value.flat[:] = [_meant_(each, within, digits) for each in value.flat]
    elif type(value).__name__ == "Series" and value.dtype == float and value.size <= 1000:
        value = value.map(lambda each: _meant_(each, within, digits))
    return value
def _compared_(value):
    return _meant_(value, 1e-11, 12)
def _cancelled_(value, left, abs=abs, round=round):
    is_noise = _is_number_(left) and 0 < abs(round(value, 8) - value) <= 4e-16 * abs(left)
    return round(value, 8) if is_noise else _meant_(value)
def _add_(left, right, type=type, float=float):
    return _cancelled_(value, left) if type(value := left + right) is float else _meant_(value)
def _subtract_(left, right, type=type, float=float):
    return _cancelled_(value, left) if type(value := left - right) is float else _meant_(value)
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
def _tipped_(value, lean, type=type, float=float, tuple=tuple, isinstance=isinstance):
    if type(value) is tuple:
        return tuple([_tipped_(each, lean) for each in value])
    is_tie = isinstance(value, float) and ("%r" % float(value)).endswith("5") and (lean > 0 or value * 1024 % 1)
    return value * (1 + lean * 1e-14) if is_tie else value
"""
_OPERATIONS = {ast.Add: "_add_", ast.Sub: "_subtract_", ast.FloorDiv: "_floor_", ast.Mod: "_rest_"}
_INEXACT = r"f?sum|f?mean|median|average|prod|pow|sqrt|hypot|dist|log\d*|exp|a?(sin|cos|tan)|degrees"
_PRECISION = r"[%:][^%{}]{0,6}\.(\d\D|[{*])"


def as_meant(source: Source, lean: int) -> Source:
    """With a `lean` of 1, a tie is rounded away from zero. With -1, one that no float holds is rounded towards it."""
    texts, helper = list(source.unit_texts), ast.parse(_HELPERS).body
    for index, unit in enumerate(source.units):
        if isinstance(unit, ast.Module) and not (source.cells and source.cells[index].writes):
            body = _Meaning(lean).visit(ast.parse(ast.unparse(unit))).body
            futures = [node for node in body if isinstance(node, ast.ImportFrom) and node.module == "__future__"]
            body = [*futures, *helper, *(node for node in body if node not in futures)]
            texts[index], helper = ast.unparse(ast.fix_missing_locations(ast.Module(body, []))), []
    cells, last = [], 0
    for cell, text in zip(source.cells or (), texts, strict=False):
        cells.append(replace(cell, first_line=last + 1, last_line=(last := last + text.count("\n") + 1)))
    return replace(source, text="\n".join(texts), cells=source.cells and tuple(cells))


def rounds(node: ast.AST) -> bool:
    """Whether it may round a number, by a call or by a format."""
    match node:
        case ast.BinOp(ast.Constant(str(text)), ast.Mod()) | ast.Call(ast.Attribute(ast.Constant(str(text)), "format")):
            return bool(re.search(_PRECISION, text))
        case ast.FormattedValue(format_spec=ast.JoinedStr() as spec):
            return "." in ast.unparse(spec)
    return called_name(node) in ("round", "format")


class _Meaning(ast.NodeTransformer):
    def __init__(self, lean: int) -> None:
        self._lean = lean

    def _tipped(self, node: ast.AST, value: ast.expr) -> ast.expr:
        is_due = self._lean and rounds(node) and not isinstance(value, ast.Starred)
        return _call("_tipped_", value, ast.Constant(self._lean)) if is_due else value

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.expr:
        node.value = self._tipped(node, self.visit(node.value))
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        node.right = self._tipped(node, node.right)
        helper = _OPERATIONS.get(type(node.op))
        return _call(helper, node.left, node.right) if helper else _call("_meant_", node)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        node.args = [self._tipped(node, each) for each in node.args]
        if is_call_of(node, "divmod") and len(node.args) == 2:
            return _call("_divmod_", *node.args)
        return _call("_meant_", node) if re.fullmatch(_INEXACT, called_name(node)) else node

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
