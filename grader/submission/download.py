"""A class's submissions, as found in a folder or a platform's download."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from grader.errors import UserError
from grader.paths import require_path
from grader.submission import file_names as names
from grader.submission.archive import ESCAPES, open_class_archive
from grader.submission.items import FileItem, Unreadable, on_disk, without_litter
from grader.submission.missing import listed
from grader.submission.model import Submission, submission_of
from grader.submission.platforms import blackboard, brightspace, canvas, folders, gradescope, moodle, sakai
from grader.submission.platforms.claim import Claim, Context, Origin, Sorting
from grader.text.dates import read_time

# The more particular forms come first: Canvas's fits the other platforms' files too, if a student names them so.
_PLATFORMS = {
    "gradescope": gradescope.sort,
    "moodle": moodle.sort,
    "blackboard": blackboard.sort,
    "brightspace": brightspace.sort,
    "sakai": sakai.sort,
    "canvas": canvas.sort,
}
_MOST_WRAPPERS = 4


@dataclass(frozen=True)
class Entry:
    """One student. Files are read only when needed, so that a large class is never in memory at once."""

    id: str
    name: str
    read: Callable[[], Submission]  # can be pickled; a bad archive gives a submission with a note, never an error
    origin: Origin
    late: bool = False


@dataclass(frozen=True)
class Download:
    platform: str  # such as canvas, moodle or folders
    entries: tuple[Entry, ...]  # sorted by id
    unplaced: tuple[str, ...] = ()  # each file that belongs to nobody, with the reason
    sheet: FileItem | None = None  # a roster that comes with it
    title: str = ""  # of the folder that holds the class


def read_download(
    source: Path, wanted: tuple[str, ...] = (), known_ids: frozenset[str] = frozenset(), decided: Collection[str] = ()
) -> Download:
    """The students in a folder or a zip.

    `wanted` are the assignment's files, `known_ids` a roster's ids, and `decided` the ids that decisions name.
    """
    require_path(source)
    top = on_disk(os.path.realpath(source), source.name)
    if not top.inside and names.is_code(top.name):
        raise UserError(f"{source} is one program, not a class. Grade it with `playgrade check`.")
    if not top.inside and names.kind_of(top.name) == "archive":
        raise UserError(f"{source} is not a zip archive. Unpack it, and give the folder.")
    context = Context(wanted, known_ids)
    try:
        items, refused = _open(top)
    except Unreadable as error:
        raise UserError(f"Cannot use {source}: it {error}.") from None
    platform, sorting = _recognise(items, context, _MOST_WRAPPERS) or ("folders", folders.sort(items, context))
    if not sorting.claims or (platform == "folders" and _is_one_students_work(sorting, wanted)):
        raise UserError(_why_empty(source, sorting, wanted))
    claims = defaultdict(list)
    for claim in sorting.claims:
        claims[claim.id].append(claim)
    entries = [_entry(own, platform, context, decided) for own in claims.values()]
    if platform == "moodle":
        nameless = moodle.is_anonymous(sorting.claims)
        entries = [replace(e, name="") if nameless or e.name == moodle.ANONYMOUS else e for e in entries]
    entries.sort(key=lambda entry: entry.id)
    unplaced = tuple(f"{name}: {reason}" for name, reason in sorted((refused | sorting.unplaced).items()))
    return Download(platform, tuple(entries), unplaced, sorting.sheet, sorting.wrapper or top.name)


def _open(container: FileItem) -> tuple[list[FileItem], dict[str, str]]:
    """What a folder or a zip holds, and what was refused."""
    if container.inside:
        return without_litter(container.inside()), {}
    if not container.path:
        raise Unreadable(container.fault)
    items, escaping = open_class_archive(container.path)
    return without_litter(items), dict.fromkeys(escaping, f"refused, because it {ESCAPES}")


def _recognise(items: list[FileItem], context: Context, wrappers: int) -> tuple[str, Sorting] | None:
    """The platform and whose file is whose, also inside a wrapping folder or zip. None if the items are students."""
    containers = list(filter(_is_container, items))
    for platform, sort in _PLATFORMS.items():
        sorting = sort(items, context)
        # One student's folder or file may look like a platform's by chance.
        others = [item for item in items if item.name in sorting.unplaced]
        if sorting.claims and len(sorting.claims) >= len(folders.sort(others, context).claims):
            return platform, sorting
    alone = len(containers) == 1 and not any(names.is_code(item.name) for item in items)
    if wrappers and alone and (found := _unwrap(containers[0], context, wrappers - 1)):
        beside = folders.sort([item for item in items if item is not containers[0]], context)
        outside = [*beside.unplaced, *(claim.item.name for claim in beside.claims if claim.item)]
        found[1].unplaced |= dict.fromkeys(outside, f"it is outside {containers[0].name}, which holds the class")
        return found
    return None


def _unwrap(container: FileItem, context: Context, wrappers: int) -> tuple[str, Sorting] | None:
    """The class inside the only folder or zip, unless that is the work of a class's only student."""
    try:
        items, refused = _open(container)
    except Unreadable:
        return None
    found = _recognise(items, context, wrappers)
    if not found and _is_a_class(items, context):
        found = "folders", folders.sort(items, context)
    if found:
        found[1].unplaced |= refused
        found[1].wrapper = found[1].wrapper or container.name
    return found


def _is_a_class(items: Sequence[FileItem], context: Context) -> bool:
    """Whether more of the items are named after people than one student's files would be."""
    parts = [item for item in items if folders.is_wanted_itself(item.name, context.wanted)]
    students = folders.sort([item for item in items if item not in parts], context).claims
    loose = {claim.id for claim in students if claim.item and names.is_code(claim.item.name)}
    packed = {claim.id for claim in students if claim.item and _is_container(claim.item)}
    return max(len(loose), len(packed)) > 1 + len(parts)


def _is_container(item: FileItem) -> bool:
    return bool(item.inside) or names.kind_of(item.name) == "zip"


def _is_one_students_work(sorting: Sorting, wanted: Sequence[str]) -> bool:
    """Whether it holds the assignment's own files, with at most some documents such as a saved report."""
    others = (claim.item for claim in sorting.claims if claim.item)
    only_documents = all(not item.inside and names.kind_of(item.name) == "document" for item in others)
    return only_documents and any(folders.is_wanted_itself(name, wanted) for name in sorting.unplaced)


def _why_empty(source: Path, sorting: Sorting, wanted: Sequence[str]) -> str:
    if _is_one_students_work(sorting, wanted):
        return f"{source} holds one student's files. Grade them with `playgrade check`, or give the folder above."
    held = f"It holds only {listed(sorted(sorting.unplaced))}." if sorting.unplaced else "It is empty."
    return f"There are no submissions in {source}. {held}"


def _entry(claims: list[Claim], platform: str, context: Context, decided: Collection[str]) -> Entry:
    attempts = sorted({claim.attempt for claim in claims})
    latest = [claim for claim in claims if claim.attempt == attempts[-1]]
    notes = [claim.note for claim in latest if claim.note]
    first, doubt = latest[0], latest[0].doubt
    if len(attempts) > 1 and (unread := [attempt for attempt in attempts if not read_time(attempt)]):
        doubt = f"the date {unread[0]} cannot be read, so the latest attempt is not known. Delete the other attempts"
    elif len(attempts) > 1:
        notes.append(f"Only the latest of your {len(attempts)} attempts was graded, the one of {attempts[-1][:19]}.")
        if not _may_hold_code(c.item for c in latest) and _may_hold_code(c.item for c in claims):
            doubt = "the latest attempt holds no program, but an earlier one does. Delete all but the one to be graded"
    origin = Origin(platform, first.id, first.name, first.attempt, first.reply_to, doubt)
    late = any(claim.late for claim in latest)
    latest = _as_decided(latest, context, decided) or latest
    known = Submission(latest[0].id, {}, first.name, tuple(notes), late, uploaded=platform != "folders")
    items = tuple(claim.item for claim in latest if claim.item)
    return Entry(known.id, known.name, partial(_read, known, items, platform, context.wanted), origin, late)


def _may_hold_code(items: Iterable[FileItem | None]) -> bool:
    for item in filter(None, items):
        try:
            if (
                names.is_code(item.name)
                or names.kind_of(item.name) == "zip"
                or (item.inside and _may_hold_code(item.inside()))
            ):
                return True
        except Unreadable:
            return True
    return False


def _as_decided(claims: list[Claim], context: Context, decided: Collection[str]) -> list[Claim]:
    """The same work as a plain folder, if 0.1.0 read it so and decisions name that id and those files."""
    if not decided or claims[0].id in decided:
        return []
    sources = {claim.source.name: claim.source for claim in claims if claim.source}
    plain = folders.sort(list(sources.values()), context).claims
    ids = {claim.id for claim in plain}
    return plain if len(ids) == 1 and ids.pop() in decided else []


def _read(known: Submission, items: tuple[FileItem, ...], platform: str, wanted: tuple[str, ...]) -> Submission:
    found = submission_of(items, known.id, wanted)
    notes = (*known.notes, *found.notes)
    submission = replace(found, name=known.name, late=known.late, uploaded=known.uploaded, notes=notes)
    return canvas.with_helpers_renamed(submission) if platform == "canvas" else submission
