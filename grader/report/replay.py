"""Playing the game behind a verdict by hand, with the same random draws."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Protocol

from msgspec.structs import replace

from grader.edits.screen import session_for
from grader.errors import Undecided, UserError, suggestion
from grader.judge.accidents import traceback_text
from grader.judge.result import Result, Verdict
from grader.judge.rubric import Rubric
from grader.report.text import visible
from grader.run.assemble import program_of
from grader.run.request import Call, Enter, Request, Step
from grader.run.session import Session
from grader.run.transcript import Transcript
from grader.submission.model import Submission

_MOST_SHOWN = 4000  # characters in one turn: an endless loop prints far more


class Console(Protocol):
    """Where a person plays."""

    how_to_stop: str
    how_to_end_input: str

    def show(self, text: str, *, bold: bool = False) -> None: ...

    def read(self) -> str | None:
        """The next line, or None to stop playing. Raises EOFError when the input has ended."""


def replay(rubric: Rubric, submission: Submission, result: Result, check_id: str, console: Console) -> None:
    """Play a check's game until it or the input ends. Raises UserError if there is no such game."""
    verdict, request = _game_of(result, check_id)
    file = next(check.part.file for check in rubric.checks if check.spec.id == verdict.id)
    console.show(f"Replaying {visible(verdict.id)}\n", bold=True)
    console.show("".join(f"{visible(line)}\n" for line in _introduction(verdict, console)) + "\n")
    for step in request.steps:
        if isinstance(step, Call) and step.dialogue:
            console.show(_call_text(step))
    try:
        with session_for(program_of(rubric.assignment, submission, file), [request]) as session:
            game = _converse(session, replace(request, lines=(), steps=tuple(map(_apart, request.steps))), console)
            console.show("".join(_results(game)))
            console.show(f"\n{visible(_closing(game, session))}\n", bold=True)
    except Undecided as doubt:
        raise UserError(f"{verdict.id} cannot be replayed. {doubt}") from None


def _game_of(result: Result, check_id: str) -> tuple[Verdict, Request]:
    by_id = {verdict.id: verdict for verdict in result.checks}
    playable = [verdict.id for verdict in result.checks if verdict.replay and not verdict.hidden]
    offer = f" You can replay {', '.join(playable)}." if playable else ""
    verdict = by_id.get(check_id)
    if verdict is None:
        raise UserError(f"There is no check named {check_id}.{suggestion(check_id, by_id)}{offer}")
    if verdict.hidden:
        raise UserError(f"{check_id} is a hidden check, so its game cannot be replayed.{offer}")
    if verdict.replay is None:
        reason = {"pass": "passes", "skipped": "was skipped"}.get(verdict.status, "was judged without a game")
        raise UserError(f"{check_id} {reason}, so there is nothing to replay.{offer}")
    return verdict, verdict.replay


def _introduction(verdict: Verdict, console: Console) -> list[str]:
    # The caption, then the date, the files, the web's replies and the command line.
    notes = takewhile(lambda event: event.kind == "note", verdict.transcript)
    lines = [verdict.message, *(note.text for note in notes)]
    if verdict.replay and (typed := [event.text or "(Enter)" for event in verdict.transcript if event.kind == "input"]):
        lines.append(f"The grader typed: {', '.join(typed)}. Type the same, or try your own. {console.how_to_stop}")
    if verdict.replay and verdict.replay.eof:
        lines.append(console.how_to_end_input)
    return lines


def _apart(step: Step) -> Step:
    """An entered line as at Python's prompt: it has its own output, and the next follows whatever it raises."""
    return Enter(False, step.line) if isinstance(step, Enter) else step


def _converse(session: Session, request: Request, console: Console) -> Transcript:
    """Play on with typed lines, and give the last run. Each line starts a new run, of which the new turn is shown."""
    while True:
        game = session.run(replace(request, eof=False))
        console.show(_shortened(game.turns[-1].text))
        if game.ending.kind != "waiting" or not request.steps[len(game.outcomes) - 1].dialogue:
            return game
        try:
            if (line := console.read()) is None:
                return game
        except EOFError:
            if request.eof:
                shown, game = game.turns[-1].text, session.run(request)
                console.show(_shortened(game.turns[-1].text.removeprefix(shown)))
            return game
        request = replace(request, lines=(*request.lines, line))


def _call_text(call: Call) -> str:
    arguments = call.arguments[:-2] + ")" if call.arguments.endswith(",)") else call.arguments
    return visible(f">>> {call.function}{arguments}") + "\n"


def _results(game: Transcript) -> Iterator[str]:
    for step, outcome in zip(game.request.steps, game.outcomes, strict=False):
        if isinstance(step, Call):
            if not step.dialogue:
                yield _call_text(step)
            yield _shortened(outcome.aside.text if outcome.aside else "")
            if outcome.value is not None:
                yield _shortened(outcome.value) + "\n"
        elif isinstance(step, Enter):
            yield visible(f">>> {step.line}") + "\n"
            yield _shortened(outcome.aside.text if outcome.aside else "")
            if outcome.ending.kind == "crashed" and outcome is not game.outcomes[-1]:
                yield _shortened(f"{outcome.ending.error}: {outcome.ending.message}") + "\n"
            elif outcome.value not in (None, "None"):
                yield _shortened(str(outcome.value)) + "\n"


def _shortened(text: str) -> str:
    cut = len(text) - _MOST_SHOWN
    return visible(text if cut <= 0 else f"{text[:_MOST_SHOWN]}\n({cut} more characters)\n")


def _closing(game: Transcript, session: Session) -> str:
    if game.ending.broke:
        return traceback_text(game.ending, session.program)
    if game.ending.kind == "waiting":
        return "The program was still waiting for input."
    return f"The program ended with exit status {game.status}." if game.status else "The program ended."
