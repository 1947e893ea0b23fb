"""Scratch folders: making them, filling them and sweeping away those left behind."""

import os
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress

from grader.run.worker.tidy import Quota, contents, empty, over_quota, remove

QUOTA_BYTES = 16_000_000
QUOTA_ENTRIES = 200
NO_FILES: Mapping[str, bytes] = {}
PREFIX = "playgrade-scratch-"
_MARK = "in use"
_SECONDS_TO_MARK = 60
_LAID_AT = 1_600_000_000  # long ago, so that any write shows

_Stamp = tuple[int, int] | None  # a file's size and time, or None for a folder


class Folder:
    """A worker's folder. It remembers what was laid in it, since most runs leave that as it is."""

    def __init__(self, path: str) -> None:
        os.mkdir(path, 0o700)
        self.path = path
        self.files: Mapping[str, bytes] | None = NO_FILES
        self._stamps: dict[str, _Stamp] = {}

    def lay(self, files: Mapping[str, bytes]) -> None:
        """Make it hold these files and nothing else."""
        if files is self.files and self.is_untouched():
            return
        self.files = None
        empty(self.path)
        for number, (name, content) in enumerate(files.items()):
            path = self.path
            *folders, last = name.split("/")
            for folder in folders:
                if not os.path.isdir(path := os.path.join(path, folder)):
                    os.mkdir(path)
                    os.chmod(path, 0o777)  # the worker may be another user, and the folder above is private
            if last:
                with open(path := os.path.join(path, last), "wb") as file:
                    file.write(content)
                os.chmod(path, 0o666)
                os.utime(path, (_LAID_AT + 2 * number,) * 2)
        self.files, self._stamps = files, dict(self._stamped())

    def is_untouched(self) -> bool:
        unseen = dict(self._stamps)
        with suppress(OSError, KeyError):
            return all(unseen.pop(path) == stamp for path, stamp in self._stamped()) and not unseen
        return False

    def written(self) -> Iterator[tuple[str, bytes]]:
        """Each file that is new or changed, by its path in the folder."""
        for path, stamp in sorted(self._stamped()):
            if stamp and stamp != self._stamps.get(path):
                with suppress(OSError), open(path, "rb") as file:
                    yield os.path.relpath(path, self.path).replace(os.sep, "/"), file.read(QUOTA_BYTES)

    def is_over(self, quota: Quota) -> bool:
        return over_quota(self.path, quota)

    def _stamped(self) -> Iterator[tuple[str, _Stamp]]:
        for entry, status in contents(self.path):
            yield entry.path, (status.st_size, status.st_mtime_ns) if entry.is_file(follow_symlinks=False) else None


def quota(files: Mapping[str, bytes], times: int = 1) -> Quota:
    """The bytes and entries that a scratch folder may hold, on top of the files that the program is given."""
    entries = sum(path.count("/") + 1 for path in files)
    return times * QUOTA_BYTES + sum(map(len, files.values())), times * QUOTA_ENTRIES + entries


def make_root() -> tuple[str, int]:
    """A new private folder, and a descriptor that marks it as in use for as long as any process holds it."""
    sweep()
    while True:
        root = os.path.realpath(tempfile.mkdtemp(prefix=PREFIX))
        with suppress(FileNotFoundError):  # another grader may sweep it away before it is marked
            os.chmod(root, 0o711)  # a worker may become another user, and each folder inside is private
            mark = _mark(root)
            if os.path.isdir(root):
                return root, mark
            os.close(mark)


def sweep() -> None:
    """Remove this user's folders that no process holds: those left when every process was killed at once."""
    parent = tempfile.gettempdir()
    with suppress(OSError):
        for name in os.listdir(parent):
            if name.startswith(PREFIX):
                with suppress(OSError, ImportError):
                    _remove_if_abandoned(os.path.join(parent, name))


if sys.platform == "win32":

    def _mark(root: str) -> int:
        return os.open(os.path.join(root, _MARK), os.O_CREAT | os.O_TEMPORARY)  # it goes when its process does

    def _remove_if_abandoned(root: str) -> None:
        if _MARK not in os.listdir(root) and time.time() - os.path.getctime(root) > _SECONDS_TO_MARK:
            remove(root)

else:

    def _mark(root: str) -> int:
        mark = os.open(root, os.O_RDONLY)
        with suppress(OSError, ImportError):  # where there are no locks, nothing is swept
            import fcntl

            fcntl.flock(mark, fcntl.LOCK_SH)
        return mark

    def _remove_if_abandoned(root: str) -> None:
        import fcntl

        mark = os.open(root, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
        try:
            if os.fstat(mark).st_uid == os.getuid():
                fcntl.flock(mark, fcntl.LOCK_EX | fcntl.LOCK_NB)
                remove(root)
        finally:
            os.close(mark)
