import re

import pytest

from tests.repair.programs import GUESSER, HOST, planted


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "part1.py").write_text(planted(HOST, "> 5", ">= 5", "str(tries)", "tries"), encoding="utf-8")
    (tmp_path / "part2.py").write_text(GUESSER)
    return tmp_path


def test_the_game_has_the_same_secret_and_takes_any_guesses(playgrade, folder):
    first = playgrade("check", "project1", "--replay", "part1.hints", cwd=folder, input="")
    secret, typed = map(int, re.search(r"The secret was (\d+) and the guess (\d+)", first.stdout).groups())
    assert "still waiting for input" in first.stdout
    near = secret + 1 if secret < 10 else 9
    game = playgrade("check", "project1", "--replay", "part1.hints", cwd=folder, input=f"{typed}\r\n{near}\n{secret}\n")
    assert f"Guess: {typed}\nnot even close\nGuess: {near}\nalmost there\nGuess: {secret}\n" in game.stdout
    assert "TypeError" in game.stdout


@pytest.mark.parametrize(("check", "reason"), [("part1.hint", "Did you mean part1.hints?"), ("part1.loop", "passes")])
def test_a_check_with_no_game_is_a_wrong_call(playgrade, folder, check, reason):
    done = playgrade("check", "project1", "--replay", check, cwd=folder, input="")
    assert done.returncode == 2
    assert reason in done.stderr
    assert "You can replay" in done.stderr


def test_a_call_is_shown_with_its_output_and_result(playgrade, tmp_path):
    (tmp_path / "lists.py").write_text("def average(numbers):\n    print('thinking')\n    return 1000\n")
    done = playgrade("check", "lists", "--replay", "average.result", cwd=tmp_path, input="")
    assert re.search(r">>> average\(\[.*\]\)\nthinking\n1000\n", done.stdout)
