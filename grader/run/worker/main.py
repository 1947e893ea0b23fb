"""A worker's life: confine itself, take one program, and run requests until the grader hangs up."""

import json
import marshal
import os
import socket
import sys
from functools import partial
from typing import NoReturn

from grader.run.worker import channel, libraries
from grader.run.worker.executor import Executor


def serve(incoming: int, outgoing: int) -> NoReturn:
    try:
        read = partial(os.read, incoming)
        scratch, program, limits = marshal.loads(channel.receive(read))
        os.chdir(scratch)
        executor = Executor(program, limits)
        encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
        while True:
            reply = executor.run_batch(*json.loads(channel.receive(read)))
            channel.send(outgoing, encode(reply).encode("utf-8", "replace"))
    finally:
        os._exit(0)


def serve_standard_streams(preloaded: list[str]) -> NoReturn:
    """The entry point of a spawned worker."""
    incoming, outgoing = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    libraries.preload(preloaded)
    serve(incoming, outgoing)


def serve_forks(preloaded: list[str]) -> None:
    """The entry point of the nursery, which forks workers and never sees a program or a rubric."""
    import secrets  # noqa: F401  (loaded once here, not in every worker)

    libraries.preload(preloaded)
    control = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    while True:
        message, pipes, _, _ = socket.recv_fds(control, 8, 2)
        if not message:
            sys.exit()
        if pipes:
            answer = os.fork()
            if answer == 0:
                control.close()
                serve(*pipes)
            for pipe in pipes:
                os.close(pipe)
        else:
            pid = int.from_bytes(message, "big")
            os.kill(pid, 9)
            answer = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        control.sendall(answer.to_bytes(8, "big", signed=True))
