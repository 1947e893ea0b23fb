"""A worker's life: confine itself, take one program, and run requests until the grader hangs up."""

import gc
import json
import marshal
import os
import signal
import socket
from collections.abc import Collection
from contextlib import suppress
from os import _exit, fork
from typing import NoReturn

from grader.run.confine.confinement import Confinement
from grader.run.worker import channel, libraries, tidy
from grader.run.worker.executor import Executor

_decode = json.JSONDecoder().decode
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def serve_standard_streams(
    preloaded: list[str], layers: Collection[str], scratch: str, memory_mb: int, parent: int
) -> NoReturn:
    """The entry point of a spawned worker."""
    incoming, outgoing = os.dup(0), os.dup(1)
    _silence(0, 1)
    executor, confinement = _prepare(preloaded, layers)
    confinement.prepare(scratch)
    confinement.enter(scratch, memory_mb, parent)
    _silence(2)
    os.write(outgoing, b"!")
    _serve(executor, incoming, outgoing)


def serve_forks(preloaded: list[str], layers: Collection[str], root: str, mark: int) -> NoReturn:
    """The entry point of the fork server, which forks workers and never sees a program or a rubric."""
    control = socket.socket(fileno=os.dup(0))
    executor, confinement = _prepare(preloaded, layers)
    _silence(0, 2)
    fork_server, workers = os.getpid(), set()
    try:
        while True:
            order, pipes, _, _ = socket.recv_fds(control, channel.ORDER.size, 2)
            number, memory_mb = channel.ORDER.unpack(order)  # this fails once the grader has gone
            if pipes:
                scratch = f"{root}/{number}"
                confinement.prepare(scratch)
                if (answer := fork()) == 0:
                    try:
                        os.close(control.detach())
                        os.close(mark)
                        confinement.enter(scratch, memory_mb, fork_server)
                        _serve(executor, *pipes)
                    finally:
                        _exit(channel.NOT_CONFINED)
                workers.add(answer)
                for pipe in pipes:
                    os.close(pipe)
            else:
                workers.remove(number)
                answer = _end(number)
            control.sendall(answer.to_bytes(8, "big", signed=True))
    finally:
        for worker in workers:
            _end(worker)
        tidy.remove(root)
        _exit(0)


def _prepare(preloaded: list[str], layers: Collection[str]) -> tuple[Executor, Confinement]:
    """Set up all that does not depend on the program, so that a fork server does it once."""
    libraries.preload(preloaded)
    import faulthandler  # noqa: F401  (loaded once here, not in every worker)

    for name in ("LD_LIBRARY_PATH", "MPLCONFIGDIR"):
        os.environ.pop(name, None)
    os.environ.update(HOME=".", USERPROFILE=".", TMPDIR=".")
    prepared = Executor(), Confinement(layers)
    gc.freeze()  # or each worker's first collection would copy every page
    return prepared


def _serve(executor: Executor, incoming: int, outgoing: int) -> NoReturn:
    try:
        program, limits = marshal.loads(channel.receive(incoming))
        executor.load(program, limits, outgoing)
        while True:
            reply = executor.run_batch(*_decode(channel.receive(incoming).decode()))
            channel.send(outgoing, _encode(reply).encode("utf-8", "replace"))
    finally:
        _exit(0)


def _end(worker: int) -> int:
    with suppress(ProcessLookupError):
        os.kill(worker, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])


def _silence(*descriptors: int) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in descriptors:
        os.dup2(nowhere, descriptor)
    os.close(nowhere)
