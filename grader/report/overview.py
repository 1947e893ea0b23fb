"""A class at a glance: scores, pass rates, and the students grouped by the mistakes that they made."""

import statistics
from collections import Counter
from dataclasses import dataclass, field
from typing import ClassVar

from msgspec.structs import replace

from grader.judge.result import Repair, Verdict
from grader.play.compare.reference import NO_COST
from grader.report.graded import Graded
from grader.report.rubric_doubts import RubricDoubt
from grader.report.topics import Group, Topic, points_held_back
from grader.text.phrasing import counted, points

BINS = 10


@dataclass(frozen=True)
class Row:
    student: Graded  # without games, listings and exhibits, so that a large class fits in memory
    report: str

    @property
    def label(self) -> str:
        return self.student.name or self.student.id

    def having(self, status: str) -> list[Verdict]:
        return [check for check in self.student.result.checks if check.status == status]

    @property
    def blocking(self) -> list[Verdict]:
        """Failures that cost other checks too, and that nobody has looked at yet."""
        return [check for check in self.having("fail") if check.blocks and not check.decided_by]

    @property
    def stale(self) -> list[Verdict]:
        return [check for check in self.student.result.checks if check.stale_decision]

    @property
    def faults(self) -> list[Verdict]:
        return [check for check in self.having("review") if check.detail]

    @property
    def fixes(self) -> dict[Repair, list[str]]:
        """Each proven fix, with the ids of the checks that it mends."""
        fixes: dict[Repair, list[str]] = {}
        for check in self.having("fail"):
            if check.repair:
                fixes.setdefault(check.repair, []).append(check.id)
        return fixes


@dataclass
class Rate:
    check: Verdict  # any student's, for the id and the title
    statuses: Counter[str] = field(default_factory=Counter)  # a failure that earns points counts as "partial"

    def share(self, status: str) -> float:
        return self.statuses[status] / self.statuses.total()

    @property
    def percent_passed(self) -> int:
        """The rounded pass rate, which is 100 only if everybody passed."""
        share = self.share("pass")
        return 100 if share == 1 else min(99, round(100 * share))


@dataclass
class Overview:
    FAULTS_HEADING: ClassVar[str] = "Left for review by a time-out, a conflict or a fault of the grader"

    title: str
    rows: list[Row] = field(default_factory=list)
    rates: dict[str, Rate] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    lists: dict[str, tuple[str, ...]] = field(default_factory=dict)  # who or what was left out, under a heading
    _topics: dict[str, Topic[Row]] = field(default_factory=dict)
    doubts: list[RubricDoubt] = field(default_factory=list)

    def add(self, student: Graded, report: str) -> None:
        row = Row(_slim(student), report)
        self.rows.append(row)
        held_back = points_held_back(student.result)
        for check in student.result.checks:
            if check.id not in self.rates:
                self.rates[check.id] = Rate(check)
            self.rates[check.id].statuses["partial" if check.status == "fail" and check.score else check.status] += 1
            if check.status == "review" and (cause := check.message.partition(NO_COST)[2].strip()):
                warning = f"The assignment has a fault, so {check.id} waits for a person. {cause}"
                self.warnings += [warning] * (warning not in self.warnings)
            if check.status == "fail" and check.id not in student.docked:
                self._topics.setdefault(check.id, Topic(check)).add(row, check, held_back[check.id])

    @property
    def topics(self) -> list[Topic[Row]]:
        """The checks that somebody fails, the costliest first and then in the rubric's order."""
        failed = [self._topics[id] for id in self.rates if id in self._topics]
        return sorted(failed, key=lambda topic: (-topic.lost, -topic.students))

    @property
    def groups(self) -> list[Group[Row]]:
        return [group for topic in self.topics for group in topic.groups]

    @property
    def students(self) -> list[Graded]:
        return [row.student for row in self.rows]

    @property
    def max_score(self) -> float:
        return max((row.student.result.max_score for row in self.rows), default=0)

    @property
    def mean(self) -> float:
        return statistics.fmean([row.student.total for row in self.rows] or [0])

    @property
    def median(self) -> float:
        return statistics.median([row.student.total for row in self.rows] or [0])

    @property
    def under_review(self) -> int:
        return sum(rate.statuses["review"] for rate in self.rates.values())

    @property
    def pending_note(self) -> str:
        """What the figures leave out, if anything."""
        pending = [student.result.pending for student in self.students if student.result.pending]
        if not pending:
            return ""
        rise = points(round(sum(pending) / len(self.rows), 1))
        left_out = f"{counted(sum(pending), 'point')} of {counted(len(pending), 'student')}"
        note = f"These figures leave out {left_out}, which a person has yet to judge."
        return note if rise == "0" else f"{note} The mean may rise by up to {rise}."

    @property
    def distribution(self) -> list[int]:
        """How many students fall in each tenth of the maximum. Full marks count with the last."""
        top = self.max_score or 1
        counts = Counter(min(int(round(row.student.total * BINS / top, 6)), BINS - 1) for row in self.rows)
        return [counts[number] for number in range(BINS)]


def _slim(student: Graded) -> Graded:
    checks = tuple(replace(check, transcript=(), exhibits=(), replay=None) for check in student.result.checks)
    return replace(student, result=replace(student.result, checks=checks, listings=()))
