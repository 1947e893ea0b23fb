"""Drafting a rubric for functions: what each takes is found from its annotations, its names and by trying it."""

import ast
import re
from itertools import islice, product
from typing import Any, NamedTuple

from grader.authoring.draft.rubric import Draft, Entry
from grader.play.compare.calls import run_calls
from grader.run.session import Session

MAX_TRIALS = 200


class _Kind(NamedTuple):
    shape: Entry
    trials: tuple[Any, Any, Any]
    clues: str  # the annotations and parameter names that suggest it


_KINDS = (
    _Kind({"int": [0, 20]}, (3, 1, 6), r"int"),
    _Kind({"list": {"int": [-20, 20]}}, ([3, 1, 2], [5], [2, 2, 7]), r"list(\[(int|float)\])?|lst|seq|arr|\w+[^us]s"),
    _Kind({"text": "abcdeAB "}, ("ab c", "a", "Bed"), r"str|s|text|word|string|name|sentence|line|letter|char"),
    _Kind({"float": [0, 100]}, (2.5, 1.0, 40.25), r"float"),
    _Kind({"list": {"text": "abc", "length": [1, 4]}}, (["ab", "c"], ["a"], ["b", "b"]), r"list\[str\]|words|names"),
    _Kind(
        {"list": {"list": {"int": [0, 9]}, "length": 3}, "length": [1, 3]},
        ([[1, 2, 3]], [[1, 0, 0], [4, 5, 6]], [[0, 0, 7]]),
        r"list\[list.*|grid|matrix|rows|player",
    ),
    _Kind({"choice": [False, True]}, (True, False, True), r"bool"),
)


def draft_functions(session: Session) -> Draft | None:
    body = session.program.source.tree.body
    definitions = [node for node in body if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")]
    draft = Draft("a set of functions", {})
    stubs = []
    for definition in definitions:
        if definition.name != "main" and (entry := _entry(session, definition)):
            draft.checks[definition.name] = entry
            summary = (ast.get_docstring(definition) or "Say here what it does.").partition("\n")[0]
            signature = f"{definition.name}({ast.unparse(definition.args)})"
            draft.rules.append(f"`{signature}`: {summary}")
            stubs.append(f"def {signature}:\n    {ast.unparse(ast.Module([ast.Expr(ast.Constant(summary))], []))}\n")
    draft.template = "\n\n".join(stubs)
    return draft if draft.checks else None


def _entry(session: Session, definition: ast.FunctionDef) -> Entry | None:
    parameters = [*definition.args.posonlyargs, *definition.args.args]
    parameters = parameters[: len(parameters) - len(definition.args.defaults)]
    choices = [_likeliest_kinds(parameter) for parameter in parameters]
    ranks = sorted(islice(product(*(range(len(_KINDS)) for _ in choices)), 20_000), key=sum)
    for rank in ranks[:MAX_TRIALS]:
        kinds = [likely[place] for likely, place in zip(choices, rank, strict=True)]
        inputs = [repr(tuple(kind.trials[trial] for kind in kinds)) for trial in range(3)]
        run = run_calls(session, definition.name, inputs)
        if run.outcomes[-1].value is None:
            continue
        entry: Entry = {"points": 6, "title": f"{definition.name} is right", "name": definition.name}
        if run.turns[0].draws:
            return {"use": "chance.returns", **entry, "examples": [list(ast.literal_eval(inputs[0]))]}
        outcomes = run.outcomes[-len(inputs) :]
        aspects = {
            "result": any(outcome.value != "None" for outcome in outcomes),
            "exceptions": any(isinstance(node, ast.Raise) for node in ast.walk(definition)),
            "arguments": any(outcome.arguments != given for outcome, given in zip(outcomes, inputs, strict=True)),
        }
        compare = [aspect for aspect, applies in aspects.items() if applies] or ["output"]
        entry = {"use": "compare.function", **entry, "inputs": [kind.shape for kind in kinds]}
        return entry if compare == ["result"] else {**entry, "compare": compare}
    return None


def _likeliest_kinds(parameter: ast.arg) -> list[_Kind]:
    clue = (ast.unparse(parameter.annotation) if parameter.annotation else parameter.arg).lower()
    # The later kinds have the narrower clues.
    suggested = [kind for kind in reversed(_KINDS) if re.fullmatch(kind.clues, clue)]
    return [*suggested, *(kind for kind in _KINDS if kind not in suggested)]
