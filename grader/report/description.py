"""What `inspect` found, as a few plain sentences and a sample game."""

from textwrap import fill
from typing import Any

from click import style

from grader.judge.result import Event
from grader.play.describe import UNKNOWN, Description
from grader.report.terminal import WIDTH, game_text
from grader.report.text import visible
from grader.text.phrasing import guesses

_SENTENCES = {
    "hints": {
        "right": "Its hints point the right way.",
        "swapped": "Its hints point the wrong way round.",
        "faulty": "Some of its hints are wrong or missing.",
        "none": "Its replies give no direction.",
        UNKNOWN: "Its replies differ by direction, in words that could not be read.",
    },
    "count": {
        "right": "A win tells the number of guesses.",
        "wrong": "A win tells a wrong number of guesses.",
        "none": "A win does not tell the number of guesses.",
        UNKNOWN: "No win could be played.",
    },
    "invalid": {
        "crash": 'It crashes on "abc".',
        "warns": 'It warns about "abc".',
        "ignored": 'It says nothing special about "abc".',
    },
    "strategy": {
        "bisection": "It halves the range each time.",
        "random": "It guesses at random.",
        "sequential": "It steps from one number to the next.",
        "other": "It neither halves the range, nor steps through it, nor guesses at random.",
        UNKNOWN: "Its strategy could not be read.",
    },
}
_ANSWERS = {"too_high": "too high", "too_low": "too low", "correct": "correct"}


def description_text(file: str, found: Description, sample: tuple[Event, ...]) -> str:
    facts = found.facts
    if found.role == "host":
        sentences = [_secret(facts), _tries(facts["tries"], "reads")]
    elif found.role == "guesser":
        sentences = ["It guesses your number.", _tries(facts["tries"], "makes"), _answers(facts["answers"])]
    else:
        sentences = ["It plays no guessing game." if found.role == "none" else "Its game is unknown.", found.reason]
    sentences += [choices[facts[fact]] for fact, choices in _SENTENCES.items() if fact in facts]
    blocks = [f"{style(visible(file), bold=True)}\n{fill(visible(' '.join(sentences)), WIDTH)}"]
    blocks.append(game_text(sample))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _secret(facts: dict[str, Any]) -> str:
    low, high = facts["low"], facts["high"]
    if UNKNOWN in (low, high):
        return "It holds a secret whose range could not be found."
    return f"It holds a secret that is always {low}." if low == high else f"It holds a secret from {low} to {high}."


def _tries(tries: int | str | None, verb: str) -> str:
    if tries is None:
        return "There is no limit on guesses."
    if isinstance(tries, str):
        return "Its limit on guesses could not be found."
    return f"It {verb} at most {guesses(tries)}."


def _answers(answers: dict[str, list[str]] | str) -> str:
    if isinstance(answers, str):
        return "The answers that it takes could not be found."
    typed = (" then ".join(f'"{line}"' for line in answers[key]) + f" for {name}" for key, name in _ANSWERS.items())
    return f"Type {', '.join(typed)}."
