"""One student's game, one-line program and function, under Playgrade and under check50.

check50 must be on PATH: install it with `pip install check50`, in an environment of its own.
"""

import json
import shutil
import statistics
import tempfile
from pathlib import Path

from benchmarks.harness import ROOT, measure, playgrade
from grader.assignment.catalog import find_assignment
from grader.authoring.record import keep_recording
from grader.classroom.files import write_files
from grader.judge.grading import grade
from grader.judge.rubric import load_rubric
from grader.submission.model import read_submission

REPEATS = 7
_RUBRIC = "format: 1\ntitle: Sample\nparts:\n  main:\n    file: {}\n    checks:\n      right: {{points: 1, {}}}\n"
_SHOUT = "use: compare.program, compare: text, inputs: [{pattern: '[a-zA-Z0-9]{1,8}( [a-z]{1,8})?'}]"
_MEAN = "use: compare.function, name: mean, inputs: [{list: {int: [-99, 99]}, length: [1, 8]}]"


def problems() -> dict[str, tuple[str, str, str]]:
    """By the name of its check50 checks: each one's file, a right program and Playgrade's rubric."""
    game = (ROOT / "reference/project1/part1.py").read_text(encoding="utf-8")
    both_games = (ROOT / "assignments/project1/assignment.yaml").read_text(encoding="utf-8")
    return {
        "game": ("part1.py", game, both_games.partition("  part2:")[0]),
        "line": ("shout.py", "print(input().upper())\n", _RUBRIC.format("shout.py", _SHOUT)),
        "function": ("mean.py", "def mean(xs):\n    return sum(xs) / len(xs)\n", _RUBRIC.format("mean.py", _MEAN)),
    }


def compare(name: str, file: str, program: str, rubric: str, room: Path) -> None:
    files = {f"work/{file}": program, f"kit/reference/{file}": program, "kit/assignment.yaml": rubric}
    write_files(room, {path: text.encode() for path, text in files.items()})
    kit, work, report = room / "kit", room / "work", room / "check50.json"
    keep_recording(find_assignment(str(kit)))
    shutil.rmtree(kit / "reference")
    check50 = ("check50", "--dev", ROOT / "benchmarks/check50_checks" / name, "-o", "json", "--output-file", report)
    pairs = [(playgrade("check", kit, cwd=work).seconds, measure(*check50, cwd=work).seconds) for _ in range(REPEATS)]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    result, tried = grade(load_rubric(str(kit)), read_submission([work])), json.loads(report.read_text())["results"]
    assert result.score == result.max_score and all(each["passed"] for each in tried), (result, tried)
    print(
        f"{name}: {ours:.2f} s for {result.games} runs, against check50's {theirs:.2f} s for {len(tried)}: "
        f"{theirs / ours:.1f} times as fast (bar: 3)"
    )


def main() -> None:
    if not shutil.which("check50"):
        print("check50: not on PATH")
        return
    for name, problem in problems().items():
        with tempfile.TemporaryDirectory() as room:
            compare(name, *problem, Path(room))


if __name__ == "__main__":
    main()
