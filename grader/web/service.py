"""What the page asks of the grader. This runs in the browser, and each question holds all that its answer needs."""

from functools import cache, lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.errors import NotInBrowser, UserError
from grader.judge.grading import grade
from grader.judge.result import Result, Verdict, tally
from grader.judge.rubric import Rubric, load_rubric
from grader.report.audience import for_student
from grader.report.graded import Graded
from grader.report.html import environment, student_page
from grader.report.replay import replay
from grader.run.backends.choice import warm_up
from grader.submission.model import Submission
from grader.web.work import File, listed, merged, submission_of

KITS = Path("/kit")  # holds the kit's folder
UNRELIABLE = Path("/unreliable.json")  # the checks that judge the reference otherwise here than where it is installed
_OTHERWISE = str(NotInBrowser("The browser's Python does not work like the course's here."))


class _Question(Struct, frozen=True, tag_field="ask", tag=str.lower):
    files: tuple[File, ...] = ()


class Start(_Question, frozen=True):
    def answer(self) -> object:
        _rubric()
        warm_up()
        environment().get_template("student.html")
        return {}


class Add(_Question, frozen=True):
    new: tuple[File, ...] = ()

    def answer(self) -> object:
        wanted = _rubric().assignment.files
        return {"files": listed(merged(self.files, self.new, wanted), wanted)}


class Check(_Question, frozen=True):
    fixes: bool = False

    def answer(self) -> object:
        rubric, (submission, result) = _rubric(), _graded(self.files)
        if self.fixes:
            from grader.repair.search import with_repairs

            result = with_repairs(rubric, submission, result)
        shown = for_student(result, show_fixes=rubric.assignment.repairs == "show")
        return {
            "page": student_page(Graded("", "", "", shown), rubric.assignment.title),
            "score": shown.score,
            "most": shown.max_score,
            "pending": shown.pending,
            "failed": shown.failed,
            "hasFixes": any(check.repair for check in shown.checks),
            "playable": [check.id for check in shown.checks if check.status == "fail" and check.replay],
        }


class Rehearse(_Question, frozen=True):
    def answer(self) -> object:
        return [(check.id, check.status, check.message) for check in _graded(self.files)[1].checks]


class Play(_Question, frozen=True):
    check: str = ""
    lines: tuple[str | None, ...] = ()  # None ends the input

    def answer(self) -> object:
        console = _Console(self.lines)
        try:
            replay(_rubric(), *_graded(self.files), self.check, console)
        except _NeedsLine:
            return {"pieces": console.pieces, "isWaiting": True}
        return {"pieces": console.pieces, "isWaiting": False}


class _NeedsLine(Exception):
    """The student has typed no more yet."""


class _Console:
    how_to_stop = ""
    how_to_end_input = 'Press "End the input" after the last line.'

    def __init__(self, lines: tuple[str | None, ...]) -> None:
        self._lines = list(lines)
        self.pieces: list[tuple[str, str]] = []  # each with the element that shows it

    def show(self, text: str, *, bold: bool = False) -> None:
        self.pieces.append(("b" if bold else "span", text))

    def read(self) -> str:
        if not self._lines:
            raise _NeedsLine
        if (line := self._lines.pop(0)) is None:
            raise EOFError
        self.pieces += [("kbd", line), ("span", "\n")]
        return line


def answer(question: str) -> str:
    """The answer to a question, both as JSON."""
    try:
        reply = msgspec.json.decode(question, type=Start | Add | Check | Rehearse | Play).answer()
    except UserError as error:
        reply = {"refusal": str(error)}
    return msgspec.json.encode(reply).decode()


@cache
def _rubric() -> Rubric:
    return load_rubric(str(next(KITS.iterdir())))


@lru_cache(maxsize=1)
def _graded(files: tuple[File, ...]) -> tuple[Submission, Result]:
    submission = submission_of(files, _rubric().assignment.files)
    result = grade(_rubric(), submission)
    unreliable = msgspec.json.decode(UNRELIABLE.read_bytes())
    checks = tuple(_left_open(check) if check.id in unreliable else check for check in result.checks)
    return submission, replace(result, checks=checks, **tally(checks))


def _left_open(check: Verdict) -> Verdict:
    return Verdict(check.id, check.title, "review", None, check.max_score, _OTHERWISE, None, ())
