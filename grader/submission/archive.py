"""Zip archives, read and made in memory. Nothing is ever unpacked onto the disk."""

import errno
import io
import os
import re
import stat
import struct
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial

from grader.submission.items import (
    CHANGED,
    LINK,
    SPECIAL,
    FileItem,
    Unreadable,
    cannot_be_read,
    clean_name,
    is_litter,
    megabytes,
)

ENCRYPTED = "is protected by a password"
ESCAPES = "has a path that leads out of the archive"
_UTF8_FLAG = 0x800
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError, OSError, NotImplementedError)
_OTHER_FORMATS = {b"Rar!": "RAR", b"7z\xbc\xaf": "7-Zip", b"\x1f\x8b": "gzip"}
_MOST_FOLDER_LEVELS = 50


@dataclass(frozen=True)
class Limits:
    files: int
    expanded_bytes: int


STUDENT_LIMITS = Limits(files=50_000, expanded_bytes=256_000_000)
CLASS_LIMITS = Limits(files=500_000, expanded_bytes=50_000_000_000)

_Path = tuple[str, ...]


class _Index:
    """An open archive, with its entries sorted into folders."""

    def __init__(self, file: str | io.BytesIO, limits: Limits) -> None:
        try:
            self.zip = zipfile.ZipFile(file)
        except _ZIP_ERRORS as error:
            raise _unreadable(error, "is damaged, or is not a zip archive") from None
        self.is_download = isinstance(file, str)
        self.entries = self.zip.infolist()
        _check_count(len(self.entries), limits)
        self.folders: defaultdict[_Path, dict[str, int | None]] = defaultdict(dict)  # None stands for a folder
        self.escaping: list[str] = []
        self.work: list[zipfile.ZipInfo] = []
        for number, entry in enumerate(self.entries):
            self._add(number, entry)
        if (size := sum(entry.file_size for entry in self.work)) > limits.expanded_bytes:
            raise Unreadable(f"expands to {megabytes(size)}, and the limit is {megabytes(limits.expanded_bytes)}")
        if self.work and all(_fault(entry) == ENCRYPTED for entry in self.work):
            raise Unreadable(ENCRYPTED)

    def blame(self, fault: str) -> str:
        """What is wrong with the packing of a class's download is not the student's doing."""
        is_packing = self.is_download and fault not in (LINK, SPECIAL)
        return cannot_be_read(f"the class's download is at fault: it {fault}") if is_packing else fault

    def _add(self, number: int, entry: zipfile.ZipInfo) -> None:
        name = _name_of(entry)
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if parts and (".." in parts or re.match(r"/|[A-Za-z]:/", name) or len(parts) > _MOST_FOLDER_LEVELS):
            self.escaping.append(name)
            return
        for depth, part in enumerate(parts):
            if depth < len(parts) - 1 or name.endswith("/"):
                self.folders[parts[:depth]][part] = None
            else:
                self.folders[parts[:depth]][part] = number  # as in unpacking, the last of one name stays
                if not any(map(is_litter, parts)):
                    self.work.append(entry)


def open_student_archive(content: bytes) -> list[FileItem]:
    for mark, kind in _OTHER_FORMATS.items():
        if content.startswith(mark):
            raise Unreadable(f"is a {kind} archive under a zip's name")
    _check_count(content.count(b"PK\x01\x02"), STUDENT_LIMITS)  # before zipfile spends time on them all
    index = _Index(io.BytesIO(content), STUDENT_LIMITS)
    if index.escaping:
        raise Unreadable(f"{ESCAPES} ({index.escaping[0][:80]})")
    return _list_folder(lambda: index, ())


def open_class_archive(path: str) -> tuple[list[FileItem], list[str]]:
    """The archive's top-level items, which can be pickled, and the names of the entries that were refused."""
    opener = partial(_opened, path, _stamp_of(path))
    return _list_folder(opener, ()), opener().escaping


def zipped(files: Iterable[tuple[str, bytes]], *, scripts: Container[str] = (), comment: bytes = b"") -> bytes:
    """A zip of these names and contents, with `scripts` executable. The same files always give the same bytes."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.comment = comment
        for name, content in files:
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or the modes would not count
            entry.external_attr = (0o100755 if name in scripts else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _opened(path: str, stamp: tuple[int, int]) -> _Index:
    # Forked processes would share one file position, so each opens the archive for itself.
    return _opened_by(os.getpid(), path, stamp)


@lru_cache(maxsize=1)
def _opened_by(process: int, path: str, stamp: tuple[int, int]) -> _Index:
    try:
        return _Index(path, CLASS_LIMITS)
    finally:  # a download that is half written also seems damaged
        if _stamp_of(path) != stamp:
            raise Unreadable(f"is in a download that was replaced or {CHANGED}")


def _stamp_of(path: str) -> tuple[int, int]:
    try:
        status = os.stat(path)
    except OSError as error:
        raise Unreadable(cannot_be_read(error)) from None
    return status.st_mtime_ns, status.st_size


def _check_count(count: int, limits: Limits) -> None:
    if count > limits.files:
        raise Unreadable(f"holds more than {limits.files:,} files, which is the limit")


def _name_of(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF8_FLAG and not name.isascii():
        try:
            name = name.encode("cp437").decode()  # Macs write UTF-8 without saying so
        except UnicodeError:
            name = entry.filename
    return clean_name(name.replace("\\", "/"))


def _fault(entry: zipfile.ZipInfo) -> str:
    kind = stat.S_IFMT(entry.external_attr >> 16)
    if entry.flag_bits & 1:
        return ENCRYPTED
    if kind == stat.S_IFLNK:
        return LINK
    if kind in (stat.S_IFCHR, stat.S_IFBLK, stat.S_IFSOCK):
        return SPECIAL
    # zipfile can expand bzip2 and LZMA, but not within a limit.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "is compressed by an unusual method, not as in an ordinary zip"
    return ""


def _list_folder(opener: Callable[[], _Index], folder: _Path) -> list[FileItem]:
    index = opener()

    def item(name: str, number: int | None) -> FileItem:
        if number is None:
            return FileItem(name, inside=partial(_list_folder, opener, (*folder, name)))
        if fault := _fault(index.entries[number]):
            return FileItem(name, fault=index.blame(fault))
        return FileItem(name, index.entries[number].file_size, partial(_read_entry, opener, number))

    return [item(name, number) for name, number in index.folders[folder].items()]


def _read_entry(opener: Callable[[], _Index], number: int) -> bytes:
    index = opener()
    try:
        with index.zip.open(index.entries[number]) as file:
            # With a size, zipfile expands no more than that, even where the entry understates itself.
            return file.read(index.entries[number].file_size + 1)
    except _ZIP_ERRORS as error:
        raise _unreadable(error, index.blame("is damaged in its archive")) from None


def _unreadable(error: Exception, damage: str) -> Unreadable:
    """The machine's own error, if one lies behind it. A damaged offset gives EINVAL."""
    for cause in (error, error.__context__):
        if isinstance(cause, OSError) and cause.errno not in (None, errno.EINVAL):
            return Unreadable(cannot_be_read(cause))
    return Unreadable(damage)
