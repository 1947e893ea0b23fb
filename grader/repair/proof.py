"""When a graded edit counts as a fix."""

from grader.judge.result import Result, Verdict

_NO_WORSE = {"pass": ("pass",), "review": ("pass", "review")}


def verdict_of(result: Result, id: str) -> Verdict:
    return next(verdict for verdict in result.checks if verdict.id == id)


def proves(old: Result, new: Result, id: str) -> bool:
    """Whether the check now passes, and no other check has got worse."""
    return verdict_of(new, id).status == "pass" and not any(map(_is_worse, old.checks, new.checks))


def harms(before: Verdict, after: Verdict) -> bool:
    """Whether a check has got worse, or fails in another way, as when a "fix" cuts the game to one try."""
    return _is_worse(before, after) or (before.status == after.status == "fail" and before.mistake != after.mistake)


def _is_worse(before: Verdict, after: Verdict) -> bool:
    is_hidden = before.status == "fail" and after.status == "skipped" and before.max_score > 0
    return is_hidden or after.status not in _NO_WORSE.get(before.status, (after.status,))


def side_effects(old: Result, new: Result) -> int:
    """How many checks now fail in a way that they did not. The best fix has none."""
    return sum(
        before.max_score > 0
        and after.status != "pass"
        and (before.status, before.mistake) != (after.status, after.mistake)
        for before, after in zip(old.checks, new.checks, strict=True)
    )
