"""Every bar on speed in one run, with the sandbox on: python -m benchmarks.speed [--quick]

`--quick` leaves out the class of 3,000, the notebooks and check50.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import beside_check50, notebooks
from benchmarks.harness import ROOT, interpreter_start, make_class, playgrade
from grader.judge.grading import grade
from grader.judge.rubric import load_rubric
from grader.run.sandbox import require_sandbox
from grader.submission.model import read_submission

REFERENCE = ROOT / "reference" / "project1"
FAILING = ROOT / "assignments/project1/samples/s19"
# First parts with the commonest endless loops, which are a class's slowest students.
ENDLESS = {
    "prints": "while guess != secret:\n    print('close')",
    "counts": "while guess != secret:\n    tries += 1",
    "draws": "while guess != secret:\n    tries = random.randint(1, 10)",
}


def main() -> None:
    require_sandbox()
    if sys.dont_write_bytecode:
        raise SystemExit("Unset PYTHONDONTWRITEBYTECODE, or every start of Playgrade compiles it anew.")
    print(f"{os.cpu_count()} cores")
    is_quick = "--quick" in sys.argv
    with tempfile.TemporaryDirectory() as scratch:
        one_check()
        watching(Path(scratch))
        classes(Path(scratch), [300] if is_quick else [300, 3000])
        endless_loops(Path(scratch))
        inspect()
        large_programs(Path(scratch))
    if not is_quick:
        notebooks.main(100)
        beside_check50.main()


def classes(scratch: Path, sizes: list[int]) -> None:
    first = None
    for size in sizes:
        source, out = make_class("project1", size, scratch / f"class{size}"), scratch / f"out{size}"
        before = interpreter_start()
        cost = playgrade("class", "project1", source, "--out", out)
        start = min(before, interpreter_start())  # a shared machine's speed drifts, so take the harder unit
        first = first or cost.seconds
        # A line at a time, since the memory of this process would count as that of the next one that it starts.
        with (out / "results.json").open(encoding="utf-8") as results:
            games = [json.loads(line.rstrip(",\n"))["games"] for line in results if line.startswith('{"id"')]
        print(
            f"class of {size}: {cost.seconds:.1f} s, "
            f"{cost.seconds / size / start:.2f} starts of {start * 1000:.1f} ms a student (bar: 2), "
            f"a median of {statistics.median(games):.0f} games (bar: 300), "
            f"{cost.seconds / first:.1f} times the first class (bar: {size // sizes[0]}), "
            f"largest process {cost.peak_mb:.0f} MB (bar: 200)"
        )


def one_check() -> None:
    for name, folder in (("right", REFERENCE), ("failing", FAILING)):
        pairs = [
            (playgrade("check", "project1", folder, "--no-repairs").seconds, interpreter_start(3)) for _ in range(15)
        ]
        seconds, start = map(statistics.median, zip(*pairs, strict=True))
        print(f"one check, {name}: {seconds:.2f} s, {seconds / start:.1f} starts of {start * 1000:.1f} ms (bar: 20)")


def watching(scratch: Path) -> None:
    """From a save to its verdicts. Right and failing saves take turns, so each right one cuts a search short."""
    work = shutil.copytree(REFERENCE, scratch / "watched")
    command = [sys.executable, str(ROOT / "grade.py"), "check", "project1", str(work), "--watch"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as process:

        def wait_for(text: str) -> None:
            assert any(text in line for line in process.stdout or ()), "the watch has ended"

        right, start = (work / "part1.py").read_text(encoding="utf-8"), interpreter_start()
        seconds: dict[str, list[float]] = {"a failing save": [], "a right save, during a search for fixes": []}
        for _ in range(15):
            wait_for("Ctrl-C stops")
            for taken, text in zip(
                seconds.values(), (right.replace("distance > 5", "distance > 6"), right), strict=True
            ):
                started = time.perf_counter()
                (work / "part1.py").write_text(text, encoding="utf-8")
                wait_for("Since the last check")
                taken.append(time.perf_counter() - started)
        process.terminate()
    for name, median in zip(seconds, map(statistics.median, seconds.values()), strict=True):
        print(f"--watch, {name}: {median:.3f} s, {median / start:.1f} starts (bar: 6)")


def endless_loops(scratch: Path) -> None:
    rubric, start, work = load_rubric("project1"), interpreter_start(), shutil.copytree(REFERENCE, scratch / "endless")
    opening = "import random\nsecret, tries = int(random.random() * 10) + 1, 0\nguess = int(input('Guess: '))\n"
    grade(rubric, read_submission([work]))
    for name, loop in ENDLESS.items():
        (work / "part1.py").write_text(f"{opening}{loop}\nprint('You win')\n", encoding="utf-8")
        started = time.perf_counter()
        grade(rubric, read_submission([work]))
        seconds = time.perf_counter() - started
        print(f"a student whose endless loop {name}: {seconds:.2f} s, {seconds / start:.0f} starts on one core")


def inspect() -> None:
    files = [file for name in ("project1", "highlow") for file in (ROOT / "assignments" / name).glob("samples/*/*.py")]
    print(f"inspect, {len(files)} samples: {playgrade('inspect', *files, '--json').seconds / len(files):.3f} s each")


def large_programs(scratch: Path) -> None:
    game, file = (ROOT / "reference/highlow/game.py").read_text(encoding="utf-8"), scratch / "game.py"
    rubric, seconds = load_rubric("highlow"), []
    for lines in (0, 200, 2000):  # the first loads what the others need
        file.write_text(f"for n in range({lines}):\n    print('Line', n, 'of the story')\n{game}", encoding="utf-8")
        started = time.perf_counter()
        grade(rubric, read_submission([file]))
        seconds.append(time.perf_counter() - started)
    print(f"a game that prints 2,000 lines first: {seconds[2] / seconds[1]:.1f} times one that prints 200")
    with file.open("w") as huge:
        huge.writelines("x = 1\n" * 100_000 for _ in range(100))
    cost = playgrade("check", "highlow", file)
    print(f"a script of 60 MB: {cost.seconds / interpreter_start():.0f} starts, {cost.peak_mb:.0f} MB")


if __name__ == "__main__":
    main()
