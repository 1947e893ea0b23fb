"""What keeps a file or a cell from running."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    """Why code cannot be run, in a beginner's words."""

    message: str
    line: int | None = None
    mistake: str = ""  # see Finding.mistake
    waits: bool = False  # the cause is a limit of the grader's, so the code may well be right
