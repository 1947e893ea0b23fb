"""Passing one worker from session to session, since a new one costs more than a few dozen games do."""

from collections.abc import Callable, Hashable, Mapping

from grader.run.backends.backend import Worker


class KeptWorker:
    """Holds the worker that a session has finished with. All its sessions must run one student's code."""

    def __init__(self) -> None:
        self._held: tuple[Worker, Hashable, Callable[[], None]] | None = None

    def keep(self, worker: Worker, kind: Hashable, let_go: Callable[[], None]) -> None:
        self.close()
        self._held = worker, kind, let_go

    def take(self, kind: Hashable, files: Mapping[str, bytes]) -> Worker | None:
        """The worker with these files in its folder, if there is one of this kind."""
        if self._held is None or kind != self._held[1]:
            return None
        try:
            (worker := self._held[0]).folder.lay(files)
        except OSError:  # Windows keeps a file that is still open
            self.close()
            return None
        self._held = None
        return worker

    def close(self) -> None:
        held, self._held = self._held, None
        if held:
            held[2]()
