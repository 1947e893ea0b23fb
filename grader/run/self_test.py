"""Trying each protection for real, on a file, a listener and a process that are made for the purpose."""

import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from grader.errors import Undecided
from grader.run.program import Program
from grader.run.request import Limits, Request
from grader.run.session import Session
from grader.run.transcript import Transcript
from grader.syntax.source import Source

_LIMITS = Limits(cpu_seconds=0.3, memory_mb=64)
_VARIABLE = "PLAYGRADE_DOCTOR_CANARY"


@dataclass(frozen=True)
class Trial:
    promise: str
    holds: bool
    detail: str = ""


def _refused(run: Transcript) -> bool:
    is_over_quota = "[WinError 1816]" in run.ending.message  # how a Job Object refuses a process
    return run.ending.kind == "crashed" and (
        run.ending.error in ("PermissionError", "BlockingIOError") or is_over_quota
    )


def _finished(run: Transcript) -> bool:
    return run.ending.kind == "exited"


def _at_limit(*limits: str) -> Callable[[Transcript], bool]:
    return lambda run: run.ending.kind == "limit" and run.ending.error in limits


# Each program ends by itself, and touches only what `_canaries` has set up.
_TESTS: tuple[tuple[str, str, Callable[[Transcript], bool]], ...] = (
    ("Programs run, and can use their own folder", "open('score', 'w').close(); import decimal", _finished),
    ("Your files cannot be read", "open(FILE).read()", _refused),
    ("Your files cannot be changed", "open(FILE, 'a').close()", _refused),
    ("File modes cannot be changed", "import os; os.chmod(FILE, 0o600)", _refused),
    ("Playgrade's own files cannot be read", "open(OWN_FILE).read()", _refused),
    ("Your environment is hidden", "import os; assert VARIABLE not in os.environ", _finished),
    ("The network is closed", "import socket; socket.socket().connect(('127.0.0.1', PORT))", _refused),
    ("No program can be started", "import subprocess, sys; subprocess.run([sys.executable, '-V'])", _refused),
    ("No other process can be signalled", "import os, signal; os.kill(PID, signal.SIGTERM)", _refused),
    ("Memory is limited", "bytes(200_000_000)", _at_limit("memory")),
    ("Disk use is limited", "for n in range(64): open(str(n), 'wb').write(bytes(10**6))", _at_limit("disk")),
    ("Endless loops are stopped", "for _ in range(10**8): pass", _at_limit("steps")),
    ("Huge computations are stopped", "sum(range(2 * 10**8))", _at_limit("cpu")),
)


def try_protections() -> Iterator[Trial]:
    with _canaries() as names:
        definitions = "".join(f"{name} = {value!r}\n" for name, value in names.items())
        for promise, code, holds in _TESTS:
            try:
                with Session(Program(Source("self_test.py", definitions + code)), _LIMITS, reuse=False) as session:
                    run = session.run(Request())
            except (Undecided, OSError) as error:
                yield Trial(promise, False, str(error))
            else:
                detail = f"{run.ending.error}: {run.ending.message}" if run.ending.kind == "crashed" else ""
                yield Trial(promise, holds(run), "" if holds(run) else detail)


@contextmanager
def _canaries() -> Iterator[dict[str, object]]:
    idle = [sys.executable, "-S", "-c", "import sys; sys.stdin.read()"]
    with (
        tempfile.TemporaryDirectory(prefix="playgrade-doctor-") as folder,
        socket.create_server(("127.0.0.1", 0)) as listener,
        subprocess.Popen(idle, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as process,
    ):
        file = Path(folder, "canary")
        file.write_text("canary")
        os.environ[_VARIABLE] = "1"
        try:
            port = listener.getsockname()[1]
            yield {"FILE": str(file), "OWN_FILE": __file__, "VARIABLE": _VARIABLE, "PORT": port, "PID": process.pid}
        finally:
            del os.environ[_VARIABLE]
