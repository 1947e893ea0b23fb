"""Gathering a program from a submission's files."""

import sys
from collections.abc import Mapping
from pathlib import PurePosixPath

from grader.assignment.model import Assignment
from grader.run.program import Program
from grader.submission.gather import MAX_DATA_BYTES
from grader.submission.model import Submission
from grader.submission.pick import pick_source, read_source
from grader.syntax.source import Source


def assemble(
    source: Source, files: Mapping[str, bytes], support: Mapping[str, bytes] = {}, prelude: str = ""
) -> Program:
    """`source` with the modules that it imports from beside it, and the data files there. Support files win."""
    folder = PurePosixPath(source.name).parent
    beside = {path.name: content for name, content in files.items() if (path := PurePosixPath(name)).parent == folder}
    beside |= support
    modules: dict[str, Source] = {}
    wanted = list(source.imports)
    for name in wanted:
        # A student's random.py must not stand in for the library's.
        if name not in modules and name not in sys.stdlib_module_names and f"{name}.py" in beside:
            modules[name] = read_source(f"{name}.py", beside[f"{name}.py"])
            wanted += modules[name].imports
    data = {
        name: content
        for name, content in beside.items()
        if name in support or (not name.endswith((".py", ".ipynb")) and len(content) <= MAX_DATA_BYTES)
    }
    return Program(source, modules, data, prelude)


def program_of(assignment: Assignment, submission: Submission, file: str) -> Program:
    """The program that is graded as the assignment's `file`."""
    source = pick_source(submission, file, tuple(other for other in assignment.files if other != file))
    return assemble(source, submission.files, assignment.support, assignment.prelude)
