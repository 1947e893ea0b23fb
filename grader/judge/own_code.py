"""Calling an assignment's checks.py, so that whatever a check does there costs that check alone."""

import io
import os
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from grader.judge.finding import Finding
from grader.judge.oversight import Attempt, Ended, Overseer
from grader.run.deadline import WITH_GAMES, Deadline, Overdue

T = TypeVar("T")

NEVER_ENDED = "This check did not finish in time, so a person will look at it. You lose nothing by it."
_MOVED_TO: dict[str, str] = {}  # by the assignment's folder


class CheckFault(Exception):
    """A check did not return. The text is for staff."""

    def __init__(self, detail: str, *, hung: bool = False) -> None:
        super().__init__(detail)
        self.hung = hung


def is_ctrl_c(error: BaseException) -> bool:
    """Whether it comes from the keyboard, which it cannot in a job that ignores Ctrl-C."""
    return isinstance(error, KeyboardInterrupt) and signal.getsignal(signal.SIGINT) is not signal.SIG_IGN


def call_unattended(function: Callable[[], T], deadline: Deadline, assignment: str) -> T:
    """`function()` within the deadline, with an empty standard input, since nobody is there to answer.

    If it changes folder, that holds for the rest of this assignment's code, and not for the grader's own paths.
    """
    keyboard, sys.stdin = sys.stdin, io.TextIOWrapper(io.BytesIO(), "utf-8")
    ours = os.getcwd()
    try:
        with suppress(KeyError, OSError):
            os.chdir(_MOVED_TO[assignment])
        return deadline.call(function)
    finally:
        sys.stdin = keyboard
        with suppress(OSError):  # its folder may have been a temporary one
            if (theirs := os.getcwd()) != ours:
                _MOVED_TO[assignment] = theirs
        os.chdir(ours)


def call_check(function: Callable[[], Finding], attempt: Attempt) -> Finding:
    """What the check returns. Raises CheckFault if it hangs or exits, and else the Exception that it raised."""
    overseer = Overseer.current
    deadline = Deadline(overseer.begin(attempt), overseer.goes_on)
    try:
        return call_unattended(function, deadline, attempt.check[0])
    except Overdue as overdue:
        raise CheckFault(_where_and_why(overdue, deadline, attempt), hung=True) from None
    except BaseException as error:
        if isinstance(error, Exception) or is_ctrl_c(error):
            raise
        raise CheckFault(traceback.format_exc()) from None
    finally:
        overseer.end(Ended(attempt, None if deadline.overdue else deadline.spent))


def _where_and_why(overdue: Overdue, deadline: Deadline, attempt: Attempt) -> str:
    frames = [
        each for each in traceback.extract_tb(overdue.__traceback__) if each.filename.startswith(attempt.check[0])
    ]
    if deadline.spent > deadline.seconds:
        why = f"The check was stopped after {deadline.seconds:g} s of its own time."
    else:
        why = f"The check was stopped after playing games for {WITH_GAMES * deadline.seconds:g} s."
    if deadline.seconds < attempt.limit:
        why += f" It got less than its {attempt.limit:g} s, because it had hung before in this run."
    return f"{''.join(traceback.format_list(frames))}{why} If it is only slow, raise `seconds` in its @check(...)."
