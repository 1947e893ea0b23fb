"""Sakai's "Download All": a folder `<Last, First>(<login>)` for each student, and the grades' sheet beside them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from grader.submission.items import FileItem, Unreadable, without_litter
from grader.submission.platforms.claim import Claim, Context, Sorting
from grader.text.decoding import decode

_NAME = re.compile(r"(?P<name>.*?)\s*\((?P<id>[^()]+)\)|(?P<anonymous>[\w-]+) anonymous", re.DOTALL)
_SHEET = re.compile(r"grades\.(csv|xlsx?)")
_TIMESTAMP = "timestamp.txt"
_LONGEST_TIMESTAMP = 100
_OWN_FILES = re.compile(r"timestamp\.txt|comments\.txt|feedbackText(\.\w+)?|members\.txt")
_TYPED = re.compile(r".*_submissionText(\.\w+)?", re.DOTALL)
# The two folders' names are translated.
_SUBMISSION, _FEEDBACK = "Submission attachment(s)", "Feedback Attachment(s)"
_FEEDBACK_WORDS = re.compile(
    r"feedback|com+enta|r[eé]tro|correc|retour|r[üu]ckmeld|koppling|koppeling|geri ?bildirim|フィードバック|反馈|回饋",
    re.IGNORECASE,
)


def sort(items: Sequence[FileItem], context: Context) -> Sorting:
    contents = {item.name: _inside(item) for item in items if item.inside and _NAME.fullmatch(item.name)}
    everything = [item for inside in contents.values() for item in inside or ()]
    # People name plain folders "Last, First (login)" too.
    if not any(item.name in (_TIMESTAMP, _SUBMISSION) or _TYPED.fullmatch(item.name) for item in everything):
        return Sorting()
    feedback = _feedback_folder({item.name for item in everything if item.inside})
    sorting = Sorting()
    for item in items:
        if _SHEET.fullmatch(item.name) and item.read:
            sorting.sheet = item
        elif item.name not in contents:
            sorting.unplaced[item.name] = "its name is not in Sakai's form"
        elif claims := _claims(item, contents[item.name], feedback):
            sorting.claims += claims
        else:
            sorting.unplaced[item.name] = "it holds no submission"
    return sorting


def _inside(folder: FileItem) -> list[FileItem] | None:
    """What a folder holds, or None if it cannot be read."""
    with suppress(Unreadable):
        return without_litter(folder.inside()) if folder.inside else None
    return None


def _feedback_folder(folders: set[str]) -> str:
    """The name under which this site takes files back, or nothing if the download does not show it."""
    named = [name for name in folders if _FEEDBACK_WORDS.search(name)]
    if _FEEDBACK in folders or _SUBMISSION in folders:
        return _FEEDBACK
    return named[0] if len(named) == 1 else ""


def _claims(folder: FileItem, inside: list[FileItem] | None, feedback: str) -> list[Claim]:
    match = _NAME.fullmatch(folder.name)
    assert match
    reply_to = f"{folder.name}/{feedback}" if feedback else ""
    claim = Claim(match["id"] or match["anonymous"], match["name"] or "", None, source=folder, reply_to=reply_to)
    if inside is None:
        return [replace(claim, item=replace(folder, name=""))]  # the student's report will say why
    work = [item for item in inside if item.name != feedback and not _OWN_FILES.fullmatch(item.name)]
    work = [item for item in work if (_inside(item) != [] if item.inside else item.size or item.fault)]
    claim = replace(claim, attempt=_timestamp(inside))
    if len(folders := [item.name for item in work if item.inside]) > 1:
        doubt = f"it is not clear which of {' and '.join(folders)} is the student's work. Delete the other"
        return [replace(claim, item=item, doubt=doubt) for item in work]
    return [replace(claim, item=replace(item, name="") if item.inside else item) for item in work]


def _timestamp(inside: Sequence[FileItem]) -> str:
    for item in inside:
        if item.name == _TIMESTAMP and item.read and item.size <= _LONGEST_TIMESTAMP:
            with suppress(Unreadable):
                return decode(item.read())[0].strip()
    return ""
