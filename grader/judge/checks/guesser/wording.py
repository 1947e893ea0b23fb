"""A game with a guessing program, in a beginner's words."""

from grader.play.guesser.games import Exchange, Position
from grader.play.guesser.wording import Meaning
from grader.text.phrasing import series

SAID: dict[Meaning, str] = {"too_high": "too big", "too_low": "too small", "correct": "correct"}
_ANSWERS_TOLD = 3


def told(position: Position) -> str:
    """The start of a sentence on what the program did next."""
    if not position.history:
        return "At the start your program"
    return f"We answered {series(map(_answer, position.history[-_ANSWERS_TOLD:]))}. Then your program"


def _answer(said: Exchange) -> str:
    typed = ", then ".join(f'"{line}"' if line else "Enter" for line in said.lines)
    if said.lines[-1].lower() == SAID[said.meaning]:
        return f"{typed} to {said.guess}"
    return f"{typed} ({SAID[said.meaning]}) to {said.guess}"


def span(numbers: range, word: str = "to") -> str:
    return str(numbers[0]) if len(numbers) == 1 else f"{numbers[0]} {word} {numbers[-1]}"
