"""Compiling a program with the hooks that let a worker count its steps and see its comparisons."""

import ast
import warnings
from copy import deepcopy
from types import CodeType
from typing import Any

from grader.load.source import Problem, Source
from grader.run.program import MODULE_STRIDE, Program
from grader.run.worker.names import FILENAME, LEFT, RIGHT, TICK

_TICKING_BLOCKS = (ast.For, ast.While, ast.FunctionDef, ast.AsyncFunctionDef, ast.ExceptHandler)
_LEAVES = (ast.Name, ast.Constant, ast.expr_context, ast.operator, ast.cmpop, ast.boolop, ast.unaryop)
_LOAD = ast.Load()


class _Instrumenter:
    """Copies a tree with the hooks added. Other steps read the original, so it is left as it is."""

    def __init__(self) -> None:
        self.sites: list[tuple[str, int]] = []

    def compile(self, tree: ast.Module, offset: int) -> CodeType:
        hooked = self._copy(ast.increment_lineno(deepcopy(tree), offset) if offset else tree)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            code: CodeType = compile(hooked, FILENAME, "exec", dont_inherit=True)
        return code

    def _copy(self, node: Any) -> Any:
        if type(node) is list:
            return [self._copy(item) for item in node]
        if not isinstance(node, ast.AST) or isinstance(node, _LEAVES):
            return node
        copy = type(node).__new__(type(node))
        vars(copy).update(vars(node))
        for name in node._fields:
            value = getattr(node, name, None)
            if type(value) is list or isinstance(value, ast.AST):
                setattr(copy, name, self._copy(value))
        self._hook(copy)
        return copy

    def _hook(self, node: ast.AST) -> None:
        if isinstance(node, _TICKING_BLOCKS):
            has_docstring = isinstance(node, ast.FunctionDef) and ast.get_docstring(node, clean=False) is not None
            node.body.insert(has_docstring, ast.Expr(_call(TICK, node), **_position(node)))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _call(TICK, node.iter))
        elif isinstance(node, ast.Compare):
            operands = [node.left, *node.comparators]
            for index, operator in enumerate(node.ops):
                operands[index : index + 2] = self._watch(operator, operands[index], operands[index + 1])
            node.left, *node.comparators = operands
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub):
            node.left, node.right = self._watch(node.op, node.left, node.right)

    def _watch(self, operator: ast.AST, left: ast.expr, right: ast.expr) -> tuple[ast.expr, ast.expr]:
        site = ast.Constant(len(self.sites), **_position(left))
        self.sites.append((type(operator).__name__, left.lineno))
        return _call(LEFT, left, site, left), _call(RIGHT, right, site, right)


def _position(node: Any) -> dict[str, Any]:
    return {"lineno": node.lineno, "col_offset": 0, "end_lineno": node.lineno, "end_col_offset": 0}


def _call(name: str, at: ast.AST, *arguments: ast.expr) -> ast.expr:
    position = _position(at)
    return ast.Call(ast.Name(name, _LOAD, **position), list(arguments), [], **position)


def compile_program(program: Program) -> dict[str, Any]:
    """The program as a worker takes it: a code object for each unit, or None where it does not compile."""
    instrumenter = _Instrumenter()

    def units(source: Source, offset: int) -> list[CodeType | None]:
        return [None if isinstance(unit, Problem) else instrumenter.compile(unit, offset) for unit in source.units]

    return {
        "name": program.source.name.rpartition("/")[2],
        "units": units(program.source, 0),
        "modules": {
            name: units(source, index * MODULE_STRIDE)[0]
            for index, (name, source) in enumerate(program.modules.items(), 1)
        },
        "prelude": compile(program.prelude, "<prelude>", "exec") if program.prelude else None,
        "sites": instrumenter.sites,
        "constants": {
            node.value for node in program.source.nodes if isinstance(node, ast.Constant) and node.value is not ...
        },
    }
