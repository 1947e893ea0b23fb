"""What `inspect` learns about a guesser, with no rubric."""

from contextlib import contextmanager
from textwrap import dedent

import pytest

from grader.play.guesser.description import facts
from grader.play.guesser.recognition import find_guesser
from grader.play.playable import Playable
from grader.run.program import Program
from grader.run.session import Session
from grader.syntax.source import Source
from grader.text.vocabulary import vocabulary
from tests.guesser.programs import RIGHT, WRONG
from tests.guesser.styles import program

MIDDLE, RANDOM = "(lo + hi) // 2", "random.randint(lo, hi)"
HLC = {"too_high": ["h"], "too_low": ["l"], "correct": ["c"]}


@contextmanager
def played(code, words=None):
    with Session(Program(Source("game.py", dedent(code)))) as session:
        yield Playable(session, vocabulary(words))


def facts_of(code):
    with played(code) as playable:
        guesser = find_guesser(playable)
        return guesser and facts(guesser)


def search(top=100, pick=MIDDLE, condition="True", step=1, shown="g"):
    return f"""
        import random
        lo, hi, n, g = 1, {top}, 0, 0
        while {condition}:
            n += 1
            g = {pick}
            said = input(f"Is {{{shown}}} too high (h), too low (l) or correct (c)? ")
            if said == "c":
                break
            if said == "h":
                hi = g - {step}
            elif said == "l":
                lo = g + {step}
        print("It is", lo)
    """


@pytest.mark.parametrize(
    ("code", "tries", "strategy"),
    [
        (search(), None, "bisection"),
        (search(step=0), None, "bisection"),
        (search(10), None, "bisection"),
        (search(1_000_000, shown="g:,"), None, "bisection"),
        (search(1_000_000, condition="n < 20"), 20, "bisection"),
        (search(condition="lo <= hi"), None, "bisection"),
        (search(condition="lo < hi"), None, "bisection"),
        (search(16, condition="hi - lo > 1", step=0), None, "bisection"),
        (search(condition="n < 3"), 3, "bisection"),
        (search(condition="n < 10"), 10, "bisection"),
        (search(condition="n < 5 and lo <= hi"), 5, "bisection"),
        (search(condition="n < 7 and lo <= hi"), 7, "bisection"),
        (search(condition="n < 10 and lo <= hi"), 10, "bisection"),
        (search(condition="lo <= hi and n != 12").replace("n += 1", "n += g != (lo + hi) // 2"), 12, "bisection"),
        (search(pick="(lo + hi) / 2", step=0), None, "bisection"),
        (search(pick=f"{MIDDLE} if n > 1 else {RANDOM}"), None, "bisection"),
        (search(pick=RANDOM), None, "random"),
        (search(10, pick=RANDOM), None, "random"),
        (search(5, pick=RANDOM), None, "random"),
        (search(10, pick=RANDOM, step=0), None, "random"),
        (search(pick=RANDOM, condition="lo <= hi"), None, "random"),
        (search(pick=RANDOM, condition="lo < hi"), None, "random"),
        (search(pick=RANDOM, condition="n < 10"), 10, "random"),
        (search(10, pick=RANDOM, condition="n < 5"), 5, "random"),
        (search(10, pick=RANDOM, condition="n < 10"), 10, "random"),
        (search(pick="random.randint(1, 100)"), None, "random"),
        (search(pick="n"), None, "sequential"),
        (search(pick="50 if n == 1 else g + (1 if said == 'l' else -1)"), None, "sequential"),
        (search(pick="50 if n == 1 else g + (10 if said == 'l' else -10)"), None, "other"),
        (search(pick="lo + (hi - lo) // 3"), None, "other"),
    ],
)
def test_limit_and_strategy(code, tries, strategy):
    found = facts_of(code)
    assert (found.tries, found.strategy, found.answers) == (tries, strategy, HLC)


@pytest.mark.parametrize(
    ("code", "answers"),
    [
        (RIGHT["yes or no, then a direction"], [["no", "too big"], ["no", "too small"], ["yes"]]),
        (RIGHT["two questions, both yes or no"], [["n", "y"], ["n", "n"], ["y"]]),
        (RIGHT["three questions with correct last"], [["y"], ["n", "y"], ["n", "n"]]),
        (RIGHT["two menus of digits"], [["2", "1"], ["2", "2"], ["1"]]),
        (RIGHT["a pause after each miss"], [["big"], ["small"], ["correct"]]),
        (RIGHT["is told the secret and refuses lies"], [["1"], ["2"], ["3"]]),
        (RIGHT["an offer in unknown words"], [["i"], ["p"], ["o"]]),
        (WRONG["blind guesses, yes or no"][1], [["no"], ["no"], ["yes"]]),
        ("for g in (5, 2, 7):\n    if input(f'Is it {g}? ').startswith('y'):\n        break", [["n"], ["n"], ["y"]]),
        (program("letters", swapped=True), [["l"], ["h"], ["c"]]),
        (program("signs for the secret", "else means too small"), [["<"], [">"], ["="]]),
    ],
)
def test_answers_are_the_lines_that_work(code, answers):
    found = facts_of(code)
    assert list(found.answers.values()) == answers
    assert found.tries == 3


def test_the_sample_is_a_game_that_the_program_wins():
    sample = facts_of(search()).sample
    assert (sample.typed, sample.ending.kind) == (("h", "l", "c"), "exited")


HOSTS = [
    'input(f"Attempt {n} of 5. Guess between {lo} and {hi}: ")',
    'input(f"Guess {n}: ")',
    'input(f"{hi - lo + 1} numbers are left. Try {(lo + hi) // 2}? ")',
    'input(f"I will say too high, too low or correct. Your number {n}? ")',
    'input(f"The secret is {secret}. Your guess (q to quit): ")',
    'input(f"{lo} < ? < {hi} ")',
]


@pytest.mark.parametrize("reading", HOSTS)
def test_a_host_is_no_guesser(reading):
    code = f"""
        import random
        lo, hi, secret = 1, 10, random.randint(1, 10)
        for n in range(1, 6):
            typed = {reading}
            if typed == "q" or int(typed) == secret:
                break
            print("Too high:" if int(typed) > secret else "Too low:", typed)
            lo, hi = (lo, int(typed) - 1) if int(typed) > secret else (int(typed) + 1, hi)
        input(f"It was {{secret}}. Play again? (y/n) ") == "y"
    """
    assert facts_of(code) is None


def test_added_words_show_swapped_directions():
    code = program("digits in unknown words", swapped=True)
    with played(code) as playable:
        assert not find_guesser(playable).answers.swapped
    with played(code, {"answer_too_big": ("liikaa",), "answer_too_small": ("vähän",)}) as playable:
        assert find_guesser(playable).answers.swapped
