"""Finding the checks that most of a class fails in the same way, where the rubric may be at fault."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.classroom.store import Stored
from grader.judge.result import Difference, Verdict
from grader.report.graded import Graded
from grader.report.mistakes import mistake_of
from grader.report.rubric_doubts import RubricDoubt

FEWEST_TRIED = 8
FEWEST_ALIKE = 5
_NEARLY_ALL = 0.9  # of the largest group: a shorter input that so many fail is the better one to show
_MOST_ANSWERS = 3


class _Failure(NamedTuple):
    verdict: Verdict
    student: str
    report: str
    is_decided: bool
    difference: Difference | None

    @property
    def answers(self) -> tuple[str, str] | None:
        """The reference's and the student's."""
        return (self.difference.wanted, self.difference.found) if self.difference else None


_Group = list[_Failure]


@dataclass
class _Check:
    statuses: Counter[str] = field(default_factory=Counter)  # of the attempts
    groups: dict[Hashable, _Group] = field(default_factory=lambda: defaultdict(list))

    @property
    def tried(self) -> int:
        return self.statuses.total() - self.statuses["skipped"]

    def doubt(self) -> RubricDoubt | None:
        groups = [group for group in self.groups.values() if self._casts_doubt(group)]
        if not groups:
            return None
        most = max(map(len, groups))
        group = min((group for group in groups if len(group) >= _NEARLY_ALL * most), key=_plainest)
        return self._doubt_of(group)

    def _casts_doubt(self, group: _Group) -> bool:
        alike, tried = len(group), self.tried
        # The few who get past an earlier check do not speak for the class.
        if tried < FEWEST_TRIED or alike < FEWEST_ALIKE or 4 * alike < self.statuses.total():
            return False
        if all(failure.is_decided for failure in group):
            return False
        # Students with other mistakes can keep those who agree from being the most.
        agreed = max(_answers(group).values(), default=0)
        return 2 * alike > tried or (
            agreed >= FEWEST_ALIKE and 3 * agreed >= tried and agreed > 2 * self.statuses["pass"]
        )

    def _doubt_of(self, group: _Group) -> RubricDoubt:
        counts = self.tried, self.statuses["pass"], len(group)
        if not (answers := _answers(group)):
            verdict, student, report, *_ = min(group, key=lambda failure: len(failure.verdict.transcript))
            mistake = verdict.mistake if _is_one_mistake(group) else "fail on the same input"
            return RubricDoubt(verdict, student, report, *counts, mistake or "fail in the same way")
        # Of a long text, each student is held to the first line in which theirs differs.
        wanted, found = answers.most_common(1)[0][0]
        shown = tuple((theirs, count) for (right, theirs), count in answers.most_common() if right == wanted)
        did = "agree on an answer that is not the reference's" if len(answers) == 1 else "fail on the same input"
        verdict, student, report, _, difference = next(each for each in group if each.answers == (wanted, found))
        assert difference is not None
        return RubricDoubt(verdict, student, report, *counts, did, difference.given, wanted, shown[:_MOST_ANSWERS])


class Agreement:
    """The automatic verdicts of a class, taken a student at a time."""

    def __init__(self) -> None:
        self._checks: dict[str, _Check] = defaultdict(_Check)
        self._old_code: set[int] = set()

    def add(self, stored: Stored, graded: Graded, report: str) -> None:
        decided = {check.id for check in graded.result.checks if check.decided_by}
        for verdict in self._attempts(stored):
            check = self._checks[verdict.id]
            check.statuses[verdict.status] += 1
            if verdict.status == "fail" and verdict.max_score:
                for key, difference in _ways(verdict):
                    failure = _Failure(verdict, graded.name or graded.id, report, verdict.id in decided, difference)
                    check.groups[key].append(failure)

    def doubts(self) -> list[RubricDoubt]:
        """At most one for each check, and first the one that costs the class the most."""
        found = filter(None, (check.doubt() for check in self._checks.values()))
        return sorted(found, key=lambda doubt: -doubt.alike * doubt.example.max_score)

    def _attempts(self, stored: Stored) -> list[Verdict]:
        checks = stored.result.checks
        if stored.work:
            return [check for check in checks if not check.no_attempt]
        # 0.1.0 did not record what is no attempt. A file that never ran shows no game, and copies of the template
        # count as one.
        lines = (line.strip() for listing in stored.result.listings for line in listing.text.splitlines())
        code = hash(tuple(line for line in lines if line and not line.startswith("#")))
        is_copy = code in self._old_code
        self._old_code.add(code)
        return [check for check in checks if check.status == "pass" or (check.transcript and not is_copy)]


def _ways(failure: Verdict) -> Iterator[tuple[Hashable, Difference | None]]:
    """Each key under which other students' failures count as the same."""
    yield from ((each.case, each) for each in failure.differences)
    if not failure.differences:
        yield mistake_of(failure), None
        if game := tuple(event.text for event in failure.transcript if event.kind in ("note", "input")):
            yield ("game", game), None


def _answers(group: _Group) -> Counter[tuple[str, str]]:
    return Counter(failure.answers for failure in group if failure.answers)


def _is_one_mistake(group: _Group) -> bool:
    return len({mistake_of(failure.verdict) for failure in group}) == 1


def _plainest(group: _Group) -> tuple[int, int]:
    """A sort key that puts first the shortest input, or else the group whose mistake has one name."""
    difference = group[0].difference
    return len(difference.given) if difference else not _is_one_mistake(group), -len(group)
