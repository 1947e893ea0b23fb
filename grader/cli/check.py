"""`playgrade check`: grade one submission."""

import shlex
import shutil
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.page_path import check_page_path
from grader.errors import UserError

if TYPE_CHECKING:
    from grader.judge.result import Result
    from grader.judge.rubric import Rubric
    from grader.submission.model import Submission


def _require_assignment(ctx: click.Context, _: click.Parameter, name: str | None) -> str | None:
    """The assignment's name. For `check` alone or `check part1.py`, the error shows the whole command."""
    is_work = name and Path(name).suffix.lower() in (".py", ".ipynb") and not Path(name).is_dir()
    if ctx.resilient_parsing or (name and not is_work):
        return name
    from grader.cli.start import marked_for

    words = ["playgrade", "check", str(marked_for(Path()) or "ASSIGNMENT"), *([name] if name else [])]
    raise UserError(f"Name the assignment first: {shlex.join(words)}")


@click.command("check", short_help="Grade one submission.")
@click.argument("assignment", required=False, callback=_require_assignment, metavar="ASSIGNMENT")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path), metavar="[PATH]...")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option("--html", type=click.Path(path_type=Path), metavar="FILE", help="Also write the result as a page.")
@click.option("--no-repairs", is_flag=True, help="Do not search for the lines that cause the failures.")
@click.option("--replay", metavar="CHECK", help="Play the game that failed this check yourself.")
@click.option("--staff", is_flag=True, help="Also show hidden checks, proven fixes and the grader's own faults.")
@click.option("--require-sandbox", is_flag=True, help="Refuse to run if any layer of the sandbox is missing.")
def command(
    assignment: str,
    paths: tuple[Path, ...],
    as_json: bool,
    html: Path | None,
    no_repairs: bool,
    replay: str | None,
    staff: bool,
    require_sandbox: bool,
) -> None:
    """Grade one submission: these files or folders, or the current folder.

    ASSIGNMENT is a built-in id, such as project1, or an assignment's folder. The exit code is 0 if nothing failed, 1
    if something did, and 2 for a wrong call.
    """
    from grader.assignment.requirements import require_libraries
    from grader.judge.grading import grade
    from grader.judge.rubric import load_rubric
    from grader.run import sandbox
    from grader.submission.model import read_submission

    if replay and (as_json or html):
        raise UserError("--replay plays a game in place of the report, so it cannot go with --json or --html.")
    if require_sandbox:
        sandbox.require_sandbox()
    rubric = load_rubric(assignment)
    require_libraries(rubric.assignment.requires)
    submission = read_submission(paths or [Path()], wanted=rubric.assignment.files)
    if html:
        check_page_path(html)
    for warning in filter(None, [sandbox.protection().warning, rubric.assignment.python_warning]):
        click.echo(f"Warning: {warning}", err=True)
    result = grade(rubric, submission)
    if replay:
        from grader.cli import replay as replaying

        replaying.replay(rubric, submission, result, replay)
    elif as_json:
        _print_json(_shown(result, rubric, staff))
    else:
        _print_verdicts(_shown(result, rubric, staff), rubric)
        if result.failed and not no_repairs:
            result = _print_repairs(rubric, submission, result, staff)
    if html:
        _write_page(html, _shown(result, rubric, staff), rubric)
    raise SystemExit(int(result.failed))


def _shown(result: "Result", rubric: "Rubric", staff: bool) -> "Result":
    from grader.report.audience import for_student

    return result if staff else for_student(result, show_fixes=rubric.assignment.repairs == "show")


def _print_json(result: "Result") -> None:
    import msgspec

    from grader.report.audience import for_the_record
    from grader.report.text import inert_json
    from grader.run.sandbox import protection

    record = {**msgspec.structs.asdict(for_the_record(result)), "sandbox": protection()}
    click.echo(inert_json(record))


def _print_verdicts(result: "Result", rubric: "Rubric") -> None:
    from grader.report.terminal import result_text

    click.echo(result_text(result, rubric.assignment.title, _width()))
    if playable := [check.id for check in result.checks if check.status == "fail" and check.replay]:
        click.echo(f"To play a failing game yourself, run this again with --replay {playable[0]}")


def _print_repairs(rubric: "Rubric", submission: "Submission", result: "Result", staff: bool) -> "Result":
    from grader.repair.search import with_repairs
    from grader.report.terminal import repairs_text

    click.echo("\nLooking for the lines to change (Ctrl-C skips this)...")
    try:
        result = with_repairs(rubric, submission, result)
    except KeyboardInterrupt:
        return result
    found = repairs_text(_shown(result, rubric, staff), _width())
    click.echo(f"\n{found}" if found else "No small change was found, so go by the messages above.")
    return result


def _width() -> int:
    from grader.report.terminal import WIDTH

    return max(40, min(WIDTH, shutil.get_terminal_size((WIDTH, 0)).columns - 1))


def _write_page(path: Path, result: "Result", rubric: "Rubric") -> None:
    from grader.classroom.files import write_output
    from grader.report.graded import Graded
    from grader.report.html import student_page

    write_output(path, student_page(Graded("", "", "", result), rubric.assignment.title).encode())
    click.echo(f"Wrote {click.format_filename(path)}", err=True)
