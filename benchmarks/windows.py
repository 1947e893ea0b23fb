"""Windows Python under wine against Linux, on the same work. `.ci/windows` sets wine up and runs this."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.harness import ROOT

ROUNDS = 5
ACCIDENTS = ("10**10**10", "sum(range(10**12))", "while True: pass", "numbers = [0] * 10**9")
Timed = Callable[[list[str], Path], float]


def seconds(python: list[str], *arguments: object, cwd: Path) -> float:
    started = time.perf_counter()
    command = [*python, "-m", "grader", *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, timeout=600)
    if done.returncode not in (0, 1):
        raise SystemExit(done.stderr.decode(errors="replace"))
    return time.perf_counter() - started


def one_check(python: list[str], folder: Path) -> float:
    return seconds(python, "check", "project1", ROOT / "reference/project1", cwd=folder)


def sample_class(python: list[str], folder: Path) -> float:
    return seconds(python, "class", "project1", ROOT / "assignments/project1/samples", "--out", "out", cwd=folder)


def search_for_fixes(python: list[str], folder: Path) -> float:
    solution = (ROOT / "reference/highlow/game.py").read_text(encoding="utf-8")
    (folder / "game.py").write_text(solution.replace(" > ", " < ", 1), encoding="utf-8")
    return seconds(python, "check", "highlow", cwd=folder)


def accident(statement: str) -> Timed:
    def timed(python: list[str], folder: Path) -> float:
        (folder / "game.py").write_text(f"input('Your guess: ')\n{statement}\n")
        return seconds(python, "check", "highlow", "--no-repairs", cwd=folder)

    return timed


def in_new_folder(timed: Timed, python: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        return timed(python, Path(folder))


def main() -> None:
    pythons = [[sys.executable], ["wine", os.environ["PLAYGRADE_WINE_PYTHON"]]]
    work: list[tuple[str, Timed, int]] = [
        ("one check of project1", one_check, ROUNDS),
        ("project1's sample class", sample_class, 3),
        ("a check with a search for fixes", search_for_fixes, 1),
        *((statement, accident(statement), 1) for statement in ACCIDENTS),
    ]
    for python in pythons:
        in_new_folder(sample_class, python)  # compiles the modules
    print(f"{'work':34}{'Linux s':>9}{'wine s':>9}{'ratio':>7}")
    for name, timed, rounds in work:
        pairs = [[in_new_folder(timed, python) for python in pythons] for _ in range(rounds)]
        linux, wine = map(statistics.median, zip(*pairs, strict=True))
        print(f"{name:34}{linux:9.2f}{wine:9.2f}{wine / linux:7.1f}", flush=True)


if __name__ == "__main__":
    main()
