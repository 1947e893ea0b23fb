"""The numbers in a text. `1,099`, `1,03` and `pays:-1.03` can each be read in several ways, which a `Style` settles."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from grader.text.normal import CACHE_SIZE, plain

Value = int | float

# The dash of "1-10" and of "Total-5" is never a minus sign.
_SIGN = r"(?P<sign>(?<![\w)\]%-])-[$€£¥]?)?"
_EXPONENT = r"(?:e(?P<exponent>[-+]?\d{1,2})(?!\d))?"
_LABEL = re.compile(r"[^\n{}%]{0,12}-(?=[$€£¥]?(?:\Z|[%{]))")


class Style(NamedTuple):
    """One way of writing numbers."""

    point: str = "."
    groups: str = ",_"  # the marks that may stand between thousands
    labels: tuple[str, ...] = ()  # texts of the program that end in a dash, which is then no minus sign


USUAL = Style()
UNGROUPED = Style(groups="")
DECIMAL_COMMA = Style(",", "")
_STYLES = (USUAL, UNGROUPED, DECIMAL_COMMA, Style(",", ". '"), Style(".", " '"))


class Number(NamedTuple):
    value: Value  # 8.0 is 8
    places: int  # decimals, without trailing zeros
    written_places: int  # and with them
    text: str
    start: int  # in the plain text
    end: int


def dash_labels(texts: Iterable[str]) -> tuple[str, ...]:
    """The ends of a program's own texts at which a number would follow a dash, such as `pays:-` of "pays:-%.2f"."""
    return tuple(sorted({label for text in texts if "-" in text for label in _LABEL.findall(plain(text))}))


def styles(labels: tuple[str, ...] = ()) -> list[Style]:
    """Every way of reading a program with these labels, the likeliest first."""
    return [style._replace(labels=each) for style in _STYLES for each in dict.fromkeys([labels, ()])]


@cache
def _pattern(point: str, groups: str) -> re.Pattern[str]:
    point, mark = re.escape(point), f"[{re.escape(groups)}]"
    grouped = rf"\d{{1,3}}(?:{mark}\d{{2,3}})*{mark}\d{{3}}(?!\d)|" if groups else ""
    whole = rf"(?P<whole>{grouped}\d{{1,300}}|(?<![\w.])(?={point}\d))"
    return re.compile(rf"{_SIGN}{whole}(?:{point}(?P<decimals>\d{{1,30}}))?{_EXPONENT}")


@lru_cache(CACHE_SIZE)
def numbers(text: str, style: Style = USUAL) -> tuple[Number, ...]:
    """Every number in the text, in order."""
    text = plain(text)
    for label in style.labels:
        text = text.replace(label, f"{label[:-1]} ")
    return tuple(map(_number, _pattern(style.point, style.groups).finditer(text)))


def _number(match: re.Match[str]) -> Number:
    whole, written = "".join(filter(str.isdigit, match["whole"])) or "0", match["decimals"] or ""
    decimals, exponent = written.rstrip("0"), int(match["exponent"] or 0)
    value = float(f"{whole}.{decimals}e{exponent}") if decimals or exponent else int(whole)
    places = max(len(decimals) - exponent, 0)
    return Number(-value if match["sign"] else value, places, len(written) - exponent, match[0], *match.span())


@lru_cache(CACHE_SIZE)
def values(text: str, style: Style = USUAL) -> tuple[Value, ...]:
    return tuple(number.value for number in numbers(text, style))


@lru_cache(CACHE_SIZE)
def masked(text: str) -> str:
    """The plain text with # for each number: what a message says, whatever the game."""
    return _pattern(USUAL.point, USUAL.groups).sub("#", plain(text))


def as_number(value: object) -> Value | None:
    """A value that a program holds as a number, also when it keeps it as text. Anything else is None."""
    if isinstance(value, int | float):
        return value
    found = numbers(value.strip(), UNGROUPED) if isinstance(value, str) else ()
    return found[0].value if found and found[0].text == str(value).strip() else None
