"""`playgrade export`: an assignment packed for Gradescope, or for students."""

from pathlib import Path
from typing import Any

import click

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
    from grader.assignment.recording import reference_of
    from grader.assignment.requirements import lack_of
    from grader.authoring.record import require_sound
    from grader.classroom.files import write_output, writing_to
    from grader.gradescope.advice import advice
    from grader.gradescope.bundle import autograder_zip, is_autograder_zip
    from grader.judge.rubric import load_rubric

    rubric = load_rubric(assignment)
    found = rubric.assignment
    name = f"{found.id}-gradescope.zip"
    path = out / name if out and out.is_dir() else out or Path(name)
    if path.exists() and not is_autograder_zip(path):
        raise UserError(f"{path} exists and is not an autograder that Playgrade made. Choose another name with --out.")
    if reference_of(found).files and not lack_of(found.requires):
        require_sound(found)
    with writing_to(path):
        write_output(path, autograder_zip(found))
    click.echo(f"Wrote {path}. It is for staff only: it holds the whole rubric and any reference solution.")
    click.echo("\n".join(advice(rubric)))


@command.command()
@click.argument("assignment")
@click.option(
    "--out",
    "-o",
    type=click.Path(path_type=Path),
    default="kits",
    show_default=True,
    help="The folder in which to put the kit, or a .zip file to write.",
)
def student(assignment: str, out: Path) -> None:
    """Make the kit to hand out: handout, template and self-check.

    It holds no reference solution and no hidden check. The reference's answers are recorded in their place.
    """
    from grader.assignment.recording import reference_of
    from grader.assignment.requirements import require_libraries
    from grader.authoring.kit import is_kit_zip, kit_files, write_kit
    from grader.authoring.record import keep_recording
    from grader.classroom.files import write_output, writing_to
    from grader.judge.rubric import load_rubric
    from grader.submission.archive import zipped

    found = load_rubric(assignment).assignment
    require_libraries(found.requires)
    is_zip = out.suffix.lower() == ".zip"
    place = out if is_zip else out / found.id
    if is_zip and out.exists() and not is_kit_zip(out):
        raise UserError(f"{out} exists and is not a kit that Playgrade made. Choose another name with --out.")
    if reference_of(found).files:
        with writing_to(found.folder):
            keep_recording(found)
    files = kit_files(found)
    if is_zip:
        write_output(out, zipped((f"{found.id}/{name}", files[name]) for name in sorted(files)))
    else:
        with writing_to(place):
            write_kit(place, files)
    hidden = sum(check.hidden for check in found.checks)
    left_out = f" Hidden checks left out: {hidden}." if hidden else ""
    click.echo(f"Wrote {place}, with {len(found.checks) - hidden} of the checks and no reference solution.{left_out}")
    click.echo("Its README.md tells students how to start. Export again whenever the rubric or the reference changes.")
