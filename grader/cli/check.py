"""`playgrade check`: grade one submission."""

import shlex
from contextlib import suppress
from pathlib import Path

import click

from grader.cli.page_path import check_page_path
from grader.errors import UserError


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
@click.option("--watch", is_flag=True, help="Check again whenever a file is saved, until Ctrl-C.")
@click.option("--staff", is_flag=True, help="Also show hidden checks, proven fixes and the grader's own faults.")
@click.option("--require-sandbox", is_flag=True, help="Refuse to run if any layer of the sandbox is missing.")
def command(
    assignment: str,
    paths: tuple[Path, ...],
    as_json: bool,
    html: Path | None,
    no_repairs: bool,
    replay: str | None,
    watch: bool,
    staff: bool,
    require_sandbox: bool,
) -> None:
    """Grade one submission: these files or folders, or the current folder.

    ASSIGNMENT is a built-in id, such as project1, or an assignment's folder. The exit code is 0 if nothing failed, 1
    if something did, and 2 for a wrong call.
    """
    from grader.assignment.requirements import require_libraries
    from grader.cli.showing import Showing
    from grader.judge.grading import grade
    from grader.judge.rubric import load_rubric
    from grader.run import sandbox
    from grader.submission.model import read_submission

    if replay and (as_json or html):
        raise UserError("--replay plays a game in place of the report, so it cannot go with --json or --html.")
    if replay and watch:
        raise UserError("--replay plays one game, so it cannot go with --watch.")
    if require_sandbox:
        sandbox.require_sandbox()
    rubric = load_rubric(assignment)
    require_libraries(rubric.assignment.requires)
    submission = read_submission(paths := paths or (Path(),), wanted=rubric.assignment.files)
    if html:
        check_page_path(html)
    for warning in filter(None, [sandbox.protection().warning, rubric.assignment.python_warning]):
        click.echo(f"Warning: {warning}", err=True)
    showing = Showing(rubric, as_json, html, not no_repairs, staff)
    if watch:
        from grader.cli import watch as watching

        raise SystemExit(int(watching.watch(paths, showing)))
    result = grade(rubric, submission)
    if replay:
        from grader.cli.terminal_console import TerminalConsole
        from grader.report import replay as replaying

        replaying.replay(rubric, submission, result, replay, TerminalConsole())
    else:
        showing.verdicts(result)
        if showing.wants_fixes(result):
            click.echo("\nLooking for the lines to change (Ctrl-C skips this)...")
            with suppress(KeyboardInterrupt):
                result = showing.fixes(submission, result)
    if html:
        showing.write_page(result)
        click.echo(f"Wrote {click.format_filename(html)}", err=True)
    raise SystemExit(int(result.failed))
