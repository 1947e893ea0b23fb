"""The staff's decisions on disk: append-only files of JSON lines in a class's `decisions/` folder.

Each desk writes a file of its own. So two desks need no lock, even on a shared drive, and a write that a crash tore
is the last line of its file.
"""

import codecs
import os
import re
import secrets
from collections.abc import Iterator, Sequence
from datetime import datetime, timezone
from pathlib import Path

import msgspec

from grader.classroom.decision_entries import FORMAT, Entry
from grader.classroom.store import Versioned
from grader.errors import UserError

FOLDER = "decisions"


class Journal:
    def __init__(self, out: Path) -> None:
        self.folder = out / FOLDER
        self.damaged: list[str] = []  # where a finished line could not be read
        self._bytes_read: dict[Path, int] = {}
        self._own_file: Path | None = None

    def read_new(self) -> Iterator[Entry]:
        """The entries written since the last call, by anyone. An entry may come more than once."""
        try:
            for path in sorted(self.folder.glob("[!.]*.jsonl")):
                if path.stat().st_size != self._bytes_read.get(path, 0):
                    yield from self._read_rest(path)
        except OSError as error:
            raise UserError(f"Cannot read the decisions in {error.filename}: {error.strerror}.") from None

    def append(self, entries: Sequence[Entry]) -> None:
        """Write the entries, and return only when they are on disk."""
        # After a failed write the file is given up, so that nothing ever follows a torn line.
        path, self._own_file = self._own_file or self._new_path(), None
        try:
            self.folder.mkdir(exist_ok=True)
            is_new = not path.exists()
            with path.open("ab") as file:
                file.write(msgspec.json.Encoder().encode_lines(entries))
                file.flush()
                os.fsync(file.fileno())
            if is_new:
                _sync_folder(self.folder)
                _sync_folder(self.folder.parent)
        except OSError as error:
            raise UserError(f"The decision was not saved: cannot write to {self.folder}: {error.strerror}.") from None
        self._own_file = path

    def _new_path(self) -> Path:
        return self.folder / f"{datetime.now(timezone.utc):%Y%m%d-%H%M%S}-{secrets.token_hex(4)}.jsonl"

    def _read_rest(self, path: Path) -> Iterator[Entry]:
        # The whole file is read, since a syncing tool may have replaced it, but only new lines are decoded.
        content = path.read_bytes()
        start = self._bytes_read.get(path, 0)
        if content[start - 1 : start] != b"\n":
            start = 0
        lines = re.split(rb"\r\n?|\n", content[start:])
        first_number = content.count(b"\n", 0, start) + 1
        for index, line in enumerate(lines):
            if entry := _decode(line, path):
                yield entry
            elif line.strip() and index < len(lines) - 1:  # an unfinished last line was never confirmed to anyone
                place = f"{path}, line {first_number + index}"
                if place not in self.damaged:
                    self.damaged.append(place)
        self._bytes_read[path] = len(content)


def _decode(line: bytes, path: Path) -> Entry | None:
    line = line.removeprefix(codecs.BOM_UTF8)
    try:
        version = msgspec.json.decode(line, type=Versioned).format
        if version > FORMAT:
            raise UserError(
                f"{path} holds decisions in format {version}, and this Playgrade reads format {FORMAT}. "
                "Upgrade Playgrade to use them."
            )
        return msgspec.json.decode(line, type=Entry)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None


def _sync_folder(folder: Path) -> None:
    """Flush a folder to disk, so that a new file in it survives a power cut. Windows has no such call."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
