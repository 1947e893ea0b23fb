"""`playgrade export`: an assignment packed for Gradescope, as a kit, or as a page."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.errors import UserError

if TYPE_CHECKING:
    from grader.assignment.model import Assignment


class _Targets(click.Group):
    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in self.commands and not args[0].startswith("-") and not ctx.resilient_parsing:
            raise UserError(
                "Use `playgrade export student ASSIGNMENT` or `playgrade export gradescope ASSIGNMENT`, "
                "or `playgrade export web ASSIGNMENT` for a page."
            )
        return super().resolve_command(ctx, args)


@click.group("export", cls=_Targets)
def command() -> None:
    """Pack an assignment for Gradescope, or for students as a kit or a web page."""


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
    from grader.authoring.kit import is_kit_zip, write_kit
    from grader.classroom.files import write_output, writing_to
    from grader.judge.rubric import load_rubric
    from grader.submission.archive import zipped

    found = load_rubric(assignment).assignment
    is_zip = out.suffix.lower() == ".zip"
    place = out if is_zip else out / found.id
    if is_zip and out.exists() and not is_kit_zip(out):
        raise UserError(f"{out} exists and is not a kit that Playgrade made. Choose another name with --out.")
    files = _kit_of(found)
    if is_zip:
        write_output(out, zipped((f"{found.id}/{name}", files[name]) for name in sorted(files)))
    else:
        with writing_to(place):
            write_kit(place, files)
    click.echo(f"Wrote {place}, {_contents(found)}")
    click.echo("Its README.md tells students how to start. Export again whenever the rubric or the reference changes.")


@command.command()
@click.argument("assignment")
@click.option(
    "--out",
    "-o",
    type=click.Path(path_type=Path),
    default="site",
    show_default=True,
    help="The folder to write, or with --single-file also the name of an .html file.",
)
@click.option("--single-file", is_flag=True, help="Write one HTML file, which also works from a disk.")
def web(assignment: str, out: Path, single_file: bool) -> None:
    """Make a page on which students check their work, with nothing to install.

    It holds what a kit holds, and any web server can host it. Making it needs Node.js, and a network the first time.
    """
    from grader.classroom.files import write_output
    from grader.judge.rubric import load_rubric
    from grader.report.text import visible
    from grader.submission.items import megabytes
    from grader.web.build import build
    from grader.web.handout import handout_of
    from grader.web.site import INDEX, require_own_page, require_public_place, site_files, write_site

    found = load_rubric(assignment).assignment
    is_file = out.suffix.lower() in (".html", ".htm") and not out.is_dir()
    if is_file and not single_file:
        raise UserError(f"A site is a folder, and {out} names a file. Add --single-file, or give a folder.")
    if out.suffix.lower() == ".zip":
        raise UserError(f"A site is a folder, and {out} names a zip. Give a folder, or use --single-file.")
    require_own_page(page := out if is_file else out / INDEX)
    require_public_place(found, page if single_file else out)
    built = build(found, _kit_of(found), lambda step: click.echo(step, err=True))
    files = site_files(found, built, single_file=single_file)
    if is_file:
        write_output(page, files[INDEX])
    else:
        write_site(out, files)
    size = megabytes(sum(map(len, files.values())))
    click.echo(f"Wrote {page if single_file else out} ({size}), {_contents(found)}")
    for why in dict.fromkeys(built.affected.values()):
        ids = ", ".join(id for id, cause in built.affected.items() if cause == why)
        click.echo(visible(f"The page sends students to the installed `playgrade check` for {ids}. {why}"))
    if left_out := ", ".join(dict.fromkeys(handout_of(found).left_out)):
        click.echo(visible(f"The page leaves out these pictures and links of the handout: {left_out}"))
    how = "Hand out the file" if single_file else "Put the folder on any web server"
    click.echo(f"{how}. Export again whenever the rubric or the reference changes.")


def _kit_of(assignment: "Assignment") -> dict[str, bytes]:
    from grader.assignment.recording import reference_of
    from grader.assignment.requirements import require_libraries
    from grader.authoring.kit import kit_files
    from grader.authoring.record import keep_recording
    from grader.classroom.files import writing_to

    require_libraries(assignment.requires)
    if reference_of(assignment).files:
        with writing_to(assignment.folder):
            keep_recording(assignment)
    return kit_files(assignment)


def _contents(assignment: "Assignment") -> str:
    hidden = sum(check.hidden for check in assignment.checks)
    left_out = f" Hidden checks left out: {hidden}." if hidden else ""
    return f"with {len(assignment.checks) - hidden} of the checks and no reference solution.{left_out}"
