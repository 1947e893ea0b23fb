"""The files that a student has on the page."""

import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from grader.classroom.files import write_files
from grader.submission import file_names as names
from grader.submission.items import clean_name, is_litter
from grader.submission.model import Submission, read_submission
from grader.submission.pick import picked_path
from grader.syntax.parsing import MAX_BYTES
from grader.text.decoding import decode

# The editor saves UTF-8, so a script may declare no other encoding.
_DECLARED = re.compile(r"\A((?:.*\n)??[ \t\f]*#.*?coding[:=][ \t]*)(?!utf-?8)[-\w.]+", re.IGNORECASE)


class File(Struct, frozen=True):
    path: str
    content: bytes


class Listed(File, frozen=True, rename="camel"):
    saved_as: str  # the name that the handout wants
    text: str | None  # for the editor


def submission_of(files: Sequence[File], wanted: Sequence[str]) -> Submission:
    """The files as `playgrade check` reads them from a folder."""
    with TemporaryDirectory() as folder:
        write_files(Path(folder), {file.path: file.content for file in files})
        return read_submission([Path(folder)], wanted=wanted)


def merged(old: Sequence[File], new: Sequence[File], wanted: tuple[str, ...]) -> list[File]:
    """The new files, and the old ones of which they are no new version. A zip is a whole piece of work."""
    new = [File(clean_name(file.path), file.content) for file in new if not any(map(is_litter, file.path.split("/")))]
    if len(new) == 1 and names.kind_of(new[0].path) == "zip":
        return _unzipped(new[0], wanted)
    roles = _roles(old, wanted)
    kept = [file for file in old if not any(_replaces(each.path, file.path, roles.get(file.path)) for each in new)]
    return sorted([*kept, *new], key=lambda file: file.path)


def listed(files: Sequence[File], wanted: tuple[str, ...]) -> list[Listed]:
    roles = _roles(files, wanted)
    return [Listed(file.path, file.content, _saved_as(file.path, roles.get(file.path)), _text(file)) for file in files]


def _roles(files: Sequence[File], wanted: tuple[str, ...]) -> dict[str | None, str]:
    """The assignment's name for each file that is graded."""
    submission = submission_of(files, wanted)
    return {picked_path(submission, name, wanted): name for name in wanted}


def _replaces(new: str, old: str, role: str | None) -> bool:
    if new == old or f"{old}/".startswith(f"{new}/") or new.startswith(f"{old}/"):
        return True
    if role and names.is_notebook(role) and names.is_notebook(new):
        return role == names.ANY_NOTEBOOK or names.likeness(new, role) <= names.Likeness.SAME
    is_code = role is not None and names.is_code(new)
    return is_code and names.best_likeness(new, [role or old, names.base_name(old)]) <= names.Likeness.SAME


def _unzipped(archive: File, wanted: tuple[str, ...]) -> list[File]:
    """Its files, or itself if any could not be read, so that the report says why."""
    found = submission_of([archive], wanted)
    inside = {path: content for path, content in {**found.data, **found.files}.items() if not path.endswith("/")}
    if not inside or found.left_out or any(found.unread.values()):
        return [archive]
    return [File(path, inside[path]) for path in sorted(inside)]


def _saved_as(path: str, role: str | None) -> str:
    is_same_kind = role and "*" not in role and names.is_notebook(role) == names.is_notebook(path)
    return names.base_name(role if role and is_same_kind else path)


def _text(file: File) -> str | None:
    if not names.is_script(file.path) or len(file.content) > MAX_BYTES:
        return None
    text = decode(file.content)[0]
    return None if "\0" in text else _DECLARED.sub(r"\1utf-8", text)
