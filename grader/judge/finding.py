"""What a check function returns."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.judge.result import Exhibit, Status
from grader.run.transcript import Transcript


@dataclass(frozen=True)
class Finding:
    status: Status
    message: str = ""
    game: Transcript | None = None  # the shortest run that proves it; a failure is confirmed by running it again
    line: int | None = None  # as a transcript or the syntax tree numbers it
    # What the program does wrong, free of its wording, to follow "41 students": "call a distance of 5 'close'".
    # Submissions with the same text here are grouped as having made the same mistake.
    mistake: str = ""
    caption: str = ""  # stands above the game, such as "The secret is 7."
    exhibits: tuple[Exhibit, ...] = ()


def passed(message: str = "", *, exhibits: Sequence[Exhibit] = ()) -> Finding:
    return Finding("pass", message, exhibits=tuple(exhibits))


def failed(
    message: str,
    *,
    game: Transcript | None = None,
    line: int | None = None,
    mistake: str = "",
    caption: str = "",
    exhibits: Sequence[Exhibit] = (),
) -> Finding:
    """Say what was typed, what the program did and what the handout wants."""
    return Finding("fail", message, game, line, mistake, caption, tuple(exhibits))


def review(
    message: str,
    *,
    game: Transcript | None = None,
    line: int | None = None,
    caption: str = "",
    exhibits: Sequence[Exhibit] = (),
) -> Finding:
    """Leave the check to a person, and say why."""
    return Finding("review", message, game, line, "", caption, tuple(exhibits))


def skipped(message: str) -> Finding:
    """There is nothing to judge, because of a mistake that another check reports."""
    return Finding("skipped", message)
