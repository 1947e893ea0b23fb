"""A class run: find the students, grade those who need it, and publish."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from msgspec.structs import replace

from grader.assignment.catalog import location_of
from grader.assignment.model import Assignment
from grader.classroom.decisions import Decisions
from grader.classroom.files import writing_to
from grader.classroom.fingerprint import assignment_digest, content_digest, digest_of
from grader.classroom.jobs import Died, run_jobs
from grader.classroom.kept_work import Edition
from grader.classroom.marking import Marker, Task
from grader.classroom.names import report_paths
from grader.classroom.outputs import Outputs
from grader.classroom.publish import output_names, publish_class
from grader.classroom.regrading import regrade_taught
from grader.classroom.settings import Choices, Chosen, choose, keep_roster, with_sheet
from grader.classroom.store import FORMAT, Manifest, Store, Student
from grader.errors import UserError
from grader.gradebook import Matcher
from grader.judge.rubric import Rubric
from grader.report.overview import Overview
from grader.run.sandbox import protection
from grader.submission.download import Download, Entry, read_download
from grader.submission.items import clean_name
from grader.text.phrasing import counted


class Watcher(Protocol):
    """Whoever is told how a run is going."""

    def say(self, message: str) -> None: ...

    def progress(self, label: str, total: int) -> AbstractContextManager[Callable[[], None]]:
        """Gives the function to call after each student."""


@dataclass(frozen=True)
class Outcome:
    overview: Overview
    graded: int  # in this run; the others' results were reused
    files: tuple[str, ...]
    column: str  # of the roster, if there is one


def grade_class(
    rubric: Rubric,
    source: Path,
    out: Path,
    watcher: Watcher,
    *,
    choices: Choices,
    jobs: int,
    repairs: bool,
    regrade: bool = False,
) -> Outcome:
    store, assignment = Store(out), rubric.assignment
    chosen = choose(store, assignment, choices, watcher.say)
    known_ids = chosen.roster.ids if chosen.roster else frozenset()
    with writing_to(out):
        decided = Decisions.load(out).students if out.is_dir() else set()
    download = read_download(source, assignment.files, known_ids, decided)
    chosen = with_sheet(chosen, download.sheet, assignment, choices, watcher.say)
    entries = _without_output(download.entries, source, out)
    manifest = _manifest(assignment, download, entries, chosen)
    with writing_to(out):
        _check_folder(store, manifest)
        store.create()
        with store.lock("run", lambda: watcher.say(f"Another run is using {out}. Waiting for it to end.")):
            _begin(store, manifest, chosen, watcher)
            edition = Edition(content_digest(assignment, source), clean_name(str(source.resolve())))
            basis = digest_of(assignment_digest(assignment, content=edition.digest), repr(manifest.sandbox))
            marker = Marker(store, manifest, basis, repairs, edition)
            marker.rubric = rubric
            tasks = [task for task in map(Task, manifest.students, entries) if regrade or not marker.is_done(task)]
            unsettled = _mark(marker, tasks, jobs, watcher, f"Grading {counted(len(tasks), 'submission')}")
            _mark(marker, unsettled, 1, watcher, "Trying again, one at a time")
            if again := regrade_taught(out, jobs, afresh=regrade):
                watcher.say(f"Graded {counted(again, 'student')} again with the wordings that staff have taught.")
            store.save_manifest(replace(manifest, complete=True))
            overview = publish_class(out, watcher.say)
    return Outcome(overview, len(tasks), output_names(manifest), chosen.settings.column)


def _manifest(assignment: Assignment, download: Download, entries: Sequence[Entry], chosen: Chosen) -> Manifest:
    paths = report_paths([entry.id for entry in entries])
    matcher = Matcher(chosen.roster) if chosen.roster else None

    def student(entry: Entry) -> Student:
        name = matcher.name_of(entry.origin, entry.name) if matcher else entry.name
        return Student(entry.id, name, paths[entry.id], entry.origin)

    return Manifest(
        format=FORMAT,
        assignment=assignment.id,
        location=location_of(assignment),
        title=assignment.title,
        show_fixes=assignment.repairs == "show",
        platform=download.platform,
        students=tuple(map(student, entries)),
        unplaced=download.unplaced,
        settings=chosen.settings,
        sandbox=protection(),
        folder=download.title if download.platform == "sakai" else "",
    )


def _without_output(entries: Sequence[Entry], source: Path, out: Path) -> list[Entry]:
    """The entries without the output folder, if that lies among the students' folders."""
    source, out = source.resolve(), out.resolve()
    if not out.is_relative_to(source):
        return list(entries)
    is_taken = any(entry.id == out.name for entry in entries) and not Store(out).folder.is_dir()
    if out.parent != source or (is_taken and out.is_dir() and any(out.iterdir())):
        raise UserError(f"The results would be mixed with the submissions. Choose an --out outside {source}.")
    return [entry for entry in entries if entry.id != out.name]


def _check_folder(store: Store, manifest: Manifest) -> None:
    """Refuse a folder that this class cannot be written to, before anything is put in it."""
    for folder in (store.out, store.out / "reports"):
        if folder.exists() and not folder.is_dir():
            raise UserError(f"{folder} is a file, where a folder is needed. Move it, or choose another --out.")
    Outputs(store).refuse_foreign(_published_names(manifest))


def _earlier_class(store: Store, manifest: Manifest) -> Manifest | None:
    earlier = store.find_manifest() or store.find_spare()
    if earlier and earlier.assignment != manifest.assignment:
        raise UserError(f"{store.out} holds the grades of {earlier.assignment}. Choose another --out.")
    return earlier


def _begin(store: Store, manifest: Manifest, chosen: Chosen, watcher: Watcher) -> None:
    earlier = _earlier_class(store, manifest)
    with store.lock("publish"):
        store.clear_drafts()
        # The results and decisions of students who have left stay, in case they come back.
        Outputs(store).withdraw_all_but(_published_names(manifest))
        if earlier and (gone := sorted({s.id for s in earlier.students} - {s.id for s in manifest.students})):
            watcher.say(f"Graded earlier, but no longer among the submissions and now left out: {', '.join(gone)}.")
        keep_roster(store, chosen)
        store.save_spare(manifest)
        store.save_manifest(manifest)


def _published_names(manifest: Manifest) -> list[str]:
    return [*output_names(manifest), *(student.report for student in manifest.students)]


def _mark(marker: Marker, tasks: Sequence[Task], jobs: int, watcher: Watcher, label: str) -> list[Task]:
    """Grade these students, and give those who met a fault or a time-out."""
    unsettled: list[Task] = []
    if not tasks:
        return unsettled
    with watcher.progress(label, len(tasks)) as advance, closing(run_jobs(marker.mark, tasks, jobs)) as answers:
        for task, settled in answers:
            if isinstance(settled, Died):
                marker.mark_as_fault(task, settled.detail)
            if settled is not True:
                unsettled.append(task)
            advance()
    return unsettled
