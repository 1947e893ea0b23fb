"""The lab's answer as terminal tables and as a page."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from rich import box
from rich.console import Console
from rich.table import Column, Table

from grader.strategies import table
from grader.strategies.histogram import chance_ticks, histograms
from grader.strategies.lab import Comparison, LabResult


def print_tables(answer: LabResult, *, distributions: bool) -> None:
    console = Console(markup=False, highlight=False)
    for comparison in answer.comparisons:
        console.print(table.title(answer.question, comparison), style="bold")
        rows = table.figures(answer.question, comparison)
        console.print(_table(list(rows[0]), [list(row.values()) for row in rows]))
        if distributions:
            _print_distributions(console, comparison)
    console.print(table.footnote(answer.question), style="dim")


def page(answer: LabResult) -> str:
    templates = Environment(
        loader=PackageLoader("grader.strategies"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("lab.html").render(
        question=answer.question,
        comparisons=answer.comparisons,
        table=table,
        histograms=histograms,
        chance_ticks=chance_ticks,
    )


def _print_distributions(console: Console, comparison: Comparison) -> None:
    for histogram in histograms(comparison):
        bars = [bar for bar in histogram.bars if bar.exact]
        rows = [[bar.label, table.percent(bar.exact), table.percent(bar.simulated)] for bar in bars]
        if histogram.beyond:
            rows.append(["more", table.percent(histogram.beyond), ""])
        console.print(f" {histogram.row.strategy}{f', in bands of {histogram.band} guesses' * (histogram.band > 1)}")
        console.print(_table(["Guesses", "Exact", "Simulated"], rows))


def _table(headings: list[str], rows: list[list[str]]) -> Table:
    # A figure is never cut short: in a narrow terminal the names wrap instead.
    widths = [max(map(len, (*heading.split(), *(row[i] for row in rows)))) for i, heading in enumerate(headings)]
    figures = [Column(heading, justify="right", width=width) for heading, width in zip(headings, widths, strict=True)]
    names = Column(headings[0], overflow="fold")
    grid = Table(names, *figures[1:], box=box.SIMPLE_HEAD, pad_edge=False, padding=(0, 0, 0, 1))
    for row in rows:
        grid.add_row(*row)
    return grid
