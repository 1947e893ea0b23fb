"""How a run ended, when its worker did not live to say."""

import re
import signal

from grader.errors import Unlucky
from grader.run.scratch import PREFIX
from grader.run.transcript import Ending
from grader.run.watchdog import WALL_CLOCK, WorkerLost
from grader.run.worker.channel import NOT_CONFINED
from grader.run.worker.frames import MAX_STACK
from grader.run.worker.names import FILENAME

_STUDENT_FRAME = re.compile(rb'File "(?:%b|.*%b.*)", line (\d{1,9}) ' % (FILENAME.encode(), PREFIX.encode()))
_SIGNALS = {"SIGSEGV": "a segmentation fault", "SIGBUS": "a segmentation fault", "SIGABRT": "an abort"}


def ran_out_of_time(loss: WorkerLost) -> bool:
    """Whether a timer of the wall clock ended it, as on Windows, where no other can."""
    return loss.cause == "died" and loss.last_words.startswith(WALL_CLOCK)


def cause_of_death(loss: WorkerLost, exit_code: int) -> Ending:
    if exit_code == NOT_CONFINED:
        raise Unlucky("The program's process reported that its sandbox could not be set up. See `playgrade doctor`.")
    stack = tuple(map(int, reversed(_STUDENT_FRAME.findall(loss.last_words)[:MAX_STACK])))
    if loss.cause in ("cpu", "disk", "memory"):
        return Ending("limit", loss.cause, "", stack)
    name = next((each.name for each in signal.Signals if each == -exit_code), "")
    if name == "SIGVTALRM" or ran_out_of_time(loss):
        is_importing = b"<frozen importlib" in _STUDENT_FRAME.split(loss.last_words)[0]
        return Ending("limit", "import" if is_importing else "cpu", "", stack)
    name = "SIGSEGV" if b"exception: access violation" in loss.last_words else name  # as Windows calls it
    how = f" with {_SIGNALS[name]}" if name in _SIGNALS else ""
    return Ending("crashed", "died", f"Python itself stopped{how}", stack)
