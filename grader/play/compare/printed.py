"""A run's output as the lines on a screen, and the pieces of text that a program's source holds."""

import re
from typing import NamedTuple

from grader.run.program import Program
from grader.run.transcript import Transcript
from grader.text.normal import without_codes

_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%[-\d.]*[sdfr]|\n")


class Line(NamedTuple):
    text: str  # with no space at its end
    source: int  # the program's line that wrote its last visible part
    turn: int
    is_prompt: bool


def lines_shown(run: Transcript) -> list[Line]:
    lines = []
    for number, turn in enumerate(run.turns):
        text, source = "", 0
        for index, piece in enumerate(turn.output):
            is_prompt = piece.unanswered or bool(turn.ask and turn.ask.prompt and index == len(turn.output) - 1)
            if is_prompt and piece.text and text:
                lines.append(Line(text.rstrip(), source, number, False))
                text = ""
            *ended, rest = without_codes(piece.text).replace("\r\n", "\n").split("\n")
            for part in ended:
                lines.append(Line((text + part).rstrip(), piece.line if part.strip() else source, number, is_prompt))
                text = ""
            text, source = text + rest, piece.line if rest.strip() else source
            if is_prompt and text:
                lines.append(Line(text.rstrip(), source, number, True))
                text = ""
        if text:  # a question may be printed, and its answer read with no prompt
            lines.append(Line(text.rstrip(), source, number, turn.ask is not None))
    return lines


def replies(run: Transcript) -> list[Line]:
    """The lines that can depend on what the program is given: no prompt, and no greeting before the first."""
    return [line for line in lines_shown(run) if not line.is_prompt and line.turn >= first_reply(run)]


def first_reply(run: Transcript) -> int:
    """The first turn that can depend on what the program is given."""
    request = run.request
    is_given = request.args or request.today or request.web or any(text is not None for _, text in request.files)
    return 1 if run.typed and not is_given else 0


def literals(program: Program) -> frozenset[str]:
    """The fixed pieces of text that it may print."""
    pieces = (piece.strip() for text in program.texts for piece in _PLACEHOLDER.split(without_codes(text)))
    return frozenset(filter(None, pieces))


def echoes(run: Transcript) -> list[str]:
    """What a program could repeat of what it is given."""
    return [text.strip() for text in (*run.request.args, *run.typed)]
