"""Scratch folders: making them, filling them and sweeping away those left behind."""

import os
import sys
import tempfile
from collections.abc import Mapping
from contextlib import suppress

from grader.run.worker.tidy import Quota, remove

if sys.platform != "win32":
    import fcntl

QUOTA_BYTES = 16_000_000
QUOTA_ENTRIES = 200
_PREFIX = "playgrade-scratch-"


def make_root() -> tuple[str, int | None]:
    """A new private folder, and a descriptor that marks it as in use for as long as any process holds it."""
    if sys.platform == "win32":
        return tempfile.mkdtemp(prefix=_PREFIX), None
    while True:
        root = tempfile.mkdtemp(prefix=_PREFIX)
        with suppress(FileNotFoundError):  # another grader may sweep it away before it is marked
            mark = os.open(root, os.O_RDONLY)
            with suppress(OSError):  # a file system without locks is never swept
                fcntl.flock(mark, fcntl.LOCK_SH)
            if os.path.isdir(root):
                return root, mark
            os.close(mark)


def sweep() -> None:
    """Remove this user's folders that no process holds: those left when every process was killed at once."""
    if sys.platform == "win32":
        return
    parent = tempfile.gettempdir()
    with suppress(OSError):
        for name in os.listdir(parent):
            if name.startswith(_PREFIX):
                _remove_if_abandoned(os.path.join(parent, name))


def _remove_if_abandoned(root: str) -> None:
    with suppress(OSError):
        mark = os.open(root, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
        try:
            if os.fstat(mark).st_uid == os.getuid():
                fcntl.flock(mark, fcntl.LOCK_EX | fcntl.LOCK_NB)
                remove(root)
        finally:
            os.close(mark)


def lay(folder: str, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        with open(path := os.path.join(folder, os.path.basename(name)), "wb") as file:
            file.write(content)
        os.chmod(path, 0o666)  # the worker may be another user, and the folder is private


def quota(files: Mapping[str, bytes], times: int = 1) -> Quota:
    """The bytes and entries that a scratch folder may hold, on top of the files that the program is given."""
    return times * QUOTA_BYTES + sum(map(len, files.values())), times * QUOTA_ENTRIES + len(files)
