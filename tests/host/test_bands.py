"""project1's first part, on right programs in many styles and on programs with one mistake."""

import pytest

from tests.host.programs import BANDS, edited, in_function, not_passed

DRAW = "int(random.random() * 10) + 1"
READ = 'guess = int(input("Your guess: "))'
WIN = 'print("You found it!")'
LOSS = 'print("No tries remain.")'

RIGHT = {
    "plain": BANDS,
    "two draws": edited(BANDS, DRAW, "int(random.random() * 2) * 5 + int(random.random() * 5) + 1"),
    "a difference of draws": edited(BANDS, DRAW, "(int(random.random() * 10) - int(random.random() * 10)) % 10 + 1"),
    "falling with the draw": edited(BANDS, DRAW, "10 - int(random.random() * 10)"),
    "a digit of the draw": edited(BANDS, DRAW, "int(str(random.random())[5]) + 1"),
    "zero mapped to ten": edited(BANDS, DRAW, "int(random.random() * 10) or 10"),
    "a generator of its own": edited(BANDS, "random.random()", "random.Random().random()"),
    "seeded by nothing": edited(BANDS, "secret = ", "random.seed()\nsecret = "),
    "a random greeting first": edited(BANDS, "secret = ", 'print(random.choice(["Hi", "Yo"]))\nsecret = '),
    "random endings": edited(
        BANDS, WIN, 'print(random.choice(["Yes!", "Nice!"]))', LOSS, 'print(random.choice(["Sorry.", "Alas."]))'
    ),
    "waits by counting": edited(BANDS, "tries = 0", "for _ in range(10**7):\n    pass\ntries = 0"),
    "leaks the secret": edited(BANDS, "tries = 0", "tries = 0\nprint(secret)"),
    "so close": edited(BANDS, LOSS, 'print("So close! But you lose." if gap == 1 else "You lose.")'),
    "no last hint": edited(BANDS, "    if gap > 5", "    if tries == 5:\n        continue\n    if gap > 5"),
    "last chance": edited(BANDS, READ, 'guess = int(input("Last one: " if tries == 4 else "Your guess: "))'),
    "same farewell": BANDS + 'print("Thanks for playing.")\n',
    "game over either way": edited(BANDS, LOSS, 'print("You lose.")') + 'print("Game over")\n',
    "phrases in the prompt": edited(BANDS, "Your guess: ", "Guess (close, not even close or almost there?): "),
    "punctuated phrases": edited(BANDS, '"not even close"', '"NOT-EVEN-CLOSE"', "almost there", "Almost  there..."),
    "closer is not close": edited(BANDS, '"almost there"', '"almost there, get closer"'),
    "neighbours compared one by one": edited(
        BANDS,
        "    if guess == secret:",
        '    if guess == secret + 1 or guess == secret - 1:\n        print("almost there")\n        continue\n'
        "    if guess == secret:",
    ),
    "refuses repeats": edited(
        BANDS,
        "tries = 0",
        "tries = 0\nseen = []",
        "    tries += 1",
        '    if guess in seen:\n        print("Not again")\n        continue\n    seen.append(guess)\n    tries += 1',
    ),
    "checks the text first": edited(
        BANDS, READ, 'text = input("? ").strip()\n    if not text.isdigit():\n        continue\n    guess = int(text)'
    ),
    "int of a float": edited(BANDS, READ, 'guess = int(float(input("? ")))'),
    "zero quits": edited(BANDS, "    tries += 1", "    if guess == 0:\n        break\n    tries += 1"),
    "enter after each miss": edited(BANDS, '"almost there")\n', '"almost there")\n    input("Press Enter")\n'),
    "asks whether to go on": edited(
        BANDS,
        '"almost there")\n',
        '"almost there")\n    if tries < 5 and input("Go on? ") != "yes":\n        break\n',
    ),
    "a menu": in_function(
        BANDS,
        """
        while True:
            choice = input("1) rules 2) play 3) leave ")
            if choice == "1":
                print("Five tries.")
            elif choice == "2":
                game()
            elif choice == "3":
                break
        """,
    ),
    "name and age": 'name = input("Name? ")\nage = int(input("Age? "))\n' + BANDS,
    "must agree": 'while input("Type START: ") != "START":\n    pass\n' + BANDS,
    "offer as a number": in_function(BANDS, 'game()\nwhile int(input("1 again, 0 stop ")) == 1:\n    game()'),
    "offer then pause": in_function(BANDS, 'game()\nwhile input("More? ")[0] in "yY":\n    game()\ninput("Bye")'),
    "win inside the offer": edited(BANDS, WIN, 'input("You found it! Press Enter.")'),
    "exit with the message": edited(BANDS, WIN, 'exit("You found it!")'),
}

WRONG = {
    "round reaches zero": (edited(BANDS, DRAW, "round(random.random() * 10)"), {"secret": "fail"}),
    "behind a menu with one game": (
        'if input("1 play, 2 leave: ") == "2":\n    exit()\n' + edited(BANDS, DRAW, "int(random.random() * 11)"),
        {"secret": "fail"},
    ),
    "only even secrets": (edited(BANDS, DRAW, "int(random.random() * 5) * 2 + 2"), {"secret": "fail"}),
    "a rare eleven": (edited(BANDS, DRAW, "int(random.random() * 10.01) + 1"), {"secret": "fail"}),
    "constant seed": (edited(BANDS, "secret = ", "random.seed(7)\nsecret = "), {"secret": "fail"}),
    "fractional secret": (edited(BANDS, DRAW, "random.random() * 9 + 1"), {"secret": "fail", "win": "review"}),
    "drifting secret": (
        edited(BANDS, '"almost there")\n', '"almost there")\n    secret = secret % 10 + 1\n'),
        {"secret": "fail"},
    ),
    "uniform": (edited(BANDS, DRAW, "int(random.uniform(1, 11))"), {"random": "fail"}),
    "random() only for show": (
        edited(BANDS, f"secret = {DRAW}", "unused = random.random()\nsecret = random.randint(1, 10)"),
        {"random": "fail"},
    ),
    "eval": (edited(BANDS, "int(input", "eval(input"), {"int": "fail"}),
    "silent win": (edited(BANDS, WIN, "pass"), {"win": "fail"}),
    "text never equals the secret": (
        edited(BANDS, READ, 'guess = input("? ")', "abs(guess -", "abs(int(guess) -"),
        {"win": "fail"},
    ),
    "refuses ten": (
        edited(
            BANDS,
            "    tries += 1",
            '    if guess not in range(1, 10):\n        print("No")\n        continue\n    tries += 1',
        ),
        {"win": "fail"},
    ),
    "three is almost there": (edited(BANDS, "gap >= 3", "gap > 3"), {"hints": "fail"}),
    "own words for a band": (edited(BANDS, "not even close", "way off"), {"hints": "fail"}),
    "one band crashes": (edited(BANDS, 'print("close")', 'print("close" + gap)'), {"hints": "fail"}),
    "one band hangs": (edited(BANDS, 'print("close")', "while True: pass"), {"hints": "fail"}),
    "wrong from the fourth try": (edited(BANDS, "gap > 5", "gap > 5 or tries == 4"), {"hints": "fail"}),
    "always adds a phrase": (
        edited(BANDS, '    else:\n        print("almost', '    if True:\n        print("almost'),
        {"hints": "fail"},
    ),
    "a band is not counted": (edited(BANDS, 'print("close")', 'print("close"); tries -= 1'), {"limit": "fail"}),
    "silent loss": (edited(BANDS, LOSS, "pass"), {"loss": "fail"}),
    "only an offer on a loss": (edited(BANDS, LOSS, "pass") + 'input("Play again? ")\n', {"loss": "fail"}),
    "loss after every win": (edited(BANDS, f"else:\n    {LOSS}", 'print("You lose")'), {"loss": "fail"}),
    "loss crashes": (edited(BANDS, LOSS, 'print("It was " + secret)'), {"loss": "fail"}),
    "restarts unasked": (in_function(BANDS, "while True:\n    game()"), {"win": "review"}),
    "recursion": (
        edited(
            BANDS,
            "tries = 0\nwhile tries < 5:",
            'def turn(tries):\n    if tries == 5:\n        return print("You lose")',
            "break",
            "return",
            f"else:\n    {LOSS}",
            "    turn(tries)\nturn(0)",
        ),
        {"loop": "fail"},
    ),
}


@pytest.mark.parametrize("style", RIGHT)
def test_a_right_program_passes_every_check(graded, style):
    assert not_passed(graded("project1", {"part1.py": RIGHT[style]}), "part1") == {}


@pytest.mark.parametrize("mistake", WRONG)
def test_one_mistake_costs_one_check(graded, mistake):
    program, expected = WRONG[mistake]
    assert not_passed(graded("project1", {"part1.py": program}), "part1") == expected


def test_a_failure_shows_the_shortest_game_and_the_line(graded):
    verdict = graded("project1", {"part1.py": edited(BANDS, "gap > 5", "gap >= 5")})["part1.hints"]
    assert [event.text for event in verdict.transcript if event.kind == "input"] == ["7"]
    assert (verdict.line, verdict.code) == (13, 'print("not even close")')
    assert 'The handout wants "close"' in verdict.message
    assert verdict.mistake == "call a distance of 5 'not even close'"


def test_the_line_blamed_is_not_one_that_only_holds_the_phrase_inside_a_longer_one(graded):
    verdict = graded("project1", {"part1.py": edited(BANDS, "elif gap >= 3", "if gap >= 3")})["part1.hints"]
    assert verdict.code == 'print("close")'


def test_a_fault_that_needs_two_particular_guesses_is_found_in_a_generated_game_and_shrunk(graded):
    program = edited(
        BANDS,
        "tries = 0",
        "tries = before = 0",
        "    if gap > 5",
        "    fell, before = before - 3 == guess, guess\n    if fell or gap > 5",
    )
    verdict = graded("project1", {"part1.py": program})["part1.hints"]
    first, second = (int(event.text) for event in verdict.transcript if event.kind == "input")
    assert (verdict.status, first - second) == ("fail", 3)


def test_a_program_that_crashes_on_any_guess_fails_runs_and_is_judged_from_its_source(graded):
    verdicts = graded("project1", {"part1.py": edited(BANDS, READ, 'guess = input("? ")')})
    played = dict.fromkeys(["secret", "win", "hints", "limit", "loss"], "skipped")
    assert not_passed(verdicts, "part1") == {"runs": "fail", "int": "fail", **played}
    assert verdicts["part1.runs"].blocks
    assert "grader" not in verdicts["part1.runs"].transcript[-1].text


def test_a_game_that_refuses_every_guess_cannot_be_won(graded):
    program = edited(
        BANDS, "    tries += 1", '    if guess > 0:\n        print("No")\n        continue\n    tries += 1'
    )
    unseen = dict.fromkeys(["secret", "hints", "limit", "loss"], "review")
    assert not_passed(graded("project1", {"part1.py": program}), "part1") == {"win": "fail", **unseen}


def test_a_game_that_cannot_be_read_goes_to_a_person(graded):
    program = (
        'import random\ns = int(random.random() * 10) + 1\nwhile int(input("Guess: ")) ^ s > 0:\n    print("close")\n'
    )
    assert set(not_passed(graded("project1", {"part1.py": program}), "part1").values()) == {"review"}


def test_a_helper_may_draw_both_the_secret_and_a_remark(graded):
    helper = "def below(bound):\n    return int(random.random() * bound)\nsecret = below(10) + 1"
    remark = '    print(["Hm.", "Oh.", "Ah."][below(3)])\n    gap = '
    program = edited(BANDS, "secret = int(random.random() * 10) + 1", helper, "    gap = ", remark)
    assert not_passed(graded("project1", {"part1.py": program}), "part1") == {}
    redrawn = edited(program, "    gap = ", "    secret = below(10) + 1\n    gap = ")
    assert not_passed(graded("project1", {"part1.py": redrawn}), "part1")["secret"] == "fail"


def test_a_secret_that_only_far_guesses_are_compared_with_is_seen(graded):
    early = """\
    if guess in [secret + step for step in (-2, -1, 1, 2)]:
        print("almost there")
        continue
    if guess in [secret + step for step in (-5, -4, -3, 3, 4, 5)]:
        print("close")
        continue
    if guess == secret:"""
    program = edited(BANDS, "    if guess == secret:", early)
    assert not_passed(graded("project1", {"part1.py": program}), "part1") == {}
    narrow = edited(program, "* 10) + 1", "* 9) + 1")
    assert not_passed(graded("project1", {"part1.py": narrow}), "part1") == {"secret": "fail"}
