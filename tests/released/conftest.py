"""What release 0.1.0 promised its users. These tests use no internals, so they hold whatever the layout.

`fixtures/class/graded` and `fixtures/student/started*` were written by 0.1.0's `class`, `review`, `export student` and
`start`, for model-written samples. They stand for folders that users already have, so never make them again.
"""

import json
import shutil
from pathlib import Path

import pytest

FIXTURES = Path(__file__).with_name("fixtures")
collect_ignore = ["fixtures"]  # or the pytest plugin would grade the folders that `start` marked


@pytest.fixture
def course(tmp_path):
    folder = shutil.copytree(FIXTURES / "class", tmp_path / "class")
    (folder / "graded/.playgrade/drafts").mkdir(exist_ok=True)  # Git keeps no empty folder
    return folder


@pytest.fixture
def student(tmp_path):
    return shutil.copytree(FIXTURES / "student", tmp_path / "student")


@pytest.fixture(scope="session")
def own_checks(tmp_path_factory):
    """An assignment with a checks.py, in `api`, and a submission for it, in `programs`."""
    folder = tmp_path_factory.mktemp("own_checks")
    for name in ("api", "programs"):
        shutil.copytree(FIXTURES / name, folder / name)
    return folder


@pytest.fixture(scope="session")
def own_result(playgrade, own_checks):
    done = playgrade("check", "api", "programs", "--json", "--staff", cwd=own_checks)
    assert done.returncode == 1, done.stderr
    return json.loads(done.stdout)
