import subprocess
import sys

import pytest

from tests.repair.programs import GUESSER, HOST, planted


def run_pytest(folder, *options):
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "-p", "no:hypothesispytest", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=300)


def test_each_check_is_a_test_with_the_same_feedback(playgrade, tmp_path):
    folder = tmp_path / "mine"
    assert playgrade("start", "project1", folder).returncode == 0
    (folder / "part1.py").write_text(planted(HOST, "> 5", ">= 5"), encoding="utf-8")
    (folder / "part2.py").write_text(GUESSER)
    done = run_pytest(folder)
    assert done.returncode == 1
    assert "1 failed, 16 passed" in done.stdout
    for expected in ("::part1.hints", "5 away", "What happens when `distance` is exactly 5?", "88/100"):
        assert expected in done.stdout
    assert "distance > 5" not in done.stdout


def test_it_loads_nothing_and_says_nothing_in_other_projects(tmp_path):
    (tmp_path / "test_own.py").write_text(
        "import sys\n"
        "def test_own():\n"
        "    assert {m for m in sys.modules if m.split('.')[0] == 'grader'} == {'grader', 'grader.pytest_plugin'}\n"
    )
    done = run_pytest(tmp_path, "-q")
    assert (done.returncode, "playgrade" in done.stdout.lower()) == (0, False), done.stdout


@pytest.mark.parametrize(
    ("marker", "reason"),
    [
        ('{"format": 2, "assignment": "project1"}', "is in format 2"),
        ("[", "is damaged"),
        ('\ufeff{"format": 1, "assignment": "projekt1"}\r\n', "Did you mean project1?"),
    ],
)
def test_a_bad_marker_is_explained(tmp_path, marker, reason):
    (tmp_path / ".playgrade.json").write_bytes(marker.encode())
    done = run_pytest(tmp_path)
    assert (done.returncode, reason in done.stdout, "Traceback" in done.stdout) == (2, True, False)
