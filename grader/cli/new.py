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
@click.option(
    "--example",
    "examples",
    multiple=True,
    metavar="INPUT",
    help=r"A sample input for the solution, with \n between its lines. May be repeated.",
)
@click.option(
    "--handout",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Copy this handout, and use its sample runs. [default: handout.md beside the solution]",
)
def command(name: Path, solution: Path | None, examples: tuple[str, ...], handout: Path | None) -> None:
    """Make the folder NAME, with a rubric, a handout, a reference solution, a template and samples."""
    from grader.authoring.new import from_solution, from_starter
    from grader.classroom.files import write_files, writing_to

    if name.exists() and not (name.is_dir() and not any(name.iterdir())):
        raise UserError(f"{name} already exists. Choose another name.")
    if (examples or handout) and not solution:
        raise UserError("--example and --handout describe a solution. Give one with --from.")
    title = name.resolve().name
    made = from_solution(title, solution, examples, handout) if solution else from_starter(title)
    with writing_to(name):
        write_files(name, made.files)
    for note in made.notes:
        click.echo(note)
    advice = (
        "Its ranges and phrases are guesses: read them, and see that handout.md asks for them."
        if solution
        else "Edit it as you like."
    )
    click.echo(f"Wrote {name / 'assignment.yaml'}, with a handout, reference, template and samples. {advice}")
    click.echo(f"Then test the rubric:\n  playgrade verify {shlex.quote(str(name))}")
