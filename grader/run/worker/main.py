"""A worker's life: confine itself, take a program, and run requests until the grader hangs up."""

import faulthandler
import gc
import json
import marshal
import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from os import _exit

from grader.run.confine.confinement import Confinement
from grader.run.worker import channel, libraries
from grader.run.worker.executor import Executor

_SECONDS_TO_LOAD = 120  # or a library that hangs as it is imported would hold up the grader for ever
_decode = json.JSONDecoder().decode
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def serve_standard_streams(preloaded: list[str], layers: Collection[str], scratch: str, parent: int) -> None:
    """The entry point of a spawned worker. It starts before it is needed, and then waits for its order."""
    incoming, outgoing = os.dup(0), os.dup(1)
    silence(0, 1)
    executor, confinement = prepare(preloaded, layers)
    confinement.prepare(scratch)
    _, memory_mb = channel.ORDER.unpack(channel.exactly(incoming, channel.ORDER.size))
    confinement.enter(scratch, memory_mb, parent)
    silence(2)
    os.write(outgoing, channel.GREETING)
    serve(executor, incoming, outgoing)


def prepare(preloaded: list[str], layers: Collection[str]) -> tuple[Executor, Confinement]:
    """Set up all that does not depend on the program, so that a fork server does it once."""
    libraries.preload(preloaded)
    executor = Executor()
    if preloaded:
        faulthandler.dump_traceback_later(_SECONDS_TO_LOAD, exit=True)
        executor.load_libraries(preloaded)
        faulthandler.cancel_dump_traceback_later()
    for name in ("LD_LIBRARY_PATH", "MPLCONFIGDIR"):
        os.environ.pop(name, None)
    os.umask(0)  # so that new files have the mode of those that it was given, and a copy needs no chmod
    prepared = executor, Confinement(layers)
    gc.freeze()  # or each worker's first collection would copy every page
    return prepared


def serve(executor: Executor, incoming: int, outgoing: int) -> None:
    """Answer the grader. It returns only from a plain run, whose last part is the end of Python."""
    for _ in answers(executor, incoming, outgoing):
        pass


def answers(executor: Executor, incoming: int, outgoing: int) -> Iterator[None]:
    """Pauses after each message."""
    with suppress(BaseException):
        while True:
            message = channel.receive(incoming)
            kind, content = message[:1], message[1:]
            if kind == channel.PROGRAM:
                program, limits = marshal.loads(content)
                executor.load(program, limits, outgoing)
            elif kind == channel.REQUESTS:
                reply = executor.run_batch(*_decode(content.decode()))
                channel.send(outgoing, _encode(reply).encode("utf-8", "replace"))
            else:
                from grader.run.worker import plain

                plain.run(executor, program, incoming, outgoing, *_decode(content.decode()))
                return
            yield
    _exit(0)


def silence(*descriptors: int) -> None:
    for descriptor in descriptors:
        # Windows takes its null device for a terminal, and `input` would then pass `sys.stdin` by.
        nowhere, *others = os.pipe() if descriptor == 0 else [os.open(os.devnull, os.O_RDWR)]
        os.dup2(nowhere, descriptor)
        for each in (nowhere, *others):
            os.close(each)
