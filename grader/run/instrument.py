"""Compiling a program with the hooks that let a worker count its steps and see its comparisons."""

import ast
import warnings
from types import CodeType
from typing import Any

from grader.run.cell_hooks import hook_cell
from grader.run.program import MODULE_STRIDE, Program
from grader.run.worker.names import FILENAME, LEFT, PAUSE, RIGHT, TICK
from grader.syntax.problem import Problem
from grader.syntax.query import is_call_of
from grader.syntax.source import Source

_TICKING_BLOCKS = (ast.For, ast.While, ast.FunctionDef, ast.AsyncFunctionDef, ast.ExceptHandler)
_HOOKED = frozenset({*_TICKING_BLOCKS, ast.comprehension, ast.Compare, ast.BinOp})
_OPERATORS = frozenset(
    kind
    for base in (ast.expr_context, ast.operator, ast.cmpop, ast.boolop, ast.unaryop)
    for kind in base.__subclasses__()
)
_LEAVES = _OPERATORS | {ast.Name, ast.Constant}
_LOAD = ast.Load()


class _Instrumenter:
    """Copies a tree with the hooks added. Other steps read the original, so it is left as it is."""

    def __init__(self) -> None:
        self.sites: list[tuple[str, int]] = []

    def compile(self, tree: ast.Module, source: Source, offset: int) -> CodeType:
        hooked = self._copy(tree, offset)
        if source.cells is not None:
            hook_cell(hooked, source)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            code: CodeType = compile(hooked, FILENAME, "exec", dont_inherit=True)
        return code

    def _copy(self, tree: ast.Module, offset: int) -> ast.Module:
        """A copy of the tree with its hooks. It does not recurse, since each `elif` lies inside the one before."""
        copies: list[Any] = []
        shared = _OPERATORS if offset else _LEAVES

        def copy_of(node: Any) -> Any:
            kind: Any = type(node)
            if kind is list:
                return [copy_of(item) for item in node]
            if kind in shared or not isinstance(node, ast.AST):
                return node
            copies.append(copy := kind.__new__(kind))
            copy.__dict__.update(node.__dict__)
            return copy

        root: ast.Module = copy_of(tree)
        for node in copies:
            fields = node.__dict__
            for name in node._fields:
                if value := fields.get(name):
                    fields[name] = copy_of(value)
            if offset and "lineno" in fields:
                node.lineno += offset
                node.end_lineno = (fields.get("end_lineno") or 0) + offset
        for node in reversed(copies):
            if type(node) in _HOOKED:
                self._hook(node)
        return root

    def _hook(self, node: ast.AST) -> None:
        if isinstance(node, ast.For) and _only_waits(node):
            node.iter = _call(PAUSE, node.iter, node.iter)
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


def _only_waits(loop: ast.For) -> bool:
    """Whether it is an empty loop such as `for _ in range(10**7): pass`, which programs use as a pause."""
    return is_call_of(loop.iter, "range") and all(isinstance(each, ast.Pass | ast.Continue) for each in loop.body)


def _position(node: Any) -> dict[str, Any]:
    return {"lineno": node.lineno, "col_offset": 0, "end_lineno": node.lineno, "end_col_offset": 0}


def _call(name: str, at: ast.AST, *arguments: ast.expr) -> ast.expr:
    position = _position(at)
    return ast.Call(ast.Name(name, _LOAD, **position), list(arguments), [], **position)


def compile_program(program: Program) -> dict[str, Any]:
    """The program as a worker takes it: a code object for each unit, or None where it does not compile."""
    instrumenter, main = _Instrumenter(), program.source

    def module(source: Source, offset: int) -> CodeType | str:
        if isinstance(unit := source.units[0], Problem):
            return f"{source.name}{f', line {unit.line}' if unit.line else ''}: {unit.message}"
        return instrumenter.compile(unit, source, offset)

    return {
        "name": main.name.rpartition("/")[2],
        "units": [None if isinstance(unit, Problem) else instrumenter.compile(unit, main, 0) for unit in main.units],
        "imports": program.imports,
        "modules": {
            name: module(source, index * MODULE_STRIDE)
            for index, (name, source) in enumerate(program.modules.items(), 1)
        },
        "prelude": compile(program.prelude, "<prelude>", "exec") if program.prelude else None,
        "sites": instrumenter.sites,
        "constants": {node.value for node in main.nodes if isinstance(node, ast.Constant) and node.value is not ...},
    }
