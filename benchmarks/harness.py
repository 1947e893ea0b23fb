"""What the benchmarks share: the unit of time, timing a command, and classes of any size."""

import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mb: float  # of the largest process


def measure(*command: object, cwd: Path | None = None) -> Cost:
    """Run a command that exits with 0, or with 1 for a failed check."""
    started = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    if sys.platform == "win32":
        raise SystemExit("The benchmarks need Linux or macOS.")
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024)


def playgrade(*arguments: object, cwd: Path | None = None) -> Cost:
    return measure(sys.executable, ROOT / "grade.py", *arguments, cwd=cwd)


def interpreter_start(times: int = 51) -> float:
    """The unit: the median time in seconds to start a bare interpreter."""
    return statistics.median(measure(sys.executable, "-I", "-c", "pass").seconds for _ in range(times))


def make_class(assignment: str, size: int, folder: Path) -> Path:
    """A class that cycles through an assignment's script samples, each file made distinct by one more statement."""
    samples = sorted(path for path in (ROOT / "assignments" / assignment / "samples").iterdir() if path.is_dir())
    for number, sample in zip(range(size), cycle(samples)):
        student = folder / f"sample{number:04}"
        student.mkdir(parents=True)
        for file in sample.glob("*.py"):
            (student / file.name).write_bytes(file.read_bytes() + f"\nsample_number = {number}\n".encode())
    return folder
