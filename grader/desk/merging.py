"""Taking in the decisions that somebody made on a copy of the class's folder."""

from collections.abc import Sequence
from pathlib import Path

from grader.classroom.decisions import Decisions
from grader.classroom.decisions_journal import FOLDER
from grader.classroom.store import Store
from grader.desk.book import Book
from grader.desk.member import verdict_of
from grader.desk.queues import Queue
from grader.desk.scope import scope_of
from grader.errors import UserError
from grader.text.phrasing import counted
from grader.text.unread import told


def merge(book: Book, copies: Sequence[Path]) -> list[str]:
    """Merge, and give the lines that say what came of it. Every copy is read before any is merged."""
    others = [(copy, _decisions_in(copy, book)) for copy in copies]
    lines = []
    for copy, other in others:
        new = book.decisions.merge(other)
        added = sum(len({ruling.student for ruling in entry.rulings}) + bool(entry.lesson) for entry in new)
        lines += [f"Took {counted(added, 'new decision')} from {copy}.", *other.warnings]
    book.refresh()
    book.update(book.members)
    if strangers := sorted(book.decisions.students - set(book.members)):
        lines.append(f"Kept but not applied, since they are not in this class: {', '.join(strangers)}.")
    return [*lines, *_flagged(book)]


def _decisions_in(copy: Path, book: Book) -> Decisions:
    if copy.name == FOLDER and not (copy / FOLDER).is_dir():
        copy = copy.parent
    if not (copy / FOLDER).is_dir():
        raise UserError(f"{copy} holds no decisions. Give a copy of the class's folder, or its {FOLDER} folder.")
    manifest = Store(copy).find_manifest()
    if manifest and manifest.assignment != book.manifest.assignment:
        raise UserError(f"{copy} is a class of {manifest.assignment}, and this one is of {book.manifest.assignment}.")
    return Decisions.load(copy)


def _flagged(book: Book) -> list[str]:
    lines = []
    for student, check in sorted(book.queues.get(Queue("flagged"), {})):
        member = book.members[student]
        verdict = verdict_of(member.automatic, check)
        if verdict and (scope := scope_of(member, verdict)).in_conflict:
            lines.append(f"Conflict: {student}, {check}: {member.decisions.told(scope.ids)}.")
        elif verdict and scope.is_overtaken:
            lines.append(f"Changed: {student}, {check}: the grader now gives more than was decided.")
        else:
            lines.append(f"Changed: {student}, {check}: decided on other files than the ones here.")
    for wording in map(book.wordings.__getitem__, book.disputed_wordings()):
        said = book.decisions.lessons.reading(wording).said
        sides = (f"{each.entry.by}: {told(wording, each.lesson.meanings)}" for each in said)
        lines.append(f"Conflict over a wording. {'. '.join(sides)}.")
    gone = sorted(item for queue, items in book.queues.items() if queue.kind == "gone" for item in items)
    lines += [f"Not applied: {student}, {check}: that check is not in the rubric here." for student, check in gone]
    if lines:
        lines.append(f"Settle these with: playgrade review {book.store.out}")
    return lines or ["No conflicts."]
