"""Functions and programs, compared with the reference solution on drawn and listed inputs."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from grader.errors import Undecided
from grader.judge.check import check
from grader.judge.compare.calls import expected_answers
from grader.judge.compare.functions import Aspect, FunctionTrial
from grader.judge.compare.matching import Matcher
from grader.judge.compare.program_trial import ProgramTrial
from grader.judge.compare.programs import Lines, expected_showings
from grader.judge.compare.reference import from_reference
from grader.judge.compare.shapes import Shape
from grader.judge.compare.shown import Phrases
from grader.judge.finding import Finding
from grader.judge.work import Work

Count = Annotated[int, Meta(ge=1, le=2_000)]
Tolerance = Annotated[float, Meta(ge=0)]
Order = Literal["same", "any"]
FunctionName = Annotated[str, Meta(pattern=r"^\w+$", description="a function's name, without brackets")]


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
) -> Finding:
    """Call the function `name`, and compare it with the reference's."""
    asked = (name, inputs, examples, count, "exceptions" in compare, "output" in compare)
    expected = from_reference(work, expected_answers, *asked)
    return FunctionTrial(work, name, inputs, compare, tolerance, order == "any").judge(expected)


@check("The program shows the right answers")
def program(
    work: Work,
    *,
    inputs: tuple[Shape, ...] = (),
    examples: tuple[Lines, ...] = (),
    count: Count = 60,
    phrases: Phrases = (),
    answers: tuple[int, ...] | None = None,
    tolerance: Tolerance | None = None,
    order: Order = "same",
) -> Finding:
    """Type inputs into the program. It must show the numbers and key phrases that the reference shows."""
    expected = from_reference(work, expected_showings, inputs, examples, count, phrases)
    matcher = Matcher(answers, order == "any", tolerance)
    if not any(wanted.numbers or wanted.phrases for wanted in (matcher.wanted(c.showing) for c in expected.cases)):
        problem = "the reference shows no such number or phrase; list the words that count under phrases."
        raise Undecided(f"The assignment has a fault, which costs you nothing. {work.spec.origin.error(problem)}")
    return ProgramTrial(work, inputs, phrases, matcher).judge(expected)


CHECKS = {"function": function, "program": program}
