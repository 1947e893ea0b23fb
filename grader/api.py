"""All that an assignment's checks.py needs. docs/api.md describes it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeVar

from grader.basis import SEEN
from grader.errors import Undecided
from grader.judge.accidents import accident
from grader.judge.check import Check, check
from grader.judge.finding import Finding, failed, passed, review, skipped
from grader.judge.library import find_check
from grader.judge.result import Exhibit
from grader.judge.rubric import bind_options
from grader.judge.work import Work
from grader.play.compare.calls import run_calls
from grader.play.compare.conversation import Conversation, conversations
from grader.play.compare.shown import ItemReader, readers, said_phrases
from grader.play.compare.values import parsed
from grader.play.examples import draw_examples, smallest
from grader.run.request import Call, Draws, Reply, Request, RunCell, Script
from grader.run.session import Session
from grader.run.transcript import Transcript
from grader.text.phrases import Phrases
from grader.text.vocabulary import vocabulary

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
    "Reply",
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

T = TypeVar("T")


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


def talk(
    work: Work,
    lines: Sequence[str],
    draws: Draws = Draws(),  # noqa: B008
    *,
    whole: bool = False,
    setting: Request = Request(),  # noqa: B008
) -> Transcript:
    """Run the program on these lines, with an answer put in for each question that is the student's own addition.

    With `whole`, the lines are all that the handout asks for, and the program is taken to its end. If a made-up answer
    then changes what it shows, the assignment's own checks of this file can pass, but their failures go to a person.
    The `setting` gives the command line, files, date, web replies and end of input.
    """
    placed = work.learn(_conversation, tuple(lines), whole, setting).type(lines, draws)
    work.rest_on(placed.basis if whole else SEEN)
    return placed.run


def _conversation(work: Work, lines: tuple[str, ...], whole: bool, setting: Request) -> Conversation:
    return conversations(replace(work.playable, setting=setting), lines, whole=whole)[0]


def from_reference(work: Work, ask: Callable[..., T], *arguments: object) -> T:
    """`ask(session, *arguments)` on the reference solution, or its recorded answer.

    The arguments and the answer are plain data, and `ask` has a return annotation by which the answer is read back.
    """
    return work.reference.answer(ask, *arguments)


def shown(runs: Sequence[Transcript], phrases: Phrases = (), *, work: Work | None = None) -> list[Shown]:
    """The numbers and key phrases of each run, less what every run shows in the same place, such as "Die 1".

    With `work`, a dash that the program writes in a label, as in "Total:-7", is no minus sign.
    """
    reader = readers(work.playable, phrases, ())[0] if work else ItemReader(phrases, vocabulary().pattern("denial"))
    return [
        Shown(
            [item.value for item in items if not isinstance(item.value, str)],
            # A program that always says "you win" has still said it.
            said_phrases(items)
            or said_phrases([item for item in reader.items(run) if item.turn and not item.in_prompt]),
        )
        for run, items in zip(runs, reader.without_wording(runs), strict=True)
    ]


def builtin(work: Work, use: str, **options: object) -> Finding:
    """Run a built-in check, such as builtin(work, "source.imports", allow=["math"]). Options are as in the YAML."""
    found = find_check(use, work.assignment.folder, work.spec.origin)
    return found.function(work, **bind_options(found, options, work.spec.origin)).settled()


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
