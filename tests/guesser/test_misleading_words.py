"""Wording that invites a wrong reading. A right program must pass, and a swapped one fails where the text is clear."""

import pytest

GAME = """
low, high = 1, 10
for _ in range(3):
    guess = (low + high) // 2
"""


def one_question(legend, too_big, too_small):
    return f"""{GAME}
    answer = input(f"Is it {{guess}}? {legend} ")
    if answer == "c":
        break
    if answer == {too_big!r}:
        high = guess - 1
    elif answer == {too_small!r}:
        low = guess + 1
"""


def two_questions(second, too_big, first="Is it {guess}? y/n", correct="y", test=" == "):
    return f"""{GAME}
    if input(f"{first} "){test}({correct!r}):
        break
    if input(f"{second} "){test}({too_big!r}):
        high = guess - 1
    else:
        low = guess + 1
"""


def lost(verdicts):
    return {name: verdict.status for name, verdict in verdicts.items()}


@pytest.mark.parametrize(
    "legend",
    [
        "h if you want my guess higher, l if you want my guess lower, c if correct",
        "h if my guess ought to be higher, l if my guess ought to be lower, c if correct",
        "l if I go over, h if I go under, c if correct",
    ],
)
def test_a_key_is_not_read_against_its_program(losses, legend):
    assert not losses(one_question(legend, "l", "h"))


@pytest.mark.parametrize(
    "legend",
    [
        "l if I go above your number, h if I go below your number, c if correct",
        "l if I went over, h if I went under, c if correct",
        "h if your number is bigger, l if mine is bigger, c if correct",
        "h if it is not big enough, l if it is not small enough, c if correct",
        "too low -> h, too high -> l, c if correct",
        "Too high? (l) Too low? (h) Correct? (c)",
        "Too high? Press l. Too low? Press h. Correct? Press c.",
        "Am I correct? (l) too high (h) too low (c) correct",
    ],
)
def test_a_clear_legend_tells_right_from_swapped(losses, legend):
    assert not losses(one_question(legend, "l", "h"))
    assert lost(losses(one_question(legend, "h", "l"))) == {"follows": "fail"}


@pytest.mark.parametrize(
    ("second", "too_big"),
    [("Did I go over? y/n", "y"), ("Do I go over your number? y/n", "y")],
)
def test_yes_and_no_are_not_read_against_their_program(losses, second, too_big):
    assert not losses(two_questions(second, too_big))


def test_a_rule_for_no_is_not_read_against_its_program(losses):
    assert "fail" not in lost(losses(two_questions("If too big say n, otherwise y", "n"))).values()


def test_a_list_of_comparisons_shares_its_last_words(losses):
    legend = "Is that bigger than, smaller than or equal to your number? (c if equal)"
    assert not losses(one_question(legend, "bigger", "smaller"))
    assert lost(losses(one_question(legend, "smaller", "bigger"))) == {"follows": "fail"}


def test_yes_to_being_wrong_is_not_correct(losses):
    assert not losses(two_questions("too big or too small?", "too big", first="Is {guess} wrong? y/n", correct="n"))


@pytest.mark.parametrize("second", ["Was that past it? y/n", "Was that past it?"])
def test_a_question_read_without_a_comparison_is_no_pause(losses, second):
    assert lost(losses(two_questions(second, "y", test=".startswith"))) == {"follows": "review"}  # for its words alone


@pytest.mark.parametrize("example", [4, 5])
def test_a_question_under_an_example_is_not_the_first_guess(losses, example):
    rules = f"print('If you think of 7 and I guess {example}, that is too small')\n"
    rules += "if input('Understood? (yes/no) ') != 'yes':\n    exit()\n"
    legend = "b = too big, s = too small, c = correct"
    assert not losses(rules + one_question(legend, "b", "s"))
    assert lost(losses(rules + one_question(legend, "s", "b"))) == {"follows": "fail"}


def form(questions, down="big", up="small"):
    asks = "".join(f"    {name} = input(f'Is {{guess}} {words}? y/n ')\n" for name, words in questions.items())
    return f"""{GAME}{asks}
    if right == "y":
        break
    if {down} == "y":
        high = guess - 1
    if {up} == "y":
        low = guess + 1
"""


@pytest.mark.parametrize("order", [("right", "big", "small"), ("big", "small", "right")])
def test_questions_that_are_all_read_before_any_is_looked_at(losses, order):
    questions = {name: {"right": "correct", "big": "too big", "small": "too small"}[name] for name in order}
    assert not losses(form(questions))
    assert lost(losses(form(questions, down="small", up="big"))) == {"follows": "fail"}


def test_questions_asked_by_one_line_of_code_wait_for_a_person(losses):
    code = form({"right": "correct", "big": "too big", "small": "too small"}).replace("')\n    ", "'); ", 2)
    assert set(lost(losses(code)).values()) == {"review"}


def test_a_guess_that_is_confirmed_by_typing_it_back(losses):
    code = one_question("b = too big, s = too small, or type it back", "b", "s").replace('"c"', "str(guess)")
    assert not losses(code)


def test_a_guess_marked_in_a_number_line_fails_nothing(losses):
    line = "print(*(f'[{n}]' if n == guess else n for n in range(1, 11)))\n    answer = "
    code = one_question("b = too big, s = too small, c = correct", "b", "s")
    assert "fail" not in lost(losses(code.replace("answer = ", line).replace("Is it {guess}? ", ""))).values()
