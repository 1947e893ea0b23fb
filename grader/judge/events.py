"""A transcript as the events that a verdict shows."""

import shlex
from collections.abc import Iterator

from grader.judge.accidents import traceback_text
from grader.judge.result import Event
from grader.run.program import Program
from grader.run.request import Request
from grader.run.transcript import Piece, Transcript

MAX_EVENTS = 80
MAX_EVENT_TEXT = 2_000
END_OF_INPUT = "(end of input: Ctrl-D)"


def events_of(
    game: Transcript, program: Program, blamed_line: int | None = None, caption: str = ""
) -> tuple[Event, ...]:
    """The dialogue in order. Output of the last turn that came from `blamed_line` is marked."""
    events = [Event("note", text[:MAX_EVENT_TEXT]) for text in (caption, *setting_of(game.request, program)) if text]
    for number, turn in enumerate(game.turns):
        is_last = number == len(game.turns) - 1
        for piece in _joined(turn.output):
            place = program.locate(piece.line)
            blamed = is_last and piece.line == blamed_line
            if piece.text:
                events.append(Event("output", piece.text[:MAX_EVENT_TEXT], place.line if place else None, blamed))
            if piece.unanswered:
                events.append(Event("input", END_OF_INPUT))
        if not is_last:
            events.append(Event("input", game.request.lines[number]))
    if game.ending.broke:
        events.append(Event("error", traceback_text(game.ending, program)))
    if len(events) > MAX_EVENTS:
        half = MAX_EVENTS // 2
        events[half:-half] = [Event("note", f"({len(events) - 2 * half} lines left out)")]
    return tuple(events)


def setting_of(request: Request, program: Program) -> Iterator[str]:
    """What a student needs, besides the typed lines, to repeat a run."""
    if request.today:
        yield f"Today is {request.today}."
    sources = [source.text for source in program.sources]
    for name, text in request.files:
        # Of the files that a check lays, this run may be about only those on its command line.
        if text is not None and (not request.args or any(name in each for each in (*request.args, *sources))):
            yield f"{name} holds:\n{text.rstrip()}" if text.strip() else f"{name} is empty."
    for reply in request.web:
        yield f"{reply.address or 'The web'} answers with status {reply.status}: {reply.body}"
    if request.args:
        yield f"We ran: python {shlex.join((program.source.name.rpartition('/')[2], *request.args))}"


def _joined(output: tuple[Piece, ...]) -> list[Piece]:
    """Text that was written letter by letter, as whole lines."""
    pieces: list[Piece] = []
    for piece in output:
        is_open = pieces and not pieces[-1].text.endswith("\n") and not pieces[-1].unanswered
        if is_open and (pieces[-1].line == piece.line or not piece.text.strip()):
            pieces[-1] = Piece(pieces[-1].text + piece.text, pieces[-1].line, piece.unanswered)
        else:
            pieces.append(piece)
    return pieces
