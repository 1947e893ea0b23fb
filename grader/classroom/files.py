"""Whole-file writes and locks, which hold when the process is killed or the disk fills up."""

import errno
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from grader.errors import UserError

_BLOCK = 1 << 20


@contextmanager
def draft(folder: Path, chunks: Iterable[bytes]) -> Iterator[tuple[Path, str]]:
    """A complete new file in `folder` and its digest. It is removed afterwards unless it was moved into place."""
    path = folder / f"{os.urandom(8).hex()}.part"
    digest = sha256()
    try:
        with path.open("xb") as file:
            for chunk in chunks:
                file.write(chunk)
                digest.update(chunk)
        yield path, digest.hexdigest()
    finally:
        path.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes, drafts: Path, *, durable: bool = False) -> None:
    """Readers see the old file or the new one, never a part. `drafts` is a folder on the same disk.

    What cannot be made again is written `durable`, to outlast a power cut as well as a kill.
    """
    with draft(drafts, [content]) as (written, _):
        if durable:
            with written.open("ab") as file:
                os.fsync(file.fileno())
        written.replace(path)


def file_digest(path: Path) -> str:
    digest = sha256()
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            digest.update(block)
    return digest.hexdigest()


@contextmanager
def writing_to(place: Path) -> Iterator[None]:
    """Turn the system's refusal to write into a message."""
    try:
        yield
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        cause = "the disk is full" if full else (error.strerror or str(error)).lower()
        where = place if full else error.filename2 or error.filename or place
        raise UserError(f"Cannot write to {where}: {cause}. Nothing is lost: mend that and try again.") from error


@contextmanager
def locked(path: Path, on_wait: Callable[[], None] | None = None) -> Iterator[None]:
    """Hold a lock against other processes and threads. The system frees it when its holder dies."""
    from filelock import FileLock, Timeout  # slow to import, and only a class's folder is ever locked

    lock = FileLock(path)
    try:
        held = lock.acquire(timeout=0.5, poll_interval=0.005)
    except Timeout:
        if on_wait:
            on_wait()
        held = lock.acquire()
    with held:
        yield
