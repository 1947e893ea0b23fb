"""project1's class run, one check and inspect, in bare interpreter starts; and check50 on the same games.

check50 is measured when it is on PATH: install it with `pip install check50`, in an environment of its own.
"""

import json
import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.harness import ROOT, interpreter_start, make_class, measure, playgrade
from grader.judge.grading import grade
from grader.judge.rubric import load_rubric
from grader.play.host.plans import losing_plans
from grader.run.request import Draws
from grader.submission.model import read_submission

REFERENCE = ROOT / "reference" / "project1"
CHECK50_GAMES = 30


def main() -> None:
    print(f"{os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as scratch:
        classes(Path(scratch), [300] if "--quick" in sys.argv else [300, 3000])
        one_check()
        inspect()
        large_programs(Path(scratch))
        beside_check50(Path(scratch))


def classes(scratch: Path, sizes: list[int]) -> None:
    first = None
    for size in sizes:
        source = make_class("project1", size, scratch / f"class{size}")
        before = interpreter_start()
        cost = playgrade("class", "project1", source, "--out", scratch / f"out{size}")
        start = min(before, interpreter_start())  # a shared machine's speed drifts, so take the harder unit
        first = first or cost.seconds
        print(
            f"class of {size}: {cost.seconds:.1f} s, "
            f"{cost.seconds / size / start:.2f} starts of {start * 1000:.1f} ms a student, "
            f"{cost.seconds / first:.1f} times the first class, largest process {cost.peak_mb:.0f} MB"
        )


def one_check() -> None:
    start = interpreter_start()
    for name, folder in (("right", REFERENCE), ("failing", ROOT / "assignments/project1/samples/s19")):
        seconds = statistics.median(playgrade("check", "project1", folder, "--no-repairs").seconds for _ in range(9))
        print(f"one check, {name}: {seconds:.2f} s, {seconds / start:.0f} starts of {start * 1000:.1f} ms")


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


def beside_check50(scratch: Path) -> None:
    if not shutil.which("check50"):
        print("check50: not on PATH")
        return
    rubric = load_rubric("project1")
    rules = rubric.assignment.parts[0].game
    assert rules is not None
    deals = [(secret, Draws(((secret - 0.5) / 10,))) for secret in range(1, 11)]
    plans = list(losing_plans(deals, range(1, 11), 5))[:: 90 // CHECK50_GAMES]

    def phrase(distance: float) -> str:
        return next(band.say for band in rules.bands if band.start <= distance <= (band.to or distance))

    games = [
        {"point": plan.draws.points[0], "turns": [(guess, phrase(abs(guess - plan.secret))) for guess in plan.guesses]}
        for plan in plans
    ]
    (scratch / "games.json").write_text(json.dumps(games))
    os.environ["GAMES"] = str(scratch / "games.json")
    report, checks = scratch / "check50.json", ROOT / "benchmarks" / "check50_checks"
    cost = measure("check50", "--dev", checks, "--output", "json", "--output-file", report, cwd=REFERENCE)
    assert all(result["passed"] for result in json.loads(report.read_text())["results"]), report.read_text()
    start = interpreter_start()
    played = grade(rubric, read_submission([REFERENCE])).games
    print(
        f"check50, {len(games)} of Playgrade's {played} runs: {cost.seconds:.1f} s, {cost.seconds / start:.0f} starts"
    )


if __name__ == "__main__":
    main()
