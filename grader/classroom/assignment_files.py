"""The files of an assignment's folder that its checks may read."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from grader.assignment.model import Assignment
from grader.classroom import decisions_journal
from grader.classroom.store import STORE_FOLDER, Store
from grader.submission.items import is_litter

SIMILAR_PAGE = "similar.html"  # `playgrade similar` adds it to a graded class
_MARKS = ("pyvenv.cfg", "conda-meta", STORE_FOLDER)  # of an environment, and of a graded class
# What tools keep and change unasked. Any other hidden file, such as .pylintrc, may be a check's.
_OF_TOOLS = (STORE_FOLDER, ".git", ".hg", ".svn", ".idea", ".vscode", ".hypothesis", ".ipynb_checkpoints", ".DS_Store")


def is_apart(folder: Path, assignment: Assignment) -> bool:
    """Whether a folder within the assignment's holds its samples, an environment or a class's results."""
    return folder == assignment.folder / "samples" or any(os.path.exists(folder / mark) for mark in _MARKS)


def readable_by_checks(assignment: Assignment, leaving_out: Collection[Path] = ()) -> Iterator[tuple[str, Path]]:
    """Each file with its relative name, at any depth, and through links."""
    top = assignment.folder
    passed = {os.path.realpath(path) for path in (*leaving_out, *top.parents)}
    if Store(top).folder.is_dir():
        passed.update(os.path.realpath(top / name) for name in (decisions_journal.FOLDER, SIMILAR_PAGE))

    def counts(path: Path) -> bool:
        return not _is_of_a_tool(path.name) and os.path.realpath(path) not in passed

    for parent, folders, names in os.walk(top, followlinks=True):
        here = Path(parent)
        passed.add(os.path.realpath(here))  # a link may lead back to it
        folders[:] = [name for name in sorted(folders) if counts(here / name) and not is_apart(here / name, assignment)]
        for path in filter(counts, (here / name for name in names)):
            if os.path.isfile(path) and not _is_published(name := path.relative_to(top).as_posix(), top):
                yield name, path


def _is_published(name: str, top: Path) -> bool:
    """Whether a class run with this very folder as its `--out` wrote the file."""
    return os.path.exists(Store(top).path_for("receipts", name.encode(errors="replace").decode()))


def _is_of_a_tool(name: str) -> bool:
    if not name.startswith("."):
        return is_litter(name)
    return name in _OF_TOOLS or name.startswith(("._", ".~", ".#")) or name.endswith(("_cache", ".swp", "~"))
