"""`playgrade check --watch`: check again whenever a file is saved."""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from grader.cli.showing import Showing
from grader.errors import UserError
from grader.judge.grading import grade
from grader.judge.result import Result
from grader.report.text import visible
from grader.submission.model import Submission
from grader.submission.saves import Saves
from grader.text.phrasing import listed


def watch(paths: Sequence[Path], showing: Showing) -> bool:
    """Whether the last result had a failure, once Ctrl-C has ended the watch."""
    saves = Saves(paths, showing.rubric.assignment.files, ignored=showing.page.name if showing.page else "")
    last: Result | None = None
    changed: list[str] = []
    is_followed_up = True
    with suppress(KeyboardInterrupt):
        while True:
            if isinstance(submission := saves.latest, UserError):
                click.echo(f"{visible(str(submission))} Waiting for it to be saved.", err=True)
                is_followed_up = False
            else:
                # A file that plays no part, such as a log of this very output, gives the same result.
                if (result := grade(showing.rubric, submission)) != last:
                    _show(showing, result, last, changed)
                    last, is_followed_up = result, False
                is_followed_up = is_followed_up or _follow_up(saves, showing, submission, result)
            changed = saves.wait()
    return last is None or last.failed


def _show(showing: Showing, result: Result, last: Result | None, changed: list[str]) -> None:
    if last and not showing.as_json:
        cause = f"{visible(listed(changed, 5))} changed" if changed else "checked again"
        click.secho(f"\n===== {time.strftime('%H:%M:%S')}, {cause} =====\n", bold=True)
    showing.verdicts(result, last)
    _write_page(showing, result)
    if showing.wants_fixes(result):
        click.echo("\nLooking for the lines to change (you can save meanwhile)...")


def _follow_up(saves: Saves, showing: Showing, submission: Submission, result: Result) -> bool:
    """Search for fixes, and tell whether that came to its end before another save."""
    is_overtaken = False

    def is_wanted() -> bool:
        nonlocal is_overtaken
        is_overtaken = is_overtaken or saves.has_changed()
        return not is_overtaken

    if showing.wants_fixes(result):
        result = showing.fixes(submission, result, is_wanted)
        if is_overtaken:
            return False
        _write_page(showing, result)
    click.echo("\nSave a file to check again. Ctrl-C stops.", err=True)
    return True


def _write_page(showing: Showing, result: Result) -> None:
    try:
        showing.write_page(result)
    except UserError as error:
        click.echo(visible(str(error)), err=True)
