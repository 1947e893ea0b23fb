"""Files and folders, on a disk or in an archive, that are listed and read only when asked."""

import os
import stat
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice

MOST_ITEMS_IN_A_FOLDER = 200_000
_LITTER = frozenset({"__macosx", "__pycache__", "node_modules", "site-packages", "thumbs.db", "desktop.ini", "icon\r"})
_OPEN_FLAGS = os.O_RDONLY | sum(getattr(os, flag, 0) for flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))

LINK = "is a link to another file, and links are not followed"
SPECIAL = "is not an ordinary file"
CHANGED = "changed while it was being read"
_REFUSED = "cannot be read on the grading machine"


class Unreadable(Exception):
    """A file or a folder cannot be read. The message follows its name, as in "is damaged"."""


@dataclass(frozen=True)
class FileItem:
    """A file with `read`, a folder with `inside`, or else a `fault`. Both functions may raise Unreadable."""

    name: str
    size: int = 0
    read: Callable[[], bytes] | None = None  # for a file
    inside: Callable[[], list["FileItem"]] | None = None  # for a folder
    fault: str = ""  # why it cannot be read, to follow its name
    path: str = ""  # of a file on a disk


def is_limit(fault: str) -> bool:
    """Whether a file went unread because of a limit of the grader's, and through no fault of its own."""
    return "the limit" in fault


def is_machine_fault(fault: str) -> bool:
    """Whether a file went unread because of the grading machine, so that it may be read another time."""
    return fault.startswith(_REFUSED) or fault.endswith(CHANGED)


def is_litter(name: str) -> bool:
    """Whether it is a hidden file, or one that a system or an editor leaves behind."""
    return name.startswith((".", "~$")) or name.endswith(("~", ".pyc", ":Zone.Identifier")) or name.lower() in _LITTER


def without_litter(items: Iterable[FileItem]) -> list[FileItem]:
    return sorted((item for item in items if not is_litter(item.name)), key=lambda item: item.name)


def clean_name(name: str) -> str:
    """The name as valid, composed Unicode. Macs store accents apart from their letters."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def on_disk(path: str, name: str) -> FileItem:
    name = clean_name(name)
    try:
        status = os.lstat(path)
    except OSError as error:
        return FileItem(name, fault=cannot_be_read(error))
    # Windows's junctions are links too, though they pass for folders.
    if stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == 0xA0000003:
        return FileItem(name, fault=LINK)
    if stat.S_ISDIR(status.st_mode):
        return FileItem(name, inside=partial(_list_folder, path))
    if stat.S_ISREG(status.st_mode):
        return FileItem(name, status.st_size, partial(_read_file, path, status.st_size), path=path)
    return FileItem(name, fault=SPECIAL)


def _list_folder(path: str) -> list[FileItem]:
    try:
        with os.scandir(path) as entries:
            found = list(islice(entries, MOST_ITEMS_IN_A_FOLDER + 1))
    except OSError as error:
        raise Unreadable(cannot_be_read(error)) from None
    if len(found) > MOST_ITEMS_IN_A_FOLDER:
        raise Unreadable(f"holds more than {MOST_ITEMS_IN_A_FOLDER:,} files, which is the limit")
    return list(map(_listed, found))


def _listed(entry: os.DirEntry[str]) -> FileItem:
    """The entry's item. A folder that cannot even be looked at stays a folder, since it may be a student's."""
    item = on_disk(entry.path, entry.name)
    with suppress(OSError):
        if is_machine_fault(item.fault) and entry.is_dir(follow_symlinks=False):
            return FileItem(item.name, inside=partial(_list_folder, entry.path))
    return item


def _read_file(path: str, size: int) -> bytes:
    """The file's bytes, unless it has grown or been swapped for a link or a pipe since it was listed."""
    try:
        with open(os.open(path, _OPEN_FLAGS), "rb") as file:
            if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                raise Unreadable(SPECIAL)
            content = file.read(size + 1)
    except OSError as error:
        raise Unreadable(cannot_be_read(error)) from None
    if len(content) > size:
        raise Unreadable(CHANGED)
    return content


def cannot_be_read(cause: OSError | str) -> str:
    return f"{_REFUSED} ({cause.strerror if isinstance(cause, OSError) else cause})"


def megabytes(size: int) -> str:
    return f"{size / 1_000_000_000:.3g} GB" if size >= 1_000_000_000 else f"{size / 1_000_000:.3g} MB"
