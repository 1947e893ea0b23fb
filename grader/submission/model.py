"""One student's files."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.errors import UserError
from grader.paths import require_path
from grader.submission.file_names import is_code, is_script, may_use
from grader.submission.gather import MAX_DATA_BYTES, MOST_FILES, gather
from grader.submission.items import FileItem, Unreadable, on_disk, without_litter


@dataclass(frozen=True)
class Submission:
    id: str  # the folder's name, or the platform's id for the student
    files: Mapping[str, bytes]  # by relative path, with forward slashes
    name: str = ""
    notes: tuple[str, ...] = ()  # shown to the student and to staff
    late: bool = False
    # The other files, each with what kept it from being read ("is damaged"), or with "" if it was not needed.
    unread: Mapping[str, str] = field(default_factory=dict)
    uploaded: bool = False  # it is the latest upload to a platform, where each upload replaces the last
    # The rest of the folder, for a running program alone. A decision on the work does not depend on it.
    data: Mapping[str, bytes] = field(default_factory=dict)  # an empty folder's path ends in a slash
    left_out: Mapping[str, str] = field(default_factory=dict)  # what is in neither, as in `unread`


def read_submission(paths: Sequence[Path], id: str = "", wanted: Sequence[str] = ()) -> Submission:
    """Read the files and folders that make up one submission. `wanted` are the assignment's file names."""
    items = [_named_by_user(path) for path in dict.fromkeys(paths)]
    if len(items) == 1 and items[0].inside:
        return submission_of([replace(items[0], name="")], id, wanted)
    for name, count in Counter(item.name for item in items).items():
        if count > 1:
            raise UserError(f"{count} of these are named {name}. Give the files of one submission at a time.")
    return submission_of(_with_helpers(items), id, wanted)


def submission_of(items: Iterable[FileItem], id: str, wanted: Sequence[str]) -> Submission:
    gathered = gather(items, wanted)
    notes, unread = tuple(gathered.notes), gathered.unread
    return Submission(id, gathered.files, notes=notes, unread=unread, data=gathered.data, left_out=gathered.left_out)


def _named_by_user(path: Path) -> FileItem:
    """The item at a path that the user typed. Only here is a link followed."""
    require_path(path)
    real = os.path.realpath(path)
    name = path.name if path.name not in ("", "..") else os.path.basename(real)
    return on_disk(real, name.lstrip("."))


def _with_helpers(items: list[FileItem]) -> list[FileItem]:
    """The items, and the modules, data files and folders beside them that their code uses."""
    chosen = {item.name: item for item in items}
    scripts = [item for item in items if is_code(item.name)]
    for script in scripts:
        if not script.read or script.size > MAX_DATA_BYTES or len(chosen) > MOST_FILES:
            continue
        folder = on_disk(os.path.dirname(script.path), "")
        with suppress(Unreadable):  # reading the script itself will say why
            code = script.read()
            for neighbour in without_litter(folder.inside() if folder.inside else []):
                if neighbour.name not in chosen and may_use(code, neighbour.name, bool(neighbour.inside)):
                    chosen[neighbour.name] = neighbour
                    scripts += [neighbour] if is_script(neighbour.name) else []
    return list(chosen.values())
