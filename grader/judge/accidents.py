"""Crashes and endless loops, in a beginner's words."""

from grader.judge.finding import Finding, failed
from grader.run.program import Program
from grader.run.transcript import Ending, Transcript


def accident(game: Transcript, when: str, *, caption: str = "", ending: Ending | None = None) -> Finding:
    """The finding for a run that broke. `when` completes "your program crashed...": "after the right guess".

    It must be free of the program's own wording and numbers, since it is part of the mistake that students share.
    """
    ending = ending or game.ending
    if ending.kind == "limit":
        message, mistake = f"Your program never finished {when}.", f"never finish {when}"
    else:
        message = f"Your program crashed {when}, with {ending.error}: {ending.message}"
        mistake = f"crash with {ending.error} {when}"
    return failed(message, game=game, line=ending.line, mistake=mistake, caption=caption)


def traceback_text(ending: Ending, program: Program) -> str:
    """A traceback of the student's own lines only."""
    frames = [
        f"{place.file}, {place}: {program.code_at(line)}"
        for line in dict.fromkeys(ending.stack)
        if (place := program.locate(line))
    ]
    last = f"Stopped at the limit on {ending.error}." if ending.kind == "limit" else f"{ending.error}: {ending.message}"
    return "\n".join([*frames, last])
