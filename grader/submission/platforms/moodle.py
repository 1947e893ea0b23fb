"""Moodle's "Download all submissions": `<name>_<participant id>_assignsubmission_file`, as a folder or a prefix."""

import re
from collections.abc import Sequence
from dataclasses import replace

from grader.submission.items import FileItem
from grader.submission.platforms.claim import Claim, Context, Sorting

ANONYMOUS = "Participant"
_NAME = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.DOTALL)


def sort(items: Sequence[FileItem], context: Context) -> Sorting:
    sorting = Sorting()
    for item in items:
        match = _NAME.fullmatch(item.name)
        if match and (match["id"] or match["name"]) and (match["file"] or item.inside):
            name = match["name"].replace("_", " ").strip()
            # The default group has a name and no number.
            sorting.claims.append(Claim(match["id"] or name, name, replace(item, name=match["file"] or "")))
        else:
            sorting.unplaced[item.name] = "its name is not in Moodle's form"
    return sorting


def is_anonymous(claims: Sequence[Claim]) -> bool:
    """Whether all have one name, which is then the site's word for "Participant"."""
    return len({claim.name for claim in claims}) == 1 and len({claim.id for claim in claims}) > 1
