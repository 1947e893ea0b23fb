"""Calling one function of a program on many inputs."""

import ast
from collections.abc import Iterator, Sequence

from msgspec import Struct

from grader.assignment.inputs import Shape
from grader.errors import RubricFault
from grader.play.compare.drawing import constants_of, draw_inputs
from grader.play.compare.rounding import is_by_rounding, is_too_much, other_roundings, unrounded
from grader.play.compare.values import without_addresses
from grader.run.program import Program
from grader.run.request import Call, Draws, Request, RunCell, Script, Step
from grader.run.session import Session
from grader.run.transcript import Outcome, Transcript


class CallResult(Struct, frozen=True, array_like=True, omit_defaults=True):
    """What one call did. Values are reprs."""

    arguments: str
    value: str = ""  # empty if it did not return
    afterwards: str = ""  # the arguments after the call, if it changed them
    error: str = ""  # the exception's name
    output: str = ""
    attributes: str = ""  # see Outcome


class ExpectedCalls(Struct, frozen=True, array_like=True):
    drawn: tuple[CallResult, ...]  # the smallest first
    listed: tuple[CallResult, ...]


def loading_steps(program: Program) -> tuple[Step, ...]:
    """The steps that import the file. They stand aside, so that a student's trial calls and prompts cost nothing."""
    cells = program.source.cells
    if cells is None:
        return (Script(dialogue=False, as_main=False),)
    return tuple(RunCell(dialogue=False, index=index) for index in range(len(cells)))


def run_calls(session: Session, function: str, inputs: Sequence[str], draws: Draws = Draws()) -> Transcript:  # noqa: B008
    """One run, which ends at the first call that does not return. So an endless loop is waited for only once."""
    calls = (Call(function=function, arguments=arguments) for arguments in inputs)
    return session.run(Request(draws=draws, steps=(*loading_steps(session.program), *calls)))


def answers(
    session: Session, function: str, inputs: Sequence[str], apart: bool
) -> Iterator[tuple[CallResult, Outcome]]:
    """What each call does, worked out as it is read. With `apart`, each has its own run, and its output is kept."""
    loading, done = len(loading_steps(session.program)), 0
    while done < len(inputs):
        run = run_calls(session, function, inputs[done : done + 1] if apart else inputs[done:])
        outcomes = run.outcomes[loading:]
        if len(outcomes) == 0:  # the worker died, and took the record of the whole run with it
            if not apart:
                yield from answers(session, function, inputs[done:], apart=True)
                return
            outcomes = run.outcomes[-1:]
        for outcome in outcomes:
            yield answer_of(inputs[done], outcome, run.text if apart else ""), outcome
            done += 1


def answer_of(arguments: str, outcome: Outcome, output: str) -> CallResult:
    afterwards = outcome.arguments if outcome.arguments and outcome.arguments != arguments else ""
    error = outcome.ending.error if outcome.ending.kind == "crashed" else ""
    return CallResult(arguments, outcome.value or "", afterwards, error, output, outcome.attributes or "")


def call_text(function: str, arguments: str) -> str:
    return f"{function}({arguments[1:-1].removesuffix(',')})"


def expected_answers(
    session: Session,
    function: str,
    shapes: tuple[Shape, ...],
    examples: tuple[object, ...],
    count: int,
    exceptions: bool,
    output: bool,
) -> ExpectedCalls:
    """The reference's answers. Unless `exceptions` are compared, an input that it refuses is no part of the task."""
    listed = [arguments_of(example) for example in examples] or ([] if shapes else ["()"])
    inputs = [repr(values) for values in draw_inputs(shapes, count, constants_of(session.program))] if shapes else []
    found: list[tuple[CallResult, Outcome]] = []
    for answer, outcome in answers(session, function, [*inputs, *listed], output):
        if not answer.value and (not answer.error or (len(found) >= len(inputs) and not exceptions)):
            raise RubricFault(_fault(function, answer, outcome))
        if answer.error == "NameError":
            raise RubricFault(_fault(function, answer, outcome))
        found.append((answer, outcome))
    if not any(answer.value for answer, _ in found) and (not exceptions or found[0][0].error == "TypeError"):
        raise RubricFault(_fault(function, *found[0]))
    drawn = tuple(answer for answer, _ in found[: len(inputs)] if answer.value or exceptions)
    _refuse_chance(session, function, drawn or [found[-1][0]])
    drawn = _without_rounding(session, function, drawn) or drawn
    return ExpectedCalls(drawn, tuple(answer for answer, _ in found[len(inputs) :]))


def _without_rounding(session: Session, function: str, cases: tuple[CallResult, ...]) -> tuple[CallResult, ...]:
    """The cases whose answers do not rest on the rounding of floats."""
    inputs = [case.arguments for case in cases]
    with unrounded(session, inputs) as copy:
        if copy is None:
            return cases
        pairs = zip(cases, answers(copy, function, inputs, apart=False), strict=True)
        return tuple(case for case, (_, meant) in pairs if not is_by_rounding(case.value, case.error, meant))


def rounded_calls(
    session: Session, function: str, cases: Sequence[CallResult], output: bool
) -> dict[int, list[CallResult]]:
    """What the reference's copies answer, by the number of each case in which that is not what it answers itself."""
    inputs, found = [case.arguments for case in cases], dict[int, list[CallResult]]()
    for copy in other_roundings(session, inputs):
        for number, (answer, outcome) in enumerate(answers(copy, function, inputs, output)):
            if not is_too_much(outcome.ending) and _told(answer) != _told(cases[number]):
                found[number] = list(dict.fromkeys([*found.get(number, ()), answer]))
    return dict(sorted(found.items()))


def _told(answer: CallResult) -> str:
    return without_addresses(repr(answer))


def _refuse_chance(session: Session, function: str, known: Sequence[CallResult]) -> None:
    inputs = [answer.arguments for answer in known if answer.value]
    runs = [run_calls(session, function, inputs, Draws(seed=seed)) for seed in (1, 2, 3, 4)]
    if any(not run.same_as(runs[0]) for run in runs):
        raise RubricFault(f"the reference's {function} is random; use chance.returns.")


def _fault(function: str, answer: CallResult, outcome: Outcome) -> str:
    what = f"raises {answer.error}: {outcome.ending.message}" if answer.error else "does not return"
    return f"the reference's {call_text(function, answer.arguments)} {what}."


def arguments_of(example: object) -> str:
    """The repr of an example's arguments, which it gives as a list or as the text between the call's brackets."""
    if isinstance(example, list | tuple):
        return repr(tuple(example))
    try:
        return repr(ast.literal_eval(f"({str(example).strip().removesuffix(',')},)") if example != "" else ())
    except (SyntaxError, ValueError, TypeError):
        raise RubricFault(f"found the example {example}; use Python literals, such as \"3, 'a', (1, 2)\".") from None
