"""Writing the files that people open, without ever destroying one that Playgrade did not write.

A receipt with the digest of the new content is stored before each file is moved into place. So after a kill at any
moment, a file is Playgrade's own exactly if its digest is on its receipt.
"""

import os
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path

from msgspec import Struct

from grader.classroom.files import draft, file_digest, move_into_place
from grader.classroom.store import FORMAT, Store
from grader.errors import UserError


class _Receipt(Struct, frozen=True):
    format: int
    name: str
    digest: str
    earlier: str  # the digest of the file that it replaces
    stamp: str  # stands for all that the content was made from


class Outputs:
    """The published files of a class, named by their paths within the output folder, with forward slashes."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.notices: list[str] = []

    def refuse_foreign(self, names: Iterable[str]) -> None:
        for name in names:
            path = self._store.out / name
            if os.path.lexists(path) and not (_is_plain_file(path) and self._receipt_path(name).exists()):
                raise UserError(
                    f"{path} was not written by Playgrade, so it is left alone. Move it, or choose another --out."
                )

    def is_edited(self, name: str) -> bool:
        digest = self._digest(name)
        return bool(digest) and not self._is_own(name, digest)

    def update(self, name: str, stamp: str, make: Callable[[], bytes]) -> None:
        """Make the file, unless it is there and was made from what `stamp` stands for."""
        receipt = self._receipt(name)
        if receipt and receipt.stamp == stamp and receipt.digest == self._digest(name):
            return
        content = make()
        with self._store.lock("write"), draft(self._store.drafts, [content]) as (written, digest):
            self._put_in_place(name, written, digest, stamp)

    def write_in_pieces(self, name: str, pieces: Iterable[bytes]) -> str:
        """Write a file too large to hold in memory, and give its digest. Call it with the lock "publish" held."""
        with draft(self._store.drafts, pieces) as (written, digest), self._store.lock("write"):
            self._put_in_place(name, written, digest, "")
        return digest

    def withdraw(self, name: str) -> None:
        """Remove a file that is out of date, unless somebody has changed it."""
        with self._store.lock("write"):
            if self._is_own(name, self._digest(name)):
                (self._store.out / name).unlink(missing_ok=True)
            self._receipt_path(name).unlink(missing_ok=True)

    def withdraw_all_but(self, names: Iterable[str]) -> None:
        kept = {self._receipt_path(name) for name in names}
        for path in sorted(set(self._store.folder.glob("receipts/*.json")) - kept):
            receipt = self._store.read(path, _Receipt)
            if receipt and self._receipt_path(receipt.name) == path and _is_inside(receipt.name):
                self.withdraw(receipt.name)

    def _put_in_place(self, name: str, written: Path, digest: str, stamp: str) -> None:
        self.refuse_foreign([name])
        path, earlier = self._store.out / name, self._digest(name)
        if earlier and earlier != digest and not self._is_own(name, earlier):
            self._set_aside(path)
        self._store.write(self._receipt_path(name), _Receipt(FORMAT, name, digest, earlier, stamp))
        if earlier != digest:
            path.parent.mkdir(exist_ok=True)
            move_into_place(written, path)

    def _set_aside(self, path: Path) -> None:
        choices = (path.with_name(f"{path.stem}.edited-{number}{path.suffix}") for number in count(1))
        kept = next(choice for choice in choices if not os.path.lexists(choice))
        path.rename(kept)
        self.notices.append(f"{path} had been edited. That version is kept as {kept.name}, and changes no grade.")

    def _is_own(self, name: str, digest: str) -> bool:
        receipt = self._receipt(name)
        return bool(digest) and receipt is not None and digest in (receipt.digest, receipt.earlier)

    def _digest(self, name: str) -> str:
        path = self._store.out / name
        return file_digest(path) if _is_plain_file(path) else ""

    def _receipt(self, name: str) -> _Receipt | None:
        return self._store.read(self._receipt_path(name), _Receipt)

    def _receipt_path(self, name: str) -> Path:
        return self._store.path_for("receipts", name)


def _is_inside(name: str) -> bool:
    return not Path(name).anchor and ".." not in Path(name).parts


def _is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()
