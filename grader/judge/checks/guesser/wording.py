"""A game with a guessing program, in a beginner's words."""

from grader.play.guesser.games import Exchange, Position
from grader.play.guesser.wording import CORRECT, TOO_HIGH, TOO_LOW
from grader.play.text import plain
from grader.run.transcript import Transcript
from grader.text.phrasing import series

SAID = {TOO_HIGH: "too big", TOO_LOW: "too small", CORRECT: "correct"}
_ANSWERS_TOLD = 3


def told(position: Position) -> str:
    """The start of a sentence on what the program did next."""
    if not position.history:
        return "At the start your program"
    return f"We answered {series(map(_answer, position.history[-_ANSWERS_TOLD:]))}. Then your program"


def _answer(said: Exchange) -> str:
    typed = ", then ".join(f'"{line}"' if line else "Enter" for line in said.lines)
    if plain(said.lines[-1]) == SAID[said.meaning]:
        return f"{typed} to {said.guess}"
    return f"{typed} ({SAID[said.meaning]}) to {said.guess}"


def secret_caption(position: Position) -> str:
    """Names a secret for which every answer of the game is true."""
    if position.secret is not None:
        return f"We are thinking of {position.secret}."
    if position.won:
        return f"We are thinking of {position.history[-1].guess}."
    others = [number for number in position.possible[:2] if number != position.guess]
    return f"We are thinking of {others[0]}." if others and position.history else ""


def asked_line(run: Transcript) -> int | None:
    """The line of the last question that was answered."""
    asks = [turn.ask for turn in run.turns[:-1] if turn.ask]
    return asks[-1].line if asks else None


def span(numbers: range, word: str = "to") -> str:
    return str(numbers[0]) if len(numbers) == 1 else f"{numbers[0]} {word} {numbers[-1]}"
