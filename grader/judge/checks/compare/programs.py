"""compare.program, and what a program shows in place of the reference's answers, in a beginner's words."""

import shlex
from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from grader.assignment.inputs import Shape
from grader.basis import SEEN, inferred
from grader.errors import Undecided
from grader.judge.accidents import breakdown, named_as
from grader.judge.check import check
from grader.judge.checks.compare.flaws import told
from grader.judge.checks.compare.options import Count, Order, Tolerance
from grader.judge.diagnoses import DECIMAL_IN_INT, refuses_decimal
from grader.judge.finding import Credit, Finding, fault, passed, review, with_share
from grader.judge.work import Work
from grader.play.compare.effects import Aspect
from grader.play.compare.given import Day, Example, FilePath, Given, Web, absent_keys, own_clock_of
from grader.play.compare.kinds import kinds_of_runs, right_kinds
from grader.play.compare.matching import Matcher, spelled
from grader.play.compare.program_trial import Mismatch, ProgramTrial
from grader.play.compare.programs import Case, Task, expected_showings
from grader.play.compare.reference import NO_COST
from grader.play.compare.shown import Item, said_phrases
from grader.play.questions import Lines
from grader.text.phrases import Phrases
from grader.text.phrasing import listed, shortened, typed_lines

_READ_ARGUMENTS = frozenset({"argparse", "click", "docopt", "fileinput", "fire", "getopt", "optparse", "typer"})


@check("The program shows the right answers")
def program(
    work: Work,
    *,
    inputs: tuple[Shape, ...] = (),
    examples: tuple[Lines | Example | str, ...] = (),
    count: Count = 60,
    phrases: Phrases = (),
    answers: tuple[int, ...] | None = None,
    tolerance: Tolerance | None = None,
    order: Order = "same",
    compare: Annotated[tuple[Aspect, ...], Meta(min_length=1)] = ("answers",),
    args: tuple[Shape | str, ...] = (),
    files: dict[FilePath, Shape | str] | None = None,
    eof: bool = False,
    today: Day | None = None,
    web: Web | None = None,
    asks_again: Lines = (),
    credit: Credit = "all",
    made_up: bool = False,
) -> Finding:
    """Run the program on each input, and compare what it shows, how it ends and what it writes with the reference."""
    task = Task(Given(args, files or {}, eof, today or "", web or {}), compare, asks_again)
    runs = tuple((each,) if isinstance(each, str) else each for each in examples)
    # A task that format 1 could state is asked as it was then, so that its recorded answers are found.
    expected = work.reference.answer(expected_showings, inputs, runs, count, phrases, *[task][: task != Task()])
    matcher = Matcher(answers, order == "any", tolerance)
    if problem := _nothing_to_compare(expected.cases, compare, matcher):
        raise Undecided(f"{NO_COST} {work.spec.origin.error(problem)}")
    # Asked whether or not the program fails, so that a kit has them.
    kinds = work.reference.answer(kinds_of_runs, [case.request for case in expected.cases]) if credit == "share" else []
    trial = ProgramTrial(work.playable, work.reference, inputs, phrases, matcher, task)
    if (wrong := trial.mismatch(expected, every_case=credit == "share")) is None:
        return passed()
    if wrong.case.setting.today and (library := own_clock_of(work.program)):
        why = f"It may ask {library} for the date, and so get the grading machine's, not {wrong.case.setting.today}."
        wrong = wrong._replace(evidence=wrong.evidence.resting_on(inferred(why)))
    is_unanswered = wrong.evidence.run and any(each.withheld for each in wrong.evidence.run.outcomes)
    if made_up and not is_unanswered and (keys := absent_keys(work.program, wrong.case.request)):
        why = f'Your program looks up "{keys[0]}", which our sample data lacks and the real data may have.'
        wrong = wrong._replace(evidence=wrong.evidence.resting_on(inferred(why)))
    return with_share(_ignored_arguments(work, wrong) or _wrong_run(wrong), *right_kinds(kinds, wrong.wrong))


def _nothing_to_compare(cases: tuple[Case, ...], compare: tuple[Aspect, ...], matcher: Matcher) -> str:
    """Why the check would pass any program in one of its aspects, if it would."""
    sound = [case for case in cases if not case.effects.fails]
    showings = [matcher.wanted(case.showing) for case in cases]
    if "answers" in compare and sound and not any(each.numbers or each.phrases for each in showings):
        return "the reference shows no such number or phrase; list the words that count under phrases, or compare text."
    if "text" in compare and sound and not any(case.effects.text for case in sound):
        return "the reference prints no text that depends on its input."
    if "block" in compare and sound and not any(case.effects.block for case in sound):
        return "the reference prints nothing after its first question."
    if ("files" in compare or "created" in compare) and sound and not any(case.effects.files for case in sound):
        return "the reference writes no file."
    if not sound and "status" not in compare:
        return "the reference ends with an error in every run; are its arguments or files missing?"
    return ""


def _ignored_arguments(work: Work, wrong: Mismatch) -> Finding | None:
    run, program = wrong.evidence.run, work.program
    if (
        not (run and run.request.args and run.turns[0].ask)
        or "argv" in program.names
        or program.imports & _READ_ARGUMENTS
    ):
        return None
    message = f"Run {_given(wrong.case)}, your program asks for input, but never reads its command line."
    evidence = wrong.evidence._replace(line=run.turns[0].ask.line, basis=SEEN)
    return fault(evidence, f"{message} The arguments are in sys.argv.", "do not read the command line")


def _given(case: Case) -> str:
    setting = case.setting
    said = [f"with the arguments {shortened(shlex.join(setting.args), 100)}"] if setting.args else []
    said += [f"on the input {typed_lines(case.lines)}"] if case.lines else []
    return " and ".join(said) or (
        "on no input" if setting.eof else "when run with no arguments" if case.effects.fails else "when run"
    )


def _wrong_run(wrong: Mismatch) -> Finding:
    evidence, flaw, given = wrong.evidence, wrong.flaw, _given(wrong.case)
    assert evidence.run is not None
    is_asking = evidence.run.ask is not None
    if evidence.run.ending.broke and (flaw is None or flaw.kind == "breaks"):
        return _broken(wrong, given)
    if flaw:
        message, mistake = told(flaw)
        if flaw.kind == "block":
            caption = ("It should print:", *wrong.case.effects.block, "Your program's run:")
            evidence = evidence._replace(caption="\n".join(caption))
        return fault(evidence.at(flaw.line), f"{given[0].upper()}{given[1:]}, {message}", mistake)
    if wrong.is_only_echoed:
        where = "in your program's fixed words, or where it repeats its input"
        message = f"The right answer appears only {where}, so a person will read this."
        return review(message, game=evidence.run)
    fact = wrong.matcher.missing(wrong.items, wrong.case.showing)
    message, mistake, blamed = _wrong_phrases(wrong) if fact is None else _wrong_numbers(wrong)
    message = f"{given[0].upper()}{given[1:]}, your program {message}"
    if is_asking:
        message += " It is still asking for input."
    return fault(evidence.at(blamed[0].line if blamed else None), message, mistake)


def _broken(wrong: Mismatch, given: str) -> Finding:
    if wrong.flaw and wrong.flaw.found is not None:
        when = f"on the bad input {typed_lines([wrong.flaw.found])}"
        finding = named_as(breakdown(wrong.evidence, when), when, "on bad input")
        return replace(finding, message=f"{finding.message} It should ask again.")
    finding, run = named_as(breakdown(wrong.evidence, given), given, ""), wrong.evidence.run
    if not run or run.ending.kind != "crashed" or finding.status != "fail":
        return finding
    if run.ending.error == "EOFError" and run.request.eof:
        advice = "input() raises that when the input ends. Catch it with `except EOFError`, and leave the loop."
    elif wrong.case.effects.fails:
        advice = 'It should notice what is wrong and stop by itself, with sys.exit("your message").'
    elif wrong.case.showing.numbers and wrong.case.bad_line is None and refuses_decimal(run.ending.message):
        advice = f"{DECIMAL_IN_INT} Such a number is allowed here, so read it with `float`."
        finding = replace(finding, mistake="read a decimal number with int")
    else:
        return finding
    return replace(finding, message=f"Your program crashed {given}, with {run.ending.error}. {advice}")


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
        "say the wrong thing",
        [item for item in wrong.items if item.is_phrase and item.value not in expected],
    )


def _wrong_numbers(wrong: Mismatch) -> tuple[str, str, list[Item]]:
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
    mistake = (wrong.slip or "show a wrong number") if answers else "show no number"
    return f"should show {wanted}. It shows {found}.", mistake, blamed
