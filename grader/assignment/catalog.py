"""Finding an assignment by its built-in id or its folder."""

from pathlib import Path

from grader.assignment.model import Assignment
from grader.assignment.reading import read_assignment
from grader.errors import UserError, suggestion

MARKER_FORMAT = 1  # of the file in which `start` names a folder's assignment
_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the built-in assignments inside the package; a checkout has them beside it.
BUILTIN_ROOT = _PACKAGE / "builtin" if (_PACKAGE / "builtin").is_dir() else _PACKAGE.parent


def builtin_ids() -> list[str]:
    return sorted(path.parent.name for path in BUILTIN_ROOT.glob("assignments/*/assignment.yaml"))


def find_assignment(name: str) -> Assignment:
    path = Path(name).expanduser()
    folder = (path.parent if path.name == "assignment.yaml" else path).resolve()
    if not (folder / "assignment.yaml").is_file():
        known = builtin_ids()
        if name.casefold() not in known:
            advice = suggestion(name, known) or f" The built-in ones are {', '.join(known)}."
            raise UserError(f"{name} is neither a built-in assignment nor a folder with an assignment.yaml.{advice}")
        folder = BUILTIN_ROOT / "assignments" / name.casefold()
    root = folder.parent.parent
    if folder.parent.name == "assignments" and (root / "student_template" / folder.name).is_dir():
        return read_assignment(folder, root / "reference" / folder.name, root / "student_template" / folder.name)
    return read_assignment(folder, folder / "reference", folder / "template")


def location_of(assignment: Assignment) -> str:
    """What `load_rubric` takes to find it again from any folder: a built-in id, or an absolute path."""
    return assignment.id if assignment.folder.parent == BUILTIN_ROOT / "assignments" else str(assignment.folder)
