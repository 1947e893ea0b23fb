"""Drafting the checks on students' own tests, with wrong modules that each lack one whole rule."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from grader.authoring.draft.operations import CASE
from grader.authoring.draft.rubric import Entry
from grader.play.tests.suite import Suite
from grader.run.program import Program
from grader.syntax.query import called_name, is_text, last_name, names_in
from grader.syntax.source import Source

MOST_WRONG = 10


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
    wrong: dict[str, list[dict[str, str]]] = defaultdict(list)
    for behaviour, old, new in [*_mistakes(module)][: 2 * MOST_WRONG] if passed else ():
        if module.text.count(old) == 1 and suite.alarms(module.text.replace(old, new), passed):
            wrong[behaviour].append({old: new})
    listed = {behaviour: each[0] if len(each) == 1 else each for behaviour, each in [*wrong.items()][:MOST_WRONG]}
    catches = {"use": "tests.catch", "points": 2, "module": module.name, "after": "passes"}
    return {"passes": passes, "catches": catches | ({"wrong": listed} if listed else {})}


def _mistakes(module: Source) -> Iterator[tuple[str, str, str]]:
    """What to test, and a piece of the module with what replaces it. Any fair test of that rule sees the change."""
    for function in (node for node in module.nodes if isinstance(node, ast.FunctionDef) and node.name != "main"):
        name = "a new object" if function.name == "__init__" else function.name
        for node in ast.walk(function):
            if isinstance(node, ast.If) and isinstance(last := node.body[-1], ast.Return | ast.Raise):
                if (
                    isinstance(last, ast.Raise)
                    and "ValueError" in names_in(last)
                    and {"int", "float"} & set(names_in(function))
                ):
                    continue  # a fair test of that error may have used a text that is no number
                if isinstance(last, ast.Raise):
                    yield (
                        f"when {name} raises {called_name(last.exc) or 'an error'}",
                        *_changed(module, node.test, "False"),
                    )
                elif isinstance(last.value, ast.Constant):
                    yield f"each case of {name}", *_changed(module, node.test, "False")
            elif isinstance(node, ast.Return) and isinstance(node.value, ast.BoolOp):
                for rule in node.value.values if isinstance(node.value.op, ast.And) else ():
                    yield f"each case of {name}", *_changed(module, rule, "True")
            elif isinstance(node, ast.comprehension) and node.ifs:
                yield f"what {name} leaves out", *_changed(module, node.ifs[0], "True")
            elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr in CASE:
                yield f"capital letters in {name}", *_changed(module, node, ast.unparse(node.func.value))
            elif (
                isinstance(node, ast.Call) and called_name(node) in ("startswith", "endswith") and is_text(node.args[0])
            ):
                whole = f"({ast.unparse(node.func).rpartition('.')[0]} == {ast.unparse(node.args[0])})"
                yield f"longer texts in {name}", *_changed(module, node, whole)
        is_verdict = ast.unparse(function.body[-1]) in ("return True", "return False")  # None would do for a loose test
        if isinstance(last := function.body[-1], ast.Return) and last.value and not is_verdict:
            yield f"what {name} returns", *_changed(module, last.value, "None")


def _changed(module: Source, node: ast.expr, text: str) -> tuple[str, str]:
    """The node's text and the new one, each with the rest of the line if that is needed to find it."""
    old = ast.get_source_segment(module.text, node) or ""
    line = module.lines[node.lineno - 1].strip()
    return (old, text) if module.text.count(old) == 1 or old not in line else (line, line.replace(old, text, 1))
