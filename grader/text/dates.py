"""Times and lengths of time, in any language. What can be read in two ways is not read."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

_LONGEST = 100  # characters. dateparser tries every language on what it cannot read
_YEAR_FIRST = re.compile(r"\d{4}-\d\d-\d\d")
_EITHER_WAY = re.compile(r"\d[/ -]\d\d?[/ -]\d{4}")  # nobody writes the month first with points
_CLOCK = re.compile(r"(\d+):(\d\d):(\d\d)")
# Pairs of a number and its unit, as in "2 days 3 hours".
LENGTH = re.compile(r"(?:\d+(?:[.,]\d+)?\s*[^\W\d_]+\.?[\s,]*)+")
_BASE = datetime(2001, 1, 1)


@cache
def read_date(text: str) -> datetime | date | None:
    """The time that a text names, the date if it names only a day, or None. 06/10/2025 gives None."""
    if len(text) > _LONGEST or not re.search(r"\d{4}", text):
        return None
    if day := _YEAR_FIRST.match(text):
        try:
            if (found := date.fromisoformat(day[0])) and day[0] == text:
                return found
        except ValueError:
            return None  # dateparser would swap the month and the day
        with suppress(ValueError):
            return datetime.fromisoformat(text)
    if re.match(r"\d{4}\D", text):
        return _in_order(text, "YMD")
    day_first = _in_order(text, "DMY")
    return day_first if not _EITHER_WAY.search(text) or day_first == _in_order(text, "MDY") else None


def read_time(text: str) -> datetime | None:
    """The time that a text names, or None, also for a day without a time."""
    found = read_date(text)
    return found if isinstance(found, datetime) else None


@cache
def read_length(text: str) -> timedelta | None:
    """The length of time in a text such as "2 days 3 hours", "1,5 Tage", "3h" or "51:14:00", or None."""
    if len(text) > _LONGEST:
        return None
    with suppress(OverflowError, ValueError):
        if clock := _CLOCK.fullmatch(text):
            return timedelta(hours=int(clock[1]), minutes=int(clock[2]), seconds=int(clock[3]))
        if LENGTH.fullmatch(text):
            then = _length_parser().get_date_data(re.sub(r"(?<=\d),(?=\d)", ".", text).strip(" ,")).date_obj
            return _BASE - then if then and not then.tzinfo and then <= _BASE else None
    return None


def _in_order(text: str, order: Literal["DMY", "MDY", "YMD"]) -> datetime | date | None:
    found = _date_parser(order).get_date_data(text)
    return found.date_obj.date() if found.date_obj and found.period != "time" else found.date_obj


@cache
def _date_parser(order: Literal["DMY", "MDY", "YMD"]) -> "DateDataParser":
    from dateparser.date import DateDataParser

    return DateDataParser(
        settings={
            "PARSERS": ["absolute-time"],
            "STRICT_PARSING": True,
            "RETURN_TIME_AS_PERIOD": True,
            "DATE_ORDER": order,
        }
    )


@cache
def _length_parser() -> "DateDataParser":
    from dateparser.date import DateDataParser

    return DateDataParser(settings={"PARSERS": ["relative-time"], "RELATIVE_BASE": _BASE, "TIMEZONE": "UTC"})
