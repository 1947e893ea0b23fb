"""Measuring and emptying a scratch folder, whatever a program has left there."""

import os
import stat
from collections.abc import Iterator
from contextlib import suppress

Quota = tuple[int, int]  # bytes, and files or folders


def empty(folder: str) -> None:
    """Delete all in a folder, following no link. Nested folders move to the top, since their paths may be too long."""
    while entries := list(os.scandir(folder)):
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                _unlink(entry)
                continue
            os.chmod(entry, 0o700)
            for inner in list(os.scandir(entry)):
                if inner.is_dir(follow_symlinks=False):
                    os.chmod(inner, 0o700)
                    os.rename(inner, os.path.join(folder, f"{os.getpid()}-{inner.inode()}-{id(inner)}"))
                else:
                    _unlink(inner)
            os.rmdir(entry)


def _unlink(entry: os.DirEntry[str]) -> None:
    try:
        os.unlink(entry)
    except PermissionError:  # Windows keeps a file that is read-only
        if entry.is_symlink():
            raise
        os.chmod(entry, 0o600)
        os.unlink(entry)


def remove(folder: str) -> None:
    with suppress(OSError):
        empty(folder)
        os.rmdir(folder)


def contents(folder: str) -> Iterator[tuple[os.DirEntry[str], os.stat_result]]:
    """All that lies below a folder, following no link. What goes away meanwhile is passed over."""
    folders = [folder]
    for each in folders:
        with suppress(FileNotFoundError), os.scandir(each) as listing:
            for entry in listing:
                yield entry, (status := entry.stat(follow_symlinks=False))
                if stat.S_ISDIR(status.st_mode):
                    folders.append(entry.path)


def over_quota(folder: str, quota: Quota) -> bool:
    most_bytes, most_entries = quota
    size = 0
    try:
        for entries, (_, status) in enumerate(contents(folder), 1):
            size += status.st_size
            if size > most_bytes or entries > most_entries:
                return True
    except OSError:
        return True  # a folder that cannot be measured could hold anything
    return False
