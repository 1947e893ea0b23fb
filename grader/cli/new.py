"""`playgrade new`: make a working assignment."""

import shlex
from pathlib import Path

import click

from grader.errors import UserError


@click.command("new", short_help="Make a new assignment.")
@click.argument("name", type=click.Path(path_type=Path))
@click.option(
    "--from",
    "solution",
    type=click.Path(path_type=Path),
    metavar="SOLUTION.py",
    help="Draft the rubric from what this solution does.",
)
def command(name: Path, solution: Path | None) -> None:
    """Make the folder NAME, with a rubric, a handout, a reference solution, a template and samples."""
    from grader.authoring.new import from_solution, from_starter
    from grader.classroom.files import write_files, writing_to

    if name.exists() and not (name.is_dir() and not any(name.iterdir())):
        raise UserError(f"{name} already exists. Choose another name.")
    title = name.resolve().name
    made = from_solution(title, solution) if solution else from_starter(title)
    with writing_to(name):
        write_files(name, made.files)
    for note in made.notes:
        click.echo(note)
    advice = (
        "Its ranges and phrases are guesses: read them, and finish handout.md." if solution else "Edit it as you like."
    )
    click.echo(f"Wrote {name / 'assignment.yaml'}, with a handout, reference, template and samples. {advice}")
    click.echo(f"Then test the rubric:\n  playgrade verify {shlex.quote(str(name))}")
