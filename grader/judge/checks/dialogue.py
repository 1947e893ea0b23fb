"""Scripted dialogues: lines to type, and what must appear."""

from grader.judge.accidents import breakdown
from grader.judge.check import check
from grader.judge.finding import Finding, fault, passed
from grader.judge.work import Work
from grader.play.compare.script import Departure, Exchange, departure
from grader.text.expectation import Strictness
from grader.text.phrasing import listed, quoted, typed_lines


@check("The program follows the dialogue")
def script(
    work: Work,
    *,
    type: tuple[str, ...] = (),
    expect: tuple[str, ...] = (),
    forbid: tuple[str, ...] = (),
    then: tuple[Exchange, ...] = (),
    ends: bool = False,
    strict: tuple[Strictness, ...] = (),
) -> Finding:
    """Type lines and look for texts, in order. `then` holds further exchanges."""
    left = departure(work.playable, [Exchange(type, expect, forbid), *then], ends, strict)
    return _finding(left, strict) if left else passed()


def _finding(left: Departure, strict: tuple[Strictness, ...]) -> Finding:
    when = f"after the input {typed_lines(left.typed)}" if left.typed else "at the start"
    if left.kind == "breaks":
        return breakdown(left.evidence, when)
    if left.kind == "ends early":
        message = f"Your program ended before it had read the input {typed_lines(left.typed)}."
        return fault(left.evidence, message, "end before reading all the input")
    if left.kind == "goes on":
        return fault(left.evidence, "Your program should end here, but asks for more.", "do not end")
    start, text = f"{when[0].upper()}{when[1:]}, your program", quoted(left.text, spacing="spacing" in strict)
    if left.kind == "shows":
        return fault(left.evidence, f"{start} shows {text}, but should not.", f"show {text} {when}")
    message = f"{start} should show {text}."
    if left.kind == "out of order":
        message += f" The order must be {listed([quoted(each) for each in left.exchange.expect])}."
    elif left.said.strip():
        message += f" It shows {quoted(left.said, spacing='spacing' in strict)}."
    if strict:
        message += f" The {listed(strict)} must be just as shown{', where · is a space' * ('spacing' in strict)}."
    return fault(left.evidence, message, f"do not show {text} {when}")


CHECKS = {"script": script}
