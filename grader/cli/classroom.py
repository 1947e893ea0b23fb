"""`playgrade class`: grade a whole class."""

import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import click

from grader.report.text import visible
from grader.submission.file_names import is_notebook
from grader.text.phrasing import counted

_PATH = click.Path(path_type=Path)
_INTERRUPTED = 130


class _Terminal:
    def say(self, message: str) -> None:
        click.echo(visible(message), err=True)

    @contextmanager
    def progress(self, label: str, total: int) -> Iterator[Callable[[], None]]:
        # Unlike Rich's, this bar needs no thread, and jobs are forked while it is showing.
        with click.progressbar(length=total, label=label, file=sys.stderr, show_pos=True, width=30) as bar:
            yield lambda: bar.update(1)


def _warn_of_missing_libraries(files: tuple[str, ...]) -> None:
    """Warn once if notebooks need NumPy or Matplotlib and this machine lacks them."""
    absent = [name for name in ("numpy", "matplotlib") if find_spec(name) is None]
    if absent and any(map(is_notebook, files)):
        click.echo(
            f"Warning: this machine lacks {' and '.join(absent)}, so notebooks that need them go to a person. "
            f"Run `pip install {' '.join(absent)}` and grade again.",
            err=True,
        )


@click.command("class")
@click.argument("assignment")
@click.argument("source", type=_PATH)
@click.option("--out", required=True, type=_PATH, metavar="DIR", help="The folder for results and reports.")
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help="Students graded at once.  [default: all cores]")
@click.option("--roster", type=_PATH, metavar="FILE", help="The gradebook's export, to be filled in as upload.csv.")
@click.option("--column", metavar="NAME", help="The roster's column for this assignment.")
@click.option("--out-of", metavar="POINTS", help="The column's points, where the roster gives none.")
@click.option("--due", metavar="TIME", help='The deadline, such as "2025-10-06 23:59". `none` lifts it.')
@click.option("--timezone", metavar="ZONE", help="Of the deadline and the platform's times, such as America/New_York.")
@click.option("--late-penalty", metavar="POINTS", help="Taken from late work: 10, 10% of the maximum, or 10%/day.")
@click.option("--late-cap", metavar="POINTS", help="The most that lateness costs: 30, or 30%. `none` lifts it.")
@click.option("--repairs", is_flag=True, help="Also search for a proven fix of each failure.")
@click.option("--regrade", is_flag=True, help="Grade everybody again, whatever is stored. Decisions are kept.")
@click.option("--require-sandbox", is_flag=True, help="Refuse to run if any layer of the sandbox is missing.")
def command(
    assignment: str,
    source: Path,
    out: Path,
    jobs: int | None,
    roster: Path | None,
    column: str | None,
    out_of: str | None,
    due: str | None,
    timezone: str | None,
    late_penalty: str | None,
    late_cap: str | None,
    repairs: bool,
    regrade: bool,
    require_sandbox: bool,
) -> None:
    """Grade a class: a folder of folders, or a platform's download.

    Run it again at any time. It grades only what is missing or has changed, and keeps the staff's decisions, the
    roster, the deadline and the late penalty.
    """
    from grader.assignment.requirements import require_libraries
    from grader.classroom.jobs import available_cores
    from grader.classroom.run import grade_class
    from grader.classroom.settings import Choices
    from grader.judge.rubric import load_rubric
    from grader.report.class_summary import class_summary
    from grader.report.doubts_text import doubts_text
    from grader.run import sandbox

    if require_sandbox:
        sandbox.require_sandbox()
    rubric, choices = load_rubric(assignment), Choices(roster, column, late_penalty, late_cap, due, timezone, out_of)
    require_libraries(rubric.assignment.requires)
    _warn_of_missing_libraries(rubric.assignment.files)
    if warning := rubric.assignment.python_warning:
        click.echo(f"Warning: {warning}", err=True)
    try:
        outcome = grade_class(
            rubric,
            source,
            out,
            _Terminal(),
            choices=choices,
            jobs=jobs or available_cores(),
            repairs=repairs,
            regrade=regrade,
        )
    except KeyboardInterrupt:
        click.echo("\nStopped. What was graded is kept: run the same command to go on.", err=True)
        raise SystemExit(_INTERRUPTED) from None
    click.echo(class_summary(outcome.overview, outcome.graded))
    if outcome.overview.doubts:
        click.echo(f"\n{doubts_text(outcome.overview.doubts)}")
    click.echo(f"\nWrote {', '.join(outcome.files)} and reports/. Open {visible(str(out / 'index.html'))}")
    if outcome.column:
        click.echo(f'upload.csv fills the column "{visible(outcome.column)}".')
    if waiting := outcome.overview.under_review:
        click.echo(f"{counted(waiting, 'check')} for a person to judge: playgrade review {shlex.quote(str(out))}")
