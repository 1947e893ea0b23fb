"""Passing one worker from session to session, since a new one costs more than a few games do."""

from collections.abc import Hashable, Mapping
from contextlib import suppress

from grader.errors import Unlucky
from grader.run.backends.backend import Worker


class KeptWorker:
    """Holds the worker that a session has finished with. All its sessions must run one student's code."""

    def __init__(self) -> None:
        self._worker: Worker | None = None
        self._kind: Hashable = None

    def keep(self, worker: Worker, kind: Hashable) -> None:
        self.close()
        self._worker, self._kind = worker, kind

    def take(self, kind: Hashable, files: Mapping[str, bytes]) -> Worker | None:
        """The worker with these files in its folder, if there is one of this kind."""
        if self._worker is None or kind != self._kind:
            return None
        try:
            self._worker.folder.lay(files)
        except OSError:  # Windows keeps a file that is still open
            self.close()
        worker, self._worker = self._worker, None
        return worker

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            with suppress(Unlucky):  # a worker dies with its fork server
                worker.end()
