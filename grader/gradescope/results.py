"""A result as Gradescope's results.json."""

from textwrap import dedent
from typing import Any

from grader import __version__
from grader.judge.result import FORMAT, Result, Verdict
from grader.report.audience import for_student, is_advice
from grader.report.terminal import verdict_text
from grader.report.text import visible
from grader.text.phrasing import counted

MAX_OUTPUT_CHARACTERS = 20_000


def results_of(result: Result, seconds: float) -> dict[str, Any]:
    checks = for_student(result).checks
    return {
        "score": result.score,
        "execution_time": round(seconds, 2),
        "output": _summary(result),
        # The default for the summary renders HTML, and it can hold a student's file names.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": {"format": FORMAT, "playgrade": __version__, "pending": result.pending},
        "tests": [_test(number, check) for number, check in enumerate(checks, 1)],
    }


def _summary(result: Result) -> str:
    """The text above the tests. It has no total, which would tell how the hidden checks went."""
    lines = [f"Note: {visible(note)}" for note in result.notes]
    if pending := sum(check.max_score for check in result.checks if check.score is None and not check.hidden):
        lines.append(f"Not in the score yet: {counted(pending, 'point')} that a person will judge.")
    if any(check.hidden for check in result.checks):
        lines.append("Some checks are hidden until the grades are published.")
    return "\n".join(lines)


def _test(number: int, check: Verdict) -> dict[str, Any]:
    test = {
        "name": check.title if check.hidden else f"{check.title} ({check.id})",
        "number": str(number),
        "output": dedent(verdict_text(check).partition("\n")[2])[:MAX_OUTPUT_CHARACTERS],
        "visibility": "after_published" if check.hidden else "visible",
        "tags": [check.status],
        "extra_data": {"id": check.id, "max_score": check.max_score},
    }
    # With neither a score nor a status, a test claims no verdict.
    if check.score is None:
        return test | {"name": f"{test['name']}: {counted(check.max_score, 'point')} for a person to judge"}
    if is_advice(check):
        return test | {"name": f"Advice: {test['name']}"}
    status = "passed" if check.status == "pass" else "failed"
    return test | {"score": check.score, "max_score": check.max_score, "status": status}
