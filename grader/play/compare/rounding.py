"""Telling answers that rest on the rounding of floats, such as whether 110 is less than `100 * 1.1`.

Two right ways to work out a threshold may differ in the last place. A copy of the program that sets each result back to
the short decimal that it stands for shows what the arithmetic means.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from grader.errors import Undecided
from grader.play.compare.values import parsed, same
from grader.run.program import Program
from grader.run.session import Session
from grader.run.transcript import Outcome
from grader.syntax.query import is_call_of
from grader.syntax.source import Source

ONLY_ROUNDING = (
    "differs from the reference only through the rounding of floats, as in 100 * 1.1, which is 110.00000000000001. "
    "A person has to say whether that matters."
)
_MEANT = "_as_meant_"
# Its defaults hold the builtins, since a program may use their names for something else.
_HELPER = f"""
def {_MEANT}(value, type=type, float=float, abs=abs):
    if type(value) is float and abs(value) < 1e9:
        short = float("%.10g" % value)
        if 0 < abs(short - value) <= 1e-12 * abs(value):
            return short
    return value
"""
_DECIMAL = re.compile(r"\d\.\d")
_TOLERANCE = 1e-9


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
        with Session(copy, session.limits) as other:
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
    return is_written or "float" in program.names or any(map(_DECIMAL.search, inputs))


def _rewritten(source: Source) -> Source:
    texts, helper = list(source.unit_texts), ast.parse(_HELPER).body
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
        return _meant(self.generic_visit(node))

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        return _meant(node) if is_call_of(node, "sum") else node

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.AST]:
        can_repeat = not any(isinstance(each, ast.Call) for each in ast.walk(node.target))
        target = ast.unparse(node.target)
        again = f"if {_MEANT}({target}) is not {target}: {target} = {_MEANT}({target})"
        return [self.generic_visit(node), *(ast.parse(again).body if can_repeat else ())]


def _meant(node: ast.AST) -> ast.expr:
    assert isinstance(node, ast.expr)
    return ast.Call(ast.Name(_MEANT, ast.Load()), [node], [])
