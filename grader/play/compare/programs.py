"""What a program must show for an input, learned from the reference: its answers, and none of its wording."""

import ast
from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from grader.assignment.inputs import Shape, Values
from grader.errors import RubricFault
from grader.play.compare.drawing import constants_of, draw_inputs
from grader.play.compare.shown import Item, ItemReader, Slot
from grader.play.playable import Playable
from grader.play.questions import Lines
from grader.run.request import Draws, Request
from grader.run.session import Session
from grader.run.transcript import Transcript
from grader.text import numbers
from grader.text.phrases import Phrases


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


class AnswerPlaces(Struct, frozen=True, array_like=True):
    """Which numbers of the reference's output are answers."""

    wording: tuple[Slot, ...]
    fallback: tuple[Slot, ...]  # written into one branch's text: an answer only where there is no other
    places: tuple[tuple[Slot, int], ...]

    def showing(self, run: Transcript, reader: ItemReader) -> ExpectedOutput:
        items = [item for item in _said(run, reader) if item.slot not in self.wording]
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


class ExpectedRuns(Struct, frozen=True, array_like=True):
    places: AnswerPlaces
    cases: tuple[Case, ...]  # the drawn ones, smallest first, and then the listed ones


def lines_of(shapes: Sequence[Shape], values: Values) -> Lines:
    return tuple(line for shape, value in zip(shapes, values, strict=True) for line in shape.typed(value))


def expected_showings(
    session: Session, shapes: tuple[Shape, ...], examples: tuple[Lines, ...], count: int, phrases: Phrases
) -> ExpectedRuns:
    drawn = draw_inputs(shapes, count, constants_of(session.program)) if shapes else []
    inputs = [(lines_of(shapes, values), repr(values)) for values in drawn]
    inputs += [(lines, "") for lines in examples or (() if shapes else ((),))]
    runs = [(session.run(Request(lines)), values) for lines, values in inputs]
    # A drawn input that the reference crashes on is no part of the task.
    valid = [(run, values) for run, values in runs if run.ending.kind != "crashed" or not values] or runs
    for run, _ in valid:
        require_finished(run)
    reader = reference_reader(session, phrases)
    places = learn_places(session, [run for run, _ in valid], reader)
    cases = tuple(Case(run.typed, places.showing(run, reader), values) for run, values in valid)
    for (run, _), case in zip(valid, cases, strict=True):
        others = session.run_many([Request(case.lines, Draws(seed=seed)) for seed in range(1, 5)] if run.draws else [])
        if any(places.showing(other, reader) != case.showing for other in others):
            raise RubricFault("the reference's answers are random; use chance.outcomes.")
    return ExpectedRuns(places, cases)


def require_finished(run: Transcript) -> None:
    ending, lines = run.ending, list(run.request.lines)
    if ending.kind == "waiting":
        raise RubricFault(f"the reference asks for more than the {len(lines)} lines {lines}; describe every input.")
    if ending.broke:
        what = f"raises {ending.error}: {ending.message}" if ending.kind == "crashed" else "never finishes"
        raise RubricFault(f"on the lines {lines} the reference {what}.")


def reference_reader(session: Session, phrases: Phrases) -> ItemReader:
    """The reader of a solution, which writes numbers in the usual style."""
    return ItemReader(phrases, Playable(session).words.pattern("denial"))


def learn_places(session: Session, runs: Sequence[Transcript], reader: ItemReader) -> AnswerPlaces:
    """Which places of the solution's output hold answers, going by how they change from run to run."""
    values: dict[Slot, set[object]] = defaultdict(set)
    places: dict[Slot, int] = defaultdict(int)
    presence: dict[Slot, set[int]] = defaultdict(set)
    echoes: dict[Slot, set[int]] = {}  # the inputs that it always equals; -1 is the line just typed, in mid-dialogue
    for number, run in enumerate(runs):
        typed = reader.typed(run.typed)
        for item in _said(run, reader):
            equal = {index for index, value in enumerate(typed) if value == item.value}
            if 0 < item.turn < len(run.turns) - 1 and item.value in reader.typed([run.typed[item.turn - 1]]):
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
    # A lone key phrase is an answer even if every example gets it, and so are echoes where nothing else is shown.
    if len({value for slot, seen in values.items() if slot[1] < 0 for value in seen}) == 1:
        wording -= {slot for slot in values if slot[1] < 0 and not echoes[slot]}
    if wording >= values.keys():
        wording -= {slot for slot in values if echoes[slot] and slot not in literal}
    decimals = tuple(sorted((slot, count) for slot, count in places.items() if count))
    return AnswerPlaces(tuple(sorted(wording)), tuple(sorted(literal - wording)), decimals)


def _said(run: Transcript, reader: ItemReader) -> list[Item]:
    """The items that may be answers: none in a prompt, or in the greeting before the first."""
    first = 1 if run.typed and not run.turns[0].draws else 0
    return [item for item in reader.items(run) if not item.in_prompt and item.turn >= first]


def _numbers_in_texts(session: Session) -> set[object]:
    nodes = session.program.nodes
    formats = {
        id(part)
        for node in nodes
        if isinstance(node, ast.FormattedValue) and node.format_spec
        for part in ast.walk(node.format_spec)
    }
    texts = [node.value for node in nodes if isinstance(node, ast.Constant) and id(node) not in formats]
    return {value for text in texts if isinstance(text, str) for value in numbers.values(text)}
