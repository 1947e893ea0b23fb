"""Drafting a rubric for classes: their public methods, and what can be read from an object."""

import ast
import re

from grader.authoring.draft.arguments import likeliest_forms
from grader.authoring.draft.rubric import Draft, Entry
from grader.authoring.draft.solution import Solution
from grader.syntax.query import last_name, mentioned

_SPECIAL = "len|contains|getitem|iter|add|sub|mul|eq|lt|le|gt|ge"


def draft_classes(solution: Solution) -> Draft | None:
    body = solution.session.program.source.tree.body
    defined = {node.name: node for node in body if isinstance(node, ast.ClassDef) and not node.name.startswith("_")}
    held = {name for node in defined.values() for each in node.body for name in mentioned(ast.walk(each)) - {node.name}}
    draft = Draft("a class", {})
    for name, node in defined.items():
        methods = _methods(node, defined)
        if methods and (name not in held or solution.names(name)) and (entry := _entry(solution, name, methods)):
            draft.checks[name] = entry
            signatures = [f"`{each.name}({ast.unparse(each.args)})`" for each in methods if _is_public(each)]
            draft.rules.append(f"The class `{name}` has {', '.join(signatures)}. Say here what they do.")
    if _has_lower_limit(solution) and not _may_be_negative(solution.handout + solution.session.program.source.text):
        draft.notes.append("The solution refuses numbers that are too low. To ask that of students, widen the ranges.")
    return draft if draft.checks else None


def _has_lower_limit(solution: Solution) -> bool:
    guards = (node for node in solution.session.program.nodes if isinstance(node, ast.If))
    return any(
        isinstance(each.body[-1], ast.Raise) and re.search(r"<=? 0\b", ast.unparse(each.test)) for each in guards
    )


def _may_be_negative(text: str) -> bool:
    """Many solutions refuse such numbers out of habit, so only words make that a rule."""
    return bool(re.search("negative|positive|than (0|zero)", text))


def _methods(node: ast.ClassDef, defined: dict[str, ast.ClassDef]) -> list[ast.FunctionDef]:
    bases = [defined[base] for base in map(last_name, node.bases) if base in defined and base != node.name]
    own = [each for each in node.body if isinstance(each, ast.FunctionDef)]
    inherited = [each for base in bases for each in _methods(base, defined)]
    return own + [each for each in inherited if each.name not in {method.name for method in own}]


def _is_public(method: ast.FunctionDef) -> bool:
    return bool(re.fullmatch(rf"[^_]\w*|__(init|str|{_SPECIAL})__", method.name))


def _entry(solution: Solution, name: str, methods: list[ast.FunctionDef]) -> Entry | None:
    public = [each for each in methods if _is_public(each)]
    plain = {each.name: each for each in public if not each.decorator_list}
    maker, shown = plain.pop("__init__", None), plain.pop("__str__", None)
    calls = {key: _arguments(solution, each) for key, each in plain.items()}
    attributes = [each.name for each in public if "property" in map(last_name, each.decorator_list)]
    stored = (n for n in ast.walk(maker or ast.Pass()) if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store))
    is_readable = attributes or any(forms == [] and _returns(plain[key]) for key, forms in calls.items())
    # Where methods show the state, the names under which it is kept are the student's choice.
    attributes += [
        n.attr for n in stored if n.attr[0] != "_" and (solution.names(n.attr) or not (is_readable or shown))
    ]
    entry = {
        "inputs": _arguments(solution, maker) if maker else [],
        "methods": {key: forms for key, forms in calls.items() if forms is not None},
        "attributes": list(dict.fromkeys([*attributes, *["__str__"] * bool(shown)])),
    }
    if entry["inputs"] is None:
        return None
    return {"use": "compare.class", "points": 1, "name": name, **{key: value for key, value in entry.items() if value}}


def _returns(method: ast.FunctionDef) -> bool:
    return any(isinstance(node, ast.Return) and node.value for node in ast.walk(method))


def _arguments(solution: Solution, method: ast.FunctionDef) -> list[Entry | str] | None:
    """None if no entry describes one of them."""
    owners = {
        last_name(node.value)
        for node in ast.walk(method)
        if isinstance(node, ast.Attribute) and node.attr in _own(solution)
    }
    lowest = -2 if _may_be_negative(ast.unparse(method) + solution.handout) else 1
    found: list[Entry | str] = []
    counts = _counts(solution)
    stored = (each for each in ast.walk(method) if isinstance(each, ast.Assign))
    numbers = {last_name(each.value) for each in stored if last_name(each.targets[0]) in counts}
    for parameter, forms in zip(method.args.args[1:], likeliest_forms(solution, method, skip=1), strict=False):
        # A plural such as `coins` suggests a list, unless another method reckons with what it is stored in.
        is_number = parameter.arg in numbers and "list" in forms[0]
        form = next((each for each in forms if "int" in each or not is_number), forms[0])
        if "values" in form:
            return None
        for each in form.get("either", [form]):
            if "int" in each and each["int"][1] == 100:  # small enough for limits such as a capacity to be met
                each["int"] = [max(each["int"][0], lowest), 20]
        found.append("other" if parameter.arg in owners | {"other"} else form)
    if method.args.defaults:
        found.insert(len(found) - len(method.args.defaults), "optional")
    return found


def _counts(solution: Solution) -> set[str]:
    """The attributes that are subtracted from, multiplied or compared by size."""
    found: list[ast.expr] = []
    for node in solution.session.program.nodes:
        match node:
            case ast.AugAssign(op=ast.Sub() | ast.Mult()):
                found.append(node.target)
            case ast.BinOp(op=ast.Sub() | ast.Mult() | ast.Div() | ast.FloorDiv() | ast.Mod()):
                found += [node.left, node.right]
            case ast.Compare(ops=[ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE(), *_]):
                found += [node.left, *node.comparators]
    return {each.attr for each in found if isinstance(each, ast.Attribute)}


def _own(solution: Solution) -> set[str]:
    """The names of the attributes and methods of the solution's objects."""
    nodes = solution.session.program.nodes
    methods = {node.name for node in nodes if isinstance(node, ast.FunctionDef)} - {*dir(list), *dir(str), *dir(dict)}
    return methods | {
        node.attr for node in nodes if isinstance(node, ast.Attribute) and last_name(node.value) == "self"
    }
