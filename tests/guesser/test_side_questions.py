"""A guesser may ask whatever it likes around its game."""

import pytest

from tests.host.programs import edited

GAME = """\
low, high = 1, 10
for _ in range(3):
    guess = (low + high) // 2
    print("I guess", guess)
    answer = input("Is your number <, > or = my guess? ")
    if answer == "=":
        break
    if answer == "<":
        high = guess - 1
    else:
        low = guess + 1
"""
BOUNDS, ASK, JUDGE = "low, high = 1, 10", "    answer = ", '    if answer == "="'

RIGHT = {
    "signs": GAME,
    "the range in words": edited(GAME, BOUNDS, 'high = int(input("Highest? "))\nlow = int(input("Lowest? "))'),
    "the range in other words": edited(GAME, BOUNDS, 'low = int(input("From: "))\nhigh = int(input("To: "))'),
    "the range, converted later": edited(
        GAME, BOUNDS, 'a = input("A: ")\nb = input("B: ")\nlow, high = int(a), int(b)'
    ),
    "a pause between guess and question": edited(GAME, ASK, f'    input("Got that?")\n{ASK}'),
    "sure?": edited(GAME, JUDGE, f'    while input("Sure? ") != "y":\n        pass\n{JUDGE}'),
    "go on?": GAME + '    if input("Continue? (y/n) ") != "y":\n        break\n',
    "a remark that is echoed": GAME + '    print("You feel", input("How do you feel? "))\n',
    "an offer with a number in it": f"def game():\n{''.join(f'    {line}' for line in GAME.splitlines(True))}"
    'game()\nwhile input("Best of 3? ") == "yes":\n    game()\n',
}


def statuses(verdicts):
    return {name: verdict.status for name, verdict in verdicts.items()}


@pytest.mark.parametrize("style", RIGHT)
def test_a_right_program_loses_nothing_and_a_swapped_one_does_not_pass(losses, style):
    assert not losses(RIGHT[style])
    assert statuses(losses(edited(RIGHT[style], 'answer == "<"', 'answer == ">"'))) == {"follows": "review"}


@pytest.mark.parametrize("time", [0, 1, 2])
@pytest.mark.parametrize("place", [ASK, JUDGE])
@pytest.mark.parametrize(
    "question",
    ['input("Got that?")', 'print(int(input("Mood, 1 to 5? ")))', 'input("A joke? (y/n) ") == "y" and print("Ha")'],
)
def test_a_question_on_one_try_only_neither_costs_points_nor_hides_a_guess(losses, question, place, time):
    program = edited(GAME, place, f"    if _ == {time}:\n        {question}\n{place}")
    assert set(statuses(losses(program)).values()) <= {"review"}
    assert "limit" in losses(edited(program, "range(3)", "range(4)"))


def test_guesses_behind_a_way_out_are_not_passed_unseen(losses):
    program = edited(GAME, BOUNDS, "low, high = 0, 10") + '    if _ == 1 and input("Go on? ") != "y":\n        break\n'
    assert statuses(losses(program))["range"] == "review"


def test_a_mistake_after_a_made_up_bound_waits_for_a_person(losses):
    program = edited(RIGHT["the range in other words"], "range(3)", "range(4)")
    assert statuses(losses(program)) == {"limit": "review"}
    assert statuses(losses(edited(RIGHT["the range in words"], "range(3)", "range(4)"))) == {"limit": "fail"}


def test_a_key_that_is_plainly_explained_settles_one_whose_sentence_is_cut_short(losses):
    legend = "Введи > если твоё число больше моего, < если меньше, = если верно: "
    code = edited(GAME, "Is your number <, > or = my guess? ", legend)
    assert not losses(code)
    assert statuses(losses(edited(code, 'answer == "<"', 'answer == ">"')))["follows"] == "fail"
