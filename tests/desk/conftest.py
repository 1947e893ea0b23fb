import shutil
import subprocess
import sys

import pytest

from tests.conftest import ROOT
from tests.desk.driving import GAMES, RunningDesk


@pytest.fixture(scope="session")
def graded_games(playgrade, tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    for student, text in GAMES.items():
        (folder / "class" / student).mkdir(parents=True)
        (folder / "class" / student / "game.py").write_text(text)
    done = playgrade("class", "highlow", folder / "class", "--out", folder / "out", "--repairs", "--jobs", 1)
    assert done.returncode == 0, done.stderr
    return folder / "out"


@pytest.fixture
def out(graded_games, tmp_path):
    return shutil.copytree(graded_games, tmp_path / "out")


@pytest.fixture
def review():
    """Start the real command: review(out, "--hide-names")."""
    processes = []

    def start(out, *options, by="ta1"):
        command = [sys.executable, ROOT / "grade.py", "review", out, "--no-browser", "--by", by, *options]
        processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        return RunningDesk(processes[-1], processes[-1].stdout.readline().split()[-1])

    yield start
    for process in processes:
        process.terminate()
        process.communicate()
