"""A missing colon in a notebook is told as that, at its own line, and costs nothing else."""

import pytest

from tests.notebooks.making import notebook

GAME = '''\
def play():
    """Ask until the guess is right.

    Count the tries."""
    secret = random.randint(0, 100)
    while int(input()) != secret
        print("No")
'''
SEARCH = """\
def {name}(secret):
    low, high, count = 0, 100, 0
    while True{colon}
        guess, count = {guess}, count + 1
        print(guess)
        if guess == secret:
            return count
        low, high = (guess + 1, high) if guess < secret else (low, guess - 1)
"""


def place(verdict):
    return verdict.status, verdict.mistake, verdict.cell, verdict.line


@pytest.mark.parametrize("rest", ["play()", "---\nplay()", "---\nname = input('Name? ')\nplay()"])
def test_in_a_game(graded, rest):
    verdicts = graded("tutorial0", {"a.ipynb": notebook("import random", GAME + rest)})
    assert place(verdicts["game.runs"]) == ("fail", "left out a colon", 2, 6)
    assert verdicts["notebook.comments"].status == "pass"


def test_a_draft_is_not_blamed_for_a_crash_elsewhere(graded):
    cells = notebook("while True\n    input()", "print(1 / 0)\ninput()")
    assert "ZeroDivisionError" in graded("tutorial0", {"a.ipynb": cells})["game.runs"].mistake


def test_in_each_search_function(graded):
    halving = SEARCH.format(name="halve", colon="", guess="(low + high) // 2")
    drawing = SEARCH.format(name="draw", colon="", guess="random.randint(low, high)")
    verdicts = graded("tutorial1", {"a.ipynb": notebook("import random", halving, drawing)})
    assert place(verdicts["bisect.function"]) == ("fail", "left out a colon", 2, 3)
    assert place(verdicts["random.function"]) == ("fail", "left out a colon", 3, 3)


def test_in_the_experiment(graded):
    drawing = SEARCH.format(name="draw", colon=":", guess="random.randint(low, high)")
    verdicts = graded("tutorial1", {"a.ipynb": notebook("import random", drawing, "for _ in range(100)\n    draw(43)")})
    assert place(verdicts["analysis.trials"]) == ("fail", "left out a colon", 3, 1)
    assert verdicts["bisect.function"].mistake == "have no function for bisection"
