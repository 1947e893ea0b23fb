"""A class's submissions, as found in a folder or a platform's download."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from grader.load.submission import Submission, read_submission


@dataclass(frozen=True)
class Entry:
    """One student. Files are read only when needed, so that a large class is never in memory at once."""

    id: str
    name: str
    read: Callable[[], Submission]  # can be pickled; a bad archive gives a submission with a note, never an error


@dataclass(frozen=True)
class Download:
    platform: str  # such as canvas, moodle or folders
    entries: tuple[Entry, ...]  # sorted by id
    unplaced: tuple[str, ...] = ()  # each file that belongs to nobody, with the reason


def read_download(source: Path, wanted: tuple[str, ...] = (), known_ids: frozenset[str] = frozenset()) -> Download:
    """`wanted` are the assignment's file names. `known_ids`, from a roster, settle ambiguous file names."""
    from functools import partial

    folders = sorted(path for path in source.iterdir() if path.is_dir())
    return Download("folders", tuple(Entry(f.name, "", partial(read_submission, [f], f.name)) for f in folders))
