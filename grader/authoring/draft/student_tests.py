"""Drafting the checks on students' own tests, with wrong modules that each lack one whole rule."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from typing import get_args

from grader.authoring.draft.operations import CASE
from grader.authoring.draft.rubric import Entry
from grader.play.tests.oddities import Oddity, oddities_in
from grader.play.tests.suite import Suite
from grader.run.program import Program
from grader.syntax.query import called_name, is_text, last_name, names_in
from grader.syntax.source import Source
from grader.text.phrasing import series

MOST_WRONG = 10
_BY_SIZE = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)

Change = dict[str, str]  # pieces of the module, each with what replaces it


def holds_tests(source: Source) -> bool:
    is_named = source.name.startswith("test") or source.name.endswith("_test.py")
    return is_named and any(isinstance(node, ast.FunctionDef) and node.name.startswith("test") for node in source.nodes)


def tested_names(tests: Source, module: Source) -> list[str]:
    """The module's functions and classes that the tests use."""
    used = set(map(last_name, tests.nodes))
    return [
        node.name for node in module.tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name in used
    ]


def checks_on_tests(tests: Program, module: Source, *, is_own: bool) -> dict[str, Entry]:
    """With `is_own`, the module's names are the student's choice, so the tests can run only on the student's."""
    passes: Entry = {"use": "tests.pass", "points": 1, "module": module.name}
    if is_own:
        return {"passes": passes | {"own": True}}
    suite = Suite(tests, module.name, {source.name: source.text for source in tests.modules.values()})
    passed = suite.report().passed
    wrong: dict[str, list[Change]] = defaultdict(list)
    for behaviour, change in [*_mistakes(module)][: 3 * MOST_WRONG] if passed else ():
        if change not in wrong.get(behaviour, ()) and (text := _with(module, change)) and suite.alarms(text, passed):
            wrong[behaviour].append(change)
    listed = {behaviour: each[0] if len(each) == 1 else each for behaviour, each in [*wrong.items()][:MOST_WRONG]}
    catches = {"use": "tests.catch", "points": 2, "module": module.name, "after": "passes"}
    # What the module does with a kind of value that its own tests never try may be an accident.
    tried = set(oddities_in(tests.source.tree))
    untried = [each for each in get_args(Oddity) if each not in tried]
    unsettled = {"unsettled": untried} if untried else {}
    return {"passes": passes | unsettled, "catches": catches | unsettled | ({"wrong": listed} if listed else {})}


def notes_on(checks: dict[str, Entry]) -> list[str]:
    kinds = next((check["unsettled"] for check in checks.values() if "unsettled" in check), ())
    note = f"Your tests try no values of these kinds: {series(kinds)}." if kinds else ""
    return [f"{note} A student's test that fails on one goes to a person, until you take it off `unsettled`."] * bool(
        note
    )


def _with(module: Source, change: Change) -> str:
    """The changed module, or nothing if a piece cannot be found by its text."""
    text = module.text
    for old, new in change.items():
        if module.text.count(old) != 1 or text.count(old) != 1:
            return ""
        text = text.replace(old, new)
    return text


def _mistakes(module: Source) -> Iterator[tuple[str, Change]]:
    """What to test, and a change that takes that rule away. Any fair test of the rule sees the change."""
    for function in (node for node in module.nodes if isinstance(node, ast.FunctionDef) and node.name != "main"):
        name = "a new object" if function.name == "__init__" else function.name
        for behaviour, node, text in _lost_rules(function, name):
            yield behaviour, _changed(module, node, text)
        # A test of capitals may pass through any one of the places that ignore them.
        cased = [
            _changed(module, node, ast.unparse(node.func.value))
            for node in ast.walk(function)
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr in CASE
        ]
        if len(change := {old: new for each in cased for old, new in each.items()}) == len(cased) > 0:
            yield f"capital letters in {name}", change


def _lost_rules(function: ast.FunctionDef, name: str) -> Iterator[tuple[str, ast.expr, str]]:
    converts = not {"int", "float"}.isdisjoint(names_in(function))
    options = {each.arg for each in function.args.args[len(function.args.args) - len(function.args.defaults) :]}
    for node in ast.walk(function):
        match node:
            case ast.If(test=test, body=[*_, ast.Raise() as last]):
                # Where it converts, a fair test of that error may have used a text that is no number.
                if not (converts and "ValueError" in names_in(last)):
                    for rule in _reasons(test):
                        yield f"when {name} raises {called_name(last.exc) or 'an error'}", rule, "False"
            case ast.If(test=test, body=[*_, ast.Return(value=ast.Constant())]):
                yield f"each case of {name}", test, "False"
            case ast.If(test=ast.Name(id=option) as test) | ast.IfExp(test=ast.Name(id=option) as test):
                yield from [(f"what {option} does in {name}", test, "False")] * (option in options)
            case ast.Return(value=ast.BoolOp(op=ast.And(), values=rules)):
                yield from ((f"each case of {name}", rule, "True") for rule in rules)
            case ast.comprehension(ifs=[test, *_]):
                yield f"what {name} leaves out", test, "True"
            case ast.Call(func=ast.Attribute(attr="startswith" | "endswith", value=whole), args=[part]) if is_text(
                part
            ):
                yield f"longer texts in {name}", node, f"({ast.unparse(whole)} == {ast.unparse(part)})"
            case ast.Call(func=ast.Attribute(attr="pop", value=items), args=[] | [ast.Constant(value=0)] as place):
                yield f"which item {name} takes", node, f"{ast.unparse(items)}.pop({'' if place else 0})"
    is_verdict = ast.unparse(function.body[-1]) in ("return True", "return False")  # None would do for a loose test
    if isinstance(end := function.body[-1], ast.Return) and end.value and not is_verdict:
        yield f"what {name} returns", end.value, "None"


def _reasons(test: ast.expr) -> list[ast.expr]:
    """A refusal's two limits, as in `n < 1 or n > 9`, are a rule each. Any other condition is one rule."""
    sides = test.values if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.Or) else []
    limits = [each for each in sides if isinstance(each, ast.Compare) and isinstance(each.ops[0], _BY_SIZE)]
    return sides if len(limits) == len(sides) == 2 else [test]


def _changed(module: Source, node: ast.expr, text: str) -> Change:
    """The node's text and the new one, each with the rest of the line if that is needed to find it."""
    old = ast.get_source_segment(module.text, node) or ""
    line = module.lines[node.lineno - 1].encode()
    if module.text.count(old) == 1 or node.end_lineno != node.lineno:
        return {old: text}
    changed = line[: node.col_offset] + text.encode() + line[node.end_col_offset :]
    return {line.decode().strip(): changed.decode().strip()}
