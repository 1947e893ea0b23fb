"""The autograder's zip: two scripts, the grader itself, the list of its libraries and one assignment."""

import re
import sys
import zipfile
from importlib import metadata
from pathlib import Path

from grader.assignment.model import Assignment
from grader.classroom.assignment_files import is_apart
from grader.classroom.files import files_under
from grader.errors import UserError
from grader.submission.archive import zipped
from grader.submission.items import megabytes

COMMENT = b"Playgrade autograder, format 1"
MAX_ASSIGNMENT_BYTES = 50_000_000
_SCRIPTS = ("setup.sh", "run_autograder")
_PACKAGE = Path(__file__).resolve().parent.parent


def autograder_zip(assignment: Assignment) -> bytes:
    """The zip to upload. The same assignment and grader always give the same bytes."""
    # A checkout on Windows may have given the scripts line ends that Bash cannot read.
    files = {name: Path(__file__).with_name(name).read_bytes().replace(b"\r\n", b"\n") for name in _SCRIPTS}
    files["requirements.txt"] = "".join(f"{each}\n" for each in (*_requirements(), *assignment.requires)).encode()
    if assignment.python:
        files["python-version"] = f"{assignment.python}\n".encode()
    # A wheel holds every built-in assignment, and this autograder needs only its own.
    for name, path in files_under(_PACKAGE, skip=lambda path: path == _PACKAGE / "builtin"):
        files[f"playgrade/grader/{name}"] = path.read_bytes()
    for name, path in _assignment_files(assignment).items():
        files[f"assignment/{assignment.id}/{name}"] = path.read_bytes()
    return zipped(files.items(), scripts=_SCRIPTS, comment=COMMENT)


def is_autograder_zip(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == COMMENT
    except (OSError, zipfile.BadZipFile):
        return False


def _assignment_files(assignment: Assignment) -> dict[str, Path]:
    """The assignment's files by name: all that an instructor's checks may read, but no students' work."""

    def skip(path: Path) -> bool:
        if path.is_dir():
            return is_apart(path, assignment)
        return path.suffix.lower() == ".zip" and path.name not in assignment.support

    files = dict(files_under(assignment.folder, skip))
    for folder, name in ((assignment.reference, "reference"), (assignment.template, "template")):
        files |= {f"{name}/{inner}": path for inner, path in files_under(folder, skip)}
    if (size := sum(path.stat().st_size for path in files.values())) > MAX_ASSIGNMENT_BYTES:
        largest = max(files, key=lambda name: files[name].stat().st_size)
        raise UserError(
            f"{assignment.folder} holds {megabytes(size)}, and the limit is {megabytes(MAX_ASSIGNMENT_BYTES)}. "
            f"Move out what grading does not need. The largest file is {largest}."
        )
    return files


def _requirements() -> list[str]:
    """Playgrade's dependencies, with NumPy and Matplotlib, which any assignment may allow."""
    if (_PACKAGE / "builtin").is_dir():
        declared = [re.sub(r"; *extra == .notebooks.$", "", line) for line in metadata.requires("playgrade") or ()]
        return [line for line in declared if "extra ==" not in line]
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib

    project = tomllib.loads((_PACKAGE.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [*project["dependencies"], *project["optional-dependencies"]["notebooks"]]
