"""How long each page of the review desk takes in a large class: python -m benchmarks.desk [--students 3000]

The samples are graded once, and their results are stored again under as many ids as asked for. Half of what is under
review is already decided. Pages are fetched over HTTP from the real command, while it rewrites the reports.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from html import unescape
from itertools import cycle
from pathlib import Path
from urllib.parse import urlencode, urljoin
from urllib.request import ProxyHandler, build_opener

from msgspec.structs import replace

from benchmarks.harness import ROOT, interpreter_start, playgrade
from grader.classroom.decision_entries import Ruling
from grader.classroom.decisions import Decisions
from grader.classroom.publish import publish_class
from grader.classroom.store import Store, Student

TARGET_SECONDS = 0.2
ROUNDS = 10


def make_graded_class(assignment: str, size: int, out: Path) -> None:
    playgrade("class", assignment, ROOT / "assignments" / assignment / "samples", "--out", out)
    store, decisions = Store.open(out), Decisions.load(out)
    students = [Student(f"sample{n:04}", f"Sample {n}", f"reports/sample{n:04}.html") for n in range(size)]
    for number, (student, sample) in enumerate(zip(students, cycle(list(store.results())))):
        store.save(replace(sample, id=student.id, name=student.name))
        for check in sample.result.checks:
            if check.status == "review" and number < size / 2:
                comment = f"Sample comment {number % 40}"
                decisions.record("ta", [Ruling(student.id, check.id, sample.digest, 1, check.max_score, comment)])
    store.save_manifest(replace(store.manifest(), students=tuple(students)))
    publish_class(out)


class Visitor:
    def __init__(self, address: str) -> None:
        self.address = address
        self.seconds: dict[str, list[float]] = {}
        self._opener = build_opener(ProxyHandler({}))

    def fetch(self, label: str, path: str, form: dict[str, str] | None = None) -> tuple[str, str]:
        """The page, and the address that it ended at."""
        started = time.perf_counter()
        with self._opener.open(urljoin(self.address, path), urlencode(form).encode() if form else None) as response:
            page = response.read().decode()
        self.seconds.setdefault(label, []).append(time.perf_counter() - started)
        return page, response.url

    def save(self, label: str, page: str, address: str) -> str:
        form = dict(re.findall(r'type="hidden" name="(\w+)" value="(\w*)"', page))
        answer, _ = self.fetch(label, address, form | {"action": "save", "points": "1", "comment": "Sample"})
        return str(json.loads(answer)["next"])

    def go_round(self) -> None:
        overview, _ = self.fetch("overview", "")
        following = self.save("save a decision", *self.fetch("start of a list", _link(overview, "/queue/")))
        self.fetch("one check", following)
        self.save("save for a group", *self.fetch("a group", _link(overview, "/group/")))
        self.fetch("undo", "undo", {"action": "undo"})
        self.fetch("students", "students?page=2")
        found, _ = self.fetch("search", "students?find=s")
        self.fetch("one student", _link(found, "/student/"))
        self.fetch("hide or show names", "names", {"action": "names"})
        self.fetch("students", "students")


def _link(page: str, part: str) -> str:
    return unescape(next(link for link in re.findall(r'href="([^"]+)"', page) if part in link))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=3000)
    parser.add_argument("--assignment", default="tutorial1")
    options = parser.parse_args()
    unit = interpreter_start()
    with tempfile.TemporaryDirectory() as folder:
        make_graded_class(options.assignment, options.students, Path(folder))
        command = [sys.executable, str(ROOT / "grade.py"), "review", folder, "--no-browser", "--by", "ta"]
        started = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as desk:
            try:
                assert desk.stdout
                visitor = Visitor(desk.stdout.readline().split()[-1])
                start_up = time.perf_counter() - started
                for _ in range(ROUNDS):
                    visitor.go_round()
            finally:
                started = time.perf_counter()
                desk.terminate()
        catching_up = time.perf_counter() - started
    print(f"{options.students} students of {options.assignment}; an interpreter starts in {unit * 1000:.1f} ms")
    print(f"{'request':20} {'median ms':>10} {'slowest ms':>11} {'median in starts':>17}")
    for label, seconds in visitor.seconds.items():
        median = statistics.median(seconds)
        print(f"{label:20} {median * 1000:10.1f} {max(seconds) * 1000:11.1f} {median / unit:17.1f}")
    slowest = max(map(max, visitor.seconds.values()))
    print(f"The desk started in {start_up:.1f} s. Reports were up to date {catching_up:.1f} s after the last request.")
    print(f"Target of {TARGET_SECONDS * 1000:.0f} ms a page: {'met' if slowest <= TARGET_SECONDS else 'MISSED'}")


if __name__ == "__main__":
    main()
