"""The result of grading one submission. It is the JSON of `check --json`, and every report is rendered from it."""

from typing import Literal

from msgspec import Struct

from grader.basis import Unread
from grader.run.request import Request

FORMAT = 1

Status = Literal["pass", "fail", "review", "skipped"]


class Event(Struct, frozen=True, omit_defaults=True):
    """One entry of the game that a verdict shows."""

    kind: Literal["output", "input", "error", "note"]
    text: str
    line: int | None = None
    blamed: bool = False  # this is the output that was wrong


class Exhibit(Struct, frozen=True, omit_defaults=True):
    """Something for a person to look at. Its content is the student's, and is not safe to show as it is."""

    kind: Literal["image", "markdown"]
    content: str  # a data: URI or a link for an image, and the text for Markdown
    caption: str = ""


class Repair(Struct, frozen=True, omit_defaults=True):
    """A proven fix, as whole lines."""

    file: str
    line: int
    before: str
    after: str
    nudge: str = ""  # what a student sees in place of the fix
    cell: int | None = None
    further: "tuple[Repair, ...]" = ()  # more edits that the check needs, in order
    score: float | None = None  # what the submission earns once fixed


class Difference(Struct, frozen=True):
    """One input on which a program differs from the reference. It is free of the program's own wording."""

    case: str  # the same for all students who get this input
    given: str
    wanted: str
    found: str


class Verdict(Struct, frozen=True, omit_defaults=True):
    id: str
    title: str
    status: Status
    score: float | None  # None while under review
    max_score: float
    message: str
    line: int | None  # within the cell, in a notebook
    transcript: tuple[Event, ...]
    file: str = ""
    cell: int | None = None
    code: str = ""  # the text of that line
    hint: str = ""  # the instructor's own
    mistake: str = ""  # see Finding.mistake
    hidden: bool = False
    blocks: bool = False  # its failure made other checks be skipped, so staff may want to give partial credit
    detail: str = ""  # for staff only
    exhibits: tuple[Exhibit, ...] = ()
    replay: Request | None = None  # runs the game in `transcript` again
    repair: Repair | None = None
    decided_by: str = ""  # the person whose decision replaced the automatic verdict
    comment: str = ""  # that person's words to the student
    stale_decision: bool = False  # a decision exists, but was made on other files and is not applied
    differences: tuple[Difference, ...] = ()  # for staff only: see Finding.differences
    no_attempt: bool = False  # for staff only: see `lacks_attempt`
    unread: Unread | None = None  # the words that it waits on
    taught_by: str = ""  # the person who said what those words mean, for a verdict that then was made


class Listing(Struct, frozen=True, omit_defaults=True):
    """A script, or one cell of a notebook, as it was graded."""

    file: str
    text: str
    cell: int | None = None


class Result(Struct, frozen=True):
    format: int
    assignment: str
    score: float
    max_score: float
    pending: float
    games: int
    checks: tuple[Verdict, ...]  # in the rubric's order
    notes: tuple[str, ...] = ()
    listings: tuple[Listing, ...] = ()

    @property
    def failed(self) -> bool:
        """A check worth no points is advice."""
        return any(check.status == "fail" and check.max_score > 0 for check in self.checks)


def tally(checks: tuple[Verdict, ...]) -> dict[str, float]:
    """The totals of a result with these checks."""
    return {
        "score": round(sum(check.score or 0 for check in checks), 6),
        "max_score": round(sum(check.max_score for check in checks), 6),
        "pending": round(sum(check.max_score for check in checks if check.score is None), 6),
    }
