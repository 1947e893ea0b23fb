"""Two right games, from which the tests make others by small edits."""

from textwrap import dedent

BANDS = """\
import random

secret = int(random.random() * 10) + 1
tries = 0
while tries < 5:
    guess = int(input("Your guess: "))
    tries += 1
    if guess == secret:
        print("You found it!")
        break
    gap = abs(guess - secret)
    if gap > 5:
        print("not even close")
    elif gap >= 3:
        print("close")
    else:
        print("almost there")
else:
    print("No tries remain.")
"""

HIGHLOW = """\
import random

print("Find my number, from 0 to 100.")
secret = random.randint(0, 100)
tries = 0
while tries < 8:
    guess = int(input("Your guess: "))
    tries += 1
    if guess == secret:
        print("Found in", tries, "guesses.")
        break
    if guess > secret:
        print("Too high")
    else:
        print("Too low")
else:
    print("It was", secret)
"""


def edited(program, *replacements):
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in program, old
        program = program.replace(old, new)
    return program


def in_function(program, driver):
    """The game as the function `game`, followed by the code that calls it."""
    body = "".join(f"    {line}\n" for line in program.splitlines()[2:])
    return f"import random\n\ndef game():\n{body}\n{dedent(driver)}"


def not_passed(verdicts, part):
    """The status of each of a part's checks that did not pass, by its short name."""
    checks = {id.partition(".")[2]: verdict for id, verdict in verdicts.items() if id.startswith(f"{part}.")}
    assert not [verdict.detail for verdict in checks.values() if verdict.detail]
    return {name: verdict.status for name, verdict in checks.items() if verdict.status != "pass"}
