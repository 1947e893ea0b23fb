"""A rerun of an unchanged class against its first run: python -m benchmarks.rerun [--students 300]"""

import argparse
import statistics
import tempfile
from pathlib import Path

from benchmarks.harness import make_class, playgrade

TARGET = 0.1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    students = parser.parse_args().students
    with tempfile.TemporaryDirectory() as room:
        source = make_class("project1", students, Path(room, "class"))
        command = ("class", "project1", source, "--out", Path(room, "out"))
        first = playgrade(*command).seconds
        again = statistics.median(playgrade(*command).seconds for _ in range(5))
    print(f"first run of {students} students: {first:.2f} s")
    print(f"rerun with nothing changed: {again:.2f} s, {again / first:.3f} of the first (target: {TARGET} or less)")


if __name__ == "__main__":
    main()
