"""Blackboard's download: `<assignment>_<username>_attempt_<time>_<file>`, and a receipt for each attempt."""

import re
from collections.abc import Sequence
from dataclasses import replace

from grader.submission.items import FileItem
from grader.submission.platforms.claim import Claim, Context, Sorting

# The word "attempt" may be translated.
_NAME = re.compile(
    r"(?P<owner>.+_.+?)_[^\W\d_]+_(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d)(?:\.txt|_(?P<file>.+))", re.DOTALL
)


def sort(items: Sequence[FileItem], context: Context) -> Sorting:
    matches = {item.name: _NAME.fullmatch(item.name) for item in items}
    title_length = _title_length([match["owner"] for match in matches.values() if match])
    sorting = Sorting()
    for item in items:
        if match := matches[item.name]:
            file = replace(item, name=match["file"]) if match["file"] else None
            attempt = f"{match['day']} {match['time'].replace('-', ':')}"
            sorting.claims.append(Claim(_username(match["owner"], title_length, context), "", file, attempt))
        else:
            sorting.unplaced[item.name] = "its name is not in Blackboard's form"
    return sorting


def _title_length(owners: list[str]) -> int:
    """The length of the assignment's title: the prefix that all names share, up to an underscore."""
    first, last = min(owners, default=""), max(owners, default="")
    return max(
        (at + 1 for at, letter in enumerate(first) if letter == "_" and last[: at + 1] == first[: at + 1]), default=0
    )


def _username(owner: str, title_length: int, context: Context) -> str:
    """The username after the title. A roster restores a start that all share, as in s_101 and s_102."""
    longer = (owner[at + 1 :] for at, letter in enumerate(owner[:title_length]) if letter == "_")
    return next((name for name in longer if name in context.known_ids), owner[title_length:])
