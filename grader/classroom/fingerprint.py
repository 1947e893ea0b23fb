"""Digests of what a result depends on, so that it is reused only while all of that stays the same."""

import platform
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

import grader
from grader.assignment.model import Assignment
from grader.classroom.files import files_under
from grader.submission.model import Submission
from grader.submission.pick import picked_path

_RUBRIC_SUFFIXES = (".yaml", ".py", ".json", ".csv", ".txt")  # with the data that a checks.py may read
_LIBRARIES = ("hypothesis", "numpy", "matplotlib")


def digest_of(*parts: str | bytes) -> str:
    digest = sha256()
    for part in parts:
        content = part.encode(errors="backslashreplace") if isinstance(part, str) else part
        digest.update(len(content).to_bytes(8, "big"))
        digest.update(content)
    return digest.hexdigest()


def files_digest(submission: Submission) -> str:
    return _named_digest(submission.files.items())


def work_digest(submission: Submission, wanted: tuple[str, ...]) -> str:
    """A digest of the files that does not depend on what the student called those that the assignment asks for."""
    roles = {path: name for name in wanted if (path := picked_path(submission, name, wanted))}
    return _named_digest((roles.get(path, path), content) for path, content in submission.files.items())


def submission_digest(submission: Submission) -> str:
    """A digest of the files, and of all else about them that a message can mention."""
    rest = repr(replace(submission, files={}, data={}, name="", late=False))
    return digest_of(files_digest(submission), _named_digest(submission.data.items()), rest)


@cache
def grader_digest() -> str:
    """A digest of the grader's version and code, since a checkout changes between two versions."""
    return digest_of(grader.__version__, _folder_digest(Path(grader.__file__).parent))


def assignment_digest(assignment: Assignment) -> str:
    """A digest of all that decides a grade besides the submission."""
    own_files = [path for path in assignment.folder.iterdir() if path.suffix in _RUBRIC_SUFFIXES and path.is_file()]
    return digest_of(
        grader_digest(),
        platform.python_version(),
        *map(_library_mark, _LIBRARIES),
        assignment.id,
        assignment.prelude,
        repr(sorted(assignment.words.items())),
        _named_digest((path.name, path.read_bytes()) for path in own_files),
        _named_digest(assignment.support.items()),
        _folder_digest(assignment.reference),
    )


def _library_mark(name: str) -> str:
    """A text that changes when the library is installed, upgraded or removed. The library is not imported."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        return ""
    return " ".join(sorted(path.name for path in Path(spec.origin).parent.parent.glob(f"{name}-*-info")))


def _named_digest(files: Iterable[tuple[str, bytes]]) -> str:
    return digest_of(*(part for file in sorted(files) for part in file))


def _folder_digest(folder: Path) -> str:
    return _named_digest((name, path.read_bytes()) for name, path in files_under(folder))
