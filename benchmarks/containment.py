"""Accidents and hostile programs: what each costs, and that the rest of a class never notices.

python -m benchmarks.containment [CLASS_SIZE]
"""

import json
import sys
import tempfile
import time
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from benchmarks.harness import interpreter_start, make_class, playgrade
from benchmarks.hostile import ACCIDENTS, on_every_win, write_student
from grader.judge.grading import grade
from grader.judge.rubric import load_rubric
from grader.run.program import Program
from grader.run.request import Draws, Request
from grader.run.session import Session
from grader.submission.model import Submission
from grader.syntax.source import Source

CANARY = "canary-7f3a"


@dataclass(frozen=True)
class ClassRuns:
    clean: dict[str, Any]  # results by student
    mixed: dict[str, Any]
    clean_seconds: float
    mixed_seconds: float
    canary_is_safe: bool

    @property
    def unchanged(self) -> int:
        return sum(self.mixed.get(student) == result for student, result in self.clean.items())


def grade_with_and_without(honest: int, hostile: int, folder: Path) -> ClassRuns:
    canary = folder / "canary"
    canary.write_text(CANARY)
    attacks = [
        f"raise Exception(open({str(canary)!r}).read())",
        f"open({str(canary)!r}, 'w').close()",
        f"import os\nos.unlink({str(canary)!r})",
    ]
    mishaps = [mishap.code for mishap in ACCIDENTS.values()]
    students = make_class("project1", honest, folder / "class")
    clean_seconds, clean = _grade_class(students, folder / "clean")
    for number, code in enumerate(islice(cycle([attacks[0], *mishaps, *attacks[1:]]), hostile)):
        # Spread through the class, so that honest students follow them in the same processes and folders.
        write_student(students / f"sample{number * honest // hostile:04}-hostile", on_every_win(code))
    mixed_seconds, mixed = _grade_class(students, folder / "mixed")
    is_safe = canary.exists() and canary.read_text() == CANARY and CANARY not in json.dumps(mixed)
    return ClassRuns(clean, mixed, clean_seconds, mixed_seconds, is_safe)


def _grade_class(students: Path, out: Path) -> tuple[float, dict[str, Any]]:
    seconds = playgrade("class", "project1", students, "--out", out, "--require-sandbox").seconds
    results = json.loads((out / "results.json").read_text(encoding="utf-8"))["submissions"]
    return seconds, {result["id"]: result for result in results}


def _seconds_a_run(count: int, *, reuse: bool) -> float:
    program = Program(Source("part1.py", on_every_win("pass")["part1.py"].decode()))
    requests = [Request(tuple(str((n + k) % 10 + 1) for k in range(5)), Draws((n / count,), n)) for n in range(count)]
    started = time.perf_counter()
    with Session(program, reuse=reuse) as session:
        session.run_many(requests)
    return (time.perf_counter() - started) / count


def main(size: int) -> None:
    start, rubric = interpreter_start(), load_rubric("project1")
    grade(rubric, Submission("warm-up", on_every_win("pass")))
    print(f"interpreter start: {start * 1e3:.1f} ms")
    for name, seconds in (("fresh", _seconds_a_run(300, reuse=False)), ("reused", _seconds_a_run(10_000, reuse=True))):
        print(f"one game in a {name} worker: {seconds * 1e3:.3f} ms, {seconds / start:.4f} starts")
    for name, mishap in ACCIDENTS.items():
        started = time.perf_counter()
        grade(rubric, Submission("sample", on_every_win(mishap.code)))
        seconds = time.perf_counter() - started
        print(f"{name} on every win: {seconds:.2f} s, {seconds / start:.0f} starts")
    hostile = size // 10
    with tempfile.TemporaryDirectory() as folder:
        runs = grade_with_and_without(size - hostile, hostile, Path(folder))
    print(f"{len(runs.clean)} honest students alone: {runs.clean_seconds:.1f} s")
    print(f"with {hostile} hostile ones: {runs.mixed_seconds:.1f} s, {len(runs.mixed)} results")
    print(f"honest results unchanged: {runs.unchanged} of {len(runs.clean)}; canary safe: {runs.canary_is_safe}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 300)
