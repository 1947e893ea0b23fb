"""`playgrade similar`: rank a graded class's pairs by how alike their code is."""

from importlib.util import find_spec
from pathlib import Path

import click

from grader.errors import UserError
from grader.report.text import inert_json, visible

_PATH = click.Path(path_type=Path)
_LIBRARIES = ("copydetect", "numpy", "matplotlib")  # the first imports the others


@click.command("similar")
@click.argument("folder", type=_PATH, metavar="DIR")
@click.option(
    "--earlier",
    multiple=True,
    type=_PATH,
    metavar="PATH",
    help="Also compare with an earlier term: its graded folder, or its submissions. May be repeated.",
)
@click.option(
    "--given",
    multiple=True,
    type=_PATH,
    metavar="PATH",
    help="Also leave out this file or folder, such as code from a lecture. May be repeated.",
)
@click.option("--top", type=click.IntRange(min=1), default=50, show_default=True, metavar="N", help="Pairs to list.")
@click.option("--json", "as_json", is_flag=True, help="Print the ranking as JSON.")
def command(folder: Path, earlier: tuple[Path, ...], given: tuple[Path, ...], top: int, as_json: bool) -> None:
    """Rank a graded class's pairs by how alike their code is.

    DIR is the folder that `playgrade class --out` wrote. This adds similar.html, a page for staff with each pair side
    by side. It is a ranking and never a verdict: it changes no score, and students get nothing of it.
    """
    if not all(map(find_spec, _LIBRARIES)):
        from grader.assignment.requirements import install_command

        raise UserError(
            f"This needs the extra `similar`. To install its library, run: {install_command(_LIBRARIES[:1])}"
        )

    from grader.classroom.files import write_output
    from grader.similar import views
    from grader.similar.ranking import Ranking
    from grader.similar.works import read_cohort

    cohort = read_cohort(folder, earlier, given)
    path = views.page_path(folder)
    for warning in cohort.warnings:
        click.echo(f"Warning: {visible(warning)}", err=True)
    ranking = Ranking(cohort)
    pairs = ranking.top(top)
    write_output(path, views.page(ranking, pairs).encode())
    click.echo(inert_json(views.as_json(ranking, pairs)) if as_json else views.summary(ranking, pairs))
    click.echo(f"Wrote {visible(str(path))}, which is for staff only.", err=True)
