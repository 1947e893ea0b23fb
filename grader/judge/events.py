"""A transcript as the events that a verdict shows."""

from grader.judge.accidents import traceback_text
from grader.judge.result import Event
from grader.run.program import Program
from grader.run.transcript import Piece, Transcript

MAX_EVENTS = 80
MAX_EVENT_TEXT = 2_000


def events_of(
    game: Transcript, program: Program, blamed_line: int | None = None, caption: str = ""
) -> tuple[Event, ...]:
    """The dialogue in order. Output of the last turn that came from `blamed_line` is marked."""
    events = [Event("note", caption)] if caption else []
    for number, turn in enumerate(game.turns):
        is_last = number == len(game.turns) - 1
        for piece in _joined(turn.output):
            place = program.locate(piece.line)
            blamed = is_last and piece.line == blamed_line
            events.append(Event("output", piece.text[:MAX_EVENT_TEXT], place.line if place else None, blamed))
        if not is_last:
            events.append(Event("input", game.request.lines[number]))
    if game.ending.broke:
        events.append(Event("error", traceback_text(game.ending, program)))
    if len(events) > MAX_EVENTS:
        half = MAX_EVENTS // 2
        events[half:-half] = [Event("note", f"({len(events) - 2 * half} lines left out)")]
    return tuple(events)


def _joined(output: tuple[Piece, ...]) -> list[Piece]:
    """Text that was written letter by letter, as whole lines."""
    pieces: list[Piece] = []
    for piece in output:
        if pieces and not pieces[-1].text.endswith("\n") and (pieces[-1].line == piece.line or not piece.text.strip()):
            pieces[-1] = Piece(pieces[-1].text + piece.text, pieces[-1].line)
        else:
            pieces.append(piece)
    return pieces
