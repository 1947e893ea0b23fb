"""All that an assignment's checks.py needs. docs/api.md describes it; the built-in checks use the same pieces."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from grader.errors import Undecided
from grader.judge.accidents import accident
from grader.judge.check import Check, check
from grader.judge.compare.calls import run_calls
from grader.judge.compare.conversation import converse as talk
from grader.judge.compare.reference import from_reference
from grader.judge.compare.shown import Item, Phrases, items_of, without_wording
from grader.judge.compare.values import parsed
from grader.judge.finding import Finding, failed, passed, review, skipped
from grader.judge.library import find_check
from grader.judge.result import Exhibit
from grader.judge.work import Work
from grader.play.examples import draw_examples, smallest
from grader.run.request import Call, Draws, Request, RunCell, Script
from grader.run.session import Session
from grader.run.transcript import Transcript

if TYPE_CHECKING:
    from grader.play.guesser.games import Games
    from grader.play.host.observations import Host
    from grader.play.notebook.run import NotebookRun
    from grader.play.notebook.strategies import Kind, Search

__all__ = [
    "Call",
    "Called",
    "Check",
    "Draws",
    "Exhibit",
    "Finding",
    "Request",
    "RunCell",
    "Script",
    "Session",
    "Shown",
    "Transcript",
    "Undecided",
    "Work",
    "accident",
    "builtin",
    "call",
    "check",
    "draw_examples",
    "failed",
    "from_reference",
    "observe_guesser",
    "observe_host",
    "observe_notebook",
    "passed",
    "review",
    "shown",
    "skipped",
    "smallest",
    "talk",
]


@dataclass(frozen=True)
class Called:
    """One call of a student's function."""

    run: Transcript
    returned: bool
    value: Any  # plain data; an object of any other class is an Opaque with its repr
    arguments: Any  # the tuple of arguments, as the call left them


@dataclass(frozen=True)
class Shown:
    """What one run said, apart from its wording."""

    numbers: list[float]
    phrases: dict[str, int]  # the name of each phrase, with the line that printed it


def call(work: Work, function: str, *arguments: object, draws: Draws = Draws()) -> Called:  # noqa: B008
    """Import the student's file and call a function. The arguments must be literals: numbers, text, lists and so on."""
    run = run_calls(work.session, function, [repr(arguments)], draws)
    outcome = run.outcomes[-1]
    return Called(run, outcome.value is not None, parsed(outcome.value or "None"), parsed(outcome.arguments or "()"))


def shown(runs: Sequence[Transcript], phrases: Phrases = ()) -> list[Shown]:
    """The numbers and key phrases of each run, less what every run shows in the same place, such as "Die 1"."""
    return [
        Shown(
            [item.value for item in items if not isinstance(item.value, str)],
            # A program that always says "you win" has still said it.
            _phrases(items) or _phrases([item for item in items_of(run, phrases) if item.turn and not item.in_prompt]),
        )
        for run, items in zip(runs, without_wording(runs, phrases), strict=True)
    ]


def _phrases(items: Sequence[Item]) -> dict[str, int]:
    said = [item for item in items if item.is_phrase]
    return {str(item.value): item.line for item in [item for item in said if not item.in_prompt] or said}


def builtin(work: Work, use: str, **options: object) -> Finding:
    """Run a built-in check, such as builtin(work, "source.imports", allow=["math"]). Options are as in the YAML."""
    from grader.judge.rubric import bind_options

    found = find_check(use, work.assignment.folder, work.spec.origin)
    return found.function(work, **bind_options(found, options, work.spec.origin))


def observe_host(work: Work) -> "Host":
    """The games played with a program that holds the secret. The part needs `game:` rules."""
    from grader.judge.checks.host import observe

    return observe(work)


def observe_guesser(work: Work) -> "Games":
    """Every truthful game with a program that guesses. The part needs `game:` rules."""
    from grader.judge.checks.guesser import observe

    return observe(work)


def observe_notebook(work: Work) -> "tuple[NotebookRun, dict[Kind, list[Search]]]":
    """A notebook's one run, and its search functions by strategy. The part needs `game:` rules."""
    from grader.judge.checks.search import observe

    return observe(work)
