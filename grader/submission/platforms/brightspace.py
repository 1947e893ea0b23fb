"""Brightspace's download: `<number>-<number> - <name> - <Oct 6, 2025 1114 PM> - <file>`, for every attempt."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from grader.submission.items import FileItem
from grader.submission.platforms.claim import Claim, Context, Sorting

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_NAME = re.compile(
    rf"(?P<pair>(?P<first>\d+)-\d+) - (?P<name>.+?) - (?P<month>{'|'.join(_MONTHS)})[a-z]*\.? (?P<day>\d\d?), "
    r"(?P<year>\d{4}) (?P<hour>\d\d?)(?P<minute>\d\d)\s(?P<half>[AP]M)(?: - (?P<file>.+))?",
    re.DOTALL,
)


def sort(items: Sequence[FileItem], context: Context) -> Sorting:
    matches = {item.name: _NAME.fullmatch(item.name) for item in items}
    pairs = {match["pair"]: match["first"] for match in matches.values() if match}
    # What the numbers mean is not documented, so the first is an id only where it tells everybody apart.
    id_part = "first" if max(Counter(pairs.values()).values(), default=1) == 1 else "pair"
    sorting = Sorting()
    for item in items:
        if (match := matches[item.name]) and (match["file"] or item.inside):
            file = replace(item, name=match["file"] or "")
            sorting.claims.append(Claim(match[id_part], match["name"], file, _time(match)))
        else:
            sorting.unplaced[item.name] = "its name is not in Brightspace's form"
    return sorting


def _time(match: re.Match[str]) -> str:
    hour = int(match["hour"]) % 12 + (12 if match["half"] == "PM" else 0)
    return f"{match['year']}-{_MONTHS.index(match['month']) + 1:02}-{int(match['day']):02} {hour:02}:{match['minute']}"
