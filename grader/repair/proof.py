"""When a graded edit counts as a fix."""

from grader.judge.result import Result, Verdict

_NO_WORSE = {"pass": ("pass",), "review": ("pass", "review")}


def verdict_of(result: Result, id: str) -> Verdict:
    return next(verdict for verdict in result.checks if verdict.id == id)


def proves(old: Result, new: Result, id: str) -> bool:
    """Whether the check now passes, and no other check has got worse."""
    pairs = list(zip(old.checks, new.checks, strict=True))
    if any(after.status not in _NO_WORSE.get(before.status, (after.status,)) for before, after in pairs):
        return False
    return verdict_of(new, id).status == "pass" and not any(_is_hidden_by(*pair) for pair in pairs)


def _is_hidden_by(before: Verdict, after: Verdict) -> bool:
    return before.status == "fail" and after.status == "skipped" and before.max_score > 0


def side_effects(old: Result, new: Result) -> int:
    """How many checks now fail in a way that they did not. The best fix has none."""
    return sum(
        before.max_score > 0
        and after.status != "pass"
        and (before.status, before.mistake) != (after.status, after.mistake)
        for before, after in zip(old.checks, new.checks, strict=True)
    )


def deepens_another(old: Result, new: Result) -> bool:
    """Whether a check that already failed now fails in another way, as when a "fix" cuts the game to one try."""
    return any(
        before.status == after.status == "fail" and before.mistake != after.mistake
        for before, after in zip(old.checks, new.checks, strict=True)
    )
