"""Following a submission on the disk while its author works on it."""

import time
from collections.abc import Sequence
from pathlib import Path

from grader.errors import UserError
from grader.submission.model import Submission, read_submission

_PAUSE = 0.01
_PAUSES_A_READING = 20  # so that a large folder does not keep a core busy


class Saves:
    """It reads the files again and again, which works with any editor and on any drive, as file events do not."""

    def __init__(self, paths: Sequence[Path], wanted: Sequence[str], *, ignored: str = "") -> None:
        """Files with the `ignored` name are no change."""
        self._paths, self._wanted, self._ignored = paths, wanted, ignored
        self._next_look = 0.0
        self.latest = self._read()

    def has_changed(self) -> bool:
        """Whether the files differ from `latest`. It may be asked at any rate."""
        return time.monotonic() >= self._next_look and self._differ(self._read(), self.latest)

    def wait(self) -> list[str]:
        """The names of the changed files, once any has changed and has been written in full."""
        while not self.has_changed():
            time.sleep(max(self._next_look - time.monotonic(), 0))
        before, self.latest = self.latest, self._read()
        while True:
            time.sleep(_PAUSE / 2)
            if not self._differ(self.latest, now := self._read()):
                break
            self.latest = now
        old, new = self._contents(before), self._contents(self.latest)
        return sorted(name for name in old.keys() | new.keys() if name and old.get(name) != new.get(name))

    def _read(self) -> Submission | UserError:
        started = time.monotonic()
        try:
            return read_submission(self._paths, wanted=self._wanted)
        except UserError as error:  # some editors take the file away as they save it
            return error
        finally:
            now = time.monotonic()
            self._next_look = now + max(_PAUSE, _PAUSES_A_READING * (now - started))

    def _differ(self, one: Submission | UserError, other: Submission | UserError) -> bool:
        return self._contents(one) != self._contents(other)

    def _contents(self, read: Submission | UserError) -> dict[str, bytes | str]:
        if isinstance(read, UserError):
            return {"": str(read)}
        found: dict[str, bytes | str] = {**read.left_out, **read.data, **read.files}
        return {path: content for path, content in found.items() if path.rpartition("/")[2] != self._ignored}
