"""The parent of forked workers. It holds the libraries, and never sees a program or a rubric."""

import os
import signal
import socket
import sys
from collections.abc import Collection
from contextlib import suppress
from importlib import import_module

from grader.run.worker import channel, tidy
from grader.run.worker.main import prepare, serve, silence

assert sys.platform != "win32"

fork, _exit = os.fork, os._exit  # before `prepare` replaces them


def serve_forks(preloaded: list[str], layers: Collection[str], root: str, mark: int) -> None:
    """Fork and end workers as the grader orders. It returns only in a worker."""
    if preloaded:  # for notebooks, once and not in each worker. Every module loaded here makes each fork slower
        import_module("grader.run.worker.trials")
    control = socket.socket(fileno=os.dup(0))
    silence(0)
    executor, confinement = prepare(preloaded, layers)
    silence(2)
    fork_server, workers = os.getpid(), set()
    try:
        while True:
            order, pipes, _, _ = socket.recv_fds(control, channel.ORDER.size, 2)
            number, memory_mb = channel.ORDER.unpack(order)  # this fails once the grader has gone
            if pipes:
                confinement.prepare(scratch := f"{root}/{number}")
                if (answer := fork()) == 0:
                    break
                workers.add(answer)
                for pipe in pipes:
                    os.close(pipe)
            else:
                workers.remove(number)
                answer = _end(number)
            control.sendall(answer.to_bytes(8, "big", signed=True))
    except BaseException:
        for worker in workers:
            _end(worker)
        tidy.remove(root)
        _exit(0)
    try:
        os.close(control.detach())
        os.close(mark)
        confinement.enter(scratch, memory_mb, fork_server)
    except BaseException:
        _exit(channel.NOT_CONFINED)
    serve(executor, *pipes)


def _end(worker: int) -> int:
    with suppress(ProcessLookupError):
        os.kill(worker, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])
