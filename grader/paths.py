"""Paths that a user types."""

import os
from difflib import get_close_matches
from pathlib import Path

from grader.errors import UserError


def require_path(path: Path) -> None:
    """Refuse a path that does not exist, and offer the nearest one that does."""
    if os.path.exists(path):
        return
    missing = path
    while not os.path.exists(missing.parent) and missing.parent != missing:
        missing = missing.parent
    try:
        neighbours = os.listdir(missing.parent)
    except OSError:
        neighbours = []
    rest = path.relative_to(missing)
    existing = {name.casefold(): found for name in neighbours if os.path.exists(found := missing.parent / name / rest)}
    # Only the mistyped part is compared, or a long folder name would make everything in it look alike.
    nearest = get_close_matches(missing.name.casefold(), existing, n=1)
    advice = f" Did you mean {existing[nearest[0]]}?" if nearest else ""
    raise UserError(f"There is no file or folder named {path}.{advice}")
