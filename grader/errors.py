"""The ways in which Playgrade gives up: a wrong call, and a question that it cannot decide."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.basis import Unread


class UserError(Exception):
    """A wrong call or a bad file. The message names the cause, and the command exits with 2."""


class Undecided(Exception):
    """The grader cannot tell. The message says why, and the check waits for a person."""

    def __init__(self, *why: object, unread: "Unread | None" = None) -> None:
        super().__init__(*why)
        self.unread = unread  # the words that somebody could explain to settle it


class Unlucky(Undecided):
    """The doubt comes from the machine, such as a time-out under load, so grading again may settle it."""


class NotInBrowser(Undecided):
    """A check needs what only an installed Python has."""

    ADVICE = "This page cannot check that. Use the installed `playgrade check` for it. You lose nothing here."

    def __init__(self, why: str) -> None:
        super().__init__(f"{why} {self.ADVICE}")


class RubricFault(Undecided):
    """The assignment is at fault, so the student loses nothing."""


def suggestion(found: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, with a leading space, or nothing."""
    by_folded = {choice.casefold(): choice for choice in choices}
    nearest = get_close_matches(found.casefold(), by_folded, n=1)
    return f" Did you mean {by_folded[nearest[0]]}?" if nearest else ""
