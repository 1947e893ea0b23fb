"""A comparison's wrong inputs with both answers, in a form that is the same for all students who behave alike."""

from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256

from grader.judge.finding import Finding
from grader.judge.result import Difference
from grader.judge.well_formed import storable_text
from grader.play.compare.calls import CallResult, call_text
from grader.play.compare.values import usual_form
from grader.text.phrasing import quoted, shortened

_MOST_SHOWN = 300


def with_differences(finding: Finding, differences: Iterable[Difference]) -> Finding:
    return replace(finding, differences=tuple({each.case: each for each in differences}.values()))


def difference(case: object, given: str, wanted: str, found: str) -> Difference:
    """`case` is the whole input, of which `given` may show only the start."""
    texts = (shortened(storable_text(text), _MOST_SHOWN) for text in (given, wanted, found))
    return Difference(sha256(ascii(case).encode()).hexdigest()[:12], *texts)


def of_call(function: str, case: CallResult, answer: CallResult, aspect: str | None) -> Difference:
    """`aspect` is the one in which the student's function goes wrong."""

    def told(result: CallResult, other: CallResult) -> str:
        if result.value and aspect == "arguments":
            return f"leaves its arguments as {usual_form(result.afterwards or case.arguments)[1:-1].removesuffix(',')}"
        if result.value and aspect == "output":
            return f"prints {quoted(result.output, _MOST_SHOWN)}"
        return result_of(result, other)

    return difference(case.arguments, call_text(function, case.arguments), told(case, answer), told(answer, case))


def result_of(result: CallResult, other: CallResult) -> str:
    """What a call gave. Two objects are told by their attributes, since that is how they were compared."""
    if result.error or not result.value:
        return f"raises {result.error}" if result.error else "does not return"
    return usual_form(result.attributes if result.attributes and other.attributes else result.value)
