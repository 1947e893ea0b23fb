"""`playgrade export`: an assignment packed for Gradescope, or for students."""

from pathlib import Path
from typing import Any

import click

from grader.cli.export_student import command as student
from grader.errors import UserError


class _Targets(click.Group):
    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in self.commands and not args[0].startswith("-") and not ctx.resilient_parsing:
            raise UserError("Use `playgrade export student ASSIGNMENT` or `playgrade export gradescope ASSIGNMENT`.")
        return super().resolve_command(ctx, args)


@click.group("export", cls=_Targets)
def command() -> None:
    """Pack an assignment for Gradescope, or as a kit for students."""


@command.command()
@click.argument("assignment")
@click.option("--out", "-o", type=click.Path(path_type=Path), help="The zip to write. [default: ID-gradescope.zip]")
def gradescope(assignment: str, out: Path | None) -> None:
    """Build the autograder zip to upload to Gradescope."""
    from grader.classroom.files import write_whole, writing_to
    from grader.gradescope.bundle import autograder_zip, is_autograder_zip
    from grader.judge.rubric import load_rubric
    from grader.report.text import points

    found = load_rubric(assignment).assignment
    name = f"{found.id}-gradescope.zip"
    path = out / name if out and out.is_dir() else out or Path(name)
    if path.exists() and not is_autograder_zip(path):
        raise UserError(f"{path} exists and is not an autograder that Playgrade made. Choose another name with --out.")
    with writing_to(path):
        content = autograder_zip(found)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content, drafts=path.parent)
    total = points(sum(check.points for check in found.checks))
    click.echo(f"Wrote {path}. It is for staff only: it holds the whole rubric and any reference solution.")
    click.echo(f"In Gradescope, make a programming assignment with {total} autograder points, and upload the zip.")
    click.echo("A check that is left to a person adds no points by itself, so turn on manual grading too.")


command.add_command(student, "student")
