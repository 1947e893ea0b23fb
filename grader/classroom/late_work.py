"""A class's rules for late work, applied to each student, and what staff are told of it."""

from collections.abc import Sequence

from grader.classroom.store import Settings
from grader.gradebook import LatePenalty, Matcher, Roster, canvas, parse_late_penalty
from grader.gradebook.deadline import Deadline
from grader.gradebook.lateness import Lateness, lateness_of
from grader.report.graded import Graded, label
from grader.text.phrasing import counted

_UNKNOWN = "Lateness not known (--due, or a column Late or Extension in the roster, can settle it)"


class LateWork:
    def __init__(self, settings: Settings, roster: Roster | None) -> None:
        penalty = settings.late_penalty
        self._penalty = parse_late_penalty(penalty, settings.late_cap) if penalty else LatePenalty()
        self._deadline = Deadline.stored(settings.due, settings.timezone) if settings.due else None
        self._matcher = Matcher(roster) if roster else None
        self._found: dict[str, Lateness] = {}

    def apply(self, graded: Graded) -> Graded:
        """The student with their lateness and its cost. `graded.late` comes in as the download's own mark."""
        owners = self._matcher.find(graded.origin).owners if self._matcher else ()
        timings = [timing for owner in owners for timing in owner.timings]
        self._found[graded.id] = lateness_of(graded.origin, graded.late, timings, self._deadline)
        return self._penalty.apply(graded, self._found[graded.id])

    def lists(self, students: Sequence[Graded]) -> dict[str, tuple[str, ...]]:
        """What staff should know of these students, whom `apply` has seen, by heading."""
        late, unknown, disagreeing = [], [], []
        for graded in students:
            found = self._found[graded.id]
            if found.least != found.most and (not found.least or found.doubt in graded.held):
                held = "Held out of upload.csv" if found.doubt in graded.held else "The total does not depend on it"
                unknown.append(f"{label(graded)}: {found.doubt}. {held}")
            elif found.least:
                cost = f", which costs {counted(graded.penalty, 'point')}" if graded.penalty else ""
                late.append(f"{label(graded)}: {found}{cost}")
            if found.note:
                disagreeing.append(f"{label(graded)}: {found.note}")
        return {
            "Deadline": (f"{self._deadline}. Times that name no zone are read in this one.",) if self._deadline else (),
            "Late": tuple(late),
            _UNKNOWN: tuple(unknown),
            "Lateness to check": tuple(disagreeing),
        }

    def warnings(self, platform: str, students: Sequence[Graded]) -> list[str]:
        warnings = []
        if self._penalty.amount.number and not self._deadline and not any(one.most for one in self._found.values()):
            timed = any(graded.origin.submitted for graded in students)
            advice = " Give --due to find lateness from the download's times." if timed else ""
            warnings.append(f"A late penalty is set, but the download and the roster mark nobody as late.{advice}")
        if platform == "canvas" and self._deadline:
            warnings.append(
                "Canvas's download holds no times, so --due counts only where the roster has a Submission time. "
                "Elsewhere Canvas's own LATE marks count."
            )
        to_canvas = platform == "canvas" or (self._matcher and self._matcher.roster.platform == "canvas")
        if to_canvas and any(graded.penalty for graded in students):
            warnings.append(canvas.LATE_POLICY)
        return warnings
