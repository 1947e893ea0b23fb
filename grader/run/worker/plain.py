"""One run with no hooks, in which the worker's pipes are the program's standard streams."""

import io
import os
import sys
from contextlib import suppress
from typing import Any

from grader.run.worker.channel import STEP_ENDED
from grader.run.worker.executor import Executor
from grader.run.worker.frames import OWN_FILES


class _Typed(io.FileIO):
    """Standard input where nobody ends it: the run stops when the program asks for more than there is."""

    def readinto(self, buffer: Any, /) -> int | None:
        if (count := super().readinto(buffer)) == 0:
            _mark("waiting")
            os._exit(0)
        return count


def run(
    executor: Executor, program: dict[str, Any], incoming: int, outgoing: int, request: list[Any], seconds: float
) -> None:
    """Take the request's steps. When this returns, Python must end in its usual way."""
    _, draws, steps, _, _, _, eof, args, _, _, today, web = request
    OWN_FILES.update([program["path"], *program["modules"]])
    executor.take_hooks_away(seconds)
    for own, standard in ((incoming, 0), (outgoing, 1), (outgoing, 2)):
        os.dup2(own, standard)
    typed = io.BufferedReader((io.FileIO if eof else _Typed)(0, closefd=False))
    streams = {"stdin": io.TextIOWrapper(typed, "utf-8"), "stdout": _screen(1), "stderr": _screen(2)}
    vars(sys).update(streams | {f"__{name}__": stream for name, stream in streams.items()})
    namespace = executor.begin_run(draws, args, today, web)
    executor.let_go()
    if program["prelude"]:
        executor.steps.prelude(namespace)
    for kind, dialogue, *fields in steps:
        ending = "exited"
        try:
            getattr(executor.steps, kind)(namespace, *fields)
        except SystemExit as error:
            if error.code is not None and not isinstance(error.code, int):
                print(error.code, file=sys.stderr)
        except BaseException as error:
            ending = type(error).__name__
        _mark(ending)
        if dialogue and ending != "exited":
            return


def _screen(descriptor: int) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BufferedWriter(io.FileIO(descriptor, "w", closefd=False)), "utf-8", "replace")


def _mark(ending: str) -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        with suppress(Exception):  # the program may have closed or replaced it
            stream.flush()  # type: ignore[union-attr]
    os.write(1, STEP_ENDED + ending.encode(errors="replace") + STEP_ENDED)
