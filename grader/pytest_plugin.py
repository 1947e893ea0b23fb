"""Makes each check a test, in a folder that `playgrade start` has marked.

pytest loads this in every project on the machine, so it imports nothing until it meets the marker.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pathlib import Path

    import pytest

MARKER = ".playgrade.json"  # says which assignment a folder is for


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.name != MARKER:
        return None
    from grader.pytest_checks import MarkedFolder

    return MarkedFolder.from_parent(parent, path=file_path)
