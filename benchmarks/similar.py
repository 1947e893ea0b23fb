"""The bars on ranking similar work: python -m benchmarks.similar [SIZE]"""

import statistics
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks.harness import make_class, playgrade

DRAWS = 10


def speed(size: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        source, out = make_class("project1", size, Path(scratch, "class")), Path(scratch, "out")
        grading, ranking = playgrade("class", "project1", source, "--out", out), playgrade("similar", out)
        if not (out / "similar.html").is_file():
            raise SystemExit("playgrade similar wrote no page.")
    print(
        f"class of {size}: graded in {grading.seconds:.1f} s and ranked in {ranking.seconds:.1f} s, "
        f"{ranking.seconds / grading.seconds:.2f} times as long (bar: 1), in {ranking.peak_mb:.0f} MB (bar: 1,000)"
    )


def planted() -> None:
    # Imported late, since the memory of this process would count as that of the next one that it starts.
    from benchmarks.disguises import HARDER, INDEPENDENT, PLANTED, USUAL, planted_in_top, samples
    from grader.similar.works import Work

    games = samples(["project1"])
    alone = [Work(f"{work.id} {file[0].file}", (file,)) for work in games.works for file in work.files]
    classes = {"submissions": samples(INDEPENDENT), "single files of project1": replace(games, works=alone)}
    for name, cohort in classes.items():
        for title, levels in (("usual disguises (bar: 11)", USUAL), ("every disguise at once", HARDER)):
            found = [planted_in_top(cohort, levels, seed) for seed in range(DRAWS)]
            print(
                f"{PLANTED} copies among {len(cohort.works)} {name}, {title}: "
                f"{statistics.mean(found):.1f} in the top {PLANTED} ({min(found)} to {max(found)} in {DRAWS} draws)"
            )


if __name__ == "__main__":
    speed(int(sys.argv[1]) if sys.argv[1:] else 1000)
    planted()
