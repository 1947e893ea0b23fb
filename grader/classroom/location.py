"""How a stored file names its assignment."""

from grader.assignment.catalog import BUILTIN_ROOT
from grader.assignment.model import Assignment


def location_of(assignment: Assignment) -> str:
    """What `load_rubric` takes to find it again from any folder: a built-in id, or an absolute path."""
    return assignment.id if assignment.folder.parent == BUILTIN_ROOT / "assignments" else str(assignment.folder)
