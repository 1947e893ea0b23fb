"""Mistakes in a file of tests: a test that is left out, and one that expects what is not so."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from grader.edits.code import Code, edit
from grader.edits.edit import Edit, Splice
from grader.judge.grading import grade
from grader.judge.rubric import Rubric
from grader.submission.model import Submission

_OPPOSITES = {"assertEqual": "assertNotEqual", "assertTrue": "assertFalse", "assertFalse": "assertTrue"}


def judges_tests(rubric: Rubric) -> bool:
    return any(check.spec.use.startswith("tests.") for check in rubric.checks)


def slips_in_tests(code: Code) -> Iterator[Edit]:
    for test in code.every(ast.FunctionDef):
        if not test.name.startswith("test"):
            continue
        start = code.line_start(min([test.lineno, *(node.lineno for node in test.decorator_list)]))
        indent = code.text[code.line_start(test.lineno) : code.start(test)]
        yield edit("test left out", 1, test, "", Splice(start, code.end(test), f"{indent}pass"))
        for node in ast.walk(test):
            if isinstance(node, ast.Assert):
                yield edit("false test", 1, node, "", code.put(node.test, f"not ({code.of(node.test)})"))
                break
            if isinstance(node, ast.Attribute) and node.attr in _OPPOSITES:
                yield edit("false test", 1, node, "", code.put(node, f"{code.of(node.value)}.{_OPPOSITES[node.attr]}"))
                break


def what_slips_through(rubric: Rubric, weaker: Submission) -> str:
    """What weaker tests miss of the slips that the reference's tests catch, whatever the rubric lists as wrong."""
    checks = tuple(
        replace(check, spec=replace(check.spec, after=()), options={**check.options, "wrong": None})
        for check in rubric.checks
        if check.spec.use == "tests.catch" and check.options.get("wrong")
    )
    verdicts = grade(replace(rubric, checks=checks), weaker, confirm=False).checks
    return next((verdict.message for verdict in verdicts if verdict.status == "fail"), "")
