"""The highlow assignment: hints in any words, the count, the limit and the revealed secret."""

import pytest

from tests.host.programs import HIGHLOW, edited, not_passed

COUNT = 'print("Found in", tries, "guesses.")'
DRAW = "random.randint(0, 100)"

# What is said to a guess that is too high, then to one that is too low.
CLEAR_HINTS = [
    ("Your guess is bigger than the secret.", "Your guess is smaller than the secret."),
    ("The number is less than your guess", "The number is greater than your guess"),
    ("The number you entered is larger", "The number you entered is smaller"),
    ("The number I am thinking of is smaller.", "The number I am thinking of is bigger."),
    ("Your guess should be lower", "Your guess should be higher"),
    ("The number is higher than mine", "The number is lower than mine"),
    ("Lower your guess", "Raise your guess"),
    ("Your guess needs to be lower", "Your guess needs to be higher"),
    ("The number to guess is smaller", "The number to guess is bigger"),
    ("Число больше, чем нужно", "Число меньше, чем нужно"),
    ("Aim lower!", "Aim higher!"),
    ("Nope, guess lower", "Nope, guess higher"),
    ("Try a smaller number.", "Try a larger number."),
    ("Not low enough", "Not high enough"),
    ("You overshot it", "You undershot it"),
    ("You are above it. Come down.", "You are below it. Go up."),
    ("Too big - one more try", "Too small - one more try"),
    ("Слишком много", "Слишком мало"),
    ("Моё число меньше", "Моё число больше"),
    ("Zu hoch!", "Zu niedrig!"),
]
CUSTOMARY_HINTS = [
    ("Lower!", "Higher!"),
    ("HIGH", "LOW"),
    ("It is lower", "It is higher"),
    ("⬇", "⬆"),
    ("Not that high", "Not that low"),
]


def hinting(too_high, too_low):
    return edited(HIGHLOW, "Too high", too_high, "Too low", too_low)


@pytest.mark.parametrize(("too_high", "too_low"), CLEAR_HINTS + CUSTOMARY_HINTS)
def test_hints_are_read_whatever_they_describe(graded, too_high, too_low):
    assert not_passed(graded("highlow", {"game.py": hinting(too_high, too_low)}), "game") == {}


@pytest.mark.parametrize(("too_high", "too_low"), CLEAR_HINTS)
def test_clear_hints_fail_when_swapped(graded, too_high, too_low):
    verdicts = graded("highlow", {"game.py": hinting(too_low, too_high)})
    assert not_passed(verdicts, "game") == {"hints": "fail"}
    assert verdicts["game.hints"].mistake == "swap the two hints"


@pytest.mark.parametrize(
    "hints",
    [
        ("Higher!", "Lower!"),
        ("Liian iso", "Liian pieni"),
        ("Too hihg", "Too low"),
        ("Your guess wants a lower one", "Your guess wants a higher one"),
    ],
)
def test_hints_that_cannot_be_read_with_confidence_go_to_a_person(graded, hints):
    assert not_passed(graded("highlow", {"game.py": hinting(*hints)}), "game") == {"hints": "review"}


RIGHT = {
    "shuffled": edited(HIGHLOW, f"secret = {DRAW}", "pile = list(range(101))\nrandom.shuffle(pile)\nsecret = pile[0]"),
    "a sum of two draws": edited(HIGHLOW, DRAW, "random.randint(0, 50) + random.randint(0, 50)"),
    "the secret after a pause": edited(HIGHLOW, 'print("It was", secret)', 'input("Press Enter"); print(secret)'),
    "the count after a name": edited(HIGHLOW, COUNT, 'print(input("You win! Name? "), "needed", tries)'),
    "sampled": edited(HIGHLOW, DRAW, "random.sample(range(101), 1)[0]"),
    "from the clock": edited(HIGHLOW, "import random", "import time", DRAW, "int(time.time()) % 101"),
    "seeded from the clock": edited(HIGHLOW, "import random", "import random, time\nrandom.seed(time.time())"),
    "warmer and colder": edited(
        HIGHLOW, '"Too low")', '"Too low")\n    print("Warm" if abs(guess - secret) < 9 else "Cold")'
    ),
    "way off": edited(HIGHLOW, '"Too high"', '"Way too high" if guess - secret > 20 else "A little high"'),
    "directions in the prompt": edited(HIGHLOW, "Your guess: ", "Higher or lower? Guess: "),
    "count among other numbers": edited(HIGHLOW, COUNT, 'print(f"{guess}! {tries} of 8 used, score {90 - tries}")'),
    "first try in words": edited(HIGHLOW, COUNT, 'print("First try!" if tries == 1 else f"Took {tries}")'),
    "levels": edited(
        HIGHLOW,
        f"secret = {DRAW}",
        'level = input("e or h? ")\nsecret = random.randint(0, 10 if level == "e" else 100 if level == "h" else 5)',
    ),
    "welcome in the prompt": edited(
        HIGHLOW,
        'print("Find my number, from 0 to 100.")',
        "",
        '"Your guess: "',
        '"Guess: " if tries else "Welcome! Guess: "',
    ),
    "a helper module": edited(HIGHLOW, "import random", "from dice import roll", DRAW, "roll()"),
    "a score file": edited(
        HIGHLOW, COUNT, f'{COUNT}; open("best.txt", "w").write(str(tries))', "tries < 8", "tries < 7"
    ),
}
DICE = "import random\ndef roll():\n    return random.randrange(101)\n"

WRONG = {
    "never zero": (edited(HIGHLOW, DRAW, "random.randint(1, 100)"), {"secret": "fail"}),
    "no direction": (hinting("Wrong", "Wrong"), {"hints": "fail"}),
    "a hint function that returns nothing": (hinting("Too high", "None"), {"hints": "fail"}),
    "constant, and never tested for equality": (
        edited(HIGHLOW, DRAW, "42", "guess == secret", "not (guess < secret or guess > secret)"),
        {"secret": "fail"},
    ),
    "one direction only": (hinting("Too high", "Too high"), {"hints": "fail"}),
    "off by one": (edited(HIGHLOW, "guess > secret", "guess > secret + 1"), {"hints": "fail"}),
    "compared as text": (edited(HIGHLOW, "guess > secret", "str(guess) > str(secret)"), {"hints": "fail"}),
    "count one short": (edited(HIGHLOW, COUNT, 'print("Found in", tries - 1)'), {"count": "fail"}),
    "tries left in place of the count": (edited(HIGHLOW, COUNT, 'print("Yes,", 8 - tries, "left")'), {"count": "fail"}),
    "win crashes": (edited(HIGHLOW, COUNT, 'print("In " + tries)'), {"win": "fail", "count": "skipped"}),
    "six tries": (edited(HIGHLOW, "tries < 8", "tries < 6"), {"limit": "fail"}),
    "twenty-one tries": (edited(HIGHLOW, "tries < 8", "tries <= 20"), {"limit": "fail"}),
    "tells the guess as the secret": (edited(HIGHLOW, '"It was", secret', '"It was", guess'), {"reveal": "fail"}),
    "the question is all it prints": (
        edited(
            HIGHLOW,
            'print("Find my number, from 0 to 100.")',
            "",
            'guess = int(input("Your guess: "))',
            'print("Guess")\n    guess = int(input())',
        ),
        {"welcome": "fail"},
    ),
    "gives up, then reads one more": (
        edited(
            HIGHLOW,
            "tries < 8",
            "tries <= 20",
            "    if guess > secret",
            '    if tries == 20:\n        print("Game over")\n    elif guess > secret',
        ),
        {"limit": "fail"},
    ),
}


@pytest.mark.parametrize("style", RIGHT)
def test_a_right_program_passes_every_check(graded, style):
    assert not_passed(graded("highlow", {"game.py": RIGHT[style], "dice.py": DICE}), "game") == {}


@pytest.mark.parametrize("mistake", WRONG)
def test_one_mistake_costs_one_check(graded, mistake):
    program, expected = WRONG[mistake]
    assert not_passed(graded("highlow", {"game.py": program}), "game") == expected


def test_a_hint_made_of_numbers_goes_to_a_person(graded):
    program = edited(HIGHLOW, '"Too high"', '"Between 0 and", guess', '"Too low"', '"Between", guess, "and 100"')
    assert not_passed(graded("highlow", {"game.py": program}), "game") == {"hints": "review"}


def test_an_assignment_can_add_words(graded, tmp_path):
    (tmp_path / "assignment.yaml").write_text(
        "format: 1\ntitle: Finnish\nwords: {hint_too_high: [liian iso], hint_too_low: [liian pieni]}\n"
        "parts:\n  game:\n    file: game.py\n    game: {range: [0, 100]}\n"
        "    checks:\n      hints: {use: host.hints, points: 1}\n"
    )
    assert graded(tmp_path, {"game.py": hinting("Liian iso", "Liian pieni")})["game.hints"].status == "pass"
    assert graded(tmp_path, {"game.py": hinting("Liian pieni", "Liian iso")})["game.hints"].status == "fail"
