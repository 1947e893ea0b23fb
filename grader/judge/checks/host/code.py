"""How the code reads its guesses: converted with `int`, and in a loop."""

import ast
import builtins
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from grader.judge.check import check
from grader.judge.checks.host.common import found_host, waits_for_helper
from grader.judge.finding import Finding, fault, passed
from grader.judge.work import Work
from grader.play.evidence import Evidence
from grader.play.host.invalid import reactions
from grader.run.program import Program
from grader.syntax.query import called_name, last_name, stored_names

_READERS = frozenset({"input", "readline", "stdin", "getpass"})
_LOOPS = (ast.For, ast.While, ast.ListComp, ast.GeneratorExp)
_GUESSES_WATCHED = 8


@check("Converts each guess with int")
def converts(work: Work) -> Finding:
    host, nodes = found_host(work), work.program.nodes
    refusals = [seen.evidence.run for seen in reactions(host, ("abc",))] if host else []
    if any(run and "for int()" in run.ending.message for run in refusals):
        return passed()
    # Only the lines that read guesses count, and not those that read an age or a rating.
    turns = [host.first_turns.turns[-1], *(miss.reply.turn for miss in host.misses if not miss.is_last)] if host else []
    asking = {line for turn in turns if turn.ask for line in turn.ask.stack}
    reads = {node for node, line in work.program.placed_nodes() if line in asking and isinstance(node, ast.Call)}
    readers = _readers(nodes)
    others = (
        {node for node in nodes if called_name(node) in readers} - reads
        if any(called_name(node) in readers for node in reads)
        else set()
    )
    typed = _names_of_typed_text(nodes, others)
    conversions = [
        node for node in nodes if isinstance(node, ast.Call) and "int" in map(last_name, [node.func, *node.args])
    ]
    if any(_carries(argument, typed, others) for call in conversions for argument in call.args):
        return passed()
    message = "The guess is never given to int(). input() returns text, and the handout wants it converted with int."
    return waits_for_helper(work) or fault(_first_read(work), message, "do not convert the guess with int")


def _carries(node: ast.AST, typed: set[str], others: set[ast.AST]) -> bool:
    """Whether an expression may be the typed text, or a number read from it. A distance or a test is neither."""
    if (
        node in others
        or isinstance(node, ast.Compare)
        or (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub))
    ):
        return False
    return last_name(node) in typed or any(_carries(child, typed, others) for child in ast.iter_child_nodes(node))


def _names_of_typed_text(nodes: Sequence[ast.AST], others: set[ast.AST]) -> set[str]:
    """The variables and functions that input may reach, wherever they stand, leaving out the `others` that read it."""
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
            function = functions.get(last_name(node.func))
            takers = {parameter.arg for parameter in function.args.args} if function else set()
            if isinstance(node.func, ast.Attribute) and node.func.attr == "append":
                takers = _names_in([node.func.value])
            flows += [(argument, takers) for argument in (*node.args, *node.keywords) if takers]
    typed = _readers(nodes)
    while reached := {
        name for value, names in flows if not names <= typed and _carries(value, typed, others) for name in names
    }:
        typed |= reached
    return typed


def _names_in(targets: Iterable[ast.AST]) -> set[str]:
    return {last_name(node) for target in targets for node in ast.walk(target)} - {"", "self"}


def _first_read(work: Work) -> Evidence:
    return Evidence(line=min((line for node, line in work.written if called_name(node) == "input"), default=None))


def _readers(nodes: Sequence[ast.AST]) -> set[str]:
    """The functions that read a line. `raw_input` and a misspelt `input` count: their crash costs another check."""
    bound = {getattr(node, "asname", None) or getattr(node, "name", "") for node in nodes} | stored_names(nodes)
    called = {node.func.id for node in nodes if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)}
    return {
        *_READERS,
        *(name for name in called - bound - vars(builtins).keys() if get_close_matches(name.lower(), ["input"])),
    }


@check("Reads the guesses in a loop")
def loop(work: Work) -> Finding:
    host, program = found_host(work), work.program
    if host and host.longest and len(host.longest.replies) > 2:
        in_loops = _lines_in_loops(program)
        for game in (host.longest, *host.games):
            asked = [reply.turn.ask for reply in game.replies[:_GUESSES_WATCHED]]
            stacks = Counter(ask.stack for ask in (host.first_turns.ask, *asked) if ask)
            if any(count > 1 and not in_loops.isdisjoint(stack) for stack, count in stacks.items()):
                return passed()
    elif _reads_in_a_loop(program.nodes):
        return passed()
    message = "The guesses are not read inside a for or while loop. The handout wants a loop that asks for each one."
    return waits_for_helper(work) or fault(_first_read(work), message, "read the guesses without a loop")


def _lines_in_loops(program: Program) -> set[int]:
    return {
        first + later
        for node, first in program.placed_nodes()
        if isinstance(node, _LOOPS)
        for later in range((node.end_lineno or node.lineno) - node.lineno + 1)
    }


def _reads_in_a_loop(nodes: Sequence[ast.AST]) -> bool:
    readers = _readers(nodes)
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    while more := {function.name for function in functions if readers & _names_in([function])} - readers:
        readers |= more
    return any(isinstance(node, _LOOPS) and readers & _names_in([node]) for node in nodes)
