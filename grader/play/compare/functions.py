"""Finding the smallest call in which a student's function does not do what the reference's does."""

import ast
import builtins
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

from grader.assignment.inputs import Shape
from grader.errors import Undecided
from grader.play.compare.calls import CallResult, ExpectedCalls, answer_of, answers, call_text, rounded_calls, run_calls
from grader.play.compare.reference import MOST_KEPT, Reference
from grader.play.compare.rounding import ONLY_ROUNDING, if_needed, other_roundings
from grader.play.compare.values import Opaque, parsed, same, without_addresses
from grader.play.playable import Playable
from grader.run.program import Program
from grader.run.session import Session
from grader.run.transcript import Transcript
from grader.run.worker.names import MAX_REPR
from grader.syntax.query import bound_name
from grader.text.normal import plain

Aspect = Literal["result", "exceptions", "arguments", "output"]
_NAMED = re.compile(r"\w+\(\w+=")  # a named tuple or a namespace, which has attributes too
_MEMBER = re.compile(r"(<\w+\.\w+): [^<>]*>")  # of an enum, with its value


class WrongCall(NamedTuple):
    expected: CallResult
    found: CallResult
    aspect: Aspect | None  # the first in which they differ
    run: Transcript
    earlier: Sequence[CallResult]  # the calls without which it is right
    others: Sequence[tuple[CallResult, CallResult]] = ()  # the first wrong cases, unshrunk, each with its answer


@dataclass(frozen=True)
class Likeness:
    """Whether what a call gave is what the reference's gave. Raises Undecided where only a person can say."""

    subject: str  # what was called
    tolerance: float

    def same_result(self, case: CallResult, answer: CallResult, any_order: bool = False) -> bool:
        shows_all = case.value == without_addresses(case.value)
        if case.attributes and answer.attributes:
            is_alike = shows_all and self.same(case.value, answer.value, any_order)
            if is_alike or self.same(case.attributes, answer.attributes, any_order):
                return True
            if any(isinstance(parsed(each.attributes), Opaque) for each in (case, answer)):
                raise Undecided(f"The object from {self.subject} holds values that a person has to compare.")
            return False
        if answer.attributes and not shows_all and without_addresses(case.value) == without_addresses(answer.value):
            raise Undecided(f"The recorded answers do not say what the object from {self.subject} should hold.")
        is_same = self.same(case.value, answer.value, any_order)
        own, other = (case, answer) if case.attributes else (answer, case)
        if not is_same and own.attributes and isinstance(parsed(own.value), Opaque) and _NAMED.search(other.value):
            raise Undecided(f"A person has to compare an object with a named tuple, to judge {self.subject}.")
        return is_same

    def same(self, expected: str, found: str, any_order: bool = False) -> bool:
        if expected == found:
            return True
        if len(expected) >= MAX_REPR:
            raise Undecided(f"The value that {self.subject} should give is too long to compare.")
        if _MEMBER.sub(r"\1>", expected) == _MEMBER.sub(r"\1>", found):
            raise Undecided(f"{self.subject} gives the right member of an enum, whose value is not the reference's.")
        return same(parsed(expected), parsed(found), self.tolerance, any_order)


def doubt_late_name(program: Program, run: Transcript) -> None:
    """Raises Undecided if a call lacks a name that the file defines below a question, where its import stopped."""
    asked = next((each.ending.stack for each in run.outcomes if each.ending.kind == "waiting"), ())
    if not (asked and run.ending.error == "NameError" and run.ending.stack):
        return
    name = run.ending.message.partition("'")[2].partition("'")[0]
    if any(name in _defined_by(node) for node in program.source.tree.body if node.lineno > asked[0]):
        raise Undecided(
            f"{program.source.name} asks for input before it defines {name}, so your code cannot be tried. "
            "Move the lines that ask to the end of the file."
        )


def _defined_by(node: ast.stmt) -> list[str]:
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.Import(names) | ast.ImportFrom(names=names):
            return list(map(bound_name, names))
        case ast.Assign([ast.Name(name)], value) if not any(isinstance(each, ast.Name) for each in ast.walk(value)):
            return [name]  # a constant
    return []


@dataclass(frozen=True)
class FunctionTrial:
    playable: Playable
    reference: Reference
    function: str
    shapes: tuple[Shape, ...]
    aspects: tuple[Aspect, ...]
    tolerance: float
    any_order: bool

    def wrong_call(self, expected: ExpectedCalls) -> WrongCall | None:
        cases = (*expected.drawn, *expected.listed)
        rounded = None
        for index, has_rivals in self.wrong_cases(expected):
            wrong = cases[index]
            if not has_rivals and not self._is_by_rounding(wrong):
                break
            rounded = rounded or wrong
        else:
            if rounded:
                raise Undecided(f"{call_text(self.function, rounded.arguments)} {ONLY_ROUNDING}")
            return None
        earlier = self._calls_before(cases[:index], wrong) if self._first_wrong([wrong]) is None else []
        if not earlier and index < len(expected.drawn) and self._run([wrong]).ending.kind != "limit":
            wrong = self.reference.shrunk(self.shapes, (wrong.arguments, wrong), self._expect, self._first_wrong_alone)
        run = self._run([*earlier, wrong])
        doubt_late_name(self.playable.session.program, run)
        found = answer_of(wrong.arguments, run.outcomes[-1], run.text)
        others = [] if earlier or self.playable.session.is_tentative else self._wrong_from(cases, index)
        return WrongCall(wrong, found, self._difference(wrong, found), run, earlier, others)

    def wrong_cases(self, expected: ExpectedCalls) -> Iterator[tuple[int, bool]]:
        """The number of each wrong case, and whether the reference's answer to it rests on rounding.

        Where it does in a drawn case, the answer of any of the reference's copies is right too.
        """
        cases = (*expected.drawn, *expected.listed)
        all_rivals = if_needed(self.reference, rounded_calls, self.function, cases, "output" in self.aspects)
        for index, answer in self._all_wrong(cases):
            rivals = [each for each in all_rivals().get(index, ()) if self._difference(cases[index], each)]
            if index >= len(expected.drawn) or all(self._difference(each, answer) for each in rivals):
                yield index, bool(rivals) and bool(answer.value or answer.error in {each.error for each in rivals})

    def _wrong_from(self, cases: Sequence[CallResult], first: int) -> list[tuple[CallResult, CallResult]]:
        """The plainly wrong cases from the `first` on, with their answers, as far as a few more runs show them."""
        session, apart = self.playable.session, "output" in self.aspects
        rivals = if_needed(self.reference, rounded_calls, self.function, cases, apart)()
        found, last_run = list[tuple[CallResult, CallResult]](), session.runs + MOST_KEPT
        every = answers(session, self.function, [case.arguments for case in cases], apart)
        with suppress(Undecided):  # the verdict does not rest on these
            for index, (answer, _) in islice(enumerate(every), first, None):
                case = cases[index]
                is_wrong = answer != case and self._difference(case, answer)
                if is_wrong and not any(self._difference(case, each) for each in rivals.get(index, ())):
                    found.append((case, answer))
                if len(found) == MOST_KEPT or session.runs >= last_run or not (answer.value or answer.error):
                    break
        return found

    def _is_by_rounding(self, wrong: CallResult) -> bool:
        """Whether the call is right once floats are not rounded, or ties are rounded another way."""
        if self._run([wrong]).ending.kind == "limit" or self._first_wrong([wrong]) is None:
            return False
        copies = other_roundings(self.playable.session, [wrong.arguments])
        found = [next(answers(copy, self.function, [wrong.arguments], "output" in self.aspects)) for copy in copies]
        return any(not self._difference(wrong, answer) for answer, _ in found)

    def _run(self, cases: Sequence[CallResult]) -> Transcript:
        return run_calls(self.playable.session, self.function, [case.arguments for case in cases])

    def _first_wrong(self, cases: Sequence[CallResult]) -> int | None:
        return next((index for index, _ in self._all_wrong(cases)), None)

    def _all_wrong(self, cases: Sequence[CallResult]) -> Iterator[tuple[int, CallResult]]:
        found = answers(
            self.playable.session, self.function, [case.arguments for case in cases], "output" in self.aspects
        )
        for index, (case, (answer, _)) in enumerate(zip(cases, found, strict=True)):
            if answer != case and self._difference(case, answer):
                yield index, answer

    def _difference(self, case: CallResult, answer: CallResult) -> Aspect | None:
        if case.error or not answer.value:
            return None if case.error and self._is_kind_of(answer.error, case.error) else "exceptions"
        likeness = Likeness(self.function, self.tolerance)
        if "result" in self.aspects and not likeness.same_result(case, answer, self.any_order):
            return "result"
        afterwards = (case.afterwards or case.arguments, answer.afterwards or case.arguments)
        if "arguments" in self.aspects and not likeness.same(*afterwards):
            return "arguments"
        if "output" in self.aspects and plain(case.output).split() != plain(answer.output).split():
            return "output"
        return None

    def _is_kind_of(self, raised: str, wanted: str) -> bool:
        """Whether an exception is the wanted one or a subclass, as `except` would take it."""
        classes = {node.name: node for node in self.playable.session.program.nodes if isinstance(node, ast.ClassDef)}
        family = [raised]
        for name in family:
            bases = [ast.unparse(base) for base in classes.pop(name).bases] if name in classes else []
            family += bases
        ancestors = (kind for name in family for kind in getattr(getattr(builtins, name, None), "__mro__", ()))
        return wanted in family or any(kind.__name__ == wanted for kind in ancestors)

    def _expect(self, session: Session, inputs: list[str]) -> list[CallResult | None]:
        found = (each for each, _ in answers(session, self.function, inputs, "output" in self.aspects))
        return [case if case.value or (case.error and "exceptions" in self.aspects) else None for case in found]

    def _first_wrong_alone(self, cases: list[CallResult]) -> tuple[CallResult, bool] | None:
        index = self._first_wrong(cases)
        if index is None or self._first_wrong([cases[index]]) is None:
            return None
        return cases[index], self._run([cases[index]]).ending.kind == "limit"

    def _calls_before(self, earlier: Sequence[CallResult], wrong: CallResult) -> list[CallResult]:
        """The fewest calls after which one that is right by itself goes wrong, since something outlives them."""
        returning = [case for case in earlier if case.value]
        before = next(([case] for case in reversed(returning) if self._first_wrong([case, wrong]) == 1), returning)
        if self._first_wrong([*before, wrong]) != len(before):
            raise Undecided(f"{call_text(self.function, wrong.arguments)} was wrong once, and right when tried again.")
        return before
