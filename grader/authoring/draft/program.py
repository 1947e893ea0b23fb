"""Drafting a rubric for a program, from runs on inputs of the forms that it handles."""

import re
import shlex
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from grader.assignment.inputs import Shape, Values
from grader.authoring.draft.accidents import (
    decided_by_ties,
    in_order,
    is_unchecked_date,
    rewritten,
    sizes_for,
    without_ties,
)
from grader.authoring.draft.command import ODD_SUFFIX, Command
from grader.authoring.draft.dialogue import Dialogue
from grader.authoring.draft.entries import entry_of, narrowed, unique
from grader.authoring.draft.forms import OTHER
from grader.authoring.draft.output import comparison, is_complaint, key_phrases, saves_picture
from grader.authoring.draft.patterns import has_leading_zero, is_fragment
from grader.authoring.draft.refusals import Refusals
from grader.authoring.draft.rubric import Draft, Entry
from grader.authoring.draft.samples import split_arguments
from grader.authoring.draft.search import (
    covering,
    decided_by_rounding,
    has_ended,
    lines_run,
    places_shown,
    rounds_to_edge,
    searched,
    watched,
)
from grader.authoring.draft.solution import Solution
from grader.play.compare.drawing import constants_of, draw_inputs
from grader.play.compare.given import Example, Given, Inputs, request_of
from grader.play.questions import question_of
from grader.run.request import Draws, Request
from grader.run.transcript import Transcript
from grader.text.numbers import numbers
from grader.text.phrasing import listed, typed_lines

COUNT = 60
COUNT_OF_PATTERNS = 200  # no edge of theirs is visited on purpose
COUNT_WITH_LIBRARIES = 15  # such a run may take a hundred times as long
MOST_EXAMPLES = 20
MOST_REFUSED = 12
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


class _Survey(NamedTuple):
    drawn: list[Transcript]  # as the check would draw them
    fair: list[Transcript]  # those of them, and those at edges, on which right programs agree
    kept: list[Values]  # the drawn inputs that are fair

    @property
    def is_described(self) -> bool:
        return bool(self.kept) and len(self.kept) == len(self.drawn)


class ProgramDraft:
    def __init__(self, solution: Solution) -> None:
        self.solution, self.session = solution, solution.session
        # What it picks by chance when it is given no argument is something that an argument may be.
        runs = self.session.run_many([Request(draws=Draws(seed=seed)) for seed in range(3)])
        for uses in solution.flow.argv.fields.values():
            uses.meet("sample", [draw.value for run in runs for draw in run.draws if isinstance(draw.value, str)])
        self._set_up()
        # Its source may hide that an argument names the file that it writes.
        written = dict(self.session.run(self.base).files).keys() - dict(self.base.files).keys()
        named = [solution.flow.argv.fields.get(at) for at, each in enumerate(self.base.args, 1) if each in written]
        for uses in (uses for uses in named if uses and "written" not in uses.calls):
            uses.calls.add("written")
            self._set_up()

    def _set_up(self) -> None:
        self.command = Command(self.session.program, self.solution.flow, self.solution.data)
        self.options, self.notes = dict(self.command.options), self.command.notes
        self.base = self._first_request()

    def draft(self) -> Draft | None:
        self._learn_from_samples()
        for uses in self.solution.flow.questions.values():
            if any(map(is_fragment, (*uses.words("pattern"), *uses.words("found")))):
                if not uses.words("sample"):
                    return None
                uses.met = defaultdict(list, sample=uses.words("sample"))
        dialogue = Dialogue(self.session, self.solution.flow, self.base, self.command.support_text)
        asked = list(self.solution.flow.questions.values())
        self.options |= {"inputs": in_order(asked, dialogue.inputs)} if dialogue.inputs else {}
        self.options |= {"eof": True} if dialogue.eof else {}
        self.options |= {"count": COUNT_OF_PATTERNS} if "pattern" in str(dialogue.inputs) else {}
        self.options |= {"count": COUNT_WITH_LIBRARIES} if self.session.program.libraries else {}
        if not self.solution.settles_ties:
            self._rewrite(partial(without_ties, self.session.program))
        survey = self._survey()
        survey = self._survey() if self._keep_to_plain_sizes(survey.fair) else survey
        if not survey.is_described and survey.kept and dialogue.inputs:
            columns = zip(self._inputs().typed, zip(*survey.kept, strict=True), strict=False)
            self.options["inputs"] = [entry_of(narrowed(shape, values) or shape) for shape, values in columns]
            survey = again if (again := self._survey()).is_described else survey
        given = list(self._sample_runs(survey.fair[0].request if survey.fair else self.base))
        if not (sound := [run for run in (*survey.fair, *given) if not run.status]):
            return None
        if any(run.draws for run in sound):
            return self._by_chance(sound)
        if comparison(self.session, sound) is None:
            return None
        known = survey.drawn * survey.is_described
        examples = covering(survey.fair, [*known, *given], MOST_EXAMPLES)
        if not survey.is_described:  # no description keeps out the inputs that it does not handle
            examples += survey.fair[:: len(survey.fair) // MOST_EXAMPLES + 1]
            self.options = {key: value for key, value in self.options.items() if key not in ("inputs", "count")}
            self.options |= {"args": list(sound[0].request.args)} if sound[0].request.args else {}
            self.options |= {"files": dict(sound[0].request.files)} if "files" in self.options else {}
        refusals = Refusals(self.solution, dialogue, sound)
        refused = [
            run for run in (*refusals.runs[:MOST_REFUSED], *self._misuses(sound[0])) if self._is_fair(run, sound)
        ]
        examples += [*given, *refused, *self._padded(sound), *self._anniversaries(sound[0]), *self._rerun(sound[0])]
        check: Entry = {"use": "compare.program", "points": 1, **self.options}
        check |= comparison(self.session, [*known, *examples]) or {}
        examples += (
            []
            if "phrases" in check or {*check.get("compare", ())} - {"answers", "refusals"}
            else self._with_empty_list(survey)
        )
        check |= {"examples": unique(_example(run.request, sound[0].request) for run in examples)} if examples else {}
        check |= {"asks_again": list(refusals.asked_again)[:MOST_REFUSED]} if refusals.asked_again else {}
        reached = lines_run([*known, *examples, *refusals.asked_again.values()])
        rules, support = _rules(sound[-1], check), self.command.support
        return Draft("a program", {"answer": check}, rules=rules, notes=self.notes, support=support, reached=reached)

    def _keep_to_plain_sizes(self, runs: Sequence[Transcript]) -> bool:
        """For a drawing or a picture whose sizes the solution does not check. Says whether the inputs changed."""
        asked, is_picture = self.solution.flow.questions.values(), saves_picture(runs)
        if any(uses.numbers("limit", "equals") for uses in asked):
            return False
        is_drawn = is_picture or "block" in (comparison(self.session, runs) or {}).get("compare", ())
        return is_drawn and self._rewrite(sizes_for(asked, is_picture=is_picture))

    def _rewrite(self, change: Callable[[Entry], Entry]) -> bool:
        """Changes what is drawn, and says whether that made a difference."""
        before = self.options
        drawn = {key: rewritten(before[key], change) for key in ("inputs", "args", "files") if key in before}
        self.options = before | drawn
        return self.options != before

    def _inputs(self) -> Inputs:
        shapes = msgspec.convert(self.options.get("inputs", ()), tuple[Shape, ...])
        return Inputs(shapes, msgspec.convert(self.options, Given))

    def _drawn(self, inputs: Inputs, count: int) -> list[Values]:
        return draw_inputs(inputs.shapes, count, constants_of(self.session.program)) if inputs.shapes else [()]

    def _first_request(self) -> Request:
        """One without lines, on which the solution gets as far as its first question."""
        inputs = self._inputs()
        requests = [replace(inputs.request(values), collect=True) for values in self._drawn(inputs, 8)]
        requests += [replace(requests[0], args=each.args) for each in self.solution.samples if each.args]
        runs = (self.session.run(request) for request in requests)
        return next((run.request for run in runs if not run.ending.broke and not run.status), requests[0])

    def _survey(self) -> _Survey:
        inputs = self._inputs()
        values = self._drawn(inputs, self.options.get("count", COUNT))
        edges = searched(self.session, inputs.shapes, inputs.request, values, has_ended) if inputs.shapes else []
        runs = watched(self.session, list(map(inputs.request, (*values, *edges))))
        sound = [run for run in runs if has_ended(run) and not run.status]
        unfair = decided_by_rounding(self.session, sound)
        if not self._is_exact(sound):  # a check on numbers forgives a few ties itself
            places = places_shown(self.session.program)
            unfair -= {run.request for run in runs[: len(values)] if not rounds_to_edge(run, places)}
        else:
            unfair |= {run.request for run in self._complaints(sound)}
        if any(uses.words("pattern") for uses in self.solution.flow.questions.values()):
            unfair |= {run.request for run in runs if any(map(has_leading_zero, run.typed))}
        unfair |= set() if self.solution.settles_ties else decided_by_ties(self.session, sound)
        is_unchecked = partial(is_unchecked_date, self.session.program)
        unfair |= {run.request for run in runs if any(map(is_unchecked, run.typed))}
        fair = [run for run in runs if has_ended(run) and run.request not in unfair]
        drawn = [(each, run) for each, run in zip(values, runs, strict=False) if run.ending.kind != "crashed"]
        kept = [each for each, run in drawn if has_ended(run) and run.request not in unfair]
        return _Survey([run for _, run in drawn], fair, kept)

    def _is_exact(self, sound: Sequence[Transcript]) -> bool:
        return bool({"text", "block"} & set((comparison(self.session, sound) or {}).get("compare", ())))

    def _complaints(self, runs: Sequence[Transcript]) -> list[Transcript]:
        """Those that end well after a complaint, whose words a check on text would demand."""
        found = [run for run in runs if not run.status and is_complaint(run.turns[-1].text)]
        return found if len(found) < len(runs) or len(runs) == 1 else []

    def _is_fair(self, run: Transcript, sound: Sequence[Transcript]) -> bool:
        return not (self._complaints([run]) and self._is_exact(sound))

    def _learn_from_samples(self) -> None:
        for sample in self.solution.samples:
            run = self.session.run(replace(self.base, lines=sample.lines, args=sample.args or self.base.args))
            for turn, line in zip(run.turns, run.typed, strict=False) if not run.ending.broke else ():
                if turn.ask and len(run.typed) == len(sample.lines):
                    self.solution.flow.question(turn.ask).meet("sample", [line])

    def _sample_runs(self, usual: Request) -> Iterator[Transcript]:
        for sample in self.solution.samples:
            args = self.base.args if sample.args is None else sample.args
            request = replace(usual, lines=sample.lines or usual.lines, args=args)
            if sample.args is None and usual.args and not self.solution.flow.questions:
                request = replace(usual, args=split_arguments(" ".join(sample.lines)))
            [run] = watched(self.session, [request])
            if has_ended(run) and (run.typed == request.lines or (run.status and (sample.is_sure or sample.args))):
                yield run
            elif sample.is_sure and run.ask is None and "(" not in "".join(sample.lines):
                self.notes.append(
                    f"Left out the example {typed_lines(sample.lines)}, which the solution does not take."
                )

    def _misuses(self, usual: Transcript) -> list[Transcript]:
        examples = (msgspec.convert(each, Example) for each in self.command.misuses(usual.request.args))
        runs = watched(self.session, [request_of(example, usual.request) for example in examples])
        refused = [run for run in runs if has_ended(run) and (run.status or is_complaint(run.text))]
        odd = [run for run in refused if any(each.endswith(ODD_SUFFIX) for each in run.request.args)]
        surplus = [run for run in refused if len(run.request.args) > len(usual.request.args)]
        habits = {
            "a file with another ending": odd * (not self.solution.wants_suffix),
            "a further argument": surplus * (not self.solution.wants_count),
        }
        for what in filter(habits.get, habits):
            self.notes.append(f"The solution refuses {what}. To ask that of students, add an example.")
        return [run for run in refused if not any(run in each for each in habits.values())]

    def _padded(self, sound: list[Transcript]) -> list[Transcript]:
        """A run with spaces around the lines, if the solution strips them and the handout says so."""
        asked = [uses for uses in self.solution.flow.questions.values() if uses.calls & {"strip", "lstrip"}]
        if asked and not self.solution.wants_padding:
            self.notes.append("The solution ignores spaces around a line. To ask that of students, add an example.")
        if not (asked and self.solution.wants_padding):
            return []
        [nonsense] = watched(self.session, [replace(sound[0].request, lines=(OTHER,))])
        plain = next((run for run in sound if run.text != nonsense.text), sound[0])
        runs = watched(self.session, [replace(plain.request, lines=tuple(f" {line} " for line in plain.typed))])
        return [run for run in runs if run.text == plain.text]

    def _with_empty_list(self, survey: _Survey) -> list[Transcript]:
        """A run with no items, if the solution has lines for that. What it says there is left to students."""
        inputs = self._inputs()
        if not (survey.is_described and inputs.typed and inputs.typed[0].item and inputs.typed[0].join is None):
            return []
        runs = watched(self.session, [inputs.request(([], *survey.kept[0][1:]))])
        said = runs[0].turns[-1].text
        is_new = bool(said.strip()) and not any(said.strip() in run.text for run in survey.fair)
        is_own = is_new or not lines_run(survey.fair) >= lines_run(runs)
        is_plain = has_ended(runs[0]) and not runs[0].status and not numbers(said)
        return runs * (is_own and is_plain)

    def _anniversaries(self, usual: Transcript) -> list[Transcript]:
        """Runs with a date that falls on today's day and month, and on the days around it."""
        if not (self.base.today and any(map(_ISO_DATE.fullmatch, usual.typed))):
            return []
        today = date.fromisoformat(self.base.today)
        days = [str(today.replace(year=today.year - 41) + timedelta(step)) for step in (-1, 0, 1)]
        lines = (tuple(_ISO_DATE.sub(day, line) for line in usual.typed) for day in days)
        runs = watched(self.session, [replace(usual.request, lines=each) for each in lines])
        return [run for run in runs if has_ended(run) and not run.status and not self._complaints([run])]

    def _rerun(self, usual: Transcript) -> list[Transcript]:
        """A run in which the text file that it writes is there already, if it then writes the same or adds it."""
        given = dict(usual.request.files)
        old = [(name, "old\n") for name, _ in usual.files if name not in given and name.endswith((".txt", ".csv"))]
        runs = watched(self.session, [replace(usual.request, files=(*given.items(), *old))] if old else [])
        added = {name: b"old\n" + (data or b"") for name, data in usual.files if name.endswith(".txt")}
        return [run for run in runs if run.same_as(usual) or (added and dict(run.files) == added)]

    def _by_chance(self, sound: list[Transcript]) -> Draft | None:
        examples = unique(list(run.request.lines) for run in sound)[:4]
        seeds = range(COUNT // len(examples))
        runs = self.session.run_many([Request(tuple(lines), Draws(seed=seed)) for lines in examples for seed in seeds])
        if self.command.options or not all(map(has_ended, runs)):
            return None
        check: Entry = {"use": "chance.outcomes", "points": 1, "examples": examples}
        check |= {"phrases": phrases} if (phrases := key_phrases(self.session, runs)) else {}
        return Draft("a random program", {"answer": check}, rules=_rules(sound[0], check))


def _rules(run: Transcript, check: Entry) -> list[str]:
    questions = dict.fromkeys(question_of(turn).strip() for turn in run.turns if turn.ask)
    rules = [f"Take arguments such as `{shlex.join(run.request.args)}`."] * bool(run.request.args)
    rules += [f"Ask, in any words: {question}" for question in questions if question]
    rules += ["Read until the input ends."] * ("eof" in check) + ["Say here what the program must show."]
    for key, rule in (("phrases", "Use these words where they apply"), ("asks_again", "Ask again after lines such as")):
        words = [each if isinstance(each, str) else each[0] for each in check.get(key, ())]
        rules += [f"{rule}: {listed([f'`{each}`' for each in words])}."] if words else []
    return rules + ["Stop with an error status when the input is wrong."] * ("status" in check.get("compare", ()))


def _example(request: Request, usual: Request) -> object:
    """As in `examples`, with only what differs from the check's first sound run."""
    files = {name: text for name, text in request.files if (name, text) not in usual.files}
    if not (files or usual.args or request.args or usual.files):
        return request.lines[0] if len(request.lines) == 1 else list(request.lines)
    args = {"args": list(request.args)} if usual.args or request.args else {}
    return args | {key: value for key, value in (("type", list(request.lines)), ("files", files)) if value}
