"""How often a mistake on one line gets a proven fix, how soon, and how long it takes to find none.

    python -m benchmarks.repairs [--slips N] [--seed N] [--verbose]
    python -m benchmarks.repairs --assignment FOLDER --wrong FOLDER --name FILE [--slips N]

The second form takes a seeded sample of any folder of wrong programs, each graded as FILE.
"""

import argparse
import json
import re
import statistics
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.harness import ROOT, interpreter_start
from grader.judge.grading import grade
from grader.judge.rubric import Rubric, load_rubric
from grader.repair.search import with_repairs
from grader.submission.model import Submission, read_submission
from grader.text.decoding import decode

# Model-labelled: the sample files with one mistake, which changing, adding or moving one line would mend.
ONE_LINE = {
    ("project1", "part1.py"): "s02 s04 s06 s08 s10 s11 s16 s21 s22 s30",
    ("project1", "part2.py"): "s04 s08 s12 s15 s21 s23 s29",
    ("highlow", "game.py"): "s02 s07 s10 s12",
    ("tutorial0", "*.ipynb"): "s06",
    ("bill", "bill.py"): "s04 s05 s06 s09",
    ("dice", "dice.py"): "s05 s06 s07 s08 s09 s10",
    ("lists", "lists.py"): "s03 s04 s05 s06 s08",
}
SCRIPTS = ("project1", "highlow", "bill", "dice", "lists", "backpack", "stock")
GAMES = (("project1", "part1.py"), ("project1", "part2.py"), ("highlow", "game.py"))

# Slips of the pen, made in right samples by pattern. They share no code with the edits that the search tries.
SLIPS = (
    *((r"<=", "<"), (r">=", ">"), (r" < ", " <= "), (r" > ", " >= "), (r" < ", " > "), (r" > ", " < ")),
    *((r"==", "!="), (r"!=", "=="), (r"==", "="), (r"==", ">="), (r" and ", " or "), (r"\bnot ", "")),
    *((r" ?\+ ?1\b", ""), (r" ?- ?1\b", ""), (r"\+ ?1\b", "- 1"), (r"- ?1\b", "+ 1"), (r"\+=", "=+"), (r"//", "/")),
    *((r"\b10\b", "9"), (r"\b10\b", "11"), (r"\b5\b", "6"), (r"\b5\b", "4"), (r"\b3\b", "2"), (r"\b3\b", "5")),
    *((r"\b100\b", "99"), (r"\b100\b", "10"), (r"\b0\b", "1"), (r"\b1\b", "0"), (r"\b101\b", "100")),
    *((r"\babs\(", "("), (r"\bint\(", "("), (r"\bstr\(", "("), (r"\bint\(", "float("), (r"\bint\(", "round(")),
    *((r"\bbreak\b", "pass"), (r"\bbreak\b", "continue"), (r"\belif\b", "if"), (r"\belif\b", "else if")),
    *((r"(?m):$", ""), (r"(?m)\)$", ""), (r'"\)', ")"), (r"\(\)", ""), (r"\bprint\b", "Print"), (r"True", "true")),
    *((r"(?m)^    (?= *\w)", ""), (r"(?m)^(?= +\w)", "    "), (r"(?m)^(?= +\w)", " "), (r"True", "False")),
    *(
        (r"(?m)^import random\n", ""),
        (r"(?m)^ +(?:break|return|\w+ \+= 1)\n", ""),
        (r"\b([a-z]{4})[a-z](?= [=<>-])", r"\1"),
    ),
    *((r"\((\w+ \+ \w+)\) //", r"\1 //"), (r'== "(\d)"', r"== \1"), (r"high\b", "low"), (r"low\b", "high")),
    *((r"(?i)almost there", "almost"), (r"(?i)not even close", "not close"), (r"randint", "randrange")),
)


class Case(NamedTuple):
    name: str
    rubric: Rubric
    submission: Submission


@cache
def rubric_for(assignment: str, file: str) -> Rubric:
    rubric = load_rubric(assignment)
    return replace(rubric, checks=tuple(check for check in rubric.checks if check.part.file == file))


def one_line_samples() -> Iterator[Case]:
    for (assignment, file), students in ONE_LINE.items():
        for student in students.split():
            submission = read_submission([ROOT / "assignments" / assignment / "samples" / student])
            yield Case(f"{assignment} {student} {file}", rubric_for(assignment, file), submission)


def whole_samples() -> Iterator[Case]:
    """Every sample of the assignments that are scripts, with all its files."""
    for assignment in SCRIPTS:
        rubric = load_rubric(assignment)
        for folder in sorted(filter(Path.is_dir, (ROOT / "assignments" / assignment / "samples").iterdir())):
            yield Case(f"{assignment} {folder.name}", rubric, read_submission([folder]))


def slipped_samples(seed: int) -> Iterator[Case]:
    chance, right = Random(seed), []
    for assignment, file in GAMES:
        samples = ROOT / "assignments" / assignment / "samples"
        for student, expected in json.loads((samples / "expected.json").read_bytes()).items():
            is_right = not any(id.startswith(file.removesuffix("py")) for id in expected.get("fail", ()))
            if is_right and (path := samples / student / file).is_file():
                right.append((assignment, student, file, decode(path.read_bytes())[0]))
    while True:
        (assignment, student, file, text), (pattern, slip) = chance.choice(right), chance.choice(SLIPS)
        if places := list(re.finditer(pattern, text)):
            place = chance.choice(places)
            wrong = text[: place.start()] + place.expand(slip) + text[place.end() :]
            line = text.count("\n", 0, place.start())
            name = f"{assignment} {student} {file}:{line + 1} {pattern} -> {slip}"
            yield Case(name, rubric_for(assignment, file), Submission(student, {file: wrong.encode()}))


def folder_sample(assignment: str, folder: Path, name: str, seed: int) -> Iterator[Case]:
    rubric, paths = load_rubric(assignment), sorted(folder.glob("*.py"))
    for path in Random(seed).sample(paths, len(paths)):
        yield Case(path.name, rubric, Submission(path.stem, {name: path.read_bytes()}))


def searched(cases: Iterable[Case], verbose: bool) -> Iterator[tuple[bool, float]]:
    """For each case that fails: whether every failed check got a fix, and the seconds of the search."""
    for case in cases:
        result = grade(case.rubric, case.submission)
        if result.failed:
            started = time.perf_counter()
            result = with_repairs(case.rubric, case.submission, result)
            seconds = time.perf_counter() - started
            unfixed = [v.id for v in result.checks if v.status == "fail" and v.max_score and not v.repair]
            if verbose:
                print(f"  {seconds:5.1f} s  {case.name}  {'no fix for ' + ', '.join(unfixed) if unfixed else 'fixed'}")
            yield not unfixed, seconds


def report(title: str, outcomes: Iterable[tuple[bool, float]], unit: float) -> None:
    fixed, seconds = zip(*outcomes, strict=True)
    median = statistics.median(seconds)
    print(
        f"{title}: {sum(fixed)} of {len(fixed)} fixed ({sum(fixed) / len(fixed):.0%}); "
        f"median {median:.2f} s ({median / unit:.0f} interpreter starts), longest {max(seconds):.1f} s"
    )


def report_fruitless(outcomes: Iterable[tuple[bool, float]], unit: float) -> None:
    """The student's whole wait, where the search for some check found nothing."""
    seconds = [seconds for is_fixed, seconds in outcomes if not is_fixed] or [0]
    median, longest = statistics.median(seconds), max(seconds)
    print(
        f"samples in which a search finds nothing: median {median:.2f} s ({median / unit:.0f} interpreter starts), "
        f"longest {longest:.1f} s ({longest / unit:.0f} starts)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--slips", type=int, default=100, help="how many wrong programs to take")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--verbose", action="store_true")
    parser.add_argument("--assignment")
    parser.add_argument("--wrong", type=Path)
    parser.add_argument("--name")
    options = parser.parse_args()
    unit = interpreter_start()
    if options.wrong:
        cases = folder_sample(options.assignment, options.wrong, options.name, options.seed)
        report(f"{options.wrong}, seed {options.seed}", islice(searched(cases, options.verbose), options.slips), unit)
        return
    report("samples with a mistake on one line", searched(one_line_samples(), options.verbose), unit)
    slips = islice(searched(slipped_samples(options.seed), options.verbose), options.slips)
    report(f"slips made in right samples, seed {options.seed}", slips, unit)
    report_fruitless(searched(whole_samples(), options.verbose), unit)


if __name__ == "__main__":
    main()
