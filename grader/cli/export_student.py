"""`playgrade export student`: the kit to hand out."""

from pathlib import Path

import click

from grader.errors import UserError


@click.command("student")
@click.argument("assignment")
@click.option(
    "--out",
    "-o",
    type=click.Path(path_type=Path),
    default="kits",
    show_default=True,
    help="The folder in which to put the kit, or a .zip file to write.",
)
def command(assignment: str, out: Path) -> None:
    """Make the kit to hand out: handout, template and self-check.

    It holds no reference solution and no hidden check. The reference's answers are recorded in their place.
    """
    from grader.assignment.recording import reference_of
    from grader.authoring.kit import is_kit_zip, kit_files, write_kit, zipped
    from grader.authoring.record import keep_recording
    from grader.classroom.files import write_whole, writing_to
    from grader.judge.rubric import load_rubric

    found = load_rubric(assignment).assignment
    is_zip = out.suffix.lower() == ".zip"
    place = out if is_zip else out / found.id
    if is_zip and out.exists() and not is_kit_zip(out):
        raise UserError(f"{out} exists and is not a kit that Playgrade made. Choose another name with --out.")
    if reference_of(found).files:
        with writing_to(found.folder):
            keep_recording(found)
    files = kit_files(found)
    with writing_to(place):
        if is_zip:
            out.parent.mkdir(parents=True, exist_ok=True)
            write_whole(out, zipped(found.id, files), drafts=out.parent)
        else:
            write_kit(place, files)
    hidden = sum(check.hidden for check in found.checks)
    left_out = f" Hidden checks left out: {hidden}." if hidden else ""
    click.echo(f"Wrote {place}, with {len(found.checks) - hidden} of the checks and no reference solution.{left_out}")
    click.echo("Its README.md tells students how to start. Export again whenever the rubric or the reference changes.")
