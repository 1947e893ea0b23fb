"""A host may ask whatever it likes around its game, and may care how it is played."""

import pytest

from tests.authoring.making import write
from tests.host.programs import BANDS, HIGHLOW, edited, not_passed
from tests.host.test_highlow import COUNT, DRAW, hinting

READ = 'guess = int(input("Your guess: "))'
LOW = 'print("Too low")'


def levels(choice):
    return edited(
        HIGHLOW, f"secret = {DRAW}", f"level = input('Easy, hard or normal? ')\nsecret = random.randint(0, {choice})"
    )


def confirming(when, question):
    return edited(HIGHLOW, READ, f"{READ}\n    if {when}:\n        {question}")


CONFIRMATIONS = {
    "asks anew on no": 'if input("Sure? (y/n) ") == "n": guess = int(input("Then which? "))',
    "asks anew on yes": 'if input("Change it? (y/n) ") == "y": guess = int(input("New guess: "))',
    "starts the try again": 'if input("Sure? ") != "y": continue',
    "takes a new guess or Enter": 'guess = int(input("Enter to keep it, or another number: ") or guess)',
    "pauses": 'input("Drum roll...")',
}

RIGHT = {
    "a rating at the end": HIGHLOW + 'if int(input("Please rate my number game: ")) == 3:\n    print("Hm")',
    "an age that is converted later": 'age = input("Age? ")\ninput("Town? ")\nprint(int(age) + 1)\n' + HIGHLOW,
    "an age that is used on a win": 'age = input("Age? ")\n' + edited(HIGHLOW, COUNT, f"{COUNT}; int(age)"),
    "two names": 'first, last = input("Who? ").split()\n' + HIGHLOW,
    "bounds": edited(HIGHLOW, DRAW, 'random.randint(int(input("From: ")), int(input("To: ")))'),
    "bounds the other way round, converted later": edited(
        HIGHLOW, f"secret = {DRAW}", 'b = input("To: ")\na = input("From: ")\nsecret = random.randint(int(a), int(b))'
    ),
    "the handout's level behind an else": levels("10 if level == 'easy' else 999 if level == 'hard' else 100"),
    "levels in a dictionary": levels("{'easy': 10, 'normal': 100, 'hard': 999}[level]"),
    "tries by level": 'most = 25 if input("1 or 2? ") == "1" else 9\n' + edited(HIGHLOW, "tries < 8", "tries < most"),
    "sure?": edited(HIGHLOW, READ, f'{READ}\n    if input("Sure? ") != "y":\n        continue'),
    "a question on one try only": edited(
        HIGHLOW, READ, f'if tries == 3 and input("Give up? y/n ") == "y":\n        break\n    {READ}'
    ),
    "a number after one kind of miss": edited(HIGHLOW, LOW, f'{LOW}; int(input("Mood, 1 to 5? "))'),
    "refuses what is ruled out": edited(
        HIGHLOW,
        "tries = 0",
        "tries, low, high = 0, 0, 100",
        "    tries += 1",
        '    if not low <= guess <= high:\n        print("Ruled out")\n        continue\n    tries += 1',
        '"Too high")',
        '"Too high"); high = guess - 1',
        LOW,
        f"{LOW}; low = guess + 1",
    ),
    "a dash in its labels": edited(
        HIGHLOW, COUNT, 'print(f"Made:-{tries}")', '"It was", secret', 'f"It was:-{secret}"'
    ),
    "a count in Spanish": edited(
        HIGHLOW, COUNT, 'print("Intentos:", "uno dos tres cuatro cinco seis siete ocho".split()[tries - 1])'
    ),
    "arrows against the words": hinting("⬆️ Too high", "⬇️ Too low"),
    "praise after a hint": edited(HIGHLOW, LOW, f'{LOW}\n    print("That is a great number!")'),
    "a falling score after a hint": edited(HIGHLOW, LOW, f'{LOW}\n    print("Your points decrease")'),
}

NOT_RIGHT = {
    "swapped after an arrow": (hinting("⬇️ Too low", "⬆️ Too high"), {"hints": "fail"}),
    "arrows alone, against custom": (hinting("⬆", "⬇"), {"hints": "review"}),
    "an arrow beside unknown words": (hinting("Liian pieni! ⬇", "Liian iso! ⬆"), {"hints": "review"}),
    "swapped behind sure?": (edited(RIGHT["sure?"], "guess > secret", "guess < secret"), {"hints": "fail"}),
    "a count in strokes": (edited(HIGHLOW, COUNT, 'print("Made", "I" * tries)'), {"count": "review"}),
    "a count in words, one too many": (
        edited(HIGHLOW, COUNT, 'print("one two three four five six seven eight nine".split()[tries])'),
        {"count": "fail"},
    ),
    "a secret in words": (edited(HIGHLOW, '"It was", secret', '"It was", "x" * secret'), {"reveal": "review"}),
    "no level has the range": (levels("10 if level == 'easy' else 50"), {"secret": "review"}),
    "an age does not excuse the range": (
        'int(input("Age? "))\n' + edited(HIGHLOW, "(0, 100)", "(1, 100)"),
        {"secret": "fail"},
    ),
    "a silent win before a farewell": (
        edited(HIGHLOW, COUNT, "pass") + 'print("Bye")',
        {"win": "review", "count": "fail"},
    ),
    "the only hint is the range that is left": (
        edited(
            RIGHT["refuses what is ruled out"],
            'print("Too high"); ',
            "",
            f"{LOW}; low = guess + 1",
            "low = guess + 1\n    print(low, high)",
        ),
        {"hints": "review"},
    ),
}


@pytest.mark.parametrize("style", RIGHT)
def test_a_right_program_passes_every_check(graded, style):
    assert not_passed(graded("highlow", {"game.py": RIGHT[style]}), "game") == {}


@pytest.mark.parametrize("how", CONFIRMATIONS)
@pytest.mark.parametrize("when", ["tries == 0", "tries == 3", "tries == 7", "guess in (0, 100)", "guess == 83"])
def test_some_guesses_may_have_to_be_confirmed(graded, when, how):
    program = confirming(when, CONFIRMATIONS[how])
    assert not_passed(graded("highlow", {"game.py": program}), "game") == {}
    swapped = edited(program, "guess > secret", "guess < secret")
    assert not_passed(graded("highlow", {"game.py": swapped}), "game") == {"hints": "fail"}


@pytest.mark.parametrize("style", NOT_RIGHT)
def test_only_what_is_seen_fails(graded, style):
    program, expected = NOT_RIGHT[style]
    assert not_passed(graded("highlow", {"game.py": program}), "game") == expected


def test_a_failure_shows_the_answers_to_side_questions(graded):
    verdict = graded("highlow", {"game.py": NOT_RIGHT["swapped behind sure?"][0]})["game.hints"]
    assert [event.text for event in verdict.transcript if event.kind == "input"] == ["50", "y"]


@pytest.mark.parametrize("told", ["7", "8 - tries"])
def test_a_constant_or_the_tries_left_are_no_count_and_so_no_wrong_one(graded, told):
    verdict = graded("highlow", {"game.py": edited(HIGHLOW, '", tries, "', f'", {told}, "')})["game.count"]
    assert (verdict.status, verdict.mistake) == ("fail", "do not tell the number of guesses")


@pytest.mark.parametrize("reader", ["raw_input", "imput"])
def test_a_crash_in_reading_costs_no_rule_on_source(graded, reader):
    lost = not_passed(graded("project1", {"part1.py": edited(BANDS, "input", reader)}), "part1")
    assert (lost["runs"], lost.keys() & {"int", "loop", "random"}) == ("fail", set())


def test_converting_an_age_is_not_converting_the_guess(graded):
    program = 'int(input("Age? "))\n' + edited(BANDS, "int(input", "float(input")
    assert not_passed(graded("project1", {"part1.py": program}), "part1") == {"int": "fail"}


def rubric(folder, **parts):
    text = "".join(
        f"  {name}: {{game: {game}, checks: {{c: {{points: 1, {check}}}}}}}\n" for name, (game, check) in parts.items()
    )
    return write(folder, {"assignment.yaml": f"title: T\nfile: game.py\nparts:\n{text}"})


def test_a_secret_with_a_thousands_separator(graded, tmp_path):
    program = edited(HIGHLOW, "(0, 100)", "(0, 5000)", '"It was", secret', 'f"It was {secret:,}."')
    folder = rubric(tmp_path, a=("{range: [0, 5000], tries: 8}", "use: host.reveal"))
    assert graded(folder, {"game.py": program})["a.c"].status == "pass"


def test_a_required_hint_may_hold_an_end_mark_a_digit_or_a_star(graded, tmp_path):
    folder = rubric(
        tmp_path, a=("{range: [0, 100]}", "use: host.hints, too_high: 'Wrong! Step 1', too_low: '* Step 2.'")
    )
    assert graded(folder, {"game.py": hinting("Wrong! Step 1", "* Step 2.")})["a.c"].status == "pass"
    assert graded(folder, {"game.py": hinting("Wrong! Step 2", "* Step 1.")})["a.c"].status == "fail"


def test_two_parts_on_one_file_each_get_their_own_game(graded, tmp_path):
    folder = rubric(tmp_path, a=("{range: [0, 10]}", "use: host.secret"), b=("{range: [0, 100]}", "use: host.secret"))
    verdicts = graded(folder, {"game.py": levels("10 if level == 'easy' else 100")})
    assert [verdict.status for verdict in verdicts.values()] == ["pass", "pass"]
