"""Keeping out the inputs that a solution handles only by accident, and on which right programs differ."""

import ast
import re
from collections.abc import Callable
from typing import Any

from grader.authoring.draft.forms import shape_of, unique, values_of
from grader.authoring.draft.rubric import Entry
from grader.play.compare.drawing import constants_of
from grader.run.program import Program

_SIZES = [2, 12]
_ROWS = 7
_LATE_DAY = re.compile(r"(?=.*\b\d{4}\b).*\b(29|30|31)\b")
_DATE = re.compile(r"\w+([-/.])\d+\1\d+|[^\W\d]+ \d+,? \d+|\d+ [^\W\d]+,? \d+")


def rewritten(entry: Any, change: Callable[[Entry], Entry]) -> Any:
    """The entries, with a change to each one at any depth."""
    if isinstance(entry, list):
        return [rewritten(each, change) for each in entry]
    return change({key: rewritten(each, change) for key, each in entry.items()}) if isinstance(entry, dict) else entry


def as_size(entry: Entry) -> Entry:
    """A drawing's size: at 1 its borders fall together, and a large one shows nothing new."""
    return {"int": _SIZES} if entry.keys() == {"int"} and entry["int"][0] == 1 else entry


def without_ties(program: Program, entry: Entry) -> Entry:
    """A list of records in which no name repeats unless the solution adds them up, and no number that it ranks by."""
    item = shape_of(entry["list"]) if isinstance(entry.get("list"), dict) else None
    fields = item.fields if item else ()
    names = [at for at, each in enumerate(fields, 1) if len(each.choice) > 4]
    numbers = [at for at, each in enumerate(fields, 1) if each.whole or each.decimal]
    if not (item and names == [1] and numbers):
        return entry
    breaks_ties = any(isinstance(node, ast.Lambda) and isinstance(node.body, ast.Tuple) for node in program.nodes)
    ranks = program.names & {"sorted", "sort", "min", "max"} and not breaks_ties
    adds_up = program.names & {"get", "setdefault", "defaultdict", "Counter"} or any(
        isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Subscript) for node in program.nodes
    )
    if adds_up or not ranks:
        return entry | ({"distinct_by": numbers[0]} if ranks else {} if adds_up else {"distinct_by": 1})
    if not item.parts:
        return entry | {"distinct_by": numbers[0]}
    # Only one field can be kept distinct, so the rows are written out.
    constants, columns = constants_of(program), []
    for at, field in enumerate(fields):
        values = unique(values_of(field, 40, tuple(sorted(constants))))
        values = values if field.choice else [*filter(constants.__contains__, values[2:]), *values[1 + at :: 5]]
        columns.append(values * _ROWS if field.choice and at else unique(values)[:_ROWS])
    rows = [item.whole_of(row) for row in zip(*columns, strict=False)]
    return entry | {"list": {"choice": rows}, "distinct": True} if len(rows) > 5 else entry


def is_unchecked_date(program: Program, line: str) -> bool:
    """Whether it is a day that not every month has, and the solution does not know the months' lengths."""
    knows = program.imports & {"datetime", "calendar"} or constants_of(program) & {28, 29, 30}
    return bool(_DATE.fullmatch(line) and _LATE_DAY.match(line) and not knows)
