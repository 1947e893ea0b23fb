"""What a student's program shows in place of the reference's answers, in a beginner's words."""

from dataclasses import replace

from grader.assignment.inputs import Shape
from grader.errors import Undecided
from grader.judge.accidents import breakdown
from grader.judge.check import check
from grader.judge.checks.compare.options import Count, Order, Tolerance
from grader.judge.finding import Finding, fault, passed, review
from grader.judge.work import Work
from grader.play.compare.matching import Matcher, spelled
from grader.play.compare.program_trial import Mismatch, ProgramTrial
from grader.play.compare.programs import Fact, expected_showings
from grader.play.compare.reference import NO_COST
from grader.play.compare.shown import Item, said_phrases
from grader.play.questions import Lines
from grader.text.phrases import Phrases
from grader.text.phrasing import listed, typed_lines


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


def wrong_output(wrong: Mismatch) -> Finding:
    evidence, lines = wrong.evidence, wrong.case.lines
    assert evidence.run is not None
    given = f"on the input {typed_lines(lines)}" if lines else "when run"
    if evidence.run.ending.broke:
        return breakdown(evidence, given)
    if wrong.is_only_echoed:
        message = "The right answer appears only where your program repeats its input, so a person will read this."
        return review(message, game=evidence.run)
    fact = wrong.matcher.missing(wrong.items, wrong.case.showing)
    message, mistake, blamed = _wrong_phrases(wrong) if fact is None else _wrong_numbers(wrong, fact)
    message = f"{given[0].upper()}{given[1:]}, your program {message}"
    if evidence.run.ask:
        message += " It is still asking for input."
    return fault(evidence.at(blamed[0].line if blamed else None), message, mistake.format(given=given))


def _wrong_phrases(wrong: Mismatch) -> tuple[str, str, list[Item]]:
    expected, said = wrong.case.showing.phrases, said_phrases(wrong.items)
    wanted, found = (listed([f'"{each}"' for each in sorted(side)]) for side in (expected, said))
    message = f"should say {wanted}. It says {found}." if said else f"should say {wanted}. It does not."
    if not expected:
        message = f"says {found}, but should not."
    elif not said and any(item.value in expected for item in wrong.wording):
        message = f"should say {wanted}. That stands only in words that it prints for every input."
    return (
        message,
        "say the wrong thing {given}",
        [item for item in wrong.items if item.is_phrase and item.value not in expected],
    )


def _wrong_numbers(wrong: Mismatch, missing: Fact) -> tuple[str, str, list[Item]]:
    matcher, showing = wrong.matcher, wrong.case.showing
    numbers = [item for item in wrong.items if not item.is_phrase]
    answers = [item for item in numbers if item.turn and not item.in_prompt] or numbers
    # An item is blamed only if its place leaves no doubt.
    odd = [item for item in answers if not any(matcher.equals(item, fact) for fact in showing.numbers)]
    suspects = answers if matcher.answers and len(matcher.answers) == 1 else odd
    blamed = odd if len({item.line for item in suspects}) == 1 else []
    wanted = listed([spelled(each) for each in showing.numbers])
    if replace(matcher, any_order=True).missing(wrong.items, showing) is None:
        return f"should show {wanted} in that order.", "mix up the order", blamed
    found = listed([item.text for item in answers]) if answers else "no number"
    return f"should show {wanted}. It shows {found}.", f"do not show {spelled(missing)} {{given}}", blamed
