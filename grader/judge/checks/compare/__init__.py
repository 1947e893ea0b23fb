"""Functions and programs, compared with the reference solution on drawn and listed inputs."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from grader.assignment.inputs import Shape
from grader.errors import Undecided
from grader.judge.check import check
from grader.judge.checks.compare.functions import wrong_call
from grader.judge.checks.compare.programs import wrong_output
from grader.judge.finding import Finding, passed
from grader.judge.work import Work
from grader.play.compare.calls import expected_answers
from grader.play.compare.functions import Aspect, FunctionTrial
from grader.play.compare.matching import Matcher
from grader.play.compare.program_trial import ProgramTrial
from grader.play.compare.programs import expected_showings
from grader.play.compare.reference import NO_COST
from grader.play.questions import Lines
from grader.text.phrases import Phrases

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
    expected = work.reference.answer(expected_answers, *asked)
    trial = FunctionTrial(work.playable, work.reference, name, inputs, compare, tolerance, order == "any")
    wrong = trial.wrong_call(expected)
    return wrong_call(work, name, wrong) if wrong else passed()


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
    expected = work.reference.answer(expected_showings, inputs, examples, count, phrases)
    matcher = Matcher(answers, order == "any", tolerance)
    if not any(wanted.numbers or wanted.phrases for wanted in (matcher.wanted(c.showing) for c in expected.cases)):
        problem = "the reference shows no such number or phrase; list the words that count under phrases."
        raise Undecided(f"{NO_COST} {work.spec.origin.error(problem)}")
    wrong = ProgramTrial(work.playable, work.reference, inputs, phrases, matcher).mismatch(expected)
    return wrong_output(wrong) if wrong else passed()


CHECKS = {"function": function, "program": program}
