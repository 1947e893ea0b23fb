"""How late a submission is, from the platform's marks and times and the instructor's columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, inf

from grader.gradebook.deadline import Deadline
from grader.gradebook.roster import Timing
from grader.gradebook.table import fold, read_number
from grader.gradebook.words import LATE, ON_TIME, yes_or_no
from grader.submission.platforms.claim import Origin
from grader.text.dates import LENGTH, read_date, read_length, read_time
from grader.text.phrasing import counted

DAY = 86_400
_MOST_DAYS = 366  # a larger number is something else, such as a spreadsheet's form of a date
_UNITS = {"day": DAY, "hour": 3600, "minute": 60, "second": 1}
_WAIVED = ("waived", "waive", "unlimited", "excused")


@dataclass(frozen=True)
class Lateness:
    """The fewest and the most seconds by which work may be late. They differ where something is not known."""

    least: float = 0
    most: float = 0
    doubt: str = ""  # why they differ
    note: str = ""  # on sources that disagree
    extended: bool = False

    @property
    def days(self) -> int | None:
        """The days begun, if that is known."""
        return ceil(self.least / DAY) if self.most < inf and ceil(self.least / DAY) == ceil(self.most / DAY) else None

    def __str__(self) -> str:
        """Such as "2 days 3 hours late", or only "late"."""
        parts, rest = [], round(self.least) if self.least == self.most else 0
        for unit, seconds in _UNITS.items():
            count, rest = divmod(rest, seconds)
            parts += [counted(count, unit)] if count else []
        return " ".join([*parts[:2], "late"])


def lateness_of(origin: Origin, marked: bool, timings: Sequence[Timing], deadline: Deadline | None) -> Lateness:
    """How late a submission is, after extensions. `marked` is the download's mark, and `timings` are its owners'."""
    found = _as_told(_by_the_platform(origin, marked, timings, deadline), timings)
    each = [_extended(found, timing, deadline) for timing in timings] or [found]
    if len({(one.least, one.most) for one in each}) > 1:
        least, most = min(one.least for one in each), max(one.most for one in each)
        return Lateness(least, most, "its rows of the roster have different extensions")
    return each[0]


def _by_the_platform(origin: Origin, marked: bool, timings: Sequence[Timing], deadline: Deadline | None) -> Lateness:
    marks = [_read_mark(timing.mark, "the platform's mark") for timing in timings if timing.mark]
    mark = _latest([*marks, _late("Canvas marks it LATE, but not by how much")] if marked else marks)
    if not deadline:
        return mark
    texts = [text for text in (origin.submitted, *(timing.submitted for timing in timings)) if fold(text)]
    spans = [deadline.seconds_until(time) for text in texts if (time := read_time(text))]
    if not spans:
        if mark.least or (origin.platform == "canvas" and not texts):
            return mark
        if texts:
            return _unknown(f"the time {texts[0]!r} cannot be read")
        told = origin.platform == "folders" and any(timing.late is not None for timing in timings)
        return Lateness() if told else _unknown("neither the download nor the roster gives its time")
    least, most = (max(0, span) for span in (max(spans)[0], max(spans)[-1]))
    found = Lateness(least, most, "its time falls in the hour in which the clocks changed")
    if max(spans)[0] - min(spans)[-1] > _UNITS["minute"] and most:
        return replace(found, note=f"its times differ ({' and '.join(dict.fromkeys(texts))}), and the latest counts")
    if mark.least and not most:
        return replace(found, note="the platform marks it late, but it counts as on time by --due")
    if least and marks and not mark.most:
        return replace(found, note="the platform marks it on time, but it counts as late by --due")
    return found


def _as_told(found: Lateness, timings: Sequence[Timing]) -> Lateness:
    """The lateness with the instructor's Late column laid over it."""
    cells = [timing.late for timing in timings if timing.late and timing.late != "-"]
    if not cells:
        return found
    marks = [_read_mark(cell, "its Late cell") for cell in cells]
    told = _latest([mark for mark in marks if mark.least == mark.most > 0] or marks)
    if found.least and not told.most:
        return replace(found, note="its Late cell says no, but the platform counts. An Extension of `waived` lifts it")
    # A bare yes leaves the length to the platform.
    return found if found.least and told.least and told.most == inf else told


def _extended(found: Lateness, timing: Timing, deadline: Deadline | None) -> Lateness:
    # Without a deadline of ours, the platform's mark is used, which allows for the platform's own extension.
    cell = timing.extension if timing.extension not in ("", "-") else timing.granted if deadline else ""
    if not cell or yes_or_no(cell) is False or ON_TIME.fullmatch(cell):
        return found
    if fold(cell) in _WAIVED:
        return Lateness()
    seconds = _seconds(cell)
    if seconds is None and (until := read_date(cell)):
        if not deadline:
            return replace(found, least=0, doubt=f"its extension is a date ({cell}), which needs --due")
        seconds = max(0, deadline.seconds_until(until)[-1])
    if seconds is None:
        doubt = f"its extension {cell!r} cannot be read"
        return replace(found, least=0, doubt=doubt, note=found.note if found.most else doubt)
    least, most = max(0, found.least - seconds), max(0, found.most - seconds)
    return replace(found, least=least, most=most, extended=seconds > 0)


def _read_mark(cell: str, source: str) -> Lateness:
    """What a cell such as "yes", "3", "2 days late", "yes (2 days)" or "On time" says."""
    if ON_TIME.fullmatch(cell) or yes_or_no(cell) is False:
        return Lateness()
    first, *others = re.split(r"[\s,;:(]+", cell, maxsplit=1)
    rest = LATE.sub("", "".join(others) if yes_or_no(first) else cell).removeprefix(" by").strip(" ,;:()")
    if not rest and (yes_or_no(first) or LATE.search(cell)):
        return _late(f"{source} does not say how late it is")
    seconds = _seconds(rest)
    if seconds is not None:
        return Lateness(seconds, seconds)
    if LATE.search(cell) and LENGTH.fullmatch(rest):
        return _late(f"the length in {source}, {cell!r}, cannot be read")
    return _unknown(f"{source}, {cell!r}, cannot be read")


def _seconds(cell: str) -> float | None:
    """The length of time in a cell. A bare number counts days."""
    if re.fullmatch(r"\d+(?:[.,]\d+)?", cell):
        seconds = (read_number(cell) or 0) * DAY
    elif (length := read_length(cell)) is not None:
        seconds = length.total_seconds()
    else:
        return None
    return seconds if seconds <= _MOST_DAYS * DAY else None


def _latest(several: Sequence[Lateness]) -> Lateness:
    """The lateness of work that is as late as the latest of these."""
    least = max((one.least for one in several), default=0)
    return replace(max(several, key=lambda one: one.most, default=Lateness()), least=least)


def _late(doubt: str) -> Lateness:
    return Lateness(1, inf, doubt)


def _unknown(doubt: str) -> Lateness:
    return Lateness(0, inf, doubt)
