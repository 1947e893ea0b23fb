"""Asking the reference solution, once for a whole class."""

import ast
import hashlib
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar, get_type_hints

import msgspec
from msgspec import Raw, Struct

from grader.assignment.inputs import Shape, Values
from grader.assignment.model import Assignment, CheckSpec
from grader.assignment.recording import FILE_NAME, reference_of, usable_recording
from grader.errors import RubricFault, Undecided
from grader.play.compare.shrink import shrink
from grader.run.assemble import program_of
from grader.run.program import Program
from grader.run.session import Session

T = TypeVar("T")
NO_COST = "The assignment has a fault, which costs you nothing."
MOST_KEPT = 6  # of a student's wrong cases, to hold against those of the rest of the class


class Reference(Struct, frozen=True):
    """The solution of one file, as one check uses it."""

    assignment: Assignment
    file: str
    spec: CheckSpec

    def answer(self, ask: Callable[..., T], *arguments: object) -> T:
        """`ask(session, *arguments)` on the solution, or its recorded answer. The name of `ask` is part of the key."""
        digest = hashlib.sha256(msgspec.json.encode((self.file, arguments), order="deterministic")).hexdigest()
        key = f"{ask.__name__}:{digest[:16]}"
        answers = self.assignment.memo.setdefault("answers", {})
        if key not in answers:
            try:
                answers[key] = self._answer(key, ask, arguments)
            except RubricFault as fault:
                answers[key] = fault
        if isinstance(answers[key], RubricFault):
            raise Undecided(f"{NO_COST} {answers[key]}")
        return answers[key]  # type: ignore[no-any-return]

    def _answer(self, key: str, ask: Callable[..., T], arguments: tuple[object, ...]) -> T:
        recorded = usable_recording(self.assignment).answers.get(key)
        if recorded is None:
            if (program := self._program()) is None:
                raise RubricFault(
                    f"There is no reference solution for {self.file}, and {FILE_NAME} holds nothing for "
                    f"{self.spec.id} as it now stands. `playgrade export student` records it."
                )
            with Session(program) as session:
                try:
                    recorded = Raw(msgspec.json.encode(ask(session, *arguments)))
                except RubricFault as fault:
                    raise RubricFault(str(self.spec.origin.error(str(fault)))) from None
        try:
            # A fresh answer is read back too, so that it is exactly what a kit would hold.
            return msgspec.json.decode(recorded, type=get_type_hints(ask).get("return", Any))  # type: ignore[no-any-return]
        except msgspec.DecodeError as error:
            raise RubricFault(f"The recorded values of {self.spec.id} cannot be read: {error}.") from None

    def _program(self) -> Program | None:
        memo, key = self.assignment.memo, ("program", self.file)
        if key not in memo:
            program = program_of(self.assignment, reference_of(self.assignment), self.file)
            source = program.source
            if source.problem and not source.unreadable:
                raise RubricFault(
                    f"The reference's {source.name}, line {source.problem.line}: {source.problem.message}"
                )
            memo[key] = None if source.unreadable else program
        return memo[key]  # type: ignore[no-any-return]

    def shrunk(
        self,
        shapes: Sequence[Shape],
        wrong: tuple[str, T],
        expect: Callable[[Session, list[str]], Sequence[T | None]],
        first_wrong: Callable[[list[T]], tuple[T, bool] | None],
    ) -> T:
        """The smallest case that still fails, from a `wrong` one and the repr of its inputs.

        `expect` gives the solution's case for each such repr, or None where it refuses the inputs. `first_wrong` picks
        one that fails, and says whether that took too long to go on. In a kit, the recorded case has to do.
        """
        return self.shrunk_by(partial(shrink, shapes), wrong, expect, first_wrong)

    def shrunk_by(
        self,
        search: Callable[[Values, Callable[[list[Values]], Values | None]], object],
        wrong: tuple[str, T],
        expect: Callable[[Session, list[str]], Sequence[T | None]],
        first_wrong: Callable[[list[T]], tuple[T, bool] | None],
    ) -> T:
        """The same for inputs that no shapes describe. `search` proposes smaller ones, as `shrink` does."""
        inputs, smallest = wrong
        known: dict[str, T | None] = self.assignment.memo.setdefault((self.spec.id, "shrinking"), {})

        def first_failing(candidates: list[Values]) -> Values | None:
            nonlocal smallest
            if new := [text for text in map(repr, candidates) if text not in known]:
                known.update(zip(new, expect(session, new), strict=True))
            cases = [(values, case) for values in candidates if (case := known[repr(values)]) is not None]
            if (found := first_wrong([case for _, case in cases])) is None:
                return None
            smallest, is_endless = found
            return None if is_endless else next(values for values, case in cases if case is smallest)

        if program := self._program():
            with Session(program) as session:
                search(ast.literal_eval(inputs), first_failing)
        return smallest
