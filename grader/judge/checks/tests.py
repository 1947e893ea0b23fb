"""A student's own tests: they pass on the right module, and fail on wrong ones."""

from dataclasses import replace
from itertools import islice
from typing import Annotated

from msgspec import Meta

from grader.assignment.model import Positive
from grader.basis import SEEN, Basis, inferred
from grader.errors import Undecided
from grader.judge.check import check
from grader.judge.diagnoses import LIMITS
from grader.judge.doubts import doubt_of_outcomes
from grader.judge.finding import Credit, Finding, fault, no_fault, passed
from grader.judge.work import Work
from grader.play.evidence import Evidence
from grader.play.tests.oddities import Oddity, oddities_of
from grader.play.tests.planting import Wrong, planted_mistakes, right_module, supplied_mistakes
from grader.play.tests.reading import never_run
from grader.play.tests.secrecy import reference_for
from grader.play.tests.suite import Failure, Report, Suite
from grader.run.transcript import Outcome
from grader.submission.pick import pick_source
from grader.text.phrasing import counted, shortened

Module = Annotated[str, Meta(pattern=r"^[^\W\d]\w*\.py$", description="a module's file name, such as fare.py")]
MAX_SHOWN = 200
MOST_IDLE = 3  # tests that are named as never run
_UNSETTLED = inferred("A failing test tries a kind of value for which the handout may allow another result.")
_NAMING = "pytest runs the functions whose names start with test_, also in a unittest.TestCase or a class named Test..."


@check("Your tests pass")
def pass_(
    work: Work,
    *,
    module: Module,
    least: Positive = 1,
    own: bool = False,
    secret: bool | None = None,
    unsettled: tuple[Oddity, ...] = (),
) -> Finding:
    """Run the file's tests on the reference's `module`, or with `own` on the student's."""
    reference = None if own else reference_for(work.assignment, module, work.spec, secret)
    if reference is None:
        if not own:
            work.note(f"Here your tests run on your own {module}. For your grade they run on your instructor's.")
        if problem := pick_source(work.submission, module, (work.part.file,)).problem:
            if problem.waits:
                raise Undecided(problem.message)
            message = f"Your tests need your {module}. {f'Line {problem.line}: ' if problem.line else ''}"
            return fault(Evidence(), message + problem.message, problem.mistake)
    suite, report = work.learn(_tried, module, tuple(reference.answer(right_module).items()) if reference else ())
    if report.failures:
        beyond = _beyond(suite, report, unsettled)
        failures = sorted(report.failures, key=beyond.__contains__)
        return _false_test(work, suite, failures, _UNSETTLED if failures[0] in beyond else SEEN)
    if (count := len(report.passed)) < least:
        has = f"has {counted(count, 'test')}, and needs at least {least}" if count else "has no test that runs"
        advice = f"{_NAMING} A skipped test does not count, and of two with one name only the last does."
        advice = " ".join(islice(never_run(work.source), MOST_IDLE)) or advice
        return fault(Evidence(), f"{work.source.name} {has}. {advice}", "write too few tests")
    return passed()


@check("Your tests catch mistakes")
def catch(
    work: Work,
    *,
    module: Module,
    wrong: Wrong | None = None,
    credit: Credit = "all",
    secret: bool | None = None,
    unsettled: tuple[Oddity, ...] = (),
) -> Finding:
    """Run the file's tests on `wrong` versions of `module`, or on slips that the reference's tests catch."""
    if (reference := reference_for(work.assignment, module, work.spec, secret)) is None:
        raise Undecided(f"This needs your instructor's {module}, so it is checked when your work is graded.")
    texts = reference.answer(right_module)
    mistakes = reference.answer(*((supplied_mistakes, wrong) if wrong else (planted_mistakes, work.part.file)))
    suite, report = work.learn(_tried, module, tuple(texts.items()))
    missed: list[str] = []
    for mistake in mistakes:
        if mistake.behaviour not in missed and not (report.passed and suite.alarms(mistake.text, report.passed)):
            missed.append(mistake.behaviour)
    if not missed:
        return no_fault(Evidence(basis=suite.basis_of_alarms))
    basis = suite.basis_of_alarms & (_UNSETTLED if _beyond(suite, report, unsettled) else SEEN)
    for failure in report.failures:
        basis &= _basis(suite, failure)
    kinds = len({mistake.behaviour for mistake in mistakes})
    message = " ".join([_untested(suite, report, missed, kinds), *islice(never_run(work.source), MOST_IDLE)])
    finding = fault(Evidence(basis=basis), message, f"leave untested: {'; '.join(missed)}")
    return replace(finding, share=1 - len(missed) / kinds) if credit == "share" else finding


def _tried(work: Work, module: str, texts: tuple[tuple[str, str], ...]) -> tuple[Suite, Report]:
    tests = work.program
    if not texts:  # the student's module may lie elsewhere, or under a name that is nearly right
        own = pick_source(work.submission, module, (work.part.file,))
        beside = work.source.name[: work.source.name.rfind("/") + 1] + module
        tests = replace(tests, files={beside: own.text.encode(errors="replace"), **tests.files})
    return Suite(tests, module, dict(texts)).tried()


def _untested(suite: Suite, report: Report, missed: list[str], kinds: int) -> str:
    module = suite.module
    if not report.passed:
        return f"No test passes on the right {module}, so none can tell it from a wrong one."
    some = f"{len(missed)} of the {kinds} kinds" if kinds > 1 else "at least one"
    message = f"We put mistakes into {module}, and your tests missed {some}."
    if module.removesuffix(".py") not in suite.tests.own_names | suite.tests.imports:
        return f"{message} They do not import {module}. Test its functions, and not copies of them."
    aside = f" A test that fails on the right {module} catches nothing." * bool(report.failures)
    return f"{message} Test more of this: {'; '.join(missed)}.{aside}"


def _beyond(suite: Suite, report: Report, unsettled: tuple[Oddity, ...]) -> list[Failure]:
    """The failures on the right module after a call with an unsettled kind of argument."""
    if not (unsettled and suite.texts and any(each.key and each.ending.kind == "crashed" for each in report.failures)):
        return []
    odd = {each.key for each in suite.report(explain=True).failures if oddities_of(each.call) & set(unsettled)}
    return [each for each in report.failures if each.key in odd]


def _false_test(work: Work, suite: Suite, failures: list[Failure], basis: Basis) -> Finding:
    failure = failures[0]
    basis &= _basis(suite, failure)
    if failure.ending.kind == "crashed":
        if again := [each for each in suite.report((failure.key,), explain=True).failures if each.key == failure.key]:
            failure = again[0] if again[0].ending.error == failure.ending.error else failure
        else:
            basis &= inferred("The test did not do the same when it was run again.")
    whose = f"the right {suite.module}" if suite.texts else f"your {suite.module}"
    at = f" in line {failure.line}" if failure.line else ""
    start = f"{failure.test} fails{at}" if failure.test else f"{work.source.name} stops{at}, before any test is run,"
    message = f"{start} on {whose}. {_what_happened(suite, failure)}"
    if (others := len(failures) - 1) > 0:
        message += f" {counted(others, 'other test')} failed too."
    kind = "expect a wrong result" if _is_assertion(failure) else f"stop with {failure.ending.error or 'an exit'}"
    return fault(Evidence(line=failure.line, basis=basis), message, f"have tests that {kind}")


def _what_happened(suite: Suite, failure: Failure) -> str:
    ending = failure.ending
    said = shortened(ending.message.strip().partition("\n")[0], MAX_SHOWN).rstrip(".")
    call = shortened(failure.call, MAX_SHOWN)
    place = suite.program().locate(ending.line) if ending.line and not suite.texts else None
    where = f" in {place.file}, {place}" if place else ""
    if ending.kind != "crashed":
        did = LIMITS.get(ending.error, LIMITS["steps"]).did if ending.kind == "limit" else "ended Python"
        return f"It {did}{where}."
    if ending.error == "FixtureLookupError":
        return f"pytest says: {said}. A test's parameters must be fixtures, or be given by parametrize."
    if failure.asks:
        return f"It asks for input{where}, and a test has nobody to type. Call main() only under `if __name__ == ...`."
    if _is_assertion(failure):
        gives = f"There, {call} gives {shortened(failure.result, MAX_SHOWN)}. " if failure.result else ""
        return f"{gives}pytest says: {said or ending.error}."
    error = f"{ending.error}: {said}" if said else ending.error
    return f"There, {call} raises {error}{where}." if call and ending.stack else f"It raises {error}{where}."


def _is_assertion(failure: Failure) -> bool:
    return failure.ending.error in ("AssertionError", "Failed")


def _basis(suite: Suite, failure: Failure) -> Basis:
    doubt = doubt_of_outcomes([Outcome(failure.ending, withheld=failure.withheld)], suite.program())
    return (inferred(doubt.why) if doubt else SEEN) & suite.basis_of(failure)


CHECKS = {"pass": pass_, "catch": catch}
