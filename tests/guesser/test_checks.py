"""Verdicts on programs that guess: right ones lose nothing, and one mistake costs one check."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.assignment.model import GameRules
from tests.guesser.programs import RIGHT, WRONG
from tests.guesser.styles import DIALECTS, DISPLAYS, FRAMES, program

MISTAKES = {
    "none": ({}, set()),
    "swapped": ({"swapped": True}, {"follows"}),
    "two tries": ({"tries": 2}, {"limit"}),
    "four tries": ({"tries": 4}, {"limit"}),
    "no limit": ({"tries": 500}, {"limit"}),
    "fractions": ({"middle": "(low + high) / 2"}, {"range"}),
    "fifths": ({"middle": "low + (high - low) // 5"}, {"bisects"}),
    "too low a bound": ({"middle": "(low + high) // 2 if high > 1 or n < 3 else 0"}, {"range"}),
}
# Of a program in two-way words and its swapped twin, one follows custom and passes, and the other waits for a person.
AGAINST_CUSTOM = ["loose comparatives"]
UNREAD = ["digits in unknown words"]
UNSAID = ["letters never shown"]  # no text gives these keys a meaning, so they cannot be swapped


def statuses(verdicts):
    return {name: verdict.status for name, verdict in verdicts.items()}


def failing(names):
    return dict.fromkeys(names, "fail")


def in_turn(choices, index):
    return list(choices)[index % len(choices)]


@pytest.mark.parametrize("name", RIGHT)
def test_right_programs_lose_nothing(losses, name):
    assert not losses(RIGHT[name])


@pytest.mark.parametrize("name", WRONG)
def test_wrong_programs_lose_their_own_checks(losses, name):
    lost, code = WRONG[name]
    assert statuses(losses(code)) == failing(lost)


@pytest.mark.parametrize(("index", "dialect"), list(enumerate(DIALECTS)))
def test_each_dialect_is_understood(losses, index, dialect):
    waiting = {"follows": "review"} if dialect in AGAINST_CUSTOM + UNREAD else {}
    for frame in (index, index + 3):
        assert statuses(losses(program(dialect, in_turn(FRAMES, frame), in_turn(DISPLAYS, index + frame)))) == waiting


@pytest.mark.parametrize("dialect", DIALECTS)
def test_swapped_directions_fail_only_where_the_text_is_clear(losses, dialect):
    lost = {"follows": "fail" if DIALECTS[dialect].clear else "review"}
    assert statuses(losses(program(dialect, swapped=True))) == ({} if dialect in AGAINST_CUSTOM + UNSAID else lost)


@pytest.mark.parametrize("display", DISPLAYS)
def test_the_guess_is_found_among_other_numbers(losses, display):
    assert not losses(program("digits in a menu", "first guess before the loop", display))


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize("mistake", MISTAKES)
def test_one_mistake_costs_one_check(losses, frame, mistake):
    options, lost = MISTAKES[mistake]
    assert statuses(losses(program("letters", frame, **options))) == failing(lost)


NAMES = ("low", "high", "guess", "answer", "n")
identifiers = st.from_regex(r"v_[a-z]{1,8}", fullmatch=True)
FREE_WORDS = ["I", "you", "got it", "lost", "win", "too big", "small", "correct", "again", "higher", "guess", "is"]
FREE_WORDS += ["number", "1", "3", "5", "7", "10", "?", "!", ".", ":"]
messages = st.lists(st.sampled_from(FREE_WORDS), max_size=7).map(" ".join)


@given(
    dialect=st.sampled_from([name for name, dialect in DIALECTS.items() if dialect.clear]),
    frame=st.sampled_from(list(FRAMES)),
    mistake=st.sampled_from(list(MISTAKES)),
    display=st.sampled_from(["Is it {guess}?", "I guess {guess}.", "Guess: {guess}", "Could {guess} be it"]),
    names=st.lists(identifiers, min_size=len(NAMES), max_size=len(NAMES), unique=True),
    ending=st.sampled_from(["", "input()", "input('Press Enter')", "input('What was your number? ')"]),
    win=messages,
    loss=messages,
)
def test_renaming_and_rewording_change_no_verdict(losses, dialect, frame, mistake, display, names, ending, win, loss):
    options, lost = MISTAKES[mistake]
    renamed = dict(zip(NAMES, names, strict=True))
    code = program(dialect, frame, display, win=win, loss=loss, **options) + ending
    strings_or_names = r"""'[^'\n]*'|(?<!f)"[^"\n]*"|f"[^{\n]*|\}[^"\n]*"|\w+"""
    code = re.sub(strings_or_names, lambda token: renamed.get(token[0], token[0]), code)
    assert statuses(losses(code)) == failing(lost)


def test_a_failure_shows_the_shortest_game_and_the_line_of_the_guess(losses):
    code = program("letters", up="low = guess + 1; high = 10")
    verdict = losses(code)["follows"]
    assert verdict.message == (
        'We answered "h" (too big) to 5 and "l" (too small) to 2. Then your program guessed 6. '
        "Since 5 was too big, every later guess must be below 5."
    )
    assert [event.text for event in verdict.transcript if event.kind == "input"] == ["h", "l"]
    assert [event.text for event in verdict.transcript if event.blamed] == ["Is it 6?\n"]
    assert "Is it {guess}?" in code.splitlines()[verdict.line - 1]


def test_mistakes_are_named_alike_in_any_wording_and_apart_from_each_other(losses):
    def named(dialect, frame):
        found = (losses(program(dialect, frame, **options)) for options, lost in MISTAKES.values() if lost)
        return [verdict.mistake for verdicts in found for verdict in verdicts.values()]

    one = named("words", "for and else")
    assert one == named("digits after", "asks again")
    assert len(set(one)) == len(MISTAKES) - 1


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def game():\n    input('Is it 5?')", "is that function called?"),
        ("input('Is it ' + 5)", "TypeError"),
        ("input('Press Enter')\ninput('Is it ' + 5)", "TypeError"),
        ("while True:\n    pass", "before the first guess"),
        (program(down="high = gues", up="low = gues"), "NameError"),
    ],
)
def test_a_program_that_cannot_be_played_fails_runs_alone(losses, code, words):
    lost = losses(code)
    assert words in lost["runs"].message
    assert statuses(lost) == {"runs": "fail"} | dict.fromkeys(
        ("range", "follows", "bisects", "limit", "stops"), "skipped"
    )


@pytest.mark.parametrize(
    "code",
    [
        program(display="Is it {'zero one two three four five six seven eight nine ten'.split()[guess]}?"),
        program().replace("'correct'", "'x'").replace("answer == 'x'", "len(answer) == 40").replace(" or correct", ""),
        program() + "\nwhile True:\n    input('Play again? ')",
        program(loss="Is it 4?") + "input()",
    ],
    ids=["guesses in words", "no way to say correct", "an offer that cannot be declined", "a question or a pause"],
)
def test_what_cannot_be_read_waits_for_a_person(losses, code):
    assert set(statuses(losses(code)).values()) == {"review"}


@pytest.mark.parametrize(
    ("rules", "options", "lost"),
    [
        (GameRules((1, 100), 7), {"tries": 7}, ()),
        (GameRules((1, 100), (5, 10)), {"tries": 6}, ()),
        (GameRules((1, 100), (5, 10)), {"tries": 4}, ("limit",)),
        (GameRules((1, 100), 10), {"tries": 10}, ()),
        (GameRules((1, 100), None), {"tries": 99}, ()),
        (GameRules((1, 100), None), {"tries": 5}, ("limit",)),
        (GameRules((1, 100), None), {"tries": 99, "up": "low = guess"}, ("follows",)),
        (GameRules((-50, 50), 4), {"tries": 4}, ()),
        (GameRules((1, 1_000_000), 20), {"tries": 20}, ()),
        (GameRules((1, 1_000_000), 20), {"tries": 20, "middle": "low + (high - low) * 2 // 5"}, ("bisects",)),
    ],
)
def test_other_ranges_and_limits(losses, rules, options, lost):
    code = program(**options).replace("= 1, 10", "= {}, {}".format(*rules.range))
    assert statuses(losses(code, rules)) == failing(lost)
