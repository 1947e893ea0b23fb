"""Choosing the roster's column that takes the grades, in the same way for every platform."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from grader.errors import suggestion
from grader.gradebook.table import BadRoster, Row, fold


@dataclass(frozen=True)
class Wanted:
    """What is known of the column."""

    name: str | None = None  # from --column
    titles: Sequence[str] = ()  # the assignment's id and title


@dataclass(frozen=True)
class Column:
    at: int
    header: str
    title: str  # the header without what the platform adds
    id: str = ""


def columns_like(header: Row, pattern: re.Pattern[str]) -> list[Column]:
    """The columns whose header fits a pattern with the group `title`, and perhaps `id`."""
    matches = ((at, pattern.fullmatch(cell)) for at, cell in enumerate(header.cells))
    return [Column(at, match[0], match["title"], match.groupdict().get("id", "")) for at, match in matches if match]


def every_column(header: Row) -> list[Column]:
    return [Column(at, cell, cell) for at, cell in enumerate(header.cells) if cell]


def named(columns: Sequence[Column], name: str) -> list[Column]:
    """The columns with this header, title or number, or else with it in another case or punctuation."""
    exact = [column for column in columns if name in (column.header, column.title, column.id)]
    return exact or [column for column in columns if fold(name) in map(fold, _spellings(column))]


def choose(columns: Sequence[Column], wanted: Wanted) -> Column:
    """The column that --column names, the only one, or the one with the assignment's title. Raises BadRoster."""
    found = named(columns, wanted.name) if wanted.name else columns
    if not wanted.name and len(columns) > 1:
        titles = {fold(_before_subtitle(title)) for title in wanted.titles}
        found = [column for column in columns if fold(_before_subtitle(column.title)) in titles]
    if len(found) == 1:
        return found[0]
    choices = "; ".join(column.header for column in found or columns)
    if wanted.name and not found:
        advice = suggestion(wanted.name, (column.title for column in columns))
        raise BadRoster(f"it has no column for grades named {wanted.name}.{advice} It has: {choices}")
    raise BadRoster(f"several columns could take the grades. Name one with --column, by title or number: {choices}")


def _spellings(column: Column) -> tuple[str, ...]:
    return column.header, column.title, re.sub(r"\s*<.*>$", "", column.header)


def _before_subtitle(title: str) -> str:
    return re.split(r":| [-–—] ", title)[0]
