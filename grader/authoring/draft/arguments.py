"""What a function's parameters may be, going by their uses, annotations and names."""

import ast
import re
from collections.abc import Sequence
from typing import Any

from grader.assignment.inputs import Values
from grader.authoring.draft.entries import as_text, either, shape_of, values_of
from grader.authoring.draft.forms import form_of, number_form
from grader.authoring.draft.operations import CASE
from grader.authoring.draft.rubric import Entry
from grader.authoring.draft.solution import Solution
from grader.authoring.draft.uses import Uses

_OF_TEXT = {*CASE, "strip", "split", "replace", "isalpha", "isdigit", "isalnum", "isupper", "islower", "isspace", "ord"}
_OF_LISTS = {"append", "pop", "sort", "remove", "insert", "extend", "sum", "reverse"}
_DICTIONARIES = [{"ann": 3, "bo": 7, "cy": 5}, {"bo": 2}, {"cy": 9, "dee": 1, "ann": 4, "bo": 6}]
_CLUES = {  # the annotations and names that suggest each kind
    "dict": r"dict.*|d",
    "bool": r"bool|is_\w+",
    "grid": r"list\[list.*|grid|matrix|rows|board",
    "words": r"list\[str\]|words|names|strings",
    "float": r"float",
    "text": r"str|s|text|word|string|name|sentence|line|letter|ch|char|character|message|phrase|password|owner"
    r"|title|author|label",
    "int": r"int|n|k|times|count|radius|celsius|(hour|minute|second|day|year|cent|dollar|point|mile|degree)s",
    "numbers": r"list(\[(int|float)\])?|lst|seq|arr|xs|\w+[^us]s",
}


def likeliest_forms(solution: Solution, function: ast.FunctionDef, skip: int = 0) -> list[list[Entry]]:
    """For each parameter, entries with the likeliest first. `{"values": ...}` lists what no entry can describe."""
    parameters = [*function.args.posonlyargs, *function.args.args][skip:]
    is_sorted = bool(
        re.search(r"binary|bisect|merge|(?<!is_)sorted_| sorted (list|array)", ast.unparse(function)[:300])
    )
    found = []
    for parameter, uses in zip(parameters, solution.flow.parameters(function, skip), strict=True):
        forms = _forms(uses, is_alone=len(parameters) == 1)
        forms["numbers"] |= {"sorted": True, "distinct": True} if is_sorted else {}
        annotated = _suggested(ast.unparse(parameter.annotation)) if parameter.annotation else []
        kinds = [*annotated, *_evident(uses), *_suggested(parameter.arg), *forms]
        found.append([forms[kind] for kind in dict.fromkeys(kinds)])
    # Beside a list or a text, a number is a place, a count or one of the items.
    has_sequence = any(not forms[0].keys() & {"int", "float", "either"} for forms in found)
    return [
        [{"int": [1, 9]} if has_sequence and form == {"int": [1, 100]} else form for form in each] for each in found
    ]


def samples_of(forms: Sequence[Entry]) -> list[Values]:
    columns = [form.get("values") or values_of(shape_of(form)) for form in forms]
    return [tuple(each[(5 * n + at) % len(each)] for at, each in enumerate(columns)) for n in range(9 if forms else 1)]


def _suggested(clue: str) -> list[str]:
    return [kind for kind, clues in _CLUES.items() if re.fullmatch(clues, clue.lower())]


def _is_text(uses: Uses) -> bool:
    return bool(uses.calls & _OF_TEXT or any(uses.words(how) for how in list(uses.met)))


def _evident(uses: Uses) -> list[str]:
    item = uses.inner.get("item")
    if uses.keys or uses.calls & {"items", "values", "keys", "get"}:
        return ["dict"]
    if _is_text(uses):
        return ["text"]
    if item and _is_text(item):
        is_letter = all(len(word) == 1 for word in item.words()) and not item.calls & {"len", "strip", "split"}
        return ["text", "words"] if is_letter and "words" not in _suggested(uses.names[0]) else ["words"]
    if item and (item.keys or "item" in item.inner or "len" in item.calls):
        return ["records"] if item.keys else ["words"] if "item" not in item.inner else ["grid"]
    if uses.calls & _OF_LISTS or (item and (item.calls or any(item.met.values()))):
        return ["numbers"]
    return ["float" if "Div" in uses.calls and not uses.calls & {"Mod", "FloorDiv", "range"} else "int"] * bool(
        uses.numbers("limit", "derived") or uses.calls & {"Div", "Mod", "Sub", "range"}
    )


def _forms(uses: Uses, *, is_alone: bool) -> dict[str, Entry]:
    item, number = uses.inner.get("item", Uses()), number_form(uses)
    top = round(max((abs(each) for each in item.numbers("limit", "derived")), default=0) * 1.2)
    numbers = {"int": [0, top] if top > 20 else [-9, 20]}
    word = as_text(form_of(item, is_piece=True, is_item=True))
    records = [_record(item, n) for n in range(4)]
    return {
        "int": either([number, {"choice": [1.5, "ten"]}]) if uses.calls & {"isinstance", "type"} else number,
        "numbers": {"list": numbers, "length": [1, 8]},
        "text": as_text(form_of(uses, is_alone=is_alone, is_item=not is_alone and not uses.words())),
        "float": {"float": number.get("int", [1, 100])},
        "words": {"list": word, "length": [1, 6]},
        "grid": {"list": {"list": {"int": [0, 9]}, "length": 3}, "length": [1, 3]},
        "bool": {"choice": [False, True]},
        "dict": {"values": [_record(uses, n) for n in range(4)] if uses.keys else _DICTIONARIES},
        "records": {"values": [records[:1], records, records[::-1], records[1:3]]},
    }


def _record(uses: Uses, number: int) -> dict[Any, Any]:
    def value(field: Uses) -> Any:
        is_text = _is_text(field) or _suggested(field.names[0]) == ["text"]
        values = values_of(shape_of(as_text(form_of(field, is_item=True)) if is_text else number_form(field)))
        return values[number * 3 % len(values)]

    return {key: value(field) for key, field in uses.keys.items()}
