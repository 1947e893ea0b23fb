"""What the checks of games and of quizzes share about levels."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from grader.errors import Undecided, Unlucky
from grader.judge.accidents import breakdown
from grader.judge.finding import Finding, fault, passed, review
from grader.play.levels import LevelFlaw
from grader.text.phrasing import typed_lines


def or_review(judge: Callable[[], Finding | None]) -> Finding:
    """The finding at one level, where a doubt must not hide a failure at the next."""
    try:
        return judge() or passed()
    except Unlucky:
        raise
    except Undecided as doubt:
        return review(str(doubt))


def worst_level(findings: Iterable[tuple[str, Finding]]) -> Finding:
    """The first failure, or else the first doubt, with its level named. A pass if every level passes."""
    unproven = []
    for level, finding in findings:
        if level and finding.message:
            finding = replace(finding, message=f"At level {level}: {finding.message}")
        status = finding.settled().status
        if status == "fail":
            return finding
        if status != "pass":
            unproven.append((status != "review", finding))
    return min(unproven, key=lambda each: each[0])[1] if unproven else passed()


def good_level_fault(flaw: LevelFlaw) -> Finding:
    """The finding for a level of the handout that leads nowhere."""
    kind, level, evidence, _ = flaw
    if kind == "breaks":
        return breakdown(evidence, f"when the level {level} was typed")
    if kind == "unasked":
        message = "Your program starts without asking for a level. The handout wants it to ask for one first."
        return fault(evidence, message, "never ask for a level")
    did = {"ends": "ended", "refuses": "asked for the level again"}.get(kind, "did not start")
    message = f"When the level {level} was typed, your program {did}. The handout allows that level."
    return fault(evidence, message, f"do not start at level {level}")


def level_question(shut: Iterable[LevelFlaw | None], bad: Callable[[], Iterable[LevelFlaw]]) -> Finding:
    """The finding on the question for a level, which must take every good level, and then turn down `bad` ones."""
    if flaw := next(filter(None, shut), None):
        return good_level_fault(flaw)
    return worst_level(("", _bad_level_fault(flaw)) for flaw in bad())


def _bad_level_fault(flaw: LevelFlaw) -> Finding:
    """The finding for a line that is no level, and after which the level is not asked for again."""
    kind, line, evidence = flaw.kind, typed_lines([flaw.line]), flaw.evidence
    when = "" if flaw.earlier is None else f" right after {typed_lines([flaw.earlier])}"
    if kind in ("breaks", "breaks later"):
        then = ", and then a good one" * (kind != "breaks")
        return breakdown(evidence, f"when the level {line} was typed{when}{then}")
    did = {"ends": "ended", "accepts": "went on as if it were a level"}.get(kind, "asked something else")
    wanted = f"The handout wants it to ask again{' every time, so use a loop' * bool(when)}."
    mistake = f"{'accept' if kind == 'accepts' else 'do not ask again after'} the level {line}"
    message = f"When {line} was typed as the level{when}, your program {did}. {wanted}"
    return fault(evidence, message, "ask again for the level only once" if when else mistake)
