"""Compiling a program with the hooks that let a worker count its steps and see its comparisons."""

import ast
import warnings
from types import CodeType
from typing import Any

from grader.run.cell_hooks import show_last_value, watch_functions
from grader.run.loops import simple_loop
from grader.run.program import MODULE_STRIDE, Program
from grader.run.worker.names import FILENAME, LEFT, PAUSE, RIGHT, TICK
from grader.run.worker.repeats import Loop
from grader.syntax.problem import Problem
from grader.syntax.query import is_call_of
from grader.syntax.source import Source

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_TICKING_BLOCKS = (ast.For, ast.While, *_FUNCTIONS, ast.ExceptHandler)
_HOOKED = frozenset({*_TICKING_BLOCKS, ast.comprehension, ast.Compare, ast.BinOp})
_OPERATORS = frozenset(
    kind
    for base in (ast.expr_context, ast.operator, ast.cmpop, ast.boolop, ast.unaryop)
    for kind in base.__subclasses__()
)
_LEAVES = _OPERATORS | {ast.Name, ast.Constant}
_LOAD = ast.Load()
_SHOW_FILE_NAMES = ("doctest", "inspect", "logging", "traceback", "unittest", "warnings")  # modules
_OF_FILE_DETAILS = ("access", "chmod", "getatime", "getmtime", "st_atime", "st_mode", "st_mtime", "st_mtime_ns")


class _Instrumenter:
    """Copies a tree with the hooks added. Other steps read the original, so it is left as it is."""

    def __init__(self, *, is_plain: bool, is_notebook: bool) -> None:
        self.sites: list[tuple[str, int]] = []
        self.loops: dict[int, Loop] = {}
        self._is_plain, self._is_notebook = is_plain, is_notebook

    def compile(self, tree: ast.Module, source: Source, offset: int, *, is_cell: bool = False) -> CodeType:
        hooked = self._copy(tree, offset)
        if self._is_notebook:
            watch_functions(hooked)
        if is_cell:
            show_last_value(hooked, source)
        name = source.name if self._is_plain else FILENAME
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            code: CodeType = compile(hooked, name, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT * is_cell, dont_inherit=True)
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
                if (value := fields.get(name)) or value == []:  # a hook is put into an empty list too
                    fields[name] = copy_of(value)
            if offset and "lineno" in fields:
                node.lineno += offset
                node.end_lineno = (fields.get("end_lineno") or 0) + offset
        loops = [node for node in copies if type(node) is ast.While]
        self.loops |= {node.lineno: loop for node in loops if (loop := simple_loop(node))}
        for node in reversed(copies):
            if type(node) in _HOOKED:
                self._hook(node)
        return root

    def _hook(self, node: ast.AST) -> None:
        if isinstance(node, ast.For) and _only_waits(node):
            node.iter = _call(PAUSE, node.iter, node.iter)
        if self._is_plain:
            return
        if isinstance(node, _TICKING_BLOCKS):
            has_docstring = isinstance(node, _FUNCTIONS) and ast.get_docstring(node, clean=False) is not None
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


def compile_program(program: Program, *, is_plain: bool = False) -> dict[str, Any]:
    """The program as a worker takes it: a code object for each unit, or None where it does not compile.

    A plain one has no hook that counts or records, and keeps the names of its files.
    """
    main = program.source
    instrumenter = _Instrumenter(is_plain=is_plain, is_notebook=main.cells is not None)
    cells = dict(enumerate(main.cells or ()))
    written = {index: cell.writes for index, cell in cells.items() if cell.writes}

    def unit_code(index: int, unit: ast.Module | Problem) -> CodeType | None:
        is_cell = index in cells and index not in written
        return None if isinstance(unit, Problem) else instrumenter.compile(unit, main, 0, is_cell=is_cell)

    def module(source: Source, offset: int) -> CodeType | str:
        if isinstance(unit := source.units[0], Problem):
            return f"{source.name}{f', line {unit.line}' if unit.line else ''}: {unit.message}"
        return instrumenter.compile(unit, source, 0 if is_plain else offset)

    return {
        "path": main.name,
        "units": [unit_code(*each) for each in enumerate(main.units)],
        "written": {index: (each.path, each.appends, main.unit_texts[index]) for index, each in written.items()},
        "has_libraries": bool(program.libraries),
        "sees_own_name": main.cells is None and not program.imports.isdisjoint(_SHOW_FILE_NAMES),
        "sees_file_details": bool(program.imports) and not program.names.isdisjoint(_OF_FILE_DETAILS),
        "own_names": program.own_names,
        "modules": {
            source.name: module(source, index * MODULE_STRIDE)
            for index, source in enumerate(program.modules.values(), 1)
        },
        "prelude": compile(program.prelude, "<prelude>", "exec") if program.prelude else None,
        "sites": instrumenter.sites,
        "loops": instrumenter.loops,
        "constants": {node.value for node in main.nodes if isinstance(node, ast.Constant) and node.value is not ...},
    }
