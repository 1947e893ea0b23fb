"""What goes back to the students: a comment to paste, and Moodle's feedback archive."""

import io
import re
import zipfile
from collections.abc import Iterable
from textwrap import shorten

from grader.judge.result import Verdict
from grader.report.gradebook.table import write_number
from grader.report.gradebook.upload import label
from grader.report.graded import Graded

MOST_LINES = 5  # of notes, and of lost points
LINE_LENGTH = 300
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def comment(graded: Graded) -> str:
    """A few lines of plain text: the score, and where points went."""
    result = graded.result
    lines = [f"Score: {write_number(graded.total)} / {write_number(result.max_score)}"]
    if graded.penalty:
        lines.append(f"Late penalty: -{write_number(graded.penalty)} (from {write_number(result.score)})")
    if result.pending:
        lines.append(f"Still to be reviewed by a person: {write_number(result.pending)} points")
    lines += result.notes[:MOST_LINES]
    lost = [check for check in result.checks if check.score is not None and check.score < check.max_score]
    explained = [check for check in result.checks if check.comment or (check in lost and check.status != "skipped")]
    # A person's words are never cut for room.
    shown = [check for at, check in enumerate(explained) if at < MOST_LINES or check.comment]
    lines += map(_explain, shown)
    if others := [check for check in lost if check not in shown]:
        points = sum(check.max_score - (check.score or 0) for check in others)
        lines.append(f"- Other checks that failed or could not be tried: {len(others)} (-{write_number(points)})")
    if all(check.status == "pass" for check in result.checks):
        lines.append("Every check passed.")
    return "\n".join(map(_one_line, lines))


def _explain(check: Verdict) -> str:
    points = f"{write_number(check.score or 0)} / {write_number(check.max_score)}"
    if check.hidden:
        return f"- A hidden check ({points}). {check.comment}"
    place = ", ".join(
        filter(None, (check.file, check.cell and f"cell {check.cell}", check.line and f"line {check.line}"))
    )
    words = check.comment or ("" if check.decided_by else shorten(check.message, LINE_LENGTH, placeholder=" ..."))
    return f"- {check.title} ({points}{'; ' if place else ''}{place}). {words}"


def _one_line(text: str) -> str:
    return " ".join(_CONTROL.sub(" ", text).split())


def comments_file(students: Iterable[Graded]) -> bytes:
    blocks = (f"== {_one_line(label(graded))} ==\n{comment(graded)}\n" for graded in students)
    return "\n".join(blocks).encode(errors="replace")


def moodle_feedback(reports: Iterable[tuple[Graded, bytes]]) -> bytes:
    """For "Upload multiple feedback files in a zip". The same reports always give the same bytes."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for graded, report in reports:
            if not graded.id.isdecimal():
                continue  # the default group has no number, and Moodle places files by number alone
            # Moodle splits the folder's name at underscores, and passes over names that start with a dot or a tilde.
            name = _one_line(re.sub(r'[_/\\:*?"<>|]', " ", graded.name)).lstrip(".~ ") or "Participant"
            entry = zipfile.ZipInfo(f"{name}_{graded.id}_assignsubmission_file/report.html")
            entry.external_attr = 0o100644 << 16
            zipped.writestr(entry, report, zipfile.ZIP_DEFLATED)
    return archive.getvalue()
