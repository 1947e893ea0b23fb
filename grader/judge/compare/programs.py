"""What a program must show for an input, learned from the reference: its answers, and none of its wording."""

import ast
from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from grader.judge.compare.reference import RubricFault, constants_of
from grader.judge.compare.shapes import Shape, Values, draw_inputs
from grader.judge.compare.shown import Item, Phrases, Slot, items_of, numbers_in, typed_values
from grader.run.request import Draws, Request
from grader.run.session import Session
from grader.run.transcript import Transcript

Lines = tuple[str, ...]


class Fact(Struct, frozen=True, array_like=True, omit_defaults=True):
    value: int | float
    places: int = 0  # the most decimals that the reference shows here


class ExpectedOutput(Struct, frozen=True, array_like=True, omit_defaults=True):
    """The answers of one run."""

    numbers: tuple[Fact, ...]
    phrases: tuple[str, ...] = ()


class Case(Struct, frozen=True, array_like=True, omit_defaults=True):
    lines: Lines
    showing: ExpectedOutput
    values: str = ""  # the repr of the drawn inputs, or nothing for a listed example


class Reading(Struct, frozen=True, array_like=True):
    """Which numbers of the reference's output are answers."""

    wording: tuple[Slot, ...]
    fallback: tuple[Slot, ...]  # written into one branch's text: an answer only where there is no other
    places: tuple[tuple[Slot, int], ...]

    def showing(self, run: Transcript, phrases: Phrases) -> ExpectedOutput:
        items = [item for item in _said(run, phrases) if item.slot not in self.wording]
        firm = [item for item in items if item.slot not in self.fallback] or items
        places = dict(self.places)
        return ExpectedOutput(
            tuple(
                Fact(item.value, max(places.get(item.slot, 0), item.places))
                for item in firm
                if not isinstance(item.value, str)
            ),
            tuple(sorted({item.value for item in firm if isinstance(item.value, str)})),
        )


class Expected(Struct, frozen=True, array_like=True):
    reading: Reading
    cases: tuple[Case, ...]  # the drawn ones, smallest first, and then the listed ones


def lines_of(shapes: Sequence[Shape], values: Values) -> Lines:
    return tuple(line for shape, value in zip(shapes, values, strict=True) for line in shape.typed(value))


def expected_showings(
    session: Session, shapes: tuple[Shape, ...], examples: tuple[Lines, ...], count: int, phrases: Phrases
) -> Expected:
    drawn = draw_inputs(shapes, count, constants_of(session.program)) if shapes else []
    inputs = [(lines_of(shapes, values), repr(values)) for values in drawn]
    inputs += [(lines, "") for lines in examples or (() if shapes else ((),))]
    runs = [(session.run(Request(lines)), values) for lines, values in inputs]
    # A drawn input that the reference crashes on is no part of the task.
    valid = [(run, values) for run, values in runs if run.ending.kind != "crashed" or not values] or runs
    for run, _ in valid:
        require_finished(run)
    reading = learn_reading(session, [run for run, _ in valid], phrases)
    cases = tuple(Case(run.typed, reading.showing(run, phrases), values) for run, values in valid)
    for (run, _), case in zip(valid, cases, strict=True):
        others = session.run_many([Request(case.lines, Draws(seed=seed)) for seed in range(1, 5)] if run.draws else [])
        if any(reading.showing(other, phrases) != case.showing for other in others):
            raise RubricFault("the reference's answers are random; use chance.outcomes.")
    return Expected(reading, cases)


def require_finished(run: Transcript) -> None:
    ending, lines = run.ending, list(run.request.lines)
    if ending.kind == "waiting":
        raise RubricFault(f"the reference asks for more than the {len(lines)} lines {lines}; describe every input.")
    if ending.broke:
        what = f"raises {ending.error}: {ending.message}" if ending.kind == "crashed" else "never finishes"
        raise RubricFault(f"on the lines {lines} the reference {what}.")


def learn_reading(session: Session, runs: Sequence[Transcript], phrases: Phrases) -> Reading:
    values: dict[Slot, set[object]] = defaultdict(set)
    places: dict[Slot, int] = defaultdict(int)
    presence: dict[Slot, set[int]] = defaultdict(set)
    echoes: dict[Slot, set[int]] = {}  # the inputs that it always equals; -1 is the line just typed, in mid-dialogue
    for number, run in enumerate(runs):
        typed = typed_values(run.typed, phrases)
        for item in _said(run, phrases):
            equal = {index for index, value in enumerate(typed) if value == item.value}
            if 0 < item.turn < len(run.turns) - 1 and item.value in typed_values([run.typed[item.turn - 1]], phrases):
                equal.add(-1)
            echoes[item.slot] = echoes.get(item.slot, equal) & equal
            values[item.slot].add(item.value)
            places[item.slot] = max(places[item.slot], item.places)
            presence[item.slot].add(number)
    echoed_in: dict[int, set[int]] = defaultdict(set)
    for slot, inputs in echoes.items():
        for index in inputs:
            echoed_in[index] |= presence[slot]
    # The larger of two inputs is an echo only now and then, so it is an answer.
    always_echoed = {-1} | {index for index, where in echoed_in.items() if len(where) == len(runs)}
    written = _numbers_in_texts(session)
    literal = {slot for slot, seen in values.items() if len(seen) == 1 and seen <= written}
    wording = {slot for slot in values if echoes[slot] & always_echoed and slot[1] >= 0}
    wording |= {slot for slot in literal if len(presence[slot]) == len(runs)}
    if len(runs) > 1:
        fixed = {slot for slot in values if len(values[slot]) == 1 or (echoes[slot] and len(values[slot]) > 1)}
        wording |= {slot for slot in fixed if len(presence[slot]) == len(runs) and (slot[1] < 0 or len(runs) > 9)}
    decimals = tuple(sorted((slot, count) for slot, count in places.items() if count))
    return Reading(tuple(sorted(wording)), tuple(sorted(literal - wording)), decimals)


def _said(run: Transcript, phrases: Phrases) -> list[Item]:
    """Prompts and the greeting before the first of them are never answers."""
    first = 1 if run.typed and not run.turns[0].draws else 0
    return [item for item in items_of(run, phrases) if not item.in_prompt and item.turn >= first]


def _numbers_in_texts(session: Session) -> set[object]:
    nodes = session.program.nodes
    formats = {
        id(part)
        for node in nodes
        if isinstance(node, ast.FormattedValue) and node.format_spec
        for part in ast.walk(node.format_spec)
    }
    texts = [node.value for node in nodes if isinstance(node, ast.Constant) and id(node) not in formats]
    return {number.value for text in texts if isinstance(text, str) for number in numbers_in(text)}
