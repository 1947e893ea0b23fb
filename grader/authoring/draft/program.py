"""Drafting a rubric for a program, from runs on inputs of the forms that it handles."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import msgspec
from msgspec.structs import replace

from grader.assignment.inputs import Shape, size
from grader.authoring.draft.command import Command
from grader.authoring.draft.dialogue import Dialogue
from grader.authoring.draft.forms import OTHER, unique
from grader.authoring.draft.output import comparison, is_complaint, key_phrases
from grader.authoring.draft.rubric import Draft, Entry
from grader.authoring.draft.search import covering, decided_by_rounding, lines_run, near_misses, searched, watched
from grader.authoring.draft.solution import Solution
from grader.play.compare.drawing import constants_of, draw_inputs
from grader.play.compare.given import Example, Given, Inputs, request_of
from grader.play.compare.printed import literals
from grader.play.questions import question_of
from grader.run.request import Draws, Request
from grader.run.transcript import Transcript
from grader.text.phrasing import listed, typed_lines

COUNT = 60
COUNT_OF_PATTERNS = 200  # no edge of theirs is visited on purpose
MOST_EXAMPLES = 20
MOST_REFUSED = 12


def draft_program(solution: Solution) -> Draft | None:
    trial = _Trial(solution, Command(solution.session.program, solution.flow, solution.data))
    return trial.draft()


@dataclass
class _Trial:
    solution: Solution
    command: Command

    def __post_init__(self) -> None:
        self.session, self.notes = self.solution.session, list[str]()
        self.options = dict(self.command.options)
        self._is_structured, self._asked_again = False, list[Transcript]()
        self.constants = constants_of(self.session.program)

    def _inputs(self) -> Inputs:
        given = {key: value for key, value in self.options.items() if key != "inputs"}
        shapes = msgspec.convert(self.options.get("inputs", ()), tuple[Shape, ...])
        return Inputs(shapes, msgspec.convert(given, Given))

    @cached_property
    def _base(self) -> Request:
        """A request without lines, on which the solution gets as far as its first question."""
        inputs = self._inputs()
        drawn = draw_inputs(inputs.shapes, 8, self.constants) if inputs.shapes else [()]
        requests = [replace(inputs.request(values), collect=True) for values in drawn]
        requests += [replace(requests[0], args=each.args) for each in self.solution.samples if each.args]
        runs = (self.session.run(request) for request in requests)
        return next((run.request for run in runs if not run.ending.broke and not run.status), requests[0])

    def draft(self) -> Draft | None:
        self._learn_from_samples()
        dialogue = Dialogue(self.session, self.solution.flow, self._base)
        self.options |= {"inputs": dialogue.inputs} if dialogue.inputs else {}
        self._is_structured = "parts" in str(dialogue.inputs)
        self.options |= {"eof": True} if dialogue.eof else {}
        inputs = self._inputs()
        count = COUNT_OF_PATTERNS if "pattern" in str(dialogue.inputs) else COUNT
        values = draw_inputs(inputs.shapes, count, self.constants) if inputs.shapes else [()]
        drawn = [
            run for run in watched(self.session, list(map(inputs.request, values))) if run.ending.kind != "crashed"
        ]
        edges = searched(self.session, inputs.shapes, inputs.request, values, _has_ended) if inputs.shapes else []
        found = watched(self.session, list(map(inputs.request, edges)))
        unfair = decided_by_rounding(self.session, [*drawn, *found])
        fair = [run for run in (*drawn, *found) if _has_ended(run) and run.request not in unfair]
        given = list(self._sample_runs(inputs.request(values[0])))
        if not (sound := [run for run in (*fair, *given) if not run.status]):
            return None
        if any(run.draws for run in sound):
            return self._by_chance(sound)
        compared = comparison(self.session, sound) or {}
        is_exact = "compare" in compared and "answers" not in compared["compare"]
        is_drawn = fair and all(_has_ended(run) and not (is_exact and run.request in unfair) for run in drawn)
        known = [*drawn, *given] if is_drawn else given
        examples = covering(fair, known, MOST_EXAMPLES)
        if not is_drawn:  # no description keeps out the inputs that it does not handle
            examples += fair[:: len(fair) // 10 + 1]
            self.options.pop("inputs", None)
            if inputs.given.args:
                self.options["args"] = list(sound[0].request.args)
        asks_again, refused = self._refusals(sound, dialogue.refused)
        known += examples
        examples += [*given, *refused, *covering(self._oddities(sound), [*known, *refused], 3), *self._padded(sound)]
        compared = comparison(self.session, [*known, *examples]) or {}
        check: Entry = {"use": "compare.program", "points": 1, **self.options, **compared}
        check |= {"count": count} if count != COUNT and is_drawn else {}
        if examples:
            check["examples"] = unique(_example(run.request, self.options) for run in examples)
        check |= {"asks_again": asks_again} if asks_again else {}
        if comparison(self.session, sound) is None:
            return None
        rules = self._rules(sound[-1], check)
        reached = lines_run([*known, *examples, *self._asked_again])
        return Draft(
            "a program", {"answer": check}, rules=rules, notes=self.notes, support=self.command.support, reached=reached
        )

    def _learn_from_samples(self) -> None:
        for sample in self.solution.samples:
            run = self.session.run(replace(self._base, lines=sample.lines, args=sample.args or self._base.args))
            for turn, line in zip(run.turns, run.typed, strict=False) if not run.ending.broke else ():
                if turn.ask and len(run.typed) == len(sample.lines):
                    self.solution.flow.question(turn.ask.stack).meet("sample", [line])

    def _sample_runs(self, usual: Request) -> Iterator[Transcript]:
        for sample in self.solution.samples:
            request = replace(
                usual, lines=sample.lines or usual.lines, args=self._base.args if sample.args is None else sample.args
            )
            if sample.args is None and usual.args and not usual.lines:
                request = replace(usual, args=tuple(shlex.split(" ".join(sample.lines).replace("'", "\\'"))))
            [run] = watched(self.session, [request])
            if _has_ended(run) and (run.status or run.typed == request.lines):
                yield run
            elif sample.is_sure and run.ask is None:
                self.notes.append(
                    f"Left out the example {typed_lines(sample.lines)}, which the solution does not take."
                )

    def _refusals(self, sound: list[Transcript], drawn: Sequence[str]) -> tuple[list[str], list[Transcript]]:
        """The bad lines after which it asks again, and the runs in which it refuses its input in another way."""
        again: list[str] = []
        refused: list[Transcript] = []
        names = self.session.program.names
        [nonsense] = watched(self.session, [replace(sound[0].request, lines=(OTHER,))])
        taken = [run for run in sound if not run.same_as(nonsense)] or sound
        kinds = {
            re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", " ".join(run.typed[:1]))): run
            for run in taken[: len(taken) // 2 + 1]
        }
        for run in sorted(kinds.values(), key=lambda run: size(run.typed))[:2]:
            places = {turn.ask.stack: at for at, turn in reversed(list(enumerate(run.turns))) if turn.ask}
            for at in sorted(place for place in places.values() if place < len(run.typed)):
                spoilt = near_misses(run.typed[at], self.constants, may_divide="ZeroDivisionError" in names)
                given = [each.lines[0] for each in self.solution.samples if len(each.lines) == 1]
                for tries in (*spoilt, sorted(drawn, key=size), *([each] for each in given)):
                    if bad := next((bad for bad in tries if self._asks_again(run, at, bad)), None):
                        again.append(bad)
                    else:
                        refused += [each for each in (self._refused(run, at, bad) for bad in tries) if each][:1]
        usual = sound[-1].request
        misuses = (
            request_of(msgspec.convert(each, Example), usual) for each in self.command.misuses(self.session, usual)
        )
        runs = watched(self.session, list(misuses))
        refused += [run for run in runs if _has_ended(run) and (run.status or is_complaint(run.text))]
        return unique(again)[:MOST_REFUSED], refused[:MOST_REFUSED]

    def _asks_again(self, plain: Transcript, at: int, bad: str) -> bool:
        lines = (*plain.typed[:at], bad, *plain.typed[at:])
        run = self.session.run(replace(plain.request, lines=lines))
        if run.typed != lines or run.ending != plain.ending or run.turns[-1].text != plain.turns[-1].text:
            return False
        said = [piece.text.strip() for piece in run.turns[at + 1].printed]
        is_wording = all(is_complaint(text) or text in literals(self.session.program) for text in said)
        is_refused = is_wording and run.files == plain.files and not (said and self.options.get("eof"))
        self._asked_again += [run] * is_refused
        return is_refused

    def _refused(self, plain: Transcript, at: int, bad: str) -> Transcript | None:
        """The run with a bad line for a good one, if the solution sees that it is bad."""
        lines = plain.typed
        run, nonsense = watched(
            self.session, [replace(plain.request, lines=(*lines[:at], each, *lines[at + 1 :])) for each in (bad, OTHER)]
        )
        if not _has_ended(run) or run.text == plain.text:
            return None
        is_judged = len(lines) == 1 and self._is_structured and run.same_as(nonsense)
        return run if run.status or is_complaint(run.turns[-1].text) or is_judged else None

    def _oddities(self, sound: list[Transcript]) -> list[Transcript]:
        """Runs with an unknown word for one of the lines, which are fair only where they reach a line of their own."""
        reached = lines_run(sound)
        requests = [
            replace(run.request, lines=(*run.typed[:at], each, *run.typed[at + 1 :]))
            for run in sound[:: len(sound) // 4 + 1]
            for at, line in enumerate(run.typed[:6])
            for each in (OTHER, *(re.sub(word, OTHER, line) for word in re.findall(r"[^\W\d]+", line)[-2:]))
        ]
        runs = watched(self.session, requests)
        return [run for run in runs if _has_ended(run) and not reached.issuperset(run.outcomes[-1].lines_run)]

    def _padded(self, sound: list[Transcript]) -> list[Transcript]:
        """A run with spaces around a line that the solution strips before it looks for words in it."""
        asked = [uses for uses in self.solution.flow.questions.values() if "strip" in uses.calls]
        if not any(uses.words(how) for uses in asked for how in ("equals", "starts", "ends")):
            return []
        if not self.solution.wants_padding:
            self.notes.append(
                "The solution ignores spaces around a line. To ask that of students, add such an example."
            )
            return []
        [nonsense] = watched(self.session, [replace(sound[0].request, lines=(OTHER,))])
        plain = next((run for run in sound if run.text != nonsense.text), sound[0])
        runs = watched(self.session, [replace(plain.request, lines=tuple(f" {line} " for line in plain.typed))])
        return [run for run in runs if run.text == plain.text]

    def _by_chance(self, sound: list[Transcript]) -> Draft | None:
        examples = unique(list(run.request.lines) for run in sound)[:4]
        runs = [
            self.session.run(Request(tuple(lines), Draws(seed=seed)))
            for lines in examples
            for seed in range(COUNT // len(examples))
        ]
        if self.command.options or not all(map(_has_ended, runs)):
            return None
        phrases = key_phrases(runs, [any(map(str.isdigit, run.turns[-1].text)) for run in runs])
        check: Entry = {"use": "chance.outcomes", "points": 1, "examples": examples}
        check |= {"phrases": phrases} if phrases else {}
        return Draft("a random program", {"answer": check}, rules=self._rules(sound[0], check))

    def _rules(self, run: Transcript, check: Entry) -> list[str]:
        questions = dict.fromkeys(question_of(turn).strip() for turn in run.turns if turn.ask)
        rules = [f"Take arguments such as `{shlex.join(run.request.args)}`."] * bool(run.request.args)
        rules += [f"Ask, in any words: {question}" for question in questions if question]
        rules += ["Read until the input ends."] * ("eof" in check) + ["Say here what the program must show."]
        for key, rule in (
            ("phrases", "Use these words where they apply"),
            ("asks_again", "Ask again after lines such as"),
        ):
            rules += [f"{rule}: {listed([f'`{each}`' for each in check[key]])}."] if key in check else []
        return rules + ["Stop with an error status when the input is wrong."] * ("status" in check.get("compare", ()))


def _has_ended(run: Transcript) -> bool:
    return run.ending.kind == "exited"


def _example(request: Request, options: Entry) -> object:
    files = {name: text for name, text in request.files if text is not None}
    if "args" not in options and not files and not request.args:
        return request.lines[0] if len(request.lines) == 1 else list(request.lines)
    wanted = {name: text for name, text in files.items() if name in request.args or "args" not in options}
    example = {"args": list(request.args), "type": list(request.lines), "files": wanted}
    return {key: value for key, value in example.items() if value or (key == "args" and key in options)}
