import json
import shutil

import pytest
from click.testing import CliRunner

from grader.cli.main import playgrade as commands
from tests.similar import programs


@pytest.fixture(scope="session")
def ferry(playgrade, tmp_path_factory):
    """A folder with the assignment, its download and the graded class."""
    room = tmp_path_factory.mktemp("ferry")
    programs.write(room / "ferry", {"assignment.yaml": programs.RUBRIC, "handout.md": programs.HANDOUT})
    programs.write(room / "ferry/template", {"fare.py": programs.TEMPLATE})
    for student, files in programs.CLASS.items():
        programs.write(room / f"class/{student}_assignsubmission_file", files)
    done = playgrade("class", room / "ferry", room / "class", "--out", room / "out", "--jobs", 1)
    assert done.returncode == 0, done.stderr
    return room


@pytest.fixture
def out(ferry, tmp_path):
    return shutil.copytree(ferry / "out", tmp_path / "out")


@pytest.fixture
def similar():
    """Run the command in this process, which spares each call the import of Matplotlib."""

    def run(*arguments, code=0):
        done = CliRunner().invoke(commands, ["similar", *map(str, arguments)], catch_exceptions=False)
        assert done.exit_code == code, done.output
        return (
            json.JSONDecoder().raw_decode(done.output, done.output.index('{"format"'))[0]
            if "--json" in arguments
            else done.output
        )

    return run
