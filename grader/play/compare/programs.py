"""What a program must show for an input, learned from the reference: its answers, and none of its wording."""

import ast
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from grader.assignment.inputs import Shape
from grader.errors import RubricFault
from grader.play.compare.drawing import constants_of, draw_inputs
from grader.play.compare.effects import OF_FILES, OF_TEXT, Aspect, Effects, effects_of
from grader.play.compare.given import Example, Given, Inputs, Setting, own_clock_of, request_of
from grader.play.compare.labels import Labels, learn_labels
from grader.play.compare.printed import echoes as echoes_of
from grader.play.compare.printed import first_reply
from grader.play.compare.shown import Item, ItemReader, Slot
from grader.play.playable import Playable
from grader.play.questions import Lines, Question, question_id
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
    setting: Setting = Setting()
    effects: Effects = Effects()
    bad_line: int | None = None  # the place among the lines of one that must be asked for again

    @property
    def request(self) -> Request:
        return self.setting.request(self.lines)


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


class ExpectedRuns(Struct, frozen=True, array_like=True, omit_defaults=True):
    places: AnswerPlaces
    cases: tuple[Case, ...]  # the drawn ones, smallest first, then the listed ones, then those with a bad line
    labels: Labels = Labels()


class Task(Struct, frozen=True, omit_defaults=True):
    """What a check asks beyond typing lines and reading numbers and phrases."""

    given: Given = Given()
    aspects: tuple[Aspect, ...] = ("answers",)
    bad_lines: Lines = ()

    def request(self, request: Request) -> Request:
        return replace(request, collect=not OF_FILES.isdisjoint(self.aspects))

    def learn(self, session: Session, runs: Sequence[Transcript], reader: ItemReader) -> ExpectedRuns:
        """Where these runs of the reference hold answers and labels, with no cases yet."""
        sound = [run for run in runs if not run.status or self.aspects == ("answers",)] or runs
        labels = Labels() if OF_TEXT.isdisjoint(self.aspects) else learn_labels(session.program, sound)
        return ExpectedRuns(learn_places(session, sound, reader), (), labels)

    def case(self, run: Transcript, values: str, learned: ExpectedRuns, reader: ItemReader) -> Case:
        """What a student's program must do, going by this run of the reference."""
        request, showing = run.request, learned.places.showing(run, reader)
        setting = Setting.of(request)
        if self.aspects == ("answers",):
            return Case(run.typed, showing, values, setting)
        effects = effects_of(run, learned.labels, self.aspects, has_numbers=bool(showing.numbers))
        # What a student's own trial run has left in the folder must not pass for this run's work, or hinder it.
        absent = tuple((name, None) for name, _ in run.files if name not in dict(request.files))
        setting = replace(setting, files=(*request.files, *absent))
        if "answers" not in self.aspects:
            showing = ExpectedOutput(())
        if effects.fails:  # a right program may find the error later, and its message is its own
            return Case(request.lines, ExpectedOutput((), showing.phrases), values, setting, effects)
        return Case(run.typed, showing, values, setting, effects)


def expected_showings(
    session: Session,
    shapes: tuple[Shape, ...],
    examples: tuple[Lines | Example, ...],
    count: int,
    phrases: Phrases,
    task: Task = Task(),  # noqa: B008
) -> ExpectedRuns:
    requests = _requests(session, Inputs(shapes, task.given), examples, count)
    if any(request.today for request, _ in requests) and (library := own_clock_of(session.program)):
        raise RubricFault(f"the reference asks {library} for the date, which today cannot set; use date.today().")
    runs = [(session.run(task.request(request)), values) for request, values in requests]
    # A drawn input that the reference crashes on is no part of the task.
    valid = [(run, values) for run, values in runs if run.ending.kind != "crashed" or not values] or runs
    for run, _ in valid:
        require_finished(run)
    reader, every = reference_reader(session, phrases), [run for run, _ in valid]
    learned = task.learn(session, every, reader)
    cases = [task.case(run, values, learned, reader) for run, values in valid]
    for run, case in zip(every, cases, strict=True):
        others = [replace(run.request, draws=Draws(seed=seed)) for seed in range(1, 5)] if run.draws else []
        again = (task.case(other, "", learned, reader) for other in session.run_many(others))
        if any((other.showing, other.effects) != (case.showing, case.effects) for other in again):
            raise RubricFault("the reference's answers are random; use chance.outcomes.")

    def shown(run: Transcript) -> Counter[object]:
        case = task.case(run, "", learned, reader)
        return Counter((*case.showing.numbers, *case.effects.text))

    cases += [case for bad in task.bad_lines for case in _with_bad_line(session, cases, bad, shown)]
    return ExpectedRuns(learned.places, tuple(cases), learned.labels)


def _requests(
    session: Session, inputs: Inputs, examples: Sequence[Lines | Example], count: int
) -> list[tuple[Request, str]]:
    """Each run, with the repr of its drawn values."""
    drawn = draw_inputs(inputs.shapes, count, constants_of(session.program)) if inputs.shapes else [()]
    requests = [(inputs.request(values), repr(values) if values else "") for values in drawn]

    def is_sound(request: Request) -> bool:
        return session.run(request).ending.kind == "exited" and not session.run(request).status

    usual = next((request for request, _ in requests if is_sound(request)), requests[0][0])
    if examples and not inputs.shapes and not ((usual.args or usual.files) and is_sound(usual)):
        requests = []
    return requests + [(request_of(example, usual), "") for example in examples]


def _with_bad_line(
    session: Session, cases: Sequence[Case], bad: str, shown: Callable[[Transcript], Counter[object]]
) -> list[Case]:
    """Short cases with this line put in, once and twice, at each question where that costs the reference nothing."""
    found: dict[tuple[int, Question], Case] = {}
    for case in (case for case in cases if not case.effects.fails):
        plain = session.run(case.request)
        firsts = {question_id(turn): at for at, turn in reversed(list(enumerate(plain.turns[:-1])))}
        for times, (question, at) in product((1, 2), firsts.items()):
            if (times, question) not in found and bad != case.lines[at]:
                lines = (*case.lines[:at], *[bad] * times, *case.lines[at:])
                run = session.run(case.setting.request(lines))
                is_whole = run.ending == plain.ending and run.typed == lines and run.files == plain.files
                # In a menu, a line that is taken for an item may change only what is shown before the end.
                if is_whole and run.turns[-1].text == plain.turns[-1].text and shown(plain) <= shown(run):
                    found[times, question] = replace(case, lines=lines, values="", bad_line=at + times - 1)
    if not found:
        raise RubricFault(f'the reference does not ask again after "{bad}", at any of its questions.')
    return sorted(found.values(), key=lambda case: (len(case.lines), case.bad_line))


def require_finished(run: Transcript) -> None:
    ending, lines = run.ending, list(run.request.lines)
    args = f" and the arguments {list(run.request.args)}" if run.request.args else ""
    if ending.kind == "waiting":
        raise RubricFault(
            f"the reference asks for more than the {len(lines)} lines {lines}{args}; "
            "describe every input, or set eof: true."
        )
    if ending.broke:
        what = f"raises {ending.error}: {ending.message}" if ending.kind == "crashed" else "never finishes"
        raise RubricFault(f"on the lines {lines}{args} the reference {what}.")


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
        typed = reader.typed(echoes_of(run))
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
    first = 0 if run.turns[0].draws else first_reply(run)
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
