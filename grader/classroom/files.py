"""Listing, writing and locking files. Whole-file writes and locks hold if the process is killed or the disk fills."""

import errno
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from grader.errors import UserError
from grader.submission.items import is_litter

_BLOCK = 1 << 20
_PAUSES = (0.02, 0.1, 0.4) if sys.platform == "win32" else ()
_IN_USE = (5, 32)  # Windows' errors for replacing and for moving a file that is open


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
        move_into_place(written, path)


def move_into_place(written: Path, path: Path) -> None:
    """Replace a file. Windows refuses while anyone has it open, which a virus scanner does for a moment."""
    for pause in _PAUSES:
        try:
            written.replace(path)
            return
        except PermissionError:
            time.sleep(pause)
    written.replace(path)


def write_output(path: Path, content: bytes) -> None:
    """Write a whole file that the user asked for, and any folders above it. Raises UserError."""
    with writing_to(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content, drafts=path.parent)


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def files_under(top: Path, skip: Callable[[Path], bool] = lambda path: False) -> Iterator[tuple[str, Path]]:
    """Each file below `top` with its relative name, in order, without hidden files and caches."""
    for parent, folders, names in os.walk(top):
        folders[:] = sorted(name for name in folders if not is_litter(name) and not skip(Path(parent, name)))
        for path in (Path(parent, name) for name in sorted(names) if not is_litter(name)):
            if path.is_file() and not skip(path):
                yield path.relative_to(top).as_posix(), path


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
        if error.filename2 and getattr(error, "winerror", None) in _IN_USE:
            held = error.filename2 if os.path.exists(error.filename2) else error.filename
            raise UserError(
                f"Cannot write to {held}: it is open in another program, such as Excel, or is read-only. "
                "Nothing is lost: close it and try again."
            ) from error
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
