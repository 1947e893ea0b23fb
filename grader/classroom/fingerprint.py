"""Digests of what a result depends on, so that it is reused only while all of that stays the same."""

import os
import platform
import sys
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path

import grader
from grader.assignment.model import OWN_FILE, Assignment
from grader.assignment.recording import reference_of
from grader.assignment.requirements import installed_versions, library_mark
from grader.classroom.assignment_files import readable_by_checks
from grader.classroom.files import file_digest, files_under
from grader.run.assemble import program_of
from grader.run.backends.launch import library_path
from grader.run.program import Program
from grader.submission.model import Submission
from grader.submission.pick import picked_path, read_source
from grader.syntax.query import mentioned
from grader.syntax.source import Source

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


def assignment_digest(assignment: Assignment, *leaving_out: Path, content: str = "") -> str:
    """A digest of all that decides a grade besides the submission. `content` saves working that digest out again."""
    return digest_of(
        grader_digest(),
        platform.python_version(),
        *map(library_mark, _LIBRARIES),
        *installed_versions(assignment.requires),
        content or content_digest(assignment, *leaving_out),
    )


def content_digest(assignment: Assignment, *leaving_out: Path) -> str:
    """A digest of the assignment itself, which is the same on any machine. The class may lie in its folder."""
    return digest_of(
        assignment.id,
        assignment.prelude,
        repr(sorted(assignment.words.items())),
        _named_digest((name, _file_mark(path)) for name, path in readable_by_checks(assignment, leaving_out)),
        _named_digest(assignment.support.items()),
        _folder_digest(assignment.reference),
    )


def installed_digest() -> str:
    """A digest that changes when any library is installed, upgraded or removed."""
    added = os.environ.get("PYTHONPATH", "").split(os.pathsep)  # which a checks.py imports from too
    folders = filter(os.path.isdir, [*(folder for folder in library_path() if folder.endswith("-packages")), *added])
    return digest_of(*(name for folder in folders for name in sorted(os.listdir(folder)) if name != "__pycache__"))


def needs_other_libraries(assignment: Assignment, submission: Submission) -> bool:
    """Whether grading it may import a library that `assignment_digest` does not cover."""
    works = (submission, reference_of(assignment))
    code: list[Program | Source] = [program_of(assignment, work, file) for work in works for file in assignment.files]
    if (own := assignment.folder / OWN_FILE).is_file():
        code.append(read_source(OWN_FILE, own.read_bytes()))
    imports = {name for each in code for name in each.imports}
    by_name = "importlib" in imports or any("__import__" in mentioned(each.nodes) for each in code)
    return by_name or bool(imports - sys.stdlib_module_names - {"grader", *_LIBRARIES})


def _file_mark(path: Path) -> bytes:
    try:
        return file_digest(path).encode()
    except OSError:  # then no check can read it either
        return b""


def _named_digest(files: Iterable[tuple[str, bytes]]) -> str:
    return digest_of(*(part for file in sorted(files) for part in file))


def _folder_digest(folder: Path) -> str:
    return _named_digest((name, path.read_bytes()) for name, path in files_under(folder))
