"""The tests that the pytest plugin collects: one for each check, from a single grading of the folder."""

import json
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest
from click import unstyle
from msgspec.structs import replace

from grader.assignment.catalog import MARKER_FORMAT
from grader.assignment.requirements import require_libraries
from grader.errors import UserError
from grader.judge.grading import grade
from grader.judge.result import Result
from grader.judge.rubric import Rubric, load_rubric
from grader.report.audience import for_student, is_advice
from grader.report.terminal import repairs_text, verdict_text
from grader.report.text import visible
from grader.submission.model import read_submission
from grader.text.decoding import decode
from grader.text.phrasing import points


class MarkedFolder(pytest.File):
    rubric: Rubric

    def collect(self) -> Iterator[pytest.Item]:
        try:
            self.rubric = load_rubric(_assignment_in(self.path))
            require_libraries(self.rubric.assignment.requires)
        except UserError as error:
            raise self.CollectError(str(error)) from None
        for check in self.rubric.checks:
            yield CheckItem.from_parent(self, name=check.spec.id)

    @cached_property
    def result(self) -> Result:
        assignment = self.rubric.assignment
        submission = read_submission([self.path.parent], wanted=assignment.files)
        result = grade(self.rubric, submission)
        if result.failed:
            from grader.repair.search import with_repairs

            result = with_repairs(self.rubric, submission, result)
        self.config.pluginmanager.register(_Summary(assignment.title, result))
        return for_student(result, show_fixes=assignment.repairs == "show")


class CheckItem(pytest.Item):
    parent: MarkedFolder

    def runtest(self) -> None:
        result = self.parent.result
        verdict = next(verdict for verdict in result.checks if verdict.id == self.name)
        if is_advice(verdict):
            pytest.xfail(f"Advice: {visible(verdict.message)}")
        if verdict.status == "fail":
            fix = unstyle(repairs_text(replace(result, checks=(verdict,))))
            pytest.fail(f"{verdict_text(verdict)}\n\n{fix}".rstrip(), pytrace=False)
        if verdict.status != "pass":
            pytest.skip(visible(verdict.message))

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        return str(excinfo.value) if excinfo.errisinstance(UserError) else super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


class _Summary:
    """Adds the score and the notes to the end of pytest's report."""

    def __init__(self, title: str, result: Result) -> None:
        pending = f", and {points(result.pending)} for a person to judge" if result.pending else ""
        self._lines = [f"Note: {note}" for note in result.notes]
        self._lines.append(f"{title}: {points(result.score)}/{points(result.max_score)}{pending}")

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for line in self._lines:
            terminalreporter.write_line(visible(line))


def _assignment_in(marker: Path) -> str:
    again = "Run `playgrade start` in a new folder to get a fresh one."
    try:
        fields = json.loads(decode(marker.read_bytes())[0])
        version, name = fields["format"], fields["assignment"]
    except (OSError, ValueError, LookupError, TypeError):
        version = name = None
    if isinstance(version, int) and version > MARKER_FORMAT:
        raise UserError(
            f"{marker.name} is in format {version}, and this Playgrade reads format {MARKER_FORMAT}. Upgrade it."
        )
    if version != MARKER_FORMAT or not isinstance(name, str):
        raise UserError(f"{marker.name} is damaged, so pytest cannot tell which assignment this is. {again}")
    # A path counts from the marked folder, wherever pytest was started.
    folder = marker.parent / name
    return str(folder) if (folder / "assignment.yaml").is_file() else name
