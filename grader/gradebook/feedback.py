"""comments.txt: a short comment for each student, to paste."""

from collections.abc import Iterable
from textwrap import shorten

from grader.judge.result import Verdict
from grader.report.audience import for_student, most_basic_first
from grader.report.graded import Graded, label
from grader.report.text import one_line
from grader.report.wording import earned, place
from grader.text.phrasing import points

MOST_LINES = 5  # of notes, and of lost points
LINE_LENGTH = 300


def comment(graded: Graded) -> str:
    """A few lines of plain text: the score, and where points went."""
    result = for_student(graded.result)
    lines = [f"Score: {points(graded.total)} / {points(result.max_score)}"]
    if graded.penalty:
        lines.append(f"Late penalty: -{points(graded.penalty)} (from {points(result.score)})")
    if graded.lateness:
        lines.append(graded.lateness)
    if graded.held:
        lines.append("Not final: the total is held until a person confirms it.")
    if result.pending:
        lines.append(f"Still to be reviewed by a person: {points(result.pending)} points")
    lines += result.notes[:MOST_LINES]
    lost = [check for check in result.checks if check.score is not None and check.score < check.max_score]
    explained = [
        check
        for check in most_basic_first(result.checks)
        if check.comment or (check in lost and check.status != "skipped")
    ]
    # A person's words are never cut for room.
    shown = [check for at, check in enumerate(explained) if at < MOST_LINES or check.comment]
    lines += (line for check in shown for line in _explain(check))
    if others := [check for check in lost if check not in shown]:
        rest = sum(check.max_score - (check.score or 0) for check in others)
        lines.append(f"- Other checks that failed or could not be tried: {len(others)} (-{points(rest)})")
    if all(check.status == "pass" for check in result.checks):
        lines.append("Every check passed.")
    return "\n".join(map(one_line, lines))


def _explain(check: Verdict) -> list[str]:
    facts = "; ".join(filter(None, (earned(check), place(check))))
    # A person who gave full points has overruled what the check found.
    overruled = check.decided_by and check.status == "pass"
    words = "" if overruled else shorten(check.message, LINE_LENGTH, placeholder=" ...")
    if check.decided_by and words:
        words = f"The automatic check said: {words}"
    found = f"- {check.title} ({facts}). {words}" if facts else f"- {check.title}. {words}"
    return [found, *f"Comment from {check.decided_by}: {check.comment}".splitlines()] if check.comment else [found]


def comments_file(students: Iterable[Graded]) -> bytes:
    blocks = (f"== {one_line(label(graded))} ==\n{comment(graded)}\n" for graded in students)
    return "\n".join(blocks).encode()
