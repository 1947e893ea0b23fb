import json

import pytest

from tests.host.programs import BANDS, HIGHLOW, edited, in_function

USUAL = {"role": "host", "low": 0, "high": 100, "tries": 8, "hints": "right", "count": "right", "invalid": "crash"}
READ = 'guess = int(input("Your guess: "))'
GUESSER = """\
low, high = 1, 1000
while True:
    guess = (low + high) // 2
    answer = input(f"Is {guess} too (h)igh, too (l)ow or (c)orrect? ")
    if answer == "c":
        break
    low, high = (low, guess - 1) if answer == "h" else (guess + 1, high)
"""
KEYS = {"too_high": ["h"], "too_low": ["l"], "correct": ["c"]}
CASES = {
    "usual": (HIGHLOW, USUAL),
    "bands": (BANDS, USUAL | {"low": 1, "high": 10, "tries": 5, "hints": "none", "count": "none"}),
    "a million": (edited(HIGHLOW, "(0, 100)", "(1, 1_000_000)"), USUAL | {"low": 1, "high": 1_000_000}),
    "negative": (edited(HIGHLOW, "(0, 100)", "(-20, 20)"), USUAL | {"low": -20, "high": 20}),
    "far from one, and checked": (
        edited(
            HIGHLOW,
            "from 0 to 100",
            "from 500 to 600",
            "(0, 100)",
            "(500, 600)",
            "    tries += 1",
            "    if not 500 <= guess <= 600:\n        continue\n    tries += 1",
        ),
        USUAL | {"low": 500, "high": 600},
    ),
    "bounds from the player": (
        edited(HIGHLOW, "(0, 100)", '(int(input("Lowest? ")), int(input("Highest? ")))'),
        USUAL | {"low": 1},
    ),
    "constant": (edited(HIGHLOW, "random.randint(0, 100)", "42"), USUAL | {"low": 42, "high": 42}),
    "no limit": (edited(HIGHLOW, "tries < 8", "True"), USUAL | {"tries": None}),
    "one try a game": (
        in_function(edited(HIGHLOW, "tries < 8", "tries < 1"), 'game()\nwhile input("Again? ") == "y":\n    game()'),
        USUAL | {"tries": 1},
    ),
    "endless games of one try, each drawn after its guess": (
        edited(HIGHLOW, "tries < 8", "tries < 1", "(0, 100)", "(0, 9)")
        + 'while True:\n    input("More? ")\n    pick = int(input("Pick: "))\n    drawn = random.randint(0, 9)\n'
        + '    print("Found" if pick == drawn else "Too high" if pick > drawn else "Too low")\n',
        USUAL | {"high": 9, "tries": 1},
    ),
    "two games in a row": (HIGHLOW + edited(HIGHLOW, "tries < 8", "tries < 3"), USUAL),
    "swapped": (edited(HIGHLOW, "guess > secret", "guess < secret"), USUAL | {"hints": "swapped"}),
    "redrawn": (edited(HIGHLOW, READ, f"{READ}\n    secret = random.randint(0, 100)"), USUAL | {"hints": "faulty"}),
    "unknown words": (edited(HIGHLOW, "Too high", "Liian iso", "Too low", "Liian pieni"), USUAL | {"hints": "unknown"}),
    "one try, and the secret told": (
        edited(HIGHLOW, '", tries, "', '", secret, "', "tries < 8", "tries < 1"),
        USUAL | {"tries": 1, "count": "none"},
    ),
    "miscounts": (edited(HIGHLOW, '", tries, "', '", tries + 1, "'), USUAL | {"count": "wrong"}),
    "warns": (
        edited(
            HIGHLOW, READ, f'try:\n        {READ}\n    except ValueError:\n        print("Digits")\n        continue'
        ),
        USUAL | {"invalid": "warns"},
    ),
    "ignores": (
        edited(HIGHLOW, READ, f"try:\n        {READ}\n    except ValueError:\n        continue"),
        USUAL | {"invalid": "ignored"},
    ),
    "guesser": (
        GUESSER,
        {
            "role": "guesser",
            "tries": None,
            "strategy": "bisection",
            "answers": KEYS,
        },
    ),
    "a guesser that is told the secret": (
        edited(
            GUESSER,
            "while True:\n    guess = (low + high) // 2\n",
            'import random\nsecret = int(input("Your number? "))\n'
            "while (guess := random.randint(low, high)) != secret:\n",
        ),
        {"role": "guesser", "tries": None, "strategy": "random", "answers": KEYS},
    ),
    "does not compile": ("print 'hello'\n", {"role": "none"}),
    "asks nothing": ("print(1)\n", {"role": "none"}),
    "another program": ('print(int(input("Number? ")) * 2)\n', {"role": "none"}),
    "a library that is not here": ("import no_such_library\n" + HIGHLOW, {"role": "unknown"}),
}


@pytest.fixture(scope="module")
def described(playgrade, tmp_path_factory):
    folder = tmp_path_factory.mktemp("programs")
    for name, (program, _) in CASES.items():
        (folder / f"{name}.py").write_text(program)
    done = playgrade("inspect", *(f"{name}.py" for name in CASES), "--json", cwd=folder)
    assert done.returncode == 0, done.stderr
    return dict(zip(CASES, map(json.loads, done.stdout.splitlines()), strict=True))


@pytest.mark.parametrize("name", CASES)
def test_facts(described, name):
    found = {key: value for key, value in described[name].items() if key != "reason"}
    assert found == {"file": f"{name}.py", **CASES[name][1]}


def test_plain_sentences_and_a_sample_game(playgrade, tmp_path):
    (tmp_path / "game.py").write_text(edited(HIGHLOW, "Too low", "Too low\\x1b]0;title\\x07"))
    text = playgrade("inspect", tmp_path / "game.py").stdout
    assert "It holds a secret from 0 to 100. It reads at most 8 guesses." in text
    assert "Your guess: [50]" in text
    assert "\x07" not in text


def test_a_mistyped_path_is_a_wrong_call(playgrade, tmp_path):
    (tmp_path / "game.py").write_text(HIGHLOW)
    done = playgrade("inspect", "gaem.py", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert "game.py" in done.stderr
