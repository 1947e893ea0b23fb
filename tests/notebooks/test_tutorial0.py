from textwrap import indent

import pytest

from tests.notebooks.making import explain, not_passed, notebook

LOOP = """
count = 0
while True:
    typed = input("Your guess: ")
    if not typed.isdigit() or int(typed) > 100:
        print("Warning: whole numbers from 0 to 100 only.")
        continue
    count += 1
    if int(typed) > secret:
        print("Guess is too high.")
    elif int(typed) < secret:
        print("Guess is too low.")
    else:
        print("Congratulations! Valid guesses:", count)
        break
"""
DRAW = "import random\nsecret = random.randint(0, 100)"
GAME = DRAW + LOOP
PLAY = "import random\ndef play(secret):" + indent(LOOP, "    ")
RANDOM_PLAY = "play(random.randint(0, 100))"


def drawn_by(expression):
    return f"import numpy as np\nsecret = {expression}" + LOOP


RIGHT = {
    "spread over cells": [DRAW, "print(secret)", "secret", LOOP],
    "fixed secrets first, in one cell": [PLAY, f"play(42)\nplay(0)\n{RANDOM_PLAY}"],
    "fixed secrets last": [PLAY, RANDOM_PLAY, "play(100)"],
    "a copy with a fixed secret first": ["secret = 17" + LOOP, GAME],
    "three games in a loop": [PLAY, f"for _ in range(3): {RANDOM_PLAY}"],
    "a draft that reads a number": ["x = int(input('Try input: '))\nprint(x + 1)", GAME],
    "a draft that reads above the import": ["import random\nname = input('Name? ')", "print('Hi', name)", GAME],
    "a draft of one guess": [DRAW, "g = int(input('Guess '))\nprint('high' if g > secret else 'not high')", GAME],
    "a draft that never stops asking": ["while True:\n    print(input('Say: '))", GAME],
    "cells that hang, raise and do not compile": ["while True: pass", "undefined", "def broken(:", GAME, "1 / 0"],
    "an input cell after the game": [GAME, "input('Done? ')"],
    "Colab and magics": [
        "!pip install numpy\nfrom google.colab import drive\ndrive.mount('/content/drive')\nimport pandas as pd",
        "%%time\nfrom IPython.display import clear_output\nclear_output()\n" + GAME,
    ],
    "the win is the cell's value": [
        PLAY.replace('print("Congratulations! Valid guesses:", count)', 'return f"Congratulations! {count} guesses"'),
        RANDOM_PLAY,
    ],
    "the win is told in the next cell": [
        GAME.replace('print("Congratulations! Valid guesses:", count)', "pass"),
        "print('Congratulations, you needed', count)",
    ],
    "reads floats": [
        GAME.replace("not typed.isdigit() or int(typed) > 100", "not typed.isdigit() or float(typed) not in range(101)")
    ],
    "a generator": [drawn_by("np.random.default_rng().integers(0, 100, endpoint=True)")],
    "an array of one": [drawn_by("np.random.randint(0, 101, size=1)")],
    "scaled rand": [drawn_by("np.round(np.random.rand() * 100)")],
}

WRONG = {
    "NumPy leaves out 100": ([drawn_by("np.random.default_rng().integers(100)")], {"game.secret"}),
    "a NumPy seed": (["import numpy as np\nnp.random.seed(4)", drawn_by("np.random.randint(101)")], {"game.secret"}),
    "a seeded generator": ([drawn_by("np.random.default_rng(7).integers(101)")], {"game.secret"}),
    "only fixed secrets": ([PLAY, "play(42)", "play(7)"], {"game.secret"}),
    "refuses 0 and 100": ([GAME.replace("int(typed) > 100", "not 0 < int(typed) < 100")], {"game.invalid"}),
    "takes 101": ([GAME.replace(" or int(typed) > 100", "")], {"game.invalid"}),
    "counts invalid guesses": ([GAME.replace("        continue", "        count += 1; continue")], {"game.count"}),
    "says higher and lower": (
        [GAME.replace("Guess is too high", "Lower").replace("Guess is too low", "Higher")],
        {"game.hints"},
    ),
    "stops after ten": ([GAME.replace("while True", "while count < 10")], {"game.win"}),
    "goes on after a win": ([GAME.replace("        break", "")], {"game.win"}),
}


@pytest.mark.parametrize("style", RIGHT)
def test_right_games_pass(graded, style):
    verdicts = graded("tutorial0", {"Untitled7.ipynb": notebook(*RIGHT[style])})
    assert not_passed(verdicts) == {}, explain(verdicts)


@pytest.mark.parametrize("mistake", WRONG)
def test_a_mistake_costs_its_own_check(graded, mistake):
    cells, expected = WRONG[mistake]
    verdicts = graded("tutorial0", {"Untitled7.ipynb": notebook(*cells)})
    assert not_passed(verdicts) == dict.fromkeys(expected, "fail"), explain(verdicts)


def test_a_script_is_played_but_has_no_picture(graded):
    verdicts = graded("tutorial0", {"game.py": GAME})
    assert not_passed(verdicts) == {}
    assert verdicts["notebook.pseudocode"].status == "fail"
