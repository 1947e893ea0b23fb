"""Searching for inputs that reach what drawn ones miss: further lines, and both sides of each comparison."""

import ast
import re
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace as changed
from typing import Any

from msgspec.structs import replace

from grader.assignment.inputs import Shape, Values, size
from grader.authoring.draft.forms import OTHER
from grader.play.compare.drawing import constants_of
from grader.run.program import Program
from grader.run.request import Request
from grader.run.session import Session
from grader.run.transcript import Transcript
from grader.syntax.query import called_name
from grader.text.numbers import UNGROUPED, numbers

MOST_RUNS = 2500
MOST_SECONDS = 6
_BATCH = 20
_ROUNDINGS = ("_round(x + 1e-7, *n)", "_round(x - 1e-7, *n)", "x")
_TWO_DIGITS = re.compile(r"\[0-5\](\[0-9\]|\\d)|:\(?(\[0-9\]|\\d)\{2\}")  # a pattern that spells out a clock's minutes
_USUAL_LIMITS = (13, 24, 32, 60, 100, 256, 1000)  # each just beyond what clocks, calendars and bytes allow

Marks = dict[object, float]  # what a run reached. For a comparison, with the distance between its two sides


def watched(session: Session, requests: Sequence[Request]) -> list[Transcript]:
    return session.run_many([replace(request, trace=True, probe=True, collect=True) for request in requests])


def has_ended(run: Transcript) -> bool:
    return run.ending.kind == "exited"


def lines_run(runs: Sequence[Transcript]) -> set[int]:
    return {line for run in runs for outcome in run.outcomes for line in outcome.lines_run}


def marks_of(run: Transcript) -> Marks:
    marks: Marks = dict.fromkeys(lines_run([run]), 0)
    for each in (comparison for turn in run.turns for comparison in turn.comparisons if comparison.operator != "Sub"):
        left, right = each.left, each.right
        if isinstance(left, int | float) and isinstance(right, int | float):
            key = (each.site, left < right, left > right)
            gap = abs(left - right) * (each.operator not in ("Eq", "NotEq"))
            marks[key] = min(gap, marks.get(key, gap))
        elif isinstance(left, str) and isinstance(right, str | tuple):
            marks[each.site, left in right if "In" in each.operator else left == right] = 0
    return marks


def searched(
    session: Session,
    shapes: Sequence[Shape],
    request_of: Callable[[Values], Request],
    drawn: Sequence[Values],
    is_fair: Callable[[Transcript], bool],
) -> list[Values]:
    """The inputs that come nearest to each edge, by small changes to the nearest so far. None is among `drawn`."""
    constants, deadline = sorted(constants_of(session.program)), time.monotonic() + MOST_SECONDS
    best: dict[object, tuple[float, Values]] = {}
    seen: set[str] = set()
    waiting, whole = list(drawn), Shape(tuple_of=tuple(shapes))
    most = len(drawn) + _BATCH if session.program.libraries else MOST_RUNS
    places = places_shown(session.program)

    def is_close(run: Transcript, values: Values) -> bool:
        return _is_too_close(run, values) or rounds_to_edge(run, places)

    while waiting and len(seen) < most and time.monotonic() < deadline:
        batch, waiting = [each for each in waiting[:_BATCH] if repr(each) not in seen], waiting[_BATCH:]
        seen |= set(map(repr, batch))
        for values, run in zip(batch, watched(session, list(map(request_of, batch))), strict=True):
            for mark, gap in marks_of(run).items() if is_fair(run) and not is_close(run, values) else ():
                if mark not in best or gap < best[mark][0] - 1e-9:
                    best[mark] = gap, values
        if not waiting:
            leaders = {repr(values): values for _, values in best.values()}.values()
            near = {repr(each): each for values in leaders for each in _near(whole, values, constants)}
            waiting = [each for key, each in near.items() if key not in seen and whole.fits(each)]
    return sorted({repr(values): values for _, values in best.values() if values not in drawn}.values(), key=size)


def _is_too_close(run: Transcript, values: Values) -> bool:
    """Whether a computed number is so near an edge that rounding, or the order of the arithmetic, decides its side."""
    is_inexact = any(isinstance(value, float) and value % 1 for value in values)
    for each in (comparison for turn in run.turns for comparison in turn.comparisons if comparison.operator != "Sub"):
        left, right = each.left, each.right
        if not (isinstance(left, int | float) and isinstance(right, int | float)) or left in values or right in values:
            continue
        if 0 < abs(left - right) < 1e-9 or (is_inexact and abs(left - right) < 0.06):
            return True
    return False


def places_shown(program: Program) -> set[int]:
    """The numbers of decimals to which it rounds or formats."""
    calls = [node.args for node in program.nodes if isinstance(node, ast.Call) and called_name(node) == "round"]
    rounded = {getattr(args[1], "value", None) if args[1:] else 0 for args in calls}
    formatted = {int(each) for text in program.texts for each in re.findall(r"\.(\d)f\b", text)}
    return {each for each in rounded if isinstance(each, int)} | formatted


def rounds_to_edge(run: Transcript, places: Collection[int]) -> bool:
    """Whether a computed number is shown as the very edge that it misses, so that rounding first changes its side."""
    given = repr((run.request.lines, run.request.args, run.request.files, run.request.steps)) if places else ""
    typed = {abs(each.value) for each in numbers(given, UNGROUPED) if each.written_places}
    shown = {abs(each.value) for each in numbers(run.turns[-1].text if places else "")}
    sides = ((each.left, each.right) for turn in run.turns for each in turn.comparisons if each.operator != "Sub")
    return any(
        isinstance(one, float) and one != other == round(one, digits) and (abs(one) not in typed or other in shown)
        for pair in sides
        for one, other in (pair, pair[::-1])
        for digits in places
    )


def _near(shape: Shape, value: Any, constants: Sequence[float]) -> Iterator[Any]:
    if shape.either:
        yield from _near(next(each for each in shape.either if each.fits(value)), value, constants)
    elif shape.whole or shape.decimal:
        now, (low, high) = round(value * shape.scale), shape.units
        steps = [now + sign * 4**power for power in range(9) for sign in (1, -1)]
        multiples = [now - now % int(each) for each in constants if each >= 10 and shape.whole]
        yield from (shape.number(each) for each in (*steps, *multiples, low, high) if low <= each <= high)
    elif shape.choice:
        yield from shape.choice[:8]
    elif shape.members or shape.parts:
        fields = shape.fields_of(value) or ()
        for index, field in enumerate(shape.fields):
            changes = _near(field, fields[index], constants)
            yield from (shape.whole_of((*fields[:index], each, *fields[index + 1 :])) for each in changes)
    elif len(value) < 12:
        items = list(value)
        for index in range(len(items)):
            others = list(_near(shape.item, items[index], constants))[:6] if shape.item and index < 2 else []
            for put in ([], [items[index]] * 2, *([each] for each in others)):
                yield shape.sequence([*items[:index], *put, *items[index + 1 :]])


def covering(runs: Sequence[Transcript], known: Sequence[Transcript], most: int) -> list[Transcript]:
    """Few of these runs that reach all that they reach beyond the known ones."""
    reached: Marks = {}
    marks = {run.request: marks_of(run) for run in (*runs, *known)}
    nearest = {mark: gap for each in marks.values() for mark, gap in each.items()}
    for each in marks.values():
        nearest |= {mark: gap for mark, gap in each.items() if gap < nearest[mark]}

    def news(run: Transcript) -> Marks:
        return {mark: gap for mark, gap in marks[run.request].items() if gap <= nearest[mark] and mark not in reached}

    for run in known:
        reached |= news(run)
    chosen: list[Transcript] = []
    while runs and len(chosen) < most and news(run := max(runs, key=lambda run: len(news(run)))):
        chosen.append(run)
        reached |= news(run)
    return [run for run in runs if any(run is each for each in chosen)]


def decided_by_rounding(session: Session, runs: Sequence[Transcript]) -> set[Request]:
    """The runs with a tie, or whose branch depends on rounding before comparing. Right programs differ on them."""
    places = places_shown(session.program)
    found = {run.request for run in runs if rounds_to_edge(run, places)}
    for rounding in _ROUNDINGS if "round" in session.program.names else ():
        prelude = f"_round = round\nround = lambda x, *n, **k: {rounding} if isinstance(x, float) else _round(x, *n)"
        with Session(changed(session.program, prelude=prelude)) as other:
            for run, again in zip(runs, other.run_many([run.request for run in runs]), strict=True):
                is_same = again.outcomes[-1].lines_run == run.outcomes[-1].lines_run or again.ending.broke
                if not is_same or (rounding != "x" and not again.same_as(run)):
                    found.add(run.request)
    return found


def near_misses(text: str, program: Program, *, may_divide: bool) -> Iterator[list[str]]:
    """Ways to spoil a good input, each as a list of tries from the mildest on."""
    constants = constants_of(program)
    yield [OTHER]
    found = list(re.finditer(r"\d+(?:\.\d+)?" if text.count(".") < 2 else r"\d+", text)) if len(text) < 30 else []
    limits = sorted({*_USUAL_LIMITS, *(int(each) + step for each in constants for step in (0, 1) if 1 < each < 1e6)})

    def put(match: re.Match[str], *others: object) -> list[str]:
        return [f"{text[: match.start()]}{other}{text[match.end() :]}" for other in others]

    if word := max(re.finditer(r"[^\W\d]{4,}", text), key=lambda word: len(word[0]), default=None):
        yield put(word, OTHER)
    for number in found:
        digits = len(number[0]) * (number[0].isdigit() and number[0][0] == "0")  # 9:3 is not beyond 9:02
        yield put(number, *(str(limit).zfill(digits) for limit in limits if limit > float(number[0])))
    if _TWO_DIGITS.search(program.source.text):
        for minutes in (each for each in found if len(each[0]) == 2 and text[: each.start()].endswith(":")):
            yield put(minutes, 7, 5)
    if len(found) == 1 and found[0][0] == text:
        yield from (["0"], ["-1"], ["2.5"])
        return
    for number in found[:1] + found[1:][-1:]:
        if number is found[0] or len(found) == 2:
            yield from (put(number, "ten"), put(number, f"{number[0]}.5") if "." not in text else [])
    if found and may_divide:
        yield put(found[-1], 0)
    if found and (gaps := list(re.finditer(r"(?<=\w)(?: [a-z]+ |[^\w\s]+)(?=\s?\w)", text))):
        yield put(gaps[0], " - " if " " in gaps[0][0] else "" if text[gaps[0].end()] == " " else ";")
        yield [text[: gaps[-1].start()]]
        yield [text + text[gaps[-1].start() :]] if " " not in text else []
