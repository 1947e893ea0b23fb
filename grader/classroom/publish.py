"""Making the files that people open from the stored results and the staff's decisions.

All of it is safe to call from any thread or process, also beside a running `playgrade class`.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from grader.classroom.agreement import Agreement
from grader.classroom.decisions import Decisions
from grader.classroom.files import writing_to
from grader.classroom.fingerprint import digest_of, grader_digest
from grader.classroom.late_work import LateWork
from grader.classroom.outputs import Outputs
from grader.classroom.settings import kept_roster
from grader.classroom.store import Manifest, Store, Stored, Student
from grader.classroom.taught import why_not_regraded, with_lessons
from grader.gradebook import Upload, comments_file, make_upload, returns
from grader.judge.result import FORMAT
from grader.report.audience import for_student
from grader.report.graded import Graded, label
from grader.report.grades_csv import grades_csv
from grader.report.html import index_page, student_page
from grader.report.overview import Overview
from grader.submission.archive import zipped
from grader.text.phrasing import counted, shortened

_encode = msgspec.json.Encoder().encode
_NOTHING_RAN = "Given 0, with no program to run"


def publish_class(out: Path, tell: Callable[[str], None] = lambda notice: None) -> Overview:
    """Bring every file up to date, and `tell` of each edited one that was set aside, even if a later one fails."""
    with writing_to(out):
        publisher = Publisher(Store(out))
        try:
            return publisher.publish_class()
        finally:
            for notice in publisher.outputs.notices:
                tell(notice)


def output_names(manifest: Manifest) -> tuple[str, ...]:
    """The names of the files about the whole class."""
    upload = ("upload.csv",) if manifest.settings.roster else ()
    feedback = ("feedback.zip",) if _takes_reports(manifest) else ()
    return ("index.html", "grades.csv", "results.json", "comments.txt", *upload, *feedback)


def _takes_reports(manifest: Manifest) -> bool:
    # 0.1.0 did not record the folders that Brightspace needs.
    recorded = manifest.platform == "moodle" or any(student.origin for student in manifest.students)
    return manifest.platform in returns.PLATFORMS and recorded


class Publisher:
    def __init__(self, store: Store, manifest: Manifest | None = None) -> None:
        self.store = store
        self.outputs = Outputs(store)
        self._follow(manifest or store.manifest())
        self._decisions = Decisions.load(store.out)
        self._overtaken: dict[str, list[str]] = {}
        self._lost_check: dict[str, str] = {}  # why a decision holds each student's total
        self._not_regraded: dict[str, str] = {}

    def graded(self, stored: Stored) -> Graded:
        """The student as reports show them, with decisions and the late penalty applied."""
        stored, _, _, due = with_lessons(self.store, stored, self._decisions.lessons)
        self._not_regraded[stored.id] = why_not_regraded(due.values())
        origin, decided = self._origins[stored.id], self._decisions.on(stored.id, stored.digests)
        result = decided.apply(stored.result)
        self._overtaken[stored.id] = [
            c.id for c in stored.result.checks if decided.by_check and decided.is_overtaken(c)
        ]
        self._lost_check[stored.id] = decided.why_held(result)
        held = "; ".join(filter(None, (self._lost_check[stored.id], origin.doubt)))
        student = Graded(stored.id, stored.name, stored.digest, result, stored.late, held=held, source=origin)
        checks = zip(stored.result.checks, result.checks, strict=True)
        docked = tuple(now.id for was, now in checks if now.status == "fail" != was.status)
        return self._late_work.apply(replace(student, docked=docked))

    def write_report(self, student: Student, graded: Graded) -> None:
        title = self.manifest.title
        shown = replace(graded, result=for_student(graded.result, show_fixes=self.manifest.show_fixes))
        stamp = digest_of(grader_digest(), title, _encode(shown))
        self.outputs.update(student.report, stamp, lambda: student_page(shown, title).encode())

    def write_new_report(self, student: Student) -> None:
        """Write a report from a job, silently. `publish_class` later tells the user of any problem."""
        with suppress(Exception):
            # It is read back so that its stamp is the one that `publish_class` expects: a score of 4 becomes 4.0.
            if not self.outputs.is_edited(student.report) and (stored := self.store.load(student.id)):
                self.write_report(student, self.graded(stored))

    def publish_class(self) -> Overview:
        with self.store.lock("publish"):
            self._follow(self.store.manifest())
            self._decisions.refresh()
            overview = Overview(self.manifest.title)
            agreement = Agreement()
            results = self.outputs.write_in_pieces("results.json", self._results_json(overview, agreement))
            overview.doubts = agreement.doubts()
            self._add_warnings(overview)
            self.store.save_held(s.id for s in overview.students if s.held != self._lost_check[s.id])
            inputs = _encode((self.manifest, results, overview.warnings, overview.lists, overview.doubts))
            self._write_from(overview, digest_of(grader_digest(), inputs))
        return overview

    def _follow(self, manifest: Manifest) -> None:
        self.manifest = manifest
        self._roster = kept_roster(self.store, manifest.settings)
        self._late_work = LateWork(manifest.settings, self._roster)
        self._origins = {s.id: manifest.origin_of(s) for s in manifest.students}

    def _results_json(self, overview: Overview, agreement: Agreement) -> Iterator[bytes]:
        """results.json, a student at a time. The same pass fills `overview` and `agreement`, and writes the reports."""
        manifest = self.manifest
        head = {"assignment": manifest.assignment, "complete": manifest.complete, "sandbox": manifest.sandbox}
        yield _encode({"format": FORMAT, **head})[:-1] + b',"submissions":['
        for student in manifest.students:
            if stored := self.store.load(student.id):
                graded = self.graded(stored)
                self.write_report(student, graded)
                yield (b",\n" if overview.rows else b"\n") + _encode(_record(graded, student))
                overview.add(graded, student.report)
                agreement.add(stored, graded, student.report)
                if why := _why_nothing_ran(graded):
                    overview.lists[_NOTHING_RAN] = (*overview.lists.get(_NOTHING_RAN, ()), f"{label(graded)}: {why}")
        yield b"\n]}\n"

    def _write_from(self, overview: Overview, stamp: str) -> None:
        update = self.outputs.update
        update("grades.csv", stamp, lambda: grades_csv(overview.students))
        update("comments.txt", stamp, lambda: comments_file(overview.students))
        upload = None
        if self._roster:
            graded = {student.id for student in overview.students}
            ungraded = [origin for id, origin in self._origins.items() if id not in graded]
            made = upload = make_upload(self._roster, overview.students, ungraded)
            update("upload.csv", stamp, lambda: made.content)
            overview.lists = upload.lists() | overview.lists
        if _takes_reports(self.manifest):
            self._write_feedback(overview, upload, stamp)
        update("index.html", stamp, lambda: index_page(overview).encode())

    def _write_feedback(self, overview: Overview, upload: Upload | None, stamp: str) -> None:
        manifest = self.manifest
        plan = returns.plan_returns(manifest.platform, manifest.folder, overview.students, self._roster, upload)
        reports = (
            (plan.paths[row.student.id], (self.store.out / row.report).read_bytes())
            for row in overview.rows
            if row.student.id in plan.paths
        )
        self.outputs.update("feedback.zip", stamp, lambda: zipped(chain(plan.files.items(), reports)))
        overview.warnings += plan.warnings
        if plan.left_out:
            overview.lists["Left out of feedback.zip"] = tuple(plan.left_out)

    def _add_warnings(self, overview: Overview) -> None:
        manifest = self.manifest
        missing = len(manifest.students) - len(overview.rows)
        if missing or not manifest.complete:
            lacking = f" The results of {counted(missing, 'student')} are missing." if missing else ""
            overview.warnings.append(f"The latest `playgrade class` has not finished.{lacking}")
        overview.warnings += self._late_work.warnings(manifest.platform, overview.students)
        overview.warnings += filter(None, [manifest.sandbox.warning, *self._decisions.warnings])
        strangers = sorted(self._decisions.students - {student.id for student in manifest.students})
        lists = {
            **self._late_work.lists(overview.students),
            "Files that belong to no student": manifest.unplaced,
            "Decisions on students who are no longer in the class": tuple(strangers),
            "Held until somebody moves or drops a decision at the review desk": tuple(
                f"{row.label}: {why}" for row in overview.rows if (why := self._lost_check[row.student.id])
            ),
            "Not yet graded again with a wording that was taught": tuple(
                f"{row.label}: {why}" for row in overview.rows if (why := self._not_regraded[row.student.id])
            ),
            "Held, because the wrong files may have been graded": tuple(
                f"{label(student)}: {student.origin.doubt}" for student in overview.students if student.origin.doubt
            ),
            "Decisions that still count, although the grader now gives more": tuple(
                f"{row.label}: {', '.join(ids)}" for row in overview.rows if (ids := self._overtaken[row.student.id])
            ),
            "Decisions not applied, because the submission has changed": tuple(
                f"{row.label}: {', '.join(check.id for check in row.stale)}" for row in overview.rows if row.stale
            ),
        }
        overview.lists |= {heading: lines for heading, lines in lists.items() if lines}


def _why_nothing_ran(graded: Graded) -> str:
    """The cause of a zero that no program earned, such as a text entry in place of a file."""
    result = graded.result
    if result.listings or result.score or graded.waits or any(check.decided_by for check in result.checks):
        return ""
    return next((shortened(check.message, 200) for check in result.checks if check.status == "fail"), "")


def _record(graded: Graded, student: Student) -> dict[str, object]:
    lateness = {"late": graded.late, "penalty": graded.penalty, "total": graded.total}
    more = {"submitted": graded.origin.submitted, "days_late": graded.days_late, "held": graded.held}
    known = lateness | {field: value for field, value in more.items() if value}
    return {"id": graded.id, "name": graded.name, "report": student.report, **known, **asdict(graded.result)}
