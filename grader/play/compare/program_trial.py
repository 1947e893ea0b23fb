"""Finding the smallest input on which a student's program does not show what the reference shows."""

import ast
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from msgspec import structs

from grader.assignment.inputs import Shape
from grader.basis import SEEN, Basis, inferred
from grader.play.compare.clearer import NumberFailure
from grader.play.compare.conversation import Conversation, conversations
from grader.play.compare.effects import OF_TEXT, EffectMatcher
from grader.play.compare.files import FileMatcher
from grader.play.compare.flaw import Flaw
from grader.play.compare.given import Inputs
from grader.play.compare.labels import Labels
from grader.play.compare.matching import Matcher
from grader.play.compare.placements import Placement
from grader.play.compare.programs import Case, ExpectedOutput, ExpectedRuns, Task, reference_reader
from grader.play.compare.reference import Reference
from grader.play.compare.rounded_runs import (
    Rivals,
    differ,
    is_rounded_run,
    may_be_rounding,
    rounded_runs,
    runs_as_meant,
)
from grader.play.compare.rounding import ONLY_ROUNDING, if_needed
from grader.play.compare.shown import Item, ItemReader, readers
from grader.play.compare.slips import WrongNumbers, slip_in
from grader.play.compare.texts import TextReader
from grader.play.evidence import Evidence
from grader.play.playable import Playable
from grader.run.session import Session
from grader.run.transcript import Transcript
from grader.text.phrases import Phrases, follows_value

# Two right programs can round a tie such as 2.675 apart. Cutting digits off differs on about half of all inputs.
MOST_TIES = 0.2
_SPELT = inferred("Its words change with the answer, and may spell it out.")
_SPLIT = inferred("It may show each amount as two numbers, such as dollars and cents.")
_BATCH = 20  # cases
_ROUNDED = inferred(f"It {ONLY_ROUNDING}")


class Mismatch(NamedTuple):
    case: Case
    evidence: Evidence
    items: list[Item]  # all that the run shows, but for key phrases that are only wording
    wording: list[Item]  # those phrases
    matcher: Matcher
    is_only_echoed: bool = False  # the answer is there, but only where the program repeats its input
    flaw: Flaw | None = None  # what is wrong, unless it is the numbers or phrases
    wrong: Collection[int] = ()  # the numbers of all the cases that were seen to fail
    slip: str = ""  # what explains the wrong numbers in all of those


@dataclass(frozen=True)
class _Reading:
    """A program, read in one way throughout."""

    reader: ItemReader
    matcher: Matcher
    wording: frozenset[object] = frozenset()  # the places of key phrases that every run shows, as in a title

    def items(self, run: Transcript) -> list[Item]:
        return [item for item in self.reader.items(run) if item.place not in self.wording]

    def passes(self, run: Transcript, case: Case) -> bool:
        return not run.ending.broke and self.matcher.shows(self.items(run), case.showing)


class _Outcome(NamedTuple):
    wrong: list[int]  # the cases that fail, or else those whose answer is only echoed
    is_only_echoed: bool
    reading: _Reading
    basis: Basis = SEEN


class _Failure(NamedTuple):
    """How one placement of the lines fared."""

    conversation: Conversation
    answers: _Outcome
    effects: EffectMatcher
    flaws: dict[int, Flaw]  # by case

    @property
    def seen(self) -> set[int]:
        answers = self.answers
        wrong = answers.wrong if answers.basis.is_seen and not answers.is_only_echoed else []
        doubtful = {number for number, flaw in self.flaws.items() if not flaw.basis.is_seen}
        return {*self.flaws, *wrong} - doubtful

    @property
    def wrong(self) -> set[int]:
        return {*self.flaws, *self.answers.wrong}


@dataclass(frozen=True)
class ProgramTrial:
    playable: Playable
    reference: Reference
    shapes: tuple[Shape, ...]
    phrases: Phrases
    matcher: Matcher
    task: Task

    def mismatch(self, expected: ExpectedRuns, *, every_case: bool = False) -> Mismatch | None:
        """None, if some placement of the lines and some style of numbers fit every case.

        An endless loop ends the search, unless `every_case` is to be judged.
        """
        cases = [self._narrowed(case) for case in expected.cases]
        rivals = if_needed(self.reference, rounded_runs, expected.cases, self.phrases, self.task)
        sample = next((c for c in reversed(cases) if not c.effects.fails and c.bad_line is None), cases[-1])
        failures, endless = [], None
        for conversation in conversations(replace(self.playable, setting=sample.setting.request()), sample.lines):
            placed = []
            for number, case in enumerate(cases):
                if number % _BATCH == 1:  # the first is played alone, since it may never end
                    conversation.play_ahead((c.lines, c.setting.request()) for c in cases[number : number + _BATCH])
                placed.append(_typed(conversation, case))
                if placed[-1].run.ending.kind == "limit" and not every_case:
                    endless = endless or Mismatch(case, placed[-1].evidence, [], [], self.matcher)
                    break
            else:
                failures.append(self._failure(conversation, placed, cases, expected.labels))
                if not failures[-1].wrong:
                    return None
            # A side question that got no answer may loop at the end of input, so there the others are tried too.
            if endless and not self.task.given.eof:
                return endless
        if endless and not failures:
            return endless
        # With an end of input, the placements are not ranked by how likely they are.
        likely = [each for each in failures if each is failures[0] or each.conversation.is_plain or self.task.given.eof]
        return self._beyond_rounding(min(likely, key=lambda each: len(each.wrong)), cases, expected, rivals())

    def _beyond_rounding(
        self, failure: _Failure, cases: list[Case], expected: ExpectedRuns, all_rivals: Rivals
    ) -> Mismatch | None:
        """The smallest failure that no rounding of floats explains, or else one for a person, if any is left.

        Where the reference's answer to a drawn input rests on rounding, that of any of its copies is right too.
        """
        conversation, rivals = failure.conversation, self._narrowed_rivals(all_rivals, cases)
        placed = [_typed(conversation, case) for case in cases]

        def fitted(failure: _Failure, placed: Placement, number: int) -> Case | None:
            others = filter(None, rivals.get(number, ()))
            return next((each for each in (cases[number], *others) if self._fits(failure, placed, each)), None)

        fits = [fitted(failure, each, number) for number, each in enumerate(placed)]
        # A listed example may stand in the handout, so only a person can accept another answer to it.
        taken = [
            fit if fit and (case.values or case.bad_line is not None) else case
            for case, fit in zip(cases, fits, strict=True)
        ]
        if taken != cases and not (failure := self._failure(conversation, placed, taken, expected.labels)).wrong:
            return None
        unfit = [number for number, case in enumerate(taken) if fits[number] is not case]
        spared = {n for n in unfit if may_be_rounding(failure.flaws.get(n), placed[n].run, n in rivals)}
        for runs in runs_as_meant(self.playable.session, [each.run for each in placed], set(unfit) - spared):
            meant = [each._replace(run=run) for each, run in zip(placed, runs, strict=True)]
            of_copy = self._failure(conversation, meant, taken, expected.labels)
            spared |= {n for n in unfit if not runs[n].same_as(placed[n].run) and fitted(of_copy, meant[n], n)}
        rest = self._failure(conversation, placed, taken, expected.labels, spared) if spared else failure
        if rest.wrong:
            return self._explained(self._smallest(rest, taken, expected), rest, taken, expected)
        wrong = self._smallest(failure, [structs.replace(case, values="") for case in taken], expected)
        return wrong._replace(evidence=wrong.evidence.resting_on(_ROUNDED))

    def _explained(self, wrong: Mismatch, failure: _Failure, cases: list[Case], expected: ExpectedRuns) -> Mismatch:
        """The same failure with its slip, and on a clearer input, if it was seen and is only a wrong number."""
        conversation, judge = failure.conversation, failure.answers.reading.reader

        def play(case: Case) -> Transcript | None:
            placed = _typed(conversation, case)
            is_plain = placed.basis.is_seen and not failure.effects.flaw(placed, case.effects, case.bad_line)
            return placed.run if is_plain and not placed.run.ending.broke else None

        def shrunk(start: Case, is_wrong: Callable[[Case], bool]) -> Case:
            smaller = self._shrunk(start, expected, conversation, is_wrong)
            return start if smaller is start or self._may_mislead(smaller, failure) else smaller

        if wrong.is_only_echoed or not wrong.evidence.basis.is_seen or not (run := play(wrong.case)):
            return wrong
        # The style that fails least may cut 1.01 into 1 and 01, which is not what the student sees.
        reader = min(judge, readers(self.playable, self.phrases, [run])[0], key=lambda each: len(each.items(run)))
        numbers = NumberFailure(play, (judge,) if reader == judge else (judge, reader), wrong.matcher)
        if numbers.items(wrong.case) is None:
            return wrong
        failing = {n: items for n in sorted(wrong.wrong) if (items := numbers.items(cases[n])) is not None}
        runs = [WrongNumbers(failing[n], reader.typed(cases[n].lines), expected.cases[n].showing) for n in failing]
        # Sample data for the web may lack what one input looks up, and that decides whether a person is asked.
        others = [] if self.task.given.web else [cases[n] for n in failing]
        case = numbers.clearest(wrong.case, others, shrunk)
        evidence, items = _typed(conversation, case).evidence, numbers.items(case) or []
        return wrong._replace(case=case, evidence=evidence, items=items, slip=slip_in(runs, wrong.matcher))

    def _narrowed_rivals(self, rivals: Rivals, cases: Sequence[Case]) -> Rivals:
        narrowed = {n: [each and self._narrowed(each) for each in others] for n, others in rivals.items()}
        return {n: tuple(others) for n, others in narrowed.items() if any(differ(cases[n], each) for each in others)}

    def _fits(self, failure: _Failure, placed: Placement, case: Case) -> bool:
        """Whether one run does what the case asks, read as the runs of `failure` are."""
        exact = replace(failure.answers.reading, matcher=self.matcher)
        is_shown = not self._has_answers(case) or exact.passes(placed.run, case)
        return is_shown and not failure.effects.flaw(placed, case.effects, case.bad_line)

    def _has_answers(self, case: Case) -> bool:
        return "answers" in self.task.aspects and bool(case.showing.phrases or not case.effects.fails)

    def _failure(
        self,
        conversation: Conversation,
        placed: list[Placement],
        cases: list[Case],
        labels: Labels,
        spared: Collection[int] = (),
    ) -> _Failure:
        """The `spared` cases still show what is wording, but cannot fail."""
        runs, aspects, matcher = [each.run for each in placed], self.task.aspects, self.matcher
        wanted = {line for case in cases for line in (*case.effects.text, *case.effects.block)}
        texts = None if OF_TEXT.isdisjoint(aspects) else TextReader(self.playable, runs, labels, wanted)
        files = FileMatcher(matcher.any_order, matcher.tolerance)
        effects = EffectMatcher(aspects, texts, files, any(case.effects.text for case in cases))
        effects.learn(runs, [case.effects for case in cases])
        flaws = (effects.flaw(each, case.effects, case.bad_line) for each, case in zip(placed, cases, strict=True))
        counted = {number: flaw for number, flaw in enumerate(flaws) if flaw and number not in spared}
        return _Failure(conversation, self._answers(runs, cases, spared), effects, counted)

    def _answers(self, runs: list[Transcript], cases: list[Case], spared: Collection[int]) -> _Outcome:
        """How the numbers and phrases fare in the best way of reading them."""
        judged = [number for number, case in enumerate(cases) if self._has_answers(case)]
        free = {place for place, number in enumerate(judged) if number in spared}
        outcomes = []
        for reader in readers(self.playable, self.phrases, runs):
            if not judged:
                return _Outcome([], False, _Reading(reader, self.matcher))
            outcome = self._outcome(reader, [runs[n] for n in judged], [cases[n] for n in judged], free)
            outcomes.append(outcome._replace(wrong=[judged[n] for n in outcome.wrong]))
            if not outcome.wrong:
                return outcomes[-1]
        return min(outcomes, key=lambda each: (not each.is_only_echoed, len(each.wrong)))

    def _smallest(self, failure: _Failure, cases: list[Case], expected: ExpectedRuns) -> Mismatch:
        conversation, (_, is_only_echoed, reading, basis), effects, flaws = failure
        # Where an answer is wrong, a line that was taken for it may make others look like extra ones.
        first = min(failure.seen or failure.wrong, key=lambda n: (n in flaws and flaws[n].kind == "extra", n))
        case, flaw = cases[first], flaws.get(first)

        def is_wrong(case: Case) -> bool:
            placed = _typed(conversation, case)
            found = effects.flaw(placed, case.effects, None)
            if flaw and flaw.kind != "breaks":
                return bool(found and found.basis.is_seen and (found.kind == "extra") == (flaw.kind == "extra"))
            return bool(found) if "answers" not in self.task.aspects else not reading.passes(placed.run, case)

        if case.values and (flaw.basis.is_seen if flaw else not is_only_echoed):
            smaller = self._shrunk(case, expected, conversation, is_wrong)
            case = case if smaller is case or self._may_mislead(smaller, failure) else smaller
        placed = _typed(conversation, case)
        flaw = effects.flaw(placed, case.effects, case.bad_line)
        evidence = placed.evidence.resting_on(flaw.basis if flaw and flaw.kind != "breaks" else basis)
        wording = [item for item in reading.reader.items(placed.run) if item.place in reading.wording]
        seen = {number for number in failure.seen if _typed(conversation, cases[number]).basis.is_seen}
        return Mismatch(case, evidence, reading.items(placed.run), wording, reading.matcher, is_only_echoed, flaw, seen)

    def _may_mislead(self, case: Case, failure: _Failure) -> bool:
        """Whether rounding may be why this case fails, which would make it a bad example."""
        placed = _typed(failure.conversation, case)
        has_rivals = self.reference.answer(is_rounded_run, self.task.request(case.request))
        flaw = failure.effects.flaw(placed, case.effects, None)
        return may_be_rounding(flaw, placed.run, has_rivals) or bool(
            runs_as_meant(self.playable.session, [placed.run], {0})
        )

    def _narrowed(self, case: Case) -> Case:
        return structs.replace(case, showing=self.matcher.wanted(case.showing))

    def _outcome(self, reader: ItemReader, runs: list[Transcript], cases: list[Case], spared: set[int]) -> _Outcome:
        changing = reader.without_wording(runs)
        exact = _Reading(reader, self.matcher, _fixed_phrases(reader.items(runs[0]), changing, cases))
        lenient = replace(exact, matcher=replace(self.matcher, slack=1))
        doubtful = [
            n
            for n, case in enumerate(cases)
            if n not in spared and (runs[n].ending.broke or not self.matcher.shows(changing[n], case.showing))
        ]
        wrong = [n for n in doubtful if not exact.passes(runs[n], cases[n])]
        far_off = [n for n in wrong if not lenient.passes(runs[n], cases[n])]
        if far_off or len(wrong) > max(MOST_TIES * len(cases), 1):
            said = [(case.showing, run.turns[-1].text) for case, run in zip(cases, runs, strict=True)]
            is_spelt = not self.phrases and not any(changing) and follows_value(said)
            is_split = all(
                cases[n].showing.numbers and lenient.matcher.shows(_joined(exact.items(runs[n])), cases[n].showing)
                for n in wrong
            )
            basis = _SPELT if is_spelt else _SPLIT if is_split else SEEN
            return _Outcome(far_off or wrong, False, lenient if far_off else exact, basis)
        telling = _without_echoes(reader, cases) if doubtful and len({case.showing for case in cases}) > 1 else []
        echoed = (n for n in doubtful if telling and n not in wrong and not self.matcher.shows(changing[n], telling[n]))
        return _Outcome(list(echoed), True, exact)

    def _shrunk(
        self, wrong: Case, expected: ExpectedRuns, conversation: Conversation, is_wrong: Callable[[Case], bool]
    ) -> Case:
        task, inputs = self.task, Inputs(self.shapes, self.task.given)

        def expect(session: Session, drawn: list[str]) -> list[Case | None]:
            runs = session.run_many([task.request(inputs.request(ast.literal_eval(each))) for each in drawn])
            reader = reference_reader(session, self.phrases)
            return [
                self._narrowed(task.case(run, each, expected, reader)) if run.ending.kind == "exited" else None
                for run, each in zip(runs, drawn, strict=True)
            ]

        def first_wrong(cases: list[Case]) -> tuple[Case, bool] | None:
            alike = (case for case in cases if case.effects.fails == wrong.effects.fails and is_wrong(case))
            return next(((case, _typed(conversation, case).run.ending.kind == "limit") for case in alike), None)

        return self.reference.shrunk(inputs.shapes, (wrong.values, wrong), expect, first_wrong)


def _typed(conversation: Conversation, case: Case) -> Placement:
    return conversation.type(case.lines, setting=case.setting.request())


def _joined(items: list[Item]) -> list[Item]:
    """The amounts that neighbouring whole numbers make, as in "12 dollars and 50 cents"."""
    pairs = (
        (one, other) for one, other in pairwise(items) if isinstance(one.value, int) and isinstance(other.value, int)
    )
    return [
        replace(one, value=int(one.value) + int(other.value) / 100, places=2)
        for one, other in pairs
        if one.line == other.line
    ]


def _fixed_phrases(items: list[Item], changing: list[list[Item]], cases: Sequence[Case]) -> frozenset[object]:
    """The places of the key phrases that are only wording. A program that says no other has said these."""
    says_others = any(item.is_phrase for each in changing for item in each)
    is_wanted = any(case.showing.phrases for case in cases)
    always = set.intersection(*(set(case.showing.phrases) for case in cases))
    fixed = [item for item in items if item.is_phrase and item not in changing[0] and item.value not in always]
    is_alone = len({item.value for item in fixed if item.turn and not item.in_prompt}) == 1
    return frozenset(
        item.place for item in fixed if says_others or not (is_wanted and is_alone) or item.in_prompt or not item.turn
    )


def _without_echoes(reader: ItemReader, cases: Sequence[Case]) -> list[ExpectedOutput]:
    """The answers, less each number that never changes or is always the same input, as in a date written anew."""
    sources: list[list[set[object]]] = []
    for case in cases:
        typed = reader.typed((*case.setting.args, *case.lines))
        values = [fact.value for fact in case.showing.numbers]
        sources.append([{(value,), *(at for at, each in enumerate(typed) if each == value)} for value in values])
    echoes = {place for place, each in enumerate(zip(*sources, strict=False)) if set.intersection(*each)}
    return [
        structs.replace(case.showing, numbers=tuple(f for n, f in enumerate(case.showing.numbers) if n not in echoes))
        for case in cases
    ]
