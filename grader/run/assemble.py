"""Gathering a program from a submission's files."""

import sys
from collections.abc import Mapping
from dataclasses import replace
from posixpath import join

from grader.assignment.model import Assignment
from grader.run.own_modules import own_modules
from grader.run.program import Program
from grader.submission.file_names import folder_of, is_reserved, is_script
from grader.submission.gather import MAX_DATA_BYTES, too_large
from grader.submission.model import Submission
from grader.submission.pick import pick_source
from grader.syntax.parsing import MAX_BYTES
from grader.syntax.source import Source

_LONGEST_NAME = 255  # bytes, on the usual file systems


def assemble(source: Source, submission: Submission, support: Mapping[str, bytes] = {}, prelude: str = "") -> Program:
    """`source` with its whole folder and the modules that it imports. Support files lie beside it, and win."""
    given = {join(folder_of(source.name), name): content for name, content in support.items()}
    files, left_out = {}, dict(submission.left_out)
    handed_in = {**submission.data, **submission.files}
    folders = {path[:at] for path in handed_in for at, letter in enumerate(path) if letter == "/"}
    for path, content in handed_in.items():
        if len(content) > (limit := MAX_BYTES if is_script(path) else MAX_DATA_BYTES):
            left_out[path] = too_large(len(content), limit)
        elif path in folders or not all(map(_is_possible_name, path.removesuffix("/").split("/"))):
            left_out[path] = "has a name that the grading machine does not allow"
        else:
            files[path] = content
    files |= given
    for path in (source.name, *given):
        left_out.pop(path, None)
    modules = own_modules(source, Source(join(folder_of(source.name), "<prelude>"), prelude), files)
    return Program(source, modules, files, prelude, frozenset(given), left_out)


def program_of(assignment: Assignment, submission: Submission, file: str) -> Program:
    """The program that is graded as the assignment's `file`."""
    source = pick_source(submission, file, tuple(other for other in assignment.files if other != file))
    return replace(assemble(source, submission, assignment.support, assignment.prelude), requires=assignment.requires)


def _is_possible_name(name: str) -> bool:
    if name in ("", ".", "..") or "\0" in name or len(name.encode()) > _LONGEST_NAME:
        return False
    return sys.platform != "win32" or not is_reserved(name)
