"""Random programs and functions, judged by the outcomes that they can give."""

from typing import Any

from grader.judge.accidents import breakdown
from grader.judge.check import check
from grader.judge.checks.compare.functions import broken_call
from grader.judge.checks.compare.options import FunctionName, Order
from grader.judge.finding import Finding, fault, passed
from grader.judge.work import Work
from grader.play.compare.calls import arguments_of, call_text
from grader.play.compare.matching import Matcher, spelled_showing
from grader.play.compare.outcomes import (
    OddOutcome,
    Outcomes,
    odd_output,
    odd_value,
    possible_showings,
    possible_values,
    values_of,
)
from grader.play.questions import Lines
from grader.text.phrases import Phrases
from grader.text.phrasing import listed, typed_lines


@check("Every outcome can happen, and no other")
def outcomes(
    work: Work,
    *,
    examples: tuple[Lines, ...] = ((),),
    phrases: Phrases = (),
    answers: tuple[int, ...] | None = None,
    order: Order = "same",
) -> Finding:
    """On each example, the program can show just the numbers and key phrases that the reference can."""
    matcher = Matcher(answers, order == "any")
    expected = work.reference.answer(possible_showings, examples, phrases, matcher)
    for lines, possible in zip(examples, expected, strict=True):
        if odd := odd_output(work.playable, lines, possible, phrases, matcher):
            return _wrong_output(odd, possible, f"on the input {typed_lines(lines)}" if lines else "when run")
    return passed()


@check("The function can return every outcome, and no other")
def returns(work: Work, *, name: FunctionName, examples: tuple[str | list[Any], ...] = ("",)) -> Finding:
    """On each example, the function `name` can return just the values that the reference's can."""
    for example in examples:
        possible = work.reference.answer(possible_values, name, example)
        if odd := odd_value(work.playable, name, arguments_of(example), possible):
            return _wrong_value(work, odd, possible, name, call_text(name, arguments_of(example)))
    return passed()


def _wrong_output(odd: OddOutcome, possible: Outcomes, given: str) -> Finding:
    if odd.kind == "breaks":
        return breakdown(odd.evidence, given)
    if not isinstance(odd.value, str):
        never = spelled_showing(odd.value)
        message = f"In {possible.runs} runs {given}, your program never showed {never}, which should be possible."
        return fault(odd.evidence, message.replace(" when run", ""), f"never show {never}")
    if odd.kind == "always the same":
        message = f"Your program shows the same every time {given}, but the outcome should be random."
        return fault(odd.evidence, message, "show the same outcome every time")
    known = {value for each in possible.shown for value in values_of(each)}
    stranger = next((item.line for item in odd.items if item.value not in known), None)
    samples = "; ".join(map(spelled_showing, dict.fromkeys([possible.shown[0], possible.shown[-1]])))
    shown = f"{listed([item.text for item in odd.items])} {given}, which the handout's rules cannot give"
    message = f"Your program showed {shown if odd.items else f'no outcome that changes {given}'}."
    return fault(
        odd.evidence.at(stranger), f"{message} Possible outcomes include: {samples}.", "show an impossible outcome"
    )


def _wrong_value(work: Work, odd: OddOutcome, possible: Outcomes, function: str, call: str) -> Finding:
    if odd.evidence.run:
        return broken_call(work, function, call, odd.evidence.run)
    if odd.kind == "never":
        message = f"In {possible.runs} calls, {call} never returned {odd.value}, which should be possible."
        return fault(odd.evidence, message, f"never return {odd.value} from {call}")
    message = f"{call} returned {str(odd.value)[:200]}. It should return one of {listed(possible.returned)}."
    return fault(odd.evidence, message, f"return an impossible value from {call}")


CHECKS = {"outcomes": outcomes, "returns": returns}
