"""compare.function, and a wrong call in a beginner's words."""

import ast
from typing import Annotated, Any

from msgspec import Meta

from grader.assignment.inputs import Shape
from grader.errors import Undecided, suggestion
from grader.judge.accidents import accident, named_as
from grader.judge.check import check
from grader.judge.checks.compare.options import Count, FunctionName, Order, Tolerance
from grader.judge.finding import Credit, Finding, fault, passed, with_share
from grader.judge.unread_cells import not_defined
from grader.judge.work import Work
from grader.play.compare.calls import CallResult, call_text, expected_answers, loading_steps
from grader.play.compare.functions import Aspect, FunctionTrial, WrongCall
from grader.play.compare.kinds import kinds_of_calls, right_kinds
from grader.play.compare.values import Opaque, parsed, without_addresses
from grader.play.evidence import Evidence
from grader.run.program import MODULE_STRIDE
from grader.run.transcript import Transcript
from grader.run.worker.names import OBJECT
from grader.text.phrasing import quoted, shortened

MAX_SHOWN = 200


@check("The function gives the right answers")
def function(
    work: Work,
    *,
    name: FunctionName,
    inputs: tuple[Shape, ...] = (),
    examples: tuple[str | list[Any], ...] = (),
    count: Count = 100,
    compare: Annotated[tuple[Aspect, ...], Meta(min_length=1)] = ("result",),
    tolerance: Tolerance = 1e-9,
    order: Order = "same",
    credit: Credit = "all",
) -> Finding:
    """Call the function `name`, and compare it with the reference's."""
    asked = (name, inputs, examples, count, "exceptions" in compare, "output" in compare)
    expected = work.reference.answer(expected_answers, *asked)
    trial = FunctionTrial(work.playable, work.reference, name, inputs, compare, tolerance, order == "any")
    cases = (*expected.drawn, *expected.listed)
    # Asked whether or not the function fails, so that a kit has them.
    kinds = work.reference.answer(kinds_of_calls, name, [case.arguments for case in cases]) if credit == "share" else []
    if (wrong := trial.wrong_call(expected)) is None:
        return passed()
    failing = [number for number, has_rivals in trial.wrong_cases(expected) if not has_rivals] if kinds else []
    return with_share(wrong_call(work, name, wrong), *right_kinds(kinds, failing))


def wrong_call(work: Work, function: str, wrong: WrongCall) -> Finding:
    finding = _by_itself(work, function, wrong)
    if not wrong.earlier:
        return finding
    before = call_text(function, wrong.earlier[0].arguments) if len(wrong.earlier) == 1 else "other calls"
    message = (
        f"After {before}: {finding.message} By itself the call is right, so something is kept from one call to "
        "the next. Look for a global variable, or a list as a parameter's default."
    )
    evidence = Evidence(finding.game, finding.line, finding.caption)
    return fault(evidence, message, f"keep a value from one call of {function} to the next")


def _by_itself(work: Work, function: str, wrong: WrongCall) -> Finding:
    run, call = wrong.run, call_text(function, wrong.expected.arguments)
    if run.ending.broke and (not (wrong.expected.error and wrong.found.error) or _is_undefined(run)):
        return broken_call(work, function, call, run)
    message, mistake = _complaint(wrong)
    line = run.ask.line if run.ask else run.ending.line or _definitions(work).get(function)
    return fault(Evidence(run, line, f"We called {call}."), f"{call} {message}", f"{mistake} {function}")


def broken_call(work: Work, function: str, call: str, run: Transcript) -> Finding:
    if _is_undefined(run):
        return missing_definition(work, function, run)
    when = f"in the call {call}"
    return named_as(accident(run, when, caption=f"We called {call}."), when, f"in {function}")


def _is_undefined(run: Transcript) -> bool:
    return run.ending.error == "NameError" and not run.ending.stack


def _complaint(wrong: WrongCall) -> tuple[str, str]:
    """What the call did, and the start of the mistake's name."""
    case, answer, aspect, run, _ = wrong
    value, wanted = shown_value(answer, case), shown_value(case, answer)
    if run.ending.kind == "waiting":
        return "asked for input. It should work from its parameters alone.", "ask for input in"
    if case.error:
        did = f"raised {answer.error}" if answer.error else f"returned {value or 'nothing'}"
        return f"{did}, but it should raise {case.error}.", f"do not raise {case.error} in"
    if not answer.value:
        return f"ended the program, but it should return {wanted}.", "end the program in"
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


def missing_definition(work: Work, function: str, run: Transcript, is_class: bool = False) -> Finding:
    defined = _definitions(work, ast.ClassDef if is_class else ast.FunctionDef)
    noun, keyword = ("class", "class statement") if is_class else ("function", "def")
    loading = [outcome.ending for outcome in run.outcomes[: len(loading_steps(work.program))]]
    stop = next((ending for ending in loading if ending.kind != "exited"), None)
    # A function that is not there may be one that an import, which broke, would have brought.
    if function not in defined and not (stop and stop.broke and _is_import(work, stop.line)):
        advice = suggestion(function, defined).replace("Did you mean", "Did you mean to give that name to")
        absent = fault(
            Evidence(), f"{work.source.name} has no {noun} named {function}.{advice}", f"leave out {function}"
        )
        return not_defined(absent, work.source, function)
    if stop is None:
        message = f"{function} is not defined when {work.source.name} is imported."
        if defined[function] > MODULE_STRIDE:
            message += f" Import it there by name, with `from ... import {function}`."
            return fault(Evidence(line=defined[function]), message, f"leave {function} in another file")
        message += f" Is its {keyword} indented by mistake?"
        return fault(Evidence(line=defined[function]), message, f"indent the {keyword} of {function}")
    if stop.broke:
        return accident(run, f"before {function} was defined", ending=stop)
    raise Undecided(
        f"{work.source.name} asks for input before it defines {function}, so the {noun} cannot be tried. "
        f"Move that code below your {'class' if is_class else 'functions'}."
    )


def _is_import(work: Work, line: int | None) -> bool:
    return line is None or line > MODULE_STRIDE or work.program.code_at(line).startswith(("import ", "from "))


def _definitions(work: Work, kind: type[ast.FunctionDef | ast.ClassDef] = ast.FunctionDef) -> dict[str, int]:
    main_file_last = sorted(work.written, key=lambda placed: placed[1] < MODULE_STRIDE)
    return {node.name: line for node, line in main_file_last if isinstance(node, kind)}


def shown_value(result: CallResult, other: CallResult) -> str:
    """Its value. Two objects are shown by their attributes, since that is how they were compared."""
    if result.attributes and other.attributes:
        spelt = parsed(result.attributes)
        return _short(spelt.text.replace(OBJECT, "") if isinstance(spelt, Opaque) else repr(spelt))
    return _short(result.value)


def _short(text: str) -> str:
    return shortened(without_addresses(text), MAX_SHOWN)
