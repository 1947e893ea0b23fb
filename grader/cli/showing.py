"""Showing a result of `playgrade check`: as text or JSON, with its fixes, and as a page."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import click
import msgspec

from grader.judge.result import Result
from grader.judge.rubric import Rubric
from grader.report.audience import for_student, for_the_record
from grader.report.terminal import WIDTH, changes_text, repairs_text, result_text
from grader.report.text import inert_json
from grader.run.sandbox import protection
from grader.submission.model import Submission


class Showing(NamedTuple):
    rubric: Rubric
    as_json: bool
    page: Path | None
    repairs: bool
    staff: bool

    def verdicts(self, result: Result, earlier: Result | None = None) -> None:
        shown = self._shown(result)
        if self.as_json:
            click.echo(inert_json({**msgspec.structs.asdict(for_the_record(shown)), "sandbox": protection()}))
            return
        blocks = [result_text(shown, self.rubric.assignment.title, _width())]
        if playable := [check.id for check in shown.checks if check.status == "fail" and check.replay]:
            blocks.append(f"To play a failing game yourself, run this again with --replay {playable[0]}")
        if earlier:
            blocks.append(f"\n{changes_text(self._shown(earlier), shown)}")
        click.echo("\n".join(blocks))

    def wants_fixes(self, result: Result) -> bool:
        return result.failed and self.repairs and not self.as_json

    def fixes(self, submission: Submission, result: Result, is_wanted: Callable[[], bool] = lambda: True) -> Result:
        """The result with the fixes, which it has printed. The search ends silently once it is no longer wanted."""
        from grader.repair.search import with_repairs

        result = with_repairs(self.rubric, submission, result, is_wanted)
        if is_wanted():
            found = repairs_text(self._shown(result), _width())
            click.echo(f"\n{found}" if found else "No small change was found, so go by the messages above.")
        return result

    def write_page(self, result: Result) -> None:
        if self.page:
            from grader.classroom.files import write_output
            from grader.report.graded import Graded
            from grader.report.html import student_page

            page = student_page(Graded("", "", "", self._shown(result)), self.rubric.assignment.title)
            write_output(self.page, page.encode())

    def _shown(self, result: Result) -> Result:
        return result if self.staff else for_student(result, show_fixes=self.rubric.assignment.repairs == "show")


def _width() -> int:
    return max(40, min(WIDTH, shutil.get_terminal_size((WIDTH, 0)).columns - 1))
