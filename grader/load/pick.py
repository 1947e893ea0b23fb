"""Finding the file that a part of an assignment asks for, and reading it as code."""

from grader.load.source import Problem, Source
from grader.load.submission import Submission


def read_source(name: str, content: bytes) -> Source:
    """A script or a notebook, however it was saved."""
    return Source(name, content.decode("utf-8-sig", "replace").replace("\r\n", "\n"))


def pick_source(submission: Submission, wanted: str, others: tuple[str, ...] = ()) -> Source:
    """The file that answers to `wanted`, a name or `*.ipynb`. `others` are the assignment's other files."""
    if wanted not in submission.files:
        return Source(wanted, unreadable=Problem(f"There is no file named {wanted}.", mistake=f"left out {wanted}"))
    return read_source(wanted, submission.files[wanted])
