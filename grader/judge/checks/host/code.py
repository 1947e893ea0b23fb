"""How the code reads its guesses: converted with `int`, and in a loop."""

import ast
from collections import Counter
from collections.abc import Iterable, Sequence

from grader.judge.check import check
from grader.judge.checks.host.common import found_host, waits_for_helper
from grader.judge.finding import Finding, failed, passed
from grader.judge.work import Work
from grader.run.program import Program

_READERS = frozenset({"input", "readline", "stdin"})
_LOOPS = (ast.For, ast.While, ast.ListComp, ast.GeneratorExp)
_GUESSES_WATCHED = 8


@check("Converts each guess with int")
def converts(work: Work) -> Finding:
    host = found_host(work)
    if host and "for int()" in host.start.playable.run((*host.start.opening, "abc")).ending.message:
        return passed()
    nodes = work.session.program.nodes
    typed = _names_of_typed_text(nodes)
    conversions = [
        node for node in nodes if isinstance(node, ast.Call) and "int" in map(_name, [node.func, *node.args])
    ]
    if any(_carries(argument, typed) for call in conversions for argument in call.args):
        return passed()
    message = "The guess is never given to int(). input() returns text, and the handout wants it converted with int."
    return waits_for_helper(work) or failed(
        message, line=_first_read(work), mistake="do not convert the guess with int"
    )


def _name(node: ast.AST) -> str:
    return getattr(node, "id", None) or getattr(node, "attr", None) or ""


def _carries(node: ast.AST, typed: set[str]) -> bool:
    """Whether an expression may be the typed text, or a number read from it. A distance or a test is neither."""
    if isinstance(node, ast.Compare) or (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub)):
        return False
    return _name(node) in typed or any(_carries(child, typed) for child in ast.iter_child_nodes(node))


def _names_of_typed_text(nodes: Sequence[ast.AST]) -> set[str]:
    """The variables and functions that input may reach, wherever they stand."""
    functions = {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}
    flows: list[tuple[ast.AST, set[str]]] = []
    for node in nodes:
        if isinstance(node, ast.Assign):
            flows.append((node.value, _names_in(node.targets)))
        elif isinstance(node, ast.AnnAssign | ast.NamedExpr | ast.AugAssign) and node.value:
            flows.append((node.value, _names_in([node.target])))
        elif isinstance(node, ast.For | ast.comprehension):
            flows.append((node.iter, _names_in([node.target])))
        elif isinstance(node, ast.FunctionDef):
            given = [inner.value for inner in ast.walk(node) if isinstance(inner, ast.Return | ast.Yield)]
            flows += [(value, {node.name}) for value in given if value]
        elif isinstance(node, ast.Call):
            function = functions.get(_name(node.func))
            takers = {parameter.arg for parameter in function.args.args} if function else set()
            if isinstance(node.func, ast.Attribute) and node.func.attr == "append":
                takers = _names_in([node.func.value])
            flows += [(argument, takers) for argument in (*node.args, *node.keywords) if takers]
    typed = set(_READERS)
    while reached := {
        name for value, names in flows if not names <= typed and _carries(value, typed) for name in names
    }:
        typed |= reached
    return typed


def _names_in(targets: Iterable[ast.AST]) -> set[str]:
    return {_name(node) for target in targets for node in ast.walk(target)} - {"", "self"}


def _first_read(work: Work) -> int | None:
    return min((line for node, line in work.written if isinstance(node, ast.Name) and node.id == "input"), default=None)


@check("Reads the guesses in a loop")
def loop(work: Work) -> Finding:
    host, program = found_host(work), work.session.program
    if host and host.longest and len(host.longest.replies) > 2:
        in_loops = _lines_in_loops(program)
        for game in (host.longest, *host.games):
            asked = [reply.turn.ask for reply in game.replies[:_GUESSES_WATCHED]]
            stacks = Counter(ask.stack for ask in (game.run.turns[len(host.start.opening)].ask, *asked) if ask)
            if any(count > 1 and not in_loops.isdisjoint(stack) for stack, count in stacks.items()):
                return passed()
    elif _reads_in_a_loop(program.nodes):
        return passed()
    message = "The guesses are not read inside a for or while loop. The handout wants a loop that asks for each one."
    return waits_for_helper(work) or failed(message, line=_first_read(work), mistake="read the guesses without a loop")


def _lines_in_loops(program: Program) -> set[int]:
    return {
        first + later
        for node, first in program.placed_nodes()
        if isinstance(node, _LOOPS)
        for later in range((node.end_lineno or node.lineno) - node.lineno + 1)
    }


def _reads_in_a_loop(nodes: Sequence[ast.AST]) -> bool:
    readers = set(_READERS)
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    while more := {function.name for function in functions if readers & _names_in([function])} - readers:
        readers |= more
    return any(isinstance(node, _LOOPS) and readers & _names_in([node]) for node in nodes)
