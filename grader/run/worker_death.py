"""How a run ended, when its worker did not live to say."""

import re
import signal

from grader.errors import Unlucky
from grader.run.transcript import Ending
from grader.run.watchdog import WorkerLost
from grader.run.worker.channel import NOT_CONFINED
from grader.run.worker.frames import MAX_STACK
from grader.run.worker.names import FILENAME

_STUDENT_FRAME = re.compile(rb'File "%b", line (\d{1,9}) ' % FILENAME.encode())
_SIGNALS = {"SIGSEGV": "a segmentation fault", "SIGBUS": "a segmentation fault", "SIGABRT": "an abort"}


def cause_of_death(loss: WorkerLost, exit_code: int) -> Ending:
    if exit_code == NOT_CONFINED:
        raise Unlucky("The program's process reported that its sandbox could not be set up. See `playgrade doctor`.")
    stack = tuple(map(int, reversed(_STUDENT_FRAME.findall(loss.last_words)[:MAX_STACK])))
    if loss.cause in ("cpu", "disk"):
        return Ending("limit", loss.cause)
    name = next((each.name for each in signal.Signals if each == -exit_code), "")
    if name == "SIGVTALRM":
        return Ending("limit", "cpu", "", stack)
    how = f" with {_SIGNALS[name]}" if name in _SIGNALS else ""
    return Ending("crashed", "died", f"Python itself stopped{how}", stack)
