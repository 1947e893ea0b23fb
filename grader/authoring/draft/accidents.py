"""Keeping out the inputs that a solution handles only by accident, and on which right programs differ."""

import ast
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import Any

from grader.authoring.draft.entries import shape_of, unique, values_of
from grader.authoring.draft.forms import is_named
from grader.authoring.draft.patterns import escaped
from grader.authoring.draft.rubric import Entry
from grader.authoring.draft.uses import Uses
from grader.play.compare.drawing import constants_of
from grader.run.program import Program
from grader.run.request import Request
from grader.run.session import Session
from grader.run.transcript import Transcript
from grader.syntax.query import called_name

_BACKWARDS = """
def _backwards(pick):
    return lambda *given, **named: pick(list(given[0] if len(given) == 1 else given)[::-1], **named)
min, max, sorted = map(_backwards, (min, max, sorted))
"""
_ROWS = 7
_LOWER, _UPPER = r"lo|low(er|est)?|min(imum)?|start|from", r"hi|high(er|est)?|upper|max(imum)?|end|stop|to"
_LATE_DAY = re.compile(r"(?=.*\b\d{4}\b).*\b(29|30|31)\b")
_DATE = re.compile(r"\w+([-/.])\d+\1\d+|[^\W\d]+ \d+,? \d+|\d+ [^\W\d]+,? \d+")


def rewritten(entry: Any, change: Callable[[Entry], Entry]) -> Any:
    """The entries, with a change to each one at any depth."""
    if isinstance(entry, list):
        return [rewritten(each, change) for each in entry]
    return change({key: rewritten(each, change) for key, each in entry.items()}) if isinstance(entry, dict) else entry


def sizes_for(questions: Collection[Uses], *, is_picture: bool) -> Callable[[Entry], Entry]:
    """The change to a drawing's sizes: at 1 its borders fall together, and a large one shows nothing new."""
    sizes: Entry = {"int": [2, 12]}
    if any(2 in uses.numbers("divisor") and "Mod" not in uses.calls for uses in questions):
        # Right programs halve differently, but for a picture's two halves or the middle row of a text.
        sizes = {"choice": list(range(2 if is_picture else 3, 13, 2))}
    return lambda entry: sizes if entry.keys() == {"int"} and entry["int"][0] == 1 else entry


def in_order(given: Sequence[Uses], entries: list[Entry]) -> list[Entry]:
    """The entries with a range's start never above its end, unless the solution compares the two."""
    ends = [[at for at, uses in enumerate(given) if is_named(uses, words)] for words in (_LOWER, _UPPER)]
    if len(given) != len(entries) or not (len(ends[0]) == len(ends[1]) == 1 and ends[0] != ends[1]):
        return entries
    [low], [high] = ends
    kind = next((each for each in ("int", "float") if each in entries[low] and each in entries[high]), "")
    if not kind or given[high] in given[low].compared:
        return entries
    bottom, top = entries[low][kind][0], entries[high][kind][1]
    middle = bottom + (top - bottom) // 3
    changed = {low: {kind: [bottom, middle]}, high: {kind: [middle, top]}} if bottom < top else {}
    return [entry | changed.get(at, {}) for at, entry in enumerate(entries)]


def decided_by_ties(session: Session, runs: Sequence[Transcript]) -> set[Request]:
    """The runs that change if the last of equal items wins, in place of the first."""
    calls = (node for node in session.program.nodes if isinstance(node, ast.Call) and node.keywords)
    if not any(called_name(node) in ("min", "max", "sorted") for node in calls):
        return set()
    with Session(replace(session.program, prelude=_BACKWARDS)) as other:
        again = other.run_many([run.request for run in runs])
    return {run.request for run, each in zip(runs, again, strict=True) if not each.same_as(run)}


def without_ties(program: Program, entry: Entry) -> Entry:
    """A list of records in which no name repeats unless the solution adds them up, and no number that it ranks by."""
    item = shape_of(entry["list"]) if isinstance(entry.get("list"), dict) else None
    fields = item.fields if item else ()
    names = [at for at, each in enumerate(fields, 1) if len(each.choice) > 4]
    numbers = [at for at, each in enumerate(fields, 1) if each.whole or each.decimal]
    if not (item and len(names) == 1 and numbers):
        return entry
    breaks_ties = any(isinstance(node, ast.Lambda) and isinstance(node.body, ast.Tuple) for node in program.nodes)
    keeps_best = any(
        isinstance(node, ast.Compare)
        and isinstance(node.ops[0], ast.Lt | ast.Gt | ast.LtE | ast.GtE)
        and not any(isinstance(side, ast.Constant) for side in (node.left, *node.comparators))
        for node in program.nodes
    )
    ranks = (keeps_best or program.names & {"sorted", "sort", "min", "max"}) and not breaks_ties
    adds_up = program.names & {"get", "setdefault", "defaultdict", "Counter"} or any(
        isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Subscript) for node in program.nodes
    )
    if adds_up or not ranks:
        return entry | ({"distinct_by": numbers[0]} if ranks else {} if adds_up else {"distinct_by": names[0]})
    # Only one field can be kept distinct, so the rows are written out.
    constants, columns = constants_of(program), []
    for at, field in enumerate(fields):
        values = unique(values_of(field, 40, tuple(sorted(constants))))
        values = values if field.choice else [*filter(constants.__contains__, values[2:]), *values[1 + at :: 5]]
        columns.append(values * _ROWS if field.choice and at + 1 not in names else unique(values)[:_ROWS])
    rows = [item.typed(item.whole_of(row)) for row in zip(*columns, strict=False)]
    lines = {"pattern": "|".join(r"\n".join(map(escaped, row)) for row in rows)}
    written = {"choice": [row[0] for row in rows]} if item.parts else lines
    return entry | {"list": written, "distinct": True} if len(rows) >= shape_of(entry).lengths[1] else entry


def is_unchecked_date(program: Program, line: str) -> bool:
    """Whether it is a day that not every month has, and the solution does not know the months' lengths."""
    knows = program.imports & {"datetime", "calendar"} or constants_of(program) & {28, 29, 30}
    return bool(_DATE.fullmatch(line) and _LATE_DAY.match(line) and not knows)
