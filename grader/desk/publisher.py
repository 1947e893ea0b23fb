"""Bringing reports and gradebook files up to date after decisions, in another process so that no page waits.

Students who waited on a wording that was taught are graded again there too.
"""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import grader
from grader.errors import UserError

_QUIET_SECONDS = 0.5  # decisions that come this close together are published as one


class BackgroundPublisher:
    def __init__(self, out: Path) -> None:
        self.problem = ""  # why the latest attempt failed
        self.notices: list[str] = []  # of edited files that were set aside
        self._out = out.resolve()
        self._asked = self._done = 0
        self._closing = False
        self._change = threading.Condition()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return self._done < self._asked

    def ask(self) -> None:
        with self._change:
            self._asked += 1
            self._change.notify()

    def close(self) -> None:
        """Finish what was asked for, and try once more what failed."""
        with self._change:
            self._asked += bool(self.problem)
            self._closing = True
            self._change.notify()
        self._thread.join()

    def _work(self) -> None:
        while True:
            with self._change:
                self._change.wait_for(lambda: self.busy or self._closing)
                if not self.busy:
                    return
                self._change.wait_for(lambda: self._closing, _QUIET_SECONDS)
                asked = self._asked
            self.problem = self._publish()
            self._done = asked

    def _publish(self) -> str:
        try:
            done = subprocess.run(
                [sys.executable, "-m", __name__, str(self._out)],
                cwd=Path(grader.__file__).parent.parent,  # -m imports from here, so it must hold no student's file
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                errors="replace",
                start_new_session=True,  # Ctrl-C stops the desk, which then waits for this
            )
        except OSError as error:
            return str(error)
        self.notices += done.stdout.splitlines()
        return (done.stderr.strip().splitlines() or ["It was interrupted."])[-1] if done.returncode else ""


def _main(out: Path) -> None:
    if hasattr(os, "nice"):
        os.nice(5)
    from grader.classroom.decisions import Decisions
    from grader.classroom.publish import publish_class

    def publish_meanwhile() -> None:
        with suppress(UserError):  # the last attempt reports it
            publish_class(out, tell=print)

    try:
        try:
            if Decisions.load(out).lessons.wordings:  # or the players need not be imported
                from grader.classroom.jobs import available_cores
                from grader.classroom.regrading import regrade_taught

                regrade_taught(out, max(1, available_cores() // 2), before=publish_meanwhile)
        finally:
            publish_class(out, tell=print)
    except UserError as error:
        sys.exit(" ".join(str(error).split()))


if __name__ == "__main__":
    _main(Path(sys.argv[1]))
