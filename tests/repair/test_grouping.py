"""The class page groups students by (check, mistake), so that pair has to follow behaviour and nothing else."""

from collections import defaultdict
from functools import cache

import pytest

from grader.judge.grading import grade
from grader.submission.model import Submission
from tests.repair.programs import GUESSER, HOST, planted, rubric_for

HIGHLOW = """\
import random

secret = random.randint(0, 100)
print("Welcome")
for tries in range(1, 9):
    guess = int(input("Guess: "))
    if guess == secret:
        print("You got it. Guesses:", tries)
        break
    print("Too high" if guess > secret else "Too low")
else:
    print("Game over. It was", secret)
"""

# Each is a list of changes to the words and names, made after the mistake is planted.
WORDINGS = {
    "part1.py": [
        ("Guess: ", "Pick a rock, matey! ", "You got it in ", "Gold! Digs: ", "Game over", "The ship has sailed"),
        ('"not even close"', '"Hmm. NOT EVEN CLOSE!"', '"close"', '"You are Close."', "guess", "g", "secret", "n"),
        ("import random\n", 'import random\nname = input("What is your name? ")\nprint("Hello,", name)\n'),
    ],
    "part2.py": [
        ("b = too big, s = too small, c = correct", "1 too big, 2 too small, 3 correct", '"b"', '"1"', '"c"', '"3"'),
        ('answer = input(f"Is it {guess}? (', 'print("I say", guess)\n    answer = input("(', "Found it", "Hooray"),
    ],
    "game.py": [
        ("Too high", "Go lower!", "Too low", "Go higher!", "Welcome", "Find my number"),
        ("Guess: ", "> ", "You got it. Guesses:", "Bingo! Attempts used:", "Game over.", "No luck.", "secret", "x"),
    ],
}
MISTAKES = {
    "part1.py": {
        "5 is far": ("distance > 5", "distance >= 5"),
        "6 is close": ("distance > 5", "distance > 6"),
        "3 is near": ("distance >= 3", "distance > 3"),
        "no abs": ("abs(guess - secret)", "guess - secret"),
        "0 to 9": ("10) + 1", "10)"),
        "1 to 9": ("10) + 1", "9) + 1"),
        "six tries": ("tries < 5", "tries < 6"),
        "four tries": ("tries < 5", "tries < 4"),
        "no limit": ("tries < 5", "True"),
        "goes on": ("        break\n", "        continue\n"),
        "win crashes": ("str(tries)", "tries"),
        "no colon": (">= 3:", ">= 3"),
        "no bracket": ("abs(guess - secret)", "abs(guess - secret"),
    },
    "part2.py": {
        "swapped": ("high = guess - 1", "LOW", "low = guess + 1", "high = guess - 1", "LOW", "low = guess + 1"),
        "repeats": ("high = guess - 1", "pass"),
        "fractions": ("//", "/"),
        "guesses 0": ("low = 1", "low = 0"),
        "four tries": ("range(3)", "range(4)"),
        "two tries": ("range(3)", "range(2)"),
        "goes on": ("        break\n", ""),
    },
    "game.py": {
        "swapped": ("guess > secret", "guess < secret"),
        "never 0": ("randint(0,", "randint(1,"),
        "never 100": ("randint", "randrange"),
        "one too few": (", tries)", ", tries - 1)"),
        "one too many": (", tries)", ", tries + 1)"),
        "five tries": ("range(1, 9)", "range(1, 6)"),
        "no reveal": ('was", secret)', 'was fun")'),
    },
}
RIGHT = {"part1.py": ("project1", HOST), "part2.py": ("project1", GUESSER), "game.py": ("highlow", HIGHLOW)}


@cache
def groups(file, mistake, wording=()):
    assignment, right = RIGHT[file]
    text = planted(right, *MISTAKES[file][mistake])
    for old, new in zip(wording[::2], wording[1::2], strict=True):
        text = text.replace(old, new)
    result = grade(rubric_for(assignment, file), Submission("sample", {file: text.encode()}), confirm=False)
    return frozenset((verdict.id, verdict.mistake) for verdict in result.checks if verdict.status == "fail")


@pytest.mark.parametrize(("file", "mistake"), [(file, mistake) for file in MISTAKES for mistake in MISTAKES[file]])
def test_one_mistake_is_one_group_however_it_is_worded(file, mistake):
    plain = groups(file, mistake)
    assert plain
    assert all(description for _, description in plain)
    assert {groups(file, mistake, wording) for wording in WORDINGS[file]} == {plain}


@pytest.mark.parametrize("file", MISTAKES)
def test_different_mistakes_never_share_a_group(file):
    members = defaultdict(list)
    for mistake in MISTAKES[file]:
        for group in groups(file, mistake):
            members[group].append(mistake)
    assert {group: names for group, names in members.items() if len(names) > 1} == {}
