"""Job processes that share out a list of tasks.

The standard pools fall short here: one dead process breaks or hangs them, and theirs outlive a killed parent.
A task whose job is lost in one of the assignment's own checks is given out again, to be done without that check.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from grader.classroom.job_watch import CheckWatch, Losses, Report, Reporter
from grader.errors import UserError
from grader.judge.oversight import History, Overseer
from grader.run.own_time import LOOK_SECONDS

Task = TypeVar("Task")
Output = TypeVar("Output")

# Forked jobs start with the grader already imported. Only Linux can fork safely.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_SECONDS_TO_CLEAR_UP = 3
_NOT_YET = object()


@dataclass(frozen=True)
class Died:
    """Stands for the answer to a task that raised an error or ended its job."""

    detail: str


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_jobs(
    work: Callable[[Task], Output], tasks: Sequence[Task], jobs: int
) -> Generator[tuple[Task, Output | Died], None, None]:
    """Each task with its answer, as they finish. Closing the generator ends the jobs at once.

    `work` and the tasks must pickle. A UserError or OSError in a job is raised here.
    """
    waiting: deque[tuple[Task, Losses]] = deque((task, {}) for task in tasks)
    history = History()
    everyone: list[_Job] = []
    idle: list[_Job] = []
    busy: dict[Any, tuple[_Job, Task]] = {}
    try:
        while waiting or busy:
            while waiting and len(busy) < jobs:
                if not idle:
                    everyone.append(_Job(work))
                    idle.append(everyone[-1])
                job, (task, losses) = idle.pop(), waiting.popleft()
                job.give(task, history, losses)
                busy[job.pipe] = (job, task)
            wait(list(busy), LOOK_SECONDS)
            for job, task in list(busy.values()):
                if (answer := job.answer()) is _NOT_YET:
                    continue
                del busy[job.pipe]
                if not job.pipe.closed:
                    idle.append(job)
                if isinstance(answer, Died) and (with_this_loss := job.watch.losses_after(answer.detail)):
                    waiting.appendleft((task, with_this_loss))
                else:
                    yield task, answer
        if START_METHOD == "spawn":  # such a job has no fork server to clear its workers' folders away
            for job in idle:
                job.pipe.close()
            for job in idle:
                job.wait()
    finally:
        for job in everyone:
            job.end()


class _Job:
    def __init__(self, work: Callable[[Any], Any]) -> None:
        context: Any = multiprocessing.get_context(START_METHOD)
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(work, theirs), daemon=True)
        self._process.start()
        theirs.close()

    def give(self, task: object, history: History, losses: Losses) -> None:
        self.watch = CheckWatch(self._process.pid, history, losses)
        try:
            self.pipe.send((task, history, losses))
        except ConnectionError:
            self._process.kill()  # `answer` reports it

    def answer(self) -> Any:
        """The task's answer, if it has come or never will."""
        try:
            while self.pipe.poll():
                if not isinstance(answer := self.pipe.recv(), Report):
                    break
                self.watch.hear(answer)
            else:
                return self._died() if self.watch.is_stuck() else _NOT_YET
        except (EOFError, ConnectionError):
            return self._died()
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _died(self) -> Died:
        self.end()
        return Died(f"The job process ended with code {self._process.exitcode}.")

    def wait(self) -> None:
        self._process.join(_SECONDS_TO_CLEAR_UP)

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _serve(work: Callable[[Any], Any], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C does
    gc.freeze()  # what it has loaded stays, and need not be searched for cycles
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        while True:
            task, history, losses = pipe.recv()
            Overseer.current = Reporter(pipe.send, history, losses)
            try:
                answer = work(task)
            except (UserError, OSError) as error:
                answer = error
            except Exception:
                answer = Died(traceback.format_exc())
            pipe.send(answer)
    except (EOFError, ConnectionError):
        return


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
