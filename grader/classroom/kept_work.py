"""A copy of each submission that waits on a wording, so that any copy of the folder can grade it again."""

from contextlib import suppress

from msgspec import Struct

from grader.classroom.fingerprint import submission_digest
from grader.classroom.store import FORMAT, Store, Stored
from grader.submission.model import Submission


class Edition(Struct, frozen=True):
    """The assignment as a run found it."""

    digest: str  # see `content_digest`
    source: str  # the class's download, which is no part of the assignment even if it lies in its folder


class KeptWork(Struct, frozen=True):
    format: int
    basis: str  # of the result that it was kept for
    edition: Edition
    submission: Submission
    seal: str  # the submission's digest


def keep_work(store: Store, stored: Stored, submission: Submission, edition: Edition) -> None:
    path = store.path_for("work", stored.id)
    if not any(check.unread for check in stored.result.checks):
        path.unlink(missing_ok=True)
        return
    path.parent.mkdir(exist_ok=True)
    with suppress(UnicodeError):  # a name that JSON cannot hold must not cost the student their result
        store.write(path, KeptWork(FORMAT, stored.basis, edition, submission, submission_digest(submission)))


def kept_work(store: Store, stored: Stored) -> KeptWork | None:
    """The files that gave this result, or None if their copy is missing or damaged."""
    kept = store.read(store.path_for("work", stored.id), KeptWork)
    return kept if kept and (kept.basis, kept.seal) == (stored.basis, submission_digest(kept.submission)) else None
