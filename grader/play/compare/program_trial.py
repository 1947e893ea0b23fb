"""Finding the smallest input on which a student's program does not show what the reference shows."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from grader.assignment.inputs import Shape
from grader.basis import SEEN, Basis, inferred
from grader.play.compare.conversation import Conversation, conversations
from grader.play.compare.matching import Matcher
from grader.play.compare.programs import AnswerPlaces, Case, ExpectedRuns, lines_of, reference_reader
from grader.play.compare.reference import Reference
from grader.play.compare.shown import Item, ItemReader, readers
from grader.play.evidence import Evidence
from grader.play.playable import Playable
from grader.run.request import Request
from grader.run.session import Session
from grader.run.transcript import Transcript
from grader.text.phrases import Phrases, follows_value

# Two right programs can round a tie such as 2.675 apart. Cutting digits off differs on about half of all inputs.
MOST_TIES = 0.2
_SPELT = inferred("Its words change with the answer, and may spell it out.")
_SPLIT = inferred("It may show each amount as two numbers, such as dollars and cents.")


class Mismatch(NamedTuple):
    case: Case
    evidence: Evidence
    items: list[Item]  # all that the run shows, but for key phrases that are only wording
    wording: list[Item]  # those phrases
    matcher: Matcher
    is_only_echoed: bool = False  # the answer is there, but only where the program repeats its input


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


@dataclass(frozen=True)
class ProgramTrial:
    playable: Playable
    reference: Reference
    shapes: tuple[Shape, ...]
    phrases: Phrases
    matcher: Matcher

    def mismatch(self, expected: ExpectedRuns) -> Mismatch | None:
        """None, if some placement of the lines and some style of numbers fit every case."""
        cases = [self._narrowed(case) for case in expected.cases]
        failures = []
        for conversation in conversations(self.playable, cases[-1].lines):
            runs = []
            for case in cases:
                runs.append((placed := conversation.type(case.lines)).run)
                if placed.run.ending.kind == "limit":
                    return Mismatch(case, placed.evidence, [], [], self.matcher)
            outcomes = []
            for reader in readers(self.playable, self.phrases, runs):
                outcomes.append(self._outcome(reader, runs, cases))
                if not outcomes[-1].wrong:
                    return None
            failures.append((conversation, min(outcomes, key=lambda each: (not each.is_only_echoed, len(each.wrong)))))
        conversation, (wrong, is_only_echoed, reading, basis) = failures[0]
        case = cases[wrong[0]]
        if case.values and not is_only_echoed:
            case = self._shrunk(case, expected.places, conversation, reading)
        placed = conversation.type(case.lines)
        wording = [item for item in reading.reader.items(placed.run) if item.place in reading.wording]
        return Mismatch(
            case, placed.evidence.resting_on(basis), reading.items(placed.run), wording, reading.matcher, is_only_echoed
        )

    def _narrowed(self, case: Case) -> Case:
        return Case(case.lines, self.matcher.wanted(case.showing), case.values)

    def _outcome(self, reader: ItemReader, runs: list[Transcript], cases: list[Case]) -> _Outcome:
        changing = reader.without_wording(runs)
        exact = _Reading(reader, self.matcher, _fixed_phrases(reader.items(runs[0]), changing, cases))
        lenient = replace(exact, matcher=replace(self.matcher, slack=1))
        doubtful = [
            n
            for n, case in enumerate(cases)
            if runs[n].ending.broke or not self.matcher.shows(changing[n], case.showing)
        ]
        wrong = [n for n in doubtful if not exact.passes(runs[n], cases[n])]
        far_off = [n for n in wrong if not lenient.passes(runs[n], cases[n])]
        if far_off or len(wrong) > max(MOST_TIES * len(cases), 1):
            said = [(case.showing, run.turns[-1].text) for case, run in zip(cases, runs, strict=True)]
            is_spelt = not self.phrases and not any(changing) and follows_value(said)
            is_split = all(lenient.matcher.shows(_joined(exact.items(runs[n])), cases[n].showing) for n in wrong)
            basis = _SPELT if is_spelt else _SPLIT if is_split else SEEN
            return _Outcome(far_off or wrong, False, lenient if far_off else exact, basis)
        is_telling = len({case.showing for case in cases}) > 1 and not _answers_are_echoes(reader, cases)
        return _Outcome([n for n in doubtful if n not in wrong and is_telling], True, exact)

    def _shrunk(self, wrong: Case, places: AnswerPlaces, conversation: Conversation, reading: _Reading) -> Case:
        def expect(session: Session, inputs: list[str]) -> list[Case | None]:
            runs = session.run_many([Request(lines_of(self.shapes, ast.literal_eval(each))) for each in inputs])
            reader = reference_reader(session, self.phrases)
            cases = (Case(run.typed, places.showing(run, reader), each) for run, each in zip(runs, inputs, strict=True))
            return [
                self._narrowed(case) if run.ending.kind == "exited" else None
                for case, run in zip(cases, runs, strict=True)
            ]

        def first_wrong(cases: list[Case]) -> tuple[Case, bool] | None:
            tried = ((case, conversation.type(case.lines).run) for case in cases)
            return next(
                ((case, run.ending.kind == "limit") for case, run in tried if not reading.passes(run, case)), None
            )

        return self.reference.shrunk(self.shapes, (wrong.values, wrong), expect, first_wrong)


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


def _answers_are_echoes(reader: ItemReader, cases: Sequence[Case]) -> bool:
    """Whether each of the reference's numbers is always the same one of the inputs, as in a date written anew."""
    sources = [
        [
            {at for at, typed in enumerate(reader.typed(case.lines)) if typed == fact.value}
            for fact in case.showing.numbers
        ]
        for case in cases
    ]
    return all(sources) and all(set.intersection(*each) for each in zip(*sources, strict=False))
