"""Brightspace's download: `<number>-<number> - <name> - <Oct 6, 2025 1114 PM> - <file>`, for every attempt."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from grader.submission.items import FileItem
from grader.submission.platforms.claim import Claim, Context, Sorting
from grader.text.dates import read_time

# The date is in the user's language and order. Its time has lost its colon.
_WHEN = (
    r"(?P<day>(?:(?! - ).)*?\d{4}(?:(?! - ).)*?)\s(?P<hour>\d\d?)\s?[h.:_]?\s?(?P<minute>\d\d)(?P<half>(?:(?! - )\D)*)"
)
_NAME = re.compile(
    rf"(?P<folder>(?P<pair>(?P<first>\d+)-\d+) - (?P<name>.+?) - (?P<when>{_WHEN}))(?: - (?P<file>.+))?", re.DOTALL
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
            claim = Claim(match[id_part], match["name"], file, _time(match), source=item, reply_to=match["folder"])
            sorting.claims.append(claim)
        else:
            sorting.unplaced[item.name] = "its name is not in Brightspace's form"
    return sorting


def _time(match: re.Match[str]) -> str:
    half = re.sub(r"[\s.]", "", match["half"])  # as in "p. m."
    time = read_time(f"{match['day']} {match['hour']}:{match['minute']} {half}".strip())
    return f"{time:%Y-%m-%d %H:%M}" if time else match["when"]
