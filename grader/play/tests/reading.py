"""What the text of a file of tests shows: its trial code, and the tests that pytest never runs."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from grader.edits.code import Code
from grader.edits.edit import Facts, spliced
from grader.syntax.query import called_name, last_line, mentioned
from grader.syntax.source import Source

_NO_TRIAL = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef, ast.Assert)
_RUN_BY_NAME = ("setup", "teardown", "runtest")


def without_trial(tests: Source, line: int) -> Source | None:
    """The file with the top-level code at this line left out, and every line number kept. None if it is no trial."""
    found = [node for node in _top_level(tests) if node.lineno <= line <= last_line(node)]
    trials = [node for node in found if not any(isinstance(each, _NO_TRIAL) for each in ast.walk(node))]
    code = Code(tests, Facts())
    text = spliced(tests.text, (code.put(node, "(" + "\n" * code.of(node).count("\n") + ")") for node in trials))
    return replace(tests, text=text) if text != tests.text else None


def never_run(tests: Source) -> Iterator[str]:
    """A sentence on each function with asserts that pytest passes over."""
    top = _top_level(tests)
    used = mentioned(node for each in top if not isinstance(each, ast.If) for node in ast.walk(each))
    owners = [node for node in top if isinstance(node, ast.ClassDef | ast.FunctionDef)]
    for owner, body in [(None, top), *((each, each.body) for each in owners)]:
        functions = [node for node in body if isinstance(node, ast.FunctionDef)]
        for index, function in enumerate(functions):
            is_idle = function.name not in used and not function.name.lower().startswith(_RUN_BY_NAME)
            if is_idle and _asserts(function) and (why := _why_not_run(function, owner, functions[index + 1 :], used)):
                yield f"pytest never runs {function.name} in line {function.lineno}, since {why}."


def _why_not_run(
    function: ast.FunctionDef, owner: ast.stmt | None, later: list[ast.FunctionDef], used: frozenset[str]
) -> str:
    if any("fixture" in mentioned(ast.walk(each)) for each in function.decorator_list):
        return ""
    if twin := next((each for each in later if each.name == function.name), None):
        return f"the function in line {twin.lineno} has the same name"
    if isinstance(owner, ast.FunctionDef):
        return f"it is indented inside {owner.name}"
    if not function.name.startswith("test"):
        return "its name does not start with test_"
    if isinstance(owner, ast.ClassDef) and not (owner.bases or owner.name.startswith("Test") or owner.name in used):
        return "the name of its class does not start with Test"
    return ""


def _asserts(function: ast.FunctionDef) -> bool:
    nodes = ast.walk(function)
    return any(isinstance(node, ast.Assert) or called_name(node).startswith(("assert", "raises")) for node in nodes)


def _top_level(tests: Source) -> list[ast.stmt]:
    return [statement for node in tests.nodes if isinstance(node, ast.Module) for statement in node.body]
