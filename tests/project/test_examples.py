import os
import subprocess
import sys

from tests.conftest import ROOT

DRAW = "from grader.play.host.plans import drawn_sketches; print(drawn_sketches())"


def drawn(code, folder):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.check_output([sys.executable, "-c", code], cwd=folder, env=environment, text=True)


def test_every_command_draws_the_same_games_and_leaves_no_file(tmp_path):
    (tmp_path / "constants.py").write_text("NUMBERS = [4321, 98765, 123456, 777777]\n")
    games = drawn(DRAW, tmp_path)
    assert len(eval(games)) >= 100
    assert drawn(f"import constants, grader.judge.grading; {DRAW}", tmp_path) == games
    assert not (tmp_path / ".hypothesis").exists()
