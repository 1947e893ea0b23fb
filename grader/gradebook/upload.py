"""upload.csv, and who is not in it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from grader.gradebook import canvas
from grader.gradebook.matching import Match, Matcher
from grader.gradebook.roster import Roster, Student
from grader.gradebook.table import as_text, write_rows
from grader.report.graded import Graded, label
from grader.submission.platforms.claim import Origin
from grader.text import phrasing


@dataclass(frozen=True)
class Upload:
    content: bytes
    whole: frozenset[str]  # the submissions whose grade is in it, for every one of their owners
    no_submission: tuple[str, ...]
    not_on_roster: tuple[str, ...]
    left_out: tuple[str, ...]  # each with the reason
    notes: tuple[str, ...] = ()
    drafts: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()  # Canvas's, which name only one member

    def lists(self) -> dict[str, tuple[str, ...]]:
        """What staff should read before they upload, by heading."""
        absent = "Submitted nothing" + (", or worked in one of those groups" if self.groups else "")
        lists = {
            canvas.GROUPS_HEADING: self.groups,
            absent: self.no_submission,
            "Not on the roster": self.not_on_roster,
            "Left out of upload.csv": self.left_out,
            "Graded, but only a draft that was never submitted": self.drafts,
            "About the roster": self.notes,
        }
        return {heading: lines for heading, lines in lists.items() if lines}


def make_upload(roster: Roster, students: Iterable[Graded], ungraded: Iterable[Origin] = ()) -> Upload:
    """upload.csv, with rows only for settled grades: a platform erases the grade that it has for an empty cell."""
    matcher = Matcher(roster)
    matches = [(graded, matcher.find(graded.origin)) for graded in students]
    grades: defaultdict[str, list[Graded]] = defaultdict(list)
    doubts = {owner.id: "not graded yet" for origin in ungraded for owner in matcher.find(origin).owners}
    for graded, match in matches:
        for owner in match.owners:
            grades[owner.id].append(graded)
        doubts |= {suspect.id: f"the submission {label(graded)} {match.doubt}" for suspect in match.suspects}
    rows, uploaded, absent, left_out = list(roster.head), set(), [], []
    for student in roster.students:
        if reason := student.held or doubts.get(student.id) or _why_unsettled(grades[student.id]):
            left_out.append(f"{label(student)}: {reason}")
        elif grades[student.id]:
            rows.append(_row(roster, student, grades[student.id][0]))
            uploaded.add(student.id)
        else:
            absent.append(label(student))
    owned = [(graded, match) for graded, match in matches if match.owners]
    return Upload(
        content=write_rows(rows, roster.separator, quoted=roster.quoted),
        whole=frozenset(graded.id for graded, match in owned if all(owner.id in uploaded for owner in match.owners)),
        no_submission=tuple(absent),
        not_on_roster=tuple(sorted(_stranger(graded, match) for graded, match in matches if not match.owners)),
        left_out=tuple(left_out),
        notes=(*roster.notes, *_notes(roster, owned)),
        drafts=tuple(label(student) for student in roster.students if student.draft and grades[student.id]),
        groups=tuple(filter(None, (canvas.as_group(graded.origin, match.owners[0]) for graded, match in owned))),
    )


def _stranger(graded: Graded, match: Match) -> str:
    return f"{label(graded)}: it {match.doubt}" if match.doubt else label(graded)


def _notes(roster: Roster, owned: Sequence[tuple[Graded, Match]]) -> Iterable[str]:
    if not roster.points and roster.platform != "plain":
        yield f"The roster gives no points for {roster.column}, so the scores are not scaled. --out-of scales them."
    for graded, match in owned:
        if match.by_name:
            yield f"{label(graded)} was matched to the id {match.owners[0].id} by name alone."


def _why_unsettled(grades: Sequence[Graded]) -> str:
    if len(grades) > 1:
        return f"several submissions are theirs ({', '.join(sorted(graded.id for graded in grades))})"
    return grades[0].waits if grades else ""


def _scaled(graded: Graded, points: float | None) -> str:
    score = Decimal(str(graded.total))
    if points and graded.result.max_score:
        score = score * Decimal(str(points)) / Decimal(str(graded.result.max_score))
    return phrasing.points(float(score.quantize(Decimal("0.01"), ROUND_HALF_UP)))


def _row(roster: Roster, student: Student, graded: Graded) -> tuple[str, ...]:
    cells = list(student.cells)
    cells[roster.grade_at] = _scaled(graded, roster.points).replace(".", roster.decimal_mark)
    own = graded.origin.id
    if own != student.id and own.lstrip("0") == student.id and graded.origin.platform not in ("moodle", "brightspace"):
        # A spreadsheet dropped the leading zeros from the roster.
        cells = [
            as_text(own) if cell == student.id and at != roster.grade_at else cell for at, cell in enumerate(cells)
        ]
    return tuple(cells)
