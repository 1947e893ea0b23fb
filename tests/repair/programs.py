"""Right programs for the tests to plant mistakes in."""

from dataclasses import replace
from functools import cache

from grader.judge.rubric import load_rubric

HOST = """\
import random

secret = int(random.random() * 10) + 1
tries = 0
while tries < 5:
    guess = int(input("Guess: "))
    tries += 1
    if guess == secret:
        print("You got it in " + str(tries))
        break
    distance = abs(guess - secret)
    if distance > 5:   # far — très loin
        print("not even close")
    elif distance >= 3:
        print("close")
    else:
        print("almost there")
else:
    print("Game over")
"""

GUESSER = """\
low = 1
high = 10
for attempt in range(3):
    guess = (low + high) // 2
    answer = input(f"Is it {guess}? (b = too big, s = too small, c = correct) ")
    if answer == "c":
        print("Found it")
        break
    elif answer == "b":
        high = guess - 1
    else:
        low = guess + 1
"""


def planted(text, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


@cache
def rubric_for(assignment, file):
    """Only the checks of one file, which halves the work."""
    rubric = load_rubric(assignment)
    return replace(rubric, checks=tuple(check for check in rubric.checks if check.part.file == file))
