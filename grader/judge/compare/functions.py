"""Judging a student's function against the reference's answers."""

import ast
import builtins
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from grader.errors import Undecided, suggestion
from grader.judge.accidents import accident
from grader.judge.compare.calls import Answer, Expected, answer_of, answers, call_text, loading_steps, run_calls
from grader.judge.compare.reference import reference_program
from grader.judge.compare.shapes import Shape, Values
from grader.judge.compare.shrink import shrink
from grader.judge.compare.values import parsed, same, without_addresses
from grader.judge.finding import Finding, failed, passed
from grader.judge.work import Work
from grader.play.text import plain, quoted
from grader.run.program import MODULE_STRIDE
from grader.run.session import Session
from grader.run.transcript import Transcript
from grader.run.worker.steps import MAX_REPR

Aspect = Literal["result", "exceptions", "arguments", "output"]
MAX_SHOWN = 200


@dataclass(frozen=True)
class FunctionTrial:
    work: Work
    function: str
    shapes: tuple[Shape, ...]
    aspects: tuple[Aspect, ...]
    tolerance: float
    any_order: bool

    def judge(self, expected: Expected) -> Finding:
        cases = (*expected.drawn, *expected.listed)
        index = self._first_wrong(cases)
        if index is None:
            return passed()
        wrong = cases[index]
        if self._first_wrong([wrong]) is None:
            return self._carried_state(cases[:index], wrong)
        if index < len(expected.drawn) and self._run([wrong]).ending.kind != "limit":
            wrong = self._shrunk(wrong)
        return self._finding([wrong])

    def _run(self, cases: Sequence[Answer]) -> Transcript:
        return run_calls(self.work.session, self.function, [case.arguments for case in cases])

    def _first_wrong(self, cases: Sequence[Answer]) -> int | None:
        found = answers(self.work.session, self.function, [case.arguments for case in cases], "output" in self.aspects)
        for index, (case, (answer, _)) in enumerate(zip(cases, found, strict=True)):
            if answer != case and self._difference(case, answer):
                return index
        return None

    def _difference(self, case: Answer, answer: Answer) -> Aspect | None:
        if case.error or not answer.value:
            return None if case.error and self._is_kind_of(answer.error, case.error) else "exceptions"
        if "result" in self.aspects and not self._same(case.value, answer.value, self.any_order):
            return "result"
        afterwards = (case.afterwards or case.arguments, answer.afterwards or case.arguments)
        if "arguments" in self.aspects and not self._same(*afterwards):
            return "arguments"
        if "output" in self.aspects and plain(case.output).split() != plain(answer.output).split():
            return "output"
        return None

    def _same(self, expected: str, found: str, any_order: bool = False) -> bool:
        if expected == found:
            return True
        if len(expected) >= MAX_REPR:
            raise Undecided(f"The value that {self.function} should give is too long to compare.")
        return same(parsed(expected), parsed(found), self.tolerance, any_order)

    def _is_kind_of(self, raised: str, wanted: str) -> bool:
        """A subclass will do, as it would for `except`."""
        classes = {node.name: node for node in self.work.session.program.nodes if isinstance(node, ast.ClassDef)}
        family = [raised]
        for name in family:
            bases = [ast.unparse(base) for base in classes.pop(name).bases] if name in classes else []
            family += bases
        ancestors = (kind for name in family for kind in getattr(getattr(builtins, name, None), "__mro__", ()))
        return wanted in family or any(kind.__name__ == wanted for kind in ancestors)

    def _shrunk(self, wrong: Answer) -> Answer:
        """Without the reference, the smallest recorded input that fails has to do."""
        program = reference_program(self.work)
        if program is None:
            return wrong
        apart = "output" in self.aspects
        known: dict[str, Answer] = self.work.assignment.memo.setdefault((self.work.spec.id, "shrinking"), {})
        smallest, endless = wrong, False

        def first_failing(candidates: list[Values]) -> Values | None:
            nonlocal smallest, endless
            by_text = {repr(values): values for values in candidates}
            if unknown := [text for text in by_text if text not in known]:
                known.update((each.arguments, each) for each, _ in answers(reference, self.function, unknown, apart))
            exceptions = "exceptions" in self.aspects
            cases = [case for case in map(known.__getitem__, by_text) if case.value or (case.error and exceptions)]
            index = None if endless else self._first_wrong(cases)
            if index is None or self._first_wrong([cases[index]]) is None:
                return None
            smallest, endless = cases[index], self._run([cases[index]]).ending.kind == "limit"
            return by_text[smallest.arguments]

        with Session(program) as reference:
            shrink(self.shapes, ast.literal_eval(wrong.arguments), first_failing)
        return smallest

    def _carried_state(self, earlier: Sequence[Answer], wrong: Answer) -> Finding:
        """The call is right by itself, so something outlives an earlier one."""
        returning = [case for case in earlier if case.value]
        pairs = ([case, wrong] for case in reversed(returning))
        shortest = next((pair for pair in pairs if self._first_wrong(pair) == 1), None)
        cases = shortest or [*returning, wrong]
        if self._first_wrong(cases) != len(cases) - 1:
            raise Undecided(f"{call_text(self.function, wrong.arguments)} was wrong once, and right when tried again.")
        finding = self._finding(cases)
        before = call_text(self.function, cases[0].arguments) if shortest else "other calls"
        return failed(
            f"After {before}: {finding.message} By itself the call is right, so something is kept from one call to "
            "the next. Look for a global variable, or a list as a parameter's default.",
            game=finding.game,
            line=finding.line,
            mistake=f"keep a value from one call of {self.function} to the next",
            caption=finding.caption,
        )

    def _finding(self, cases: Sequence[Answer]) -> Finding:
        run, case = self._run(cases), cases[-1]
        answer = answer_of(case.arguments, run.outcomes[-1], run.text)
        call = call_text(self.function, case.arguments)
        caption = f"We called {call}."
        if run.ending.error == "NameError" and not run.ending.stack:
            return missing_function(self.work, self.function, run)
        if run.ending.broke and not (case.error and answer.error):
            return accident(run, f"in the call {call}", caption=caption)
        message, mistake = self._complaint(case, answer, run)
        # The repr of a generator or an object holds an address, which a second run would not repeat.
        game = run if answer.value == without_addresses(answer.value) else None
        ask = run.turns[-1].ask
        line = ask.line if ask else run.ending.line or _definitions(self.work).get(self.function)
        return failed(f"{call} {message}", game=game, line=line, mistake=f"{mistake} {call}", caption=caption)

    def _complaint(self, case: Answer, answer: Answer, run: Transcript) -> tuple[str, str]:
        value, wanted = _short(answer.value), _short(case.value)
        if run.ending.kind == "waiting":
            return "asked for input. It should work from its parameters alone.", "ask for input in"
        if case.error:
            did = f"raised {answer.error}" if answer.error else f"returned {value or 'nothing'}"
            return f"{did}, but it should raise {case.error}.", f"do not raise {case.error} in"
        if not answer.value:
            return f"ended the program, but it should return {wanted}.", "end the program in"
        aspect = self._difference(case, answer)
        if aspect == "arguments":
            left = _short((answer.afterwards or case.arguments)[1:-1].removesuffix(","))
            wanted = _short(case.afterwards[1:-1].removesuffix(","))
            should = f"they should become {wanted}" if wanted else "it should leave them as they were"
            return f"left its arguments as {left}, but {should}.", "leave the wrong arguments after"
        if aspect == "output":
            return f"printed {quoted(answer.output)}, but it should print {quoted(case.output)}.", "print wrongly in"
        message = f"returned {value}, but it should return {wanted}."
        if answer.value == "None":
            advice = " Printing a value does not return it." if run.text else " Does every path end in a return?"
            return message + advice, "return nothing from"
        return message, "return a wrong value from"


def missing_function(work: Work, function: str, run: Transcript) -> Finding:
    defined = _definitions(work)
    loading = [outcome.ending for outcome in run.outcomes[: len(loading_steps(work.session))]]
    stop = next((ending for ending in loading if ending.kind != "exited"), None)
    if function not in defined:
        advice = suggestion(function, defined).replace("Did you mean", "Did you mean to give that name to")
        return failed(f"{work.source.name} has no function named {function}.{advice}", mistake=f"leave out {function}")
    if stop is None:
        message = f"{function} is not defined when {work.source.name} is imported."
        if defined[function] > MODULE_STRIDE:
            message += f" Import it there by name, with `from ... import {function}`."
            return failed(message, line=defined[function], mistake=f"leave {function} in another file")
        message += " Is its def indented by mistake?"
        return failed(message, line=defined[function], mistake=f"indent the def of {function}")
    if stop.broke:
        return accident(run, f"before {function} was defined", ending=stop)
    raise Undecided(
        f"{work.source.name} asks for input before it defines {function}, so the function cannot be tried. "
        "Move that code below your functions."
    )


def _definitions(work: Work) -> dict[str, int]:
    main_file_last = sorted(work.written, key=lambda placed: placed[1] < MODULE_STRIDE)
    return {node.name: line for node, line in main_file_last if isinstance(node, ast.FunctionDef)}


def _short(text: str) -> str:
    text = without_addresses(text)
    return text if len(text) <= MAX_SHOWN else text[: MAX_SHOWN - 3] + "..."
