"""grades.csv: a row for each student and a column for each check."""

import csv
import io
from collections.abc import Sequence

from grader.report.graded import Graded
from grader.report.text import FORMULA_STARTS, one_line


def grades_csv(students: Sequence[Graded]) -> bytes:
    """The file's bytes, in UTF-8. A check under review has an empty cell."""
    check_ids = list(dict.fromkeys(check.id for student in students for check in student.result.checks))
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    held = ["held"] if any(student.held for student in students) else []  # last, so that no column moves
    writer.writerow(["id", "name", "score", "max_score", "pending", "late_penalty", *map(_as_text, check_ids), *held])
    for student in students:
        result = student.result
        scores = {check.id: check.score for check in result.checks}
        numbers = [student.total, result.max_score, result.pending, student.penalty, *map(scores.get, check_ids)]
        why = [_as_text(student.held)] if held else []
        writer.writerow([_as_text(student.id), _as_text(student.name), *map(_as_number, numbers), *why])
    text = sheet.getvalue()
    # Excel needs the byte order mark to read other alphabets, and scripts are better off without it.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def _as_number(value: float | None) -> str:
    return "" if value is None else f"{value:.10g}"


def _as_text(text: str) -> str:
    """The text on one line, after an apostrophe if a spreadsheet would take it for a formula."""
    text = one_line(text)
    return f"'{text}" if text.startswith(FORMULA_STARTS) else text
