"""Games whose range is set by a typed level."""

import pytest

from grader.errors import UserError
from grader.judge.rubric import load_rubric
from tests.authoring.making import write
from tests.host.programs import edited, not_passed

RUBRIC = """
title: Find the page
file: page.py
parts:
  p:
    game: GAME
    checks:
      runs: {use: host.runs, points: 1}
      level: {use: host.level, points: 1, lines: [many, 0, -1]}
      secret: {use: host.secret, points: 1}
      random: {use: host.random, points: 1, function: randint}
      hints: {use: host.hints, points: 1, above: true}
      win: {use: host.win, points: 1}
      limit: {use: host.limit, points: 1}
      again: {use: host.again, points: 1, lines: [what, 0], no_hint: true}
"""
NUMBERED = "{range: [1, level], levels: [1, 2, 12]}"
NAMED = "{tries: 4, levels: {thin: [1, 6], thick: {range: [1, 30], tries: 6}}}"

PAGES = """\
import random

def positive(prompt):
    while True:
        text = input(prompt)
        if text.isdigit() and int(text) > 0:
            return int(text)

pages = positive("How thick is the book? ")
page = random.randint(1, pages)
while True:
    guess = positive("Which page? ")
    if guess == page:
        print("That is the one.")
        break
    print("Too high" if guess > page else "Too low")
"""
ASK, DRAW = 'pages = positive("How thick is the book? ")', "randint(1, pages)"
GUESS = 'guess = positive("Which page? ")'
BOOKS = edited(
    PAGES,
    ASK,
    'book = ""\nwhile book not in ("thin", "thick"):\n    book = input("Book? ")\n'
    'pages, tries = (6, 4) if book == "thin" else (30, 6)',
    "while True:\n    guess",
    "for _ in range(tries):\n    guess",
)

RIGHT = {
    "plain": PAGES,
    "a name before and a pause after": edited(PAGES, ASK, f'name = input("Who? ")\n{ASK}\ninput("Ready? ")'),
    "an age before": edited(PAGES, ASK, f'age = int(input("Age? "))\n{ASK}'),
    "a prompt that names 1": edited(PAGES, "How thick is the book?", "Pages, at least 1:"),
    "another prompt for a second go": edited(PAGES, "return int(text)", 'return int(text)\n        prompt = "Eh? "'),
    "a pause after a bad line": edited(PAGES, "return int(text)", 'return int(text)\n        input("Press Enter")'),
    "recursion": edited(PAGES, "return int(text)", "return int(text)\n        return positive(prompt)"),
    "two tries, and it says so": edited(
        PAGES,
        "while True:\n        text",
        "for _ in range(2):\n        text",
        "\n\npages",
        '\n    exit("I give up.")\npages',
    ),
    "an offer to play again": edited(
        PAGES,
        "        break",
        f'        if input("Again? ") != "y":\n            break\n        {ASK}\n'
        f"        page = random.{DRAW}\n        continue",
    ),
}
WRONG = {
    "never the top": ((DRAW, "randint(1, pages - 1)"), {"level", "secret", "win"}, "when the level 1 was typed"),
    "from zero": ((DRAW, "randint(0, pages)"), {"secret"}, "At level 12: Your secret comes from 0 to 12"),
    "a fixed range": ((DRAW, "randint(1, 12)"), {"secret"}, "At level 1: Your secret comes from 1 to 12"),
    "a fixed range and a name": (
        (DRAW, "randint(1, 12)", ASK, f'input("Your name? ")\n{ASK}'),
        {"secret"},
        "At level 1:",
    ),
    "the level as the secret": ((f"random.{DRAW}", "pages"), {"secret", "random"}, "At level 12: The secret is 12"),
    "no question": ((ASK, "pages = 12"), {"level", "secret", "win"}, "without asking for a level"),
    "refuses 1": ((ASK, f"pages = 1\nwhile pages < 2:\n    {ASK}"), {"level", "secret", "win"}, "the level again"),
    "takes any level": (
        (ASK, 'pages = input("Pages? ")\npages = int(pages) if pages.isdigit() else 5'),
        {"level"},
        "many",
    ),
    "asks again only once": (
        (
            "while True:\n        text",
            "if True:\n        text",
            "\n\npages",
            "\n    return int(input(prompt))\npages",
        ),
        {"level", "again"},
        "when the level many was typed right after many",
    ),
    "ends on a bad guess": (
        (GUESS, 'guess = input("Page? ")\n    if not guess.isdigit():\n        break\n    guess = int(guess)'),
        {"again"},
        "When what was typed",
    ),
    "hints at zero": (("int(text) > 0", '(int(text) > 0 or "page" in prompt)'), {"again"}, "give no hint"),
    "draws anew on a bad guess": (
        (
            GUESS,
            f'guess = input("Page? ")\n    if not guess.isdigit() or guess == "0":\n        page = random.{DRAW}\n'
            "        continue\n    guess = int(guess)",
        ),
        {"again"},
        "same secret",
    ),
    "silent above the range": ((GUESS, f"{GUESS}\n    if guess > pages:\n        continue"), {"hints"}, "At level 12"),
}


def rubric(folder, game):
    return write(folder, {"assignment.yaml": RUBRIC.replace("GAME", game)})


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_game_passes_at_every_level(graded, tmp_path, name):
    assert not_passed(graded(rubric(tmp_path, NUMBERED), {"page.py": RIGHT[name]}), "p") == {}


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_game_fails_its_own_checks(graded, tmp_path, name):
    edits, failing, words = WRONG[name]
    verdicts = graded(rubric(tmp_path, NUMBERED), {"page.py": edited(PAGES, *edits)})
    assert not_passed(verdicts, "p") == dict.fromkeys(failing, "fail")
    assert any(words in verdict.message for verdict in verdicts.values())


@pytest.mark.parametrize(("extra", "status"), [("", "pass"), ("count += 1", "fail")])
def test_text_that_gets_no_warning_must_not_be_counted(graded, tmp_path, extra, status):
    check = "      count: {use: host.count, points: 1, invalid: what}"
    write(tmp_path, {"assignment.yaml": RUBRIC.replace("GAME", NUMBERED).partition("      level:")[0] + check})
    guess = f'guess = input("Page? ")\n    if not guess.isdigit():\n        {extra}\n        continue\n'
    guess += "    guess, count = int(guess), count + 1"
    program = edited(PAGES, GUESS, guess, ASK, f"{ASK}\ncount = 0", '"That is the one."', '"Guesses:", count')
    assert graded(tmp_path, {"page.py": program})["p.count"].status == status


def test_named_levels_have_their_own_range_and_tries(graded, tmp_path):
    folder = rubric(tmp_path, NAMED)
    assert not_passed(graded(folder, {"page.py": BOOKS}), "p") == {}
    verdicts = graded(folder, {"page.py": edited(BOOKS, "(6, 4)", "(6, 5)", "(30, 6)", "(29, 6)")})
    assert not_passed(verdicts, "p") == {"secret": "fail", "limit": "fail"}
    assert verdicts["p.secret"].message.startswith("At level thick:")
    assert verdicts["p.limit"].message.startswith("At level thin:")


@pytest.mark.parametrize("asks", ['while book not in ("1", "2"):', "if True:"])
def test_other_names_for_the_levels_go_to_a_person(graded, tmp_path, asks):
    program = edited(BOOKS, 'while book not in ("thin", "thick"):', asks, '== "thin"', '== "1"')
    found = not_passed(graded(rubric(tmp_path, NAMED), {"page.py": program}), "p")
    assert set(found.values()) == {"review"}


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("{range: [1, level]}", "found level, but no levels"),
        ("{range: [1, 10], levels: [5, 10]}", "levels that change nothing"),
        ("{range: [1, level], levels: [0, 10]}", "for the level 0"),
        ("{range: [1, level], levels: [1, 2]}", "only tiny ranges"),
        ("{range: [1, level], levels: {easy: {tries: 3}}}", "which is no number"),
        ("{levels: {easy: {tries: 3}}}", "range is missing for the level easy"),
        ("{tries: 3}", "range is missing"),
        ("{range: [1, 10]}", "host.level needs the part p to describe its levels"),
    ],
)
def test_a_wrong_rubric_is_explained(tmp_path, game, words):
    with pytest.raises(UserError, match=words):
        load_rubric(str(rubric(tmp_path, game)))
