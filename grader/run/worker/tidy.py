"""Measuring and emptying a scratch folder, whatever a program has left there."""

import os
import stat
from contextlib import suppress

Quota = tuple[int, int]  # bytes, and files or folders


def empty(folder: str) -> None:
    """Delete all in a folder, following no link. Nested folders move to the top, since their paths may be too long."""
    while entries := list(os.scandir(folder)):
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry)
                continue
            os.chmod(entry, 0o700)
            for inner in list(os.scandir(entry)):
                if inner.is_dir(follow_symlinks=False):
                    os.chmod(inner, 0o700)
                    os.rename(inner, os.path.join(folder, f"{os.getpid()}-{inner.inode()}-{id(inner)}"))
                else:
                    os.unlink(inner)
            os.rmdir(entry)


def remove(folder: str) -> None:
    with suppress(OSError):
        empty(folder)
        os.rmdir(folder)


def over_quota(folder: str, quota: Quota) -> bool:
    most_bytes, most_entries = quota
    size = entries = 0
    folders = [folder]
    for each in folders:
        try:
            with os.scandir(each) as listing:
                for entry in listing:
                    status = entry.stat(follow_symlinks=False)
                    size, entries = size + status.st_size, entries + 1
                    if size > most_bytes or entries > most_entries:
                        return True
                    if stat.S_ISDIR(status.st_mode):
                        folders.append(entry.path)
        except FileNotFoundError:
            continue
        except OSError:
            return True  # a folder that cannot be measured could hold anything
    return False
