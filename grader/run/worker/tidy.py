"""Emptying a scratch folder, whatever a program has left there. Its worker must have ended."""

import os
from contextlib import suppress


def empty(folder: str) -> None:
    """Links are not followed. Nested folders are moved to the top, since a path may be too long to name them."""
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
