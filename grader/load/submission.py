"""One student's files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Submission:
    id: str  # the folder's name, or the platform's id for the student
    files: Mapping[str, bytes]  # by relative path, with forward slashes
    name: str = ""
    notes: tuple[str, ...] = ()  # shown to the student and to staff
    late: bool = False


def read_submission(paths: Sequence[Path], id: str = "") -> Submission:
    """Read the files and folders that make up one submission."""
    files: dict[str, bytes] = {}
    for path in paths:
        if path.is_dir():
            files |= {f.relative_to(path).as_posix(): f.read_bytes() for f in sorted(path.rglob("*")) if f.is_file()}
        else:
            files[path.name] = path.read_bytes()
    return Submission(id, files)
