"""What a student may see of a result, and in which order."""

from msgspec.structs import replace

from grader.judge.result import Repair, Result, Verdict

HIDDEN_TITLE = "A hidden check"
_HIDDEN_MESSAGES = {
    "pass": "",
    "fail": "Your instructor keeps the details of this check hidden.",
    "review": "A person will look at this check.",
    "skipped": "This waits for another check to pass.",
}
_URGENCY = {"fail": 0, "review": 2, "skipped": 3, "pass": 4}


def for_student(result: Result, *, show_fixes: bool = False) -> Result:
    """The same scores, without staff details, the content of hidden checks or (unless allowed) the fixes."""
    return replace(result, checks=tuple(verdict_for_student(check, show_fixes=show_fixes) for check in result.checks))


def verdict_for_student(verdict: Verdict, *, show_fixes: bool = False) -> Verdict:
    if verdict.hidden:
        return _without_content(verdict)
    repair = verdict.repair
    if repair and not show_fixes:
        repair = _only_nudges(repair)
    return replace(verdict, detail="", repair=repair, stale_decision=False, differences=(), no_attempt=False)


def for_the_record(result: Result) -> Result:
    """The result without the requests that replay its games, which are no part of any stored format."""
    return replace(result, checks=tuple(replace(check, replay=None) for check in result.checks))


def _only_nudges(repair: Repair) -> Repair:
    return Repair(repair.file, repair.line, "", "", repair.nudge, repair.cell, tuple(map(_only_nudges, repair.further)))


def _without_content(verdict: Verdict) -> Verdict:
    # Built up from nothing, so that a field added to Verdict stays hidden.
    return Verdict(
        id=verdict.id,
        title=HIDDEN_TITLE,
        status=verdict.status,
        score=verdict.score,
        max_score=verdict.max_score,
        message=_HIDDEN_MESSAGES[verdict.status],
        line=None,
        transcript=(),
        hidden=True,
        decided_by=verdict.decided_by,
        comment=verdict.comment,
    )


def is_advice(verdict: Verdict) -> bool:
    return verdict.status == "fail" and verdict.max_score == 0


def most_basic_first(checks: tuple[Verdict, ...]) -> list[Verdict]:
    """Failures that hold other checks back, other failures, advice, and then the rest. Ties keep the rubric's order."""
    return sorted(checks, key=lambda check: (_URGENCY[check.status] + is_advice(check), not check.blocks))
