import os
import shutil

import pytest
from filelock import FileLock

from tests.web.driving import Student, serving


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """One for all the processes of a test run, since the first export takes half a minute."""
    base = tmp_path_factory.getbasetemp()
    (folder := (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "web").mkdir(exist_ok=True)
    return folder


@pytest.fixture(scope="session")
def export(playgrade, shared_folder):
    if not shutil.which("npm"):
        pytest.skip("needs Node.js and npm")

    def run(assignment, out, *options):
        environment = os.environ | {"PLAYGRADE_CACHE": str(shared_folder / "cache")}
        with FileLock(shared_folder / "lock"):
            done = playgrade("export", "web", assignment, "--out", out, *options, env=environment)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def project1(export, shared_folder):
    with FileLock(shared_folder / "project1.lock"):
        if not (shared_folder / "project1/index.html").exists():
            export("project1", shared_folder / "project1")
    return shared_folder / "project1"


@pytest.fixture
def student(page, project1, request):
    with serving(project1) as server:
        yield Student(page, server.address, server, searches=getattr(request, "param", "") == "with fixes")
