"""The `python` key of an assignment."""

import os
import subprocess
import sys

import pytest

from tests.authoring.making import write
from tests.intake.test_gradescope import python, run_autograder, unpack

RUNNING = "{}.{}".format(*sys.version_info)


def assignment(folder, version):
    checks = "{c: {use: dialogue.script, points: 1, expect: hello}}"
    rubric = f"title: T\npython: {version}\nfile: main.py\nparts: {{p: {{checks: {checks}}}}}"
    return write(folder / "lab", {"assignment.yaml": rubric})


@pytest.mark.parametrize(("version", "warns"), [("3.90", True), (RUNNING, False), (f"'{RUNNING}.1'", False)])
def test_check_and_class_warn_of_another_python(version, warns, playgrade, tmp_path):
    lab, work = assignment(tmp_path, version), write(tmp_path / "class", {"s01/main.py": "print('hello')"})
    for done in playgrade("check", lab, work / "s01"), playgrade("class", lab, work, "--out", tmp_path / "out"):
        assert (done.returncode, "This assignment is for Python 3.90" in done.stderr) == (0, warns)


def test_a_version_that_playgrade_cannot_run_on_is_refused(playgrade, tmp_path):
    done = playgrade("check", assignment(tmp_path, "3.8"), tmp_path)
    assert (done.returncode, "line 2, python: found 3.8; use a version from 3.10 on" in done.stderr) == (2, True)


def test_the_gradescope_image_gets_that_python(playgrade, tmp_path):
    if not (wanted := python("3.12")) or RUNNING == "3.12":
        pytest.skip("needs Python 3.12 beside this one")
    assert playgrade("export", "gradescope", assignment(tmp_path, "3.12"), cwd=tmp_path).returncode == 0
    root = unpack(tmp_path / "lab-gradescope.zip", tmp_path / "image", {"main.py": "type T = int\nprint('hello')"})
    path = os.pathsep.join([os.path.dirname(sys.executable), str(wanted.parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "PIP_COMPILE": "0", "UV_PYTHON_DOWNLOADS": "never"}
    done = subprocess.run(["bash", root / "source/setup.sh"], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert run_autograder(root)[0]["score"] == 1
