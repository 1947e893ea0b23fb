"""`playgrade strategies`."""

from pathlib import Path

import click

from grader.cli.page_path import check_page_path
from grader.errors import UserError


@click.command("strategies")
@click.option("--low", default=0, show_default=True, help="The lowest secret.")
@click.option("--high", default=100, show_default=True, help="The highest secret. At most 20,000 numbers in all.")
@click.option("--secret", "secrets", multiple=True, metavar="N[,N...]", help="Also compare on these secrets.")
@click.option("--tries", type=click.IntRange(min=1), metavar="N", help="Show the chance to win within N guesses.")
@click.option(
    "--first",
    "firsts",
    multiple=True,
    metavar="N[,N...]|any",
    help="Add a bisection whose first guess is N, one of a list, or any number. Default: the quartiles, and any.",
)
@click.option("--trials", type=click.IntRange(min=1), default=5000, show_default=True, help="Simulated games a row.")
@click.option("--seed", default=0, show_default=True, help="The seed of the simulation.")
@click.option("--distribution", is_flag=True, help="Also print the chance of each number of guesses.")
@click.option("--json", "as_json", is_flag=True, help="Print every figure as JSON.")
@click.option("--html", type=click.Path(dir_okay=False, path_type=Path), help="Write a page of histograms.")
def command(
    low: int,
    high: int,
    secrets: tuple[str, ...],
    tries: int | None,
    firsts: tuple[str, ...],
    trials: int,
    seed: int,
    distribution: bool,
    as_json: bool,
    html: Path | None,
) -> None:
    """Compare sequential, random and bisection search."""
    import msgspec

    from grader.strategies import lab, views

    if html:
        check_page_path(html)
    chosen = tuple(secret for text in secrets for secret in _numbers(text, "--secret"))
    choices = tuple(() if text.lower() in ("any", "random") else _numbers(text, "--first") for text in firsts)
    answer = lab.answer(lab.Question(low, high, chosen, tries, choices, trials, seed))
    if as_json:
        click.echo(msgspec.json.encode(answer))
    else:
        views.print_tables(answer, distributions=distribution)
    if html:
        from grader.classroom.files import write_output

        write_output(html, views.page(answer).encode())
        click.echo(f"Wrote {html}", err=True)


def _numbers(text: str, option: str) -> tuple[int, ...]:
    try:
        return tuple(int(number) for number in text.split(","))
    except ValueError:
        raise UserError(
            f'{option} takes whole numbers with commas between, such as 25,50,75. Found "{text}".'
        ) from None
