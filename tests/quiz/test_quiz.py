"""Quizzes whose right answers are worked out from what they print."""

import pytest

from grader.errors import UserError
from grader.judge.rubric import load_rubric
from grader.text.sums import sums_in
from grader.text.vocabulary import vocabulary
from tests.authoring.making import write
from tests.host.programs import edited, not_passed

RUBRIC = """
title: Times tables
file: tables.py
parts:
  p:
    quiz: QUIZ
    checks:
      runs: {use: quiz.runs, points: 1}
      level: {use: quiz.level, points: 1, lines: [0, big]}
      questions: {use: quiz.questions, points: 1}
      range: {use: quiz.range, points: 1}
      answers: {use: quiz.answers, points: 1}
      tries: {use: quiz.tries, points: 1, lines: pass}
      wrong: {use: quiz.wrong, points: 1, say: Not quite, lines: pass}
      reveal: {use: quiz.reveal, points: 1}
      score: {use: quiz.score, points: 1}
"""
QUIZ = "{ask: a * b, questions: 4, tries: 2, levels: {1: [2, 5], 2: [6, 40]}}"

TABLES = """\
import random

level = ""
while level not in ("1", "2"):
    level = input("Table (1-2): ")
low, high = (2, 5) if level == "1" else (6, 40)
score = 0
for number in range(1, 5):
    a, b = random.randint(low, high), random.randint(low, high)
    for attempt in (1, 2):
        reply = input(f"{a} x {b} = ")
        if reply.isdigit() and int(reply) == a * b:
            score += 1
            break
        print("Not quite")
    else:
        print("It is", a * b)
print("Points:", score)
"""
PROMPT, END, SHOW = 'f"{a} x {b} = "', 'print("Points:", score)', 'print("It is", a * b)'
DRAW, LOOP = "random.randint(low, high), random.randint(low, high)", "    for attempt in (1, 2):"

RIGHT = {
    "plain": (),
    "in words, and counted": (PROMPT, 'f"Question {number}/4: What is {a} times {b}? (try {attempt}/2) "'),
    "shown once": (LOOP, f'    print(f"{{number}}) Multiply {{a}} by {{b}}")\n{LOOP}', PROMPT, '"> "'),
    "another prompt for the second try": (PROMPT, f'{PROMPT} if attempt == 1 else "Try 2/2: "'),
    "an example after each": (PROMPT, 'f"{a} x {b} (as in 2 x 2) "'),
    "out of four": (END, 'print(f"{score} out of 4")'),
    "both counts": (END, 'print(f"Wrong: {4 - score} Right: {score}\\n{score} right {4 - score} wrong")'),
    "counts between other words": (END, 'print(f"Points {score} wrong {4 - score} right then, bye")'),
    "a percentage": (END, 'print(f"{score / 4:.0%}")'),
    "side questions": (
        'level = ""',
        'name = input("Name? ")\nlevel = ""',
        SHOW,
        'input(f"{a} x {b} is {a * b}. Press Enter")\n    if input("Go on? (y/n) ") == "n":\n        break',
        END,
        f'input("Press Enter for your points")\n{END}\ninput("Again? (y/n) ")',
    ),
    "a list of the questions, and words for a full score": (
        *("score = 0", "score, asked = 0, []", LOOP, f"    asked += [a, b]\n{LOOP}"),
        *(END, f'print("Asked", asked)\n{END}\nprint("All of them!" * (score == 4))'),
    ),
    "drawn at one site": (DRAW, "[random.randint(low, high) for _ in range(2)]"),
    "two different numbers": (DRAW, "random.sample(range(low, high + 1), 2)"),
    "from a shuffled pile": (
        "score = 0",
        "score = 0\npile = list(range(low, high + 1)) * 2\nrandom.shuffle(pile)",
        DRAW,
        "pile.pop(0), pile.pop(0)",
    ),
}
WRONG = {
    "one question short": (("range(1, 5)", "range(1, 4)"), {"questions"}, "ended after 3 questions"),
    "sums": ((" x ", " + ", "== a * b", "== a + b", SHOW, "print(a + b)"), {"questions"}, "form a * b"),
    "never the top": ((DRAW, "random.randint(low, high), random.randrange(low, high)"), {"range"}, "second number"),
    "too low at one level": (("(6, 40)", "(5, 40)"), {"range"}, "At level 2: Your program asked 5 * 5"),
    "one number drawn once": (
        ("score = 0", "score = 0\na = random.randint(low, high)", f"a, b = {DRAW}", "b = random.randint(low, high)"),
        {"range"},
        "first number is the same",
    ),
    "squares": ((DRAW, "[random.randint(low, high)] * 2"), {"range"}, "always equal"),
    "gives the answer away": (('"Not quite"', '"Not quite", a * b'), {"reveal"}, "until after the last try"),
    "a fixed seed": (("score = 0", "score = 0\nrandom.seed(3)"), {"range"}, "in every run"),
    "takes any level": (('level not in ("1", "2")', "not level"), {"level"}, "as if it were a level"),
    "asks for the level only twice": (
        ('while level not in ("1", "2"):', 'for _ in "12":\n  if level not in ("1", "2"):'),
        {"level"},
        "as the level right after 0",
    ),
    "a wrong full score above a list of the questions": (
        (
            *("score = 0", "score, asked = 0, []", LOOP, f"    asked += [a, b]\n{LOOP}"),
            *(END, 'print("Points:", score % 4)\nprint("Asked", asked, "well" * (score == 4))'),
        ),
        {"score"},
        "At level 1: 4 of 4 answers",
    ),
    "three tries": (("in (1, 2)", "in (1, 2, 3)"), {"tries"}, "wants 2 tries"),
    "crashes on text": (("reply.isdigit() and ", ""), {"tries", "wrong"}, "ValueError"),
    "another phrase": (("Not quite", "No"), {"wrong"}, 'wants "Not quite"'),
    "hides the answer": ((SHOW, "pass"), {"reveal"}, "did not show"),
    "a late answer earns nothing": (("score += 1", "score += attempt == 1"), {"score"}, "at a later try"),
    "always full marks": ((END, 'print("4/4")'), {"score"}, "so the score is 3"),
    "swapped counts": ((END, 'print(f"Right: {4 - score} / Wrong: {score}")'), {"score"}, "so the score is 4"),
    "swapped counts in a sentence": ((END, 'print(4 - score, "correct and", score, "wrong")'), {"score"}, "0 correct"),
    "no score": ((END, 'print("Bye")'), {"score"}, "so the score is 4"),
}
UNSURE = {
    "ten points each": ((END, 'print("Points:", score * 10)'), {"score"}),
    "stars": ((END, 'print("Points:", "*" * score)'), {"score"}),
}


def verdicts_of(graded, folder, edits, quiz=QUIZ, rubric=RUBRIC):
    write(folder, {"assignment.yaml": rubric.replace("QUIZ", quiz)})
    return graded(folder, {"tables.py": edited(TABLES, *edits)})


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_quiz_passes(graded, tmp_path, name):
    assert not_passed(verdicts_of(graded, tmp_path, RIGHT[name]), "p") == {}


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_quiz_fails_its_own_checks(graded, tmp_path, name):
    edits, failing, words = WRONG[name]
    verdicts = verdicts_of(graded, tmp_path, edits)
    assert not_passed(verdicts, "p") == dict.fromkeys(failing, "fail")
    assert any(words in verdict.message for verdict in verdicts.values())


def test_an_example_that_is_taken_for_an_unreadable_question_costs_nothing(graded, tmp_path):
    prompt = 'f"{a} boxes of {b} (as in 2 x 2) " if a == low else f"{a} x {b} (as in 2 x 2) "'
    assert "fail" not in not_passed(verdicts_of(graded, tmp_path, (PROMPT, prompt)), "p").values()


@pytest.mark.parametrize("name", UNSURE)
def test_a_score_in_another_form_goes_to_a_person(graded, tmp_path, name):
    edits, doubted = UNSURE[name]
    assert not_passed(verdicts_of(graded, tmp_path, edits), "p") == dict.fromkeys(doubted, "review")


@pytest.mark.parametrize(
    "test",
    [
        *("reply == a * b", "int(reply) >= a * b", "int(reply) == a + b", "int(reply) != a * b"),
        *("reply in str(a * b)", "str(a * b) in reply"),
    ],
)
def test_a_wrong_comparison_is_caught(graded, tmp_path, test):
    assert verdicts_of(graded, tmp_path, ("int(reply) == a * b", test))["p.answers"].status == "fail"


@pytest.mark.parametrize(
    "edits",
    [
        (PROMPT, 'f"{a} rows of {b} chairs? "'),
        (
            PROMPT,
            'f"{a} x {b}: A {a * b} or B {a * b + 1}? "',
            "reply.isdigit() and int(reply) == a * b",
            'reply == "A"',
        ),
    ],
)
def test_questions_that_cannot_be_read_go_to_a_person(graded, tmp_path, edits):
    verdicts = verdicts_of(graded, tmp_path, edits)
    assert {verdict.status for verdict in verdicts.values()} == {"review"}
    assert "such as 3 * 4" in verdicts["p.runs"].message


def test_a_quiz_that_cannot_take_a_negative_answer_fails(graded, tmp_path):
    edits = (" x ", " - ", "== a * b", "== a - b", SHOW, "print(a - b)")
    verdict = verdicts_of(graded, tmp_path, edits, QUIZ.replace("*", "-"))["p.answers"]
    assert (verdict.status, "treats the right answer -" in verdict.message) == ("fail", True)


def test_a_quiz_needs_no_levels_and_may_mix_its_questions(graded, tmp_path):
    rubric = "\n".join(line for line in RUBRIC.splitlines() if "quiz.level" not in line)
    mixed = 'a, b, sign = random.choice([(max(a, b), min(a, b), "-"), (a * b, b, "/")])'
    edits = (
        *('level = ""', 'level = "1"', "in (1, 2)", "in (1,)", "== a * b", "== right", SHOW, "print(right)"),
        *("    for attempt", f'    {mixed}\n    right = a - b if sign == "-" else a // b\n    for attempt'),
        *(PROMPT, 'f"{number}/4 - {a}{sign}{b}: "'),
    )
    quiz = "{ask: [a - b, a / b], questions: 4, range: [2, 5]}"
    assert not_passed(verdicts_of(graded, tmp_path, edits, quiz, rubric), "p") == {}


@pytest.mark.parametrize(
    ("text", "sums"),
    [
        ("Question 3 of 10: 4 + 5 =", ["4 + 5"]),
        ("6 + 6 = 12\n7×1 = ", ["7 * 1"]),
        ("(-3) - (-4)?", ["-3 - -4"]),
        ("  1,200\n+   34\n-----", ["1200 + 34"]),
        ("The sum of 3 and 4, between 1 and 10", ["3 + 4"]),
        ("Subtract 5 from 9: ", ["9 - 5"]),
        ("Take (-2) away from 7, or pick 1 from 3", ["7 - -2"]),
        ("15 // 5 = ", ["15 / 5"]),
        ("1.5 + 2", []),
    ],
)
def test_sums_are_read(text, sums):
    assert [str(each.sum) for each in sums_in(text, vocabulary())] == sums


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("QUIZ", "{ask: a ^ b, questions: 4, range: [1, 5]}", r"use one of a \+ b"),
        ("QUIZ", "{ask: a + b, questions: 4}", "range is missing"),
        ("QUIZ", "{ask: a + b, questions: 4, range: [1, 5]}", "describe its levels"),
        ("    quiz: QUIZ\n", "", "describe its quiz"),
    ],
)
def test_a_wrong_rubric_is_explained(tmp_path, old, new, words):
    with pytest.raises(UserError, match=words):
        load_rubric(str(write(tmp_path, {"assignment.yaml": RUBRIC.replace(old, new)})))
