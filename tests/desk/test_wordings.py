"""Each kind of unread wording is named by the checks that wait on it, and settled by what it is said to mean."""

import dataclasses

import pytest
import yaml

from grader.assignment.catalog import find_assignment
from grader.basis import Unread
from grader.judge.grading import grade
from grader.judge.rubric import bind
from grader.submission.model import Submission
from grader.text.unread import is_general, lists_from, yaml_lines
from tests.authoring.making import write
from tests.desk.driving import hosting

RUBRIC = """
title: Sample
parts:
  host:
    file: host.py
    game: {range: [1, 5], tries: 3}
    checks:
      welcome: {use: host.welcome, points: 1}
      hints: {use: host.hints, points: 1}
      win: {use: host.win, points: 1}
      loss: {use: host.loss, points: 1}
  guesser:
    file: guesser.py
    game: {range: [1, 7], tries: 3}
    checks:
      follows: {use: guesser.follows, points: 1}
  quiz:
    file: quiz.py
    quiz: {ask: a + b, questions: 2, range: [1, 9]}
    checks:
      runs: {use: quiz.runs, points: 1}
      answers: {use: quiz.answers, points: 1}
      questions: {use: quiz.questions, points: 1, after: runs}
"""
GUESSER = """\
low, high = 1, 7
for _ in range(3):
    guess = (low + high) // 2
    key = input(f"Onko se {guess}? (1 = liian iso, 2 = liian pieni, 3 = oikein) ")
    if key == "3":
        break
    if key == "1":
        high = guess - 1
    elif key == "2":
        low = guess + 1
"""
YES_OR_NO = """\
low, high = 1, 7
for _ in range(3):
    guess = (low + high) // 2
    if input(f"Onko se {guess}? (k/e) ") == "k":
        break
    if input("Oliko se liian iso? (k/e) ") == "k":
        high = guess - 1
    else:
        low = guess + 1
"""
INITIALS = GUESSER.replace("(1 = liian iso, 2 = liian pieni, 3 = oikein)", "Liian iso, liian pieni vai oikein? (i/p/o)")
INITIALS = INITIALS.replace('"1"', '"i"').replace('"2"', '"p"').replace('"3"', '"o"')
QUIZ = """\
import random
for _ in range(2):
    a, b = random.randint(1, 9), random.randint(1, 9)
    print("Jee" if int(input(f"Paljonko on {a} + {b}? ")) == a + b else "Huti")
"""
HINTS = {"liian iso": "too_high", "liian pieni": "too_low"}
SAME_END = hosting("Too high", "Too low").replace('print("Oikein!")', "pass").replace("else:\n    print", "print")
IN_PROMPT = hosting("Too high", "Too low").replace('print("Tervetuloa!")\n', "")
IN_PROMPT = IN_PROMPT.replace('"Arvaus: "', '"Arvaus: " if turn else "Moikka! Arvaus: "')
ASKS = {"k": "yes", "e": "no"}
BY_CUSTOM = {"higher": "too_high", "lower": "too_low"}

# The part, its program, what is taught, and what then becomes of each check that waited.
CASES = {
    "hints": ("host", hosting(), HINTS, {"hints": "pass"}),
    "swapped hints": ("host", hosting("Liian pieni", "Liian iso"), HINTS, {"hints": "fail"}),
    "one hint inside the other": (
        "host",
        hosting("Liian iso", "Ei liian iso"),
        {"liian iso": "too_high"},
        {"hints": "review"},
    ),
    "hints against custom": ("host", hosting("Higher!", "Lower!"), BY_CUSTOM, {"hints": "pass"}),
    "custom upheld": (
        "host",
        hosting("Higher!", "Lower!"),
        {"higher": "too_low", "lower": "too_high"},
        {"hints": "fail"},
    ),
    "one ending for both": ("host", SAME_END, {"hävisit": "lost"}, {"win": "review", "loss": "fail"}),
    "a greeting in the prompt": ("host", IN_PROMPT, {"moikka": "greeting"}, {"welcome": "pass"}),
    "keys": ("guesser", GUESSER, HINTS, {"follows": "pass"}),
    "swapped keys": ("guesser", GUESSER.replace("1 = liian iso, 2", "2 = liian iso, 1"), HINTS, {"follows": "fail"}),
    "initials": ("guesser", INITIALS, HINTS, {"follows": "pass"}),
    "yes or no": ("guesser", YES_OR_NO, ASKS | {"liian iso": "too_high"}, {"follows": "pass"}),
    "swapped yes or no": (
        "guesser",
        YES_OR_NO.replace("iso", "pieni"),
        ASKS | {"liian pieni": "too_low"},
        {"follows": "fail"},
    ),
    "a sum in words": (
        "quiz",
        QUIZ.replace("} + {", "} ynnä {"),
        {"ynnä": "plus"},
        {"runs": "pass", "answers": "pass", "questions": "pass"},
    ),
    "praise": ("quiz", QUIZ.replace("Jee", "Wrong no more"), {"wrong no more": "correct"}, {"answers": "pass"}),
}


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample")
    write(folder, {"assignment.yaml": RUBRIC})
    whole = find_assignment(str(folder))

    def of(part, text, words=None):
        parts = tuple(each for each in whole.parts if each.name == part)
        rubric = bind(dataclasses.replace(whole, parts=parts, words=words or {}))
        result = grade(rubric, Submission("sample", {f"{part}.py": text.encode()}))
        return {check.id.partition(".")[2]: check for check in result.checks}

    return of


@pytest.mark.parametrize("case", CASES)
def test_what_is_taught_settles_the_checks_that_waited(verdicts, case):
    part, text, meanings, wanted = CASES[case]
    waiting = {id: check for id, check in verdicts(part, text).items() if check.status != "pass"}
    assert {id: check.status for id, check in waiting.items()} == dict.fromkeys(wanted, "review")
    (wording,) = {check.unread.wording for check in waiting.values()}
    assert all(phrase in " ".join(wording.phrases) for phrase in meanings)
    after = verdicts(part, text, lists_from(wording, tuple(meanings.items())))
    assert {id: after[id].status for id in wanted} == wanted


def test_pasted_words_fail_nobody_where_unread_words_may_turn_them_round(verdicts):
    pasted = {"too_high": ("liian iso",), "too_low": ("liian pieni",), "lost": ("hävisi",)}
    assert verdicts("host", hosting("Liian pieni", "Liian iso"), pasted)["hints"].status == "fail"
    assert verdicts("host", hosting("Lukuni on liian pieni", "Lukuni on liian iso"), pasted)["hints"].status == "review"
    swapped = GUESSER.replace("1 = liian iso, 2", "2 = liian iso, 1")
    assert verdicts("guesser", swapped, pasted)["follows"].status == "fail"
    of_the_secret = swapped.replace("= liian", "= lukusi on liian")
    assert verdicts("guesser", of_the_secret, pasted)["follows"].status == "review"
    names_the_loser = (
        hosting("Too high", "Too low").replace("Oikein!", "Tietokone...").replace("Hävisit.", "Pelaaja...")
    )
    assert verdicts("host", names_the_loser + 'print("hävisi")', pasted)["loss"].status == "review"


def test_a_guessers_question_is_shared_only_where_the_lines_before_it_are(verdicts):
    def wording(welcome):
        return verdicts("guesser", f"print({welcome!r})\n{GUESSER}")["follows"].unread.wording

    assert wording("Kerro luvustasi.") == wording("KERRO  luvustasi.") != wording("Kerro arvauksestani.")


def test_a_wording_is_shared_only_where_the_words_around_it_are(verdicts):
    def wording(text):
        return verdicts("host", text)["hints"].unread.wording

    plain = wording(hosting("Isompi", "Pienempi"))
    assert plain == Unread("hint", ("isompi", "pienempi"))
    assert wording(hosting("Ei, ** PIENEMPI **", "Ei, ** ISOMPI **")) == plain
    assert wording(hosting("Lukuni: pienempi", "Lukuni: isompi")).context == ("lukuni",)
    assert wording(hosting("Isompi, kuin lukuni", "Pienempi, kuin lukuni")).context == ("kuin lukuni",)
    explained = hosting("Isompi", "Pienempi").replace("Tervetuloa!", "Isompi kertoo arvauksestasi.")
    assert wording(explained).context == ("isompi kertoo arvauksestasi.",)


def test_lines_are_offered_only_for_words_that_any_program_means_alike():
    assert is_general(Unread("hint", ()), "liian iso", "too_high")
    assert not is_general(Unread("hint", ()), "much higher", "too_high")
    assert not is_general(Unread("hint", ()), "isompi", "too_high")
    assert not is_general(Unread("hint", (), ("lukuni",)), "on isompi", "too_low")
    lists = {"yes": ("kyllä",), "too_high": ('"#" on: iso', "גבוה")}
    assert yaml.safe_load("\n".join(yaml_lines(lists))) == {name: list(each) for name, each in lists.items()}
