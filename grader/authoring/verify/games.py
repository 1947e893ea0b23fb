"""Telling whether a planted mistake changes what a program does, on more games than the checks play."""

import ast
import shlex
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from dataclasses import replace as changed
from functools import cached_property
from random import Random
from typing import Literal

import msgspec
from msgspec.structs import replace

from grader.edits.screen import is_same, play
from grader.judge.check import Check
from grader.judge.finding import Finding, passed
from grader.judge.grading import grade
from grader.judge.rubric import Rubric
from grader.judge.work import Work
from grader.run.program import Program
from grader.run.request import Call, CollectFigures, Draws, Enter, Request, RunCell, Step, Watch
from grader.run.reuse import can_reuse_worker, uses_files
from grader.run.transcript import Outcome, Transcript, Turn
from grader.run.watched import Drawn
from grader.submission.model import Submission
from grader.text.phrasing import quoted

MOST_RECORDED = 400
NEW_GAMES = 150
MOST_TURNS = 25
END_CHANCE = 0.2  # at each question, where input may end

Change = Literal["none", "wording", "behaviour"]


@dataclass(frozen=True)
class Difference:
    change: Change
    example: str = ""


def requests_of_checks(rubric: Rubric, submission: Submission) -> list[Request]:
    """All that the checks of one file ask its program to do."""
    found: list[Request] = []

    def listen(work: Work) -> Finding:
        found.extend(work.session.requests)
        return passed()

    last = rubric.checks[-1]
    spec = changed(last.spec, id="listen", after=(), points=0)
    listener = changed(last, spec=spec, check=Check(listen, "", needs_code=False, needs_game=False), options={})
    grade(changed(rubric, checks=(*rubric.checks, listener)), submission, confirm=False)
    return list(dict.fromkeys(replace(request, probe=False, trace=False) for request in found))


class Behaviour:
    """What the reference does, in the checks' own games and in new ones mixed from their inputs."""

    def __init__(self, program: Program, requests: Sequence[Request], seed: int) -> None:
        chance = Random(seed)
        may_write = uses_files(program) or not can_reuse_worker(program)
        requests = [replace(request, collect=may_write) for request in requests or _whole_runs(program)]
        # Input that breaks the reference is input that the handout does not mention.
        recorded = [game for game in play(program, requests) if not game.ending.broke]
        mixed = [
            game for mix in (_mixed_dialogues, _mixed_calls, _mixed_lines) for game in mix(program, recorded, chance)
        ]
        kept = chance.sample(recorded, min(len(recorded), MOST_RECORDED))
        self.games = sorted(
            [*kept, *(game for game in mixed if not game.ending.broke)], key=lambda game: len(game.turns)
        )

    @cached_property
    def _fixed(self) -> set[str]:
        return _fixed_text(self.games)

    def compared_with(self, program: Program) -> Difference:
        games = play(program, [game.request for game in self.games])
        if not games:
            return Difference("behaviour", "It cannot be compared with the reference.")
        fixed = _fixed_text(games)
        for ours, theirs in zip(self.games, games, strict=True):
            if _essence(ours, self._fixed | fixed) != _essence(theirs, self._fixed | fixed):
                return Difference("behaviour", _example(ours, theirs))
        return Difference("none" if all(map(is_same, self.games, games)) else "wording")


def _whole_runs(program: Program) -> list[Request]:
    """Requests that just run the script or every cell, for a file whose checks play no game."""
    if program.source.cells is None:
        return [Request()]
    cells = tuple(RunCell(False, index) for index in range(len(program.source.cells)))
    return [Request(steps=cells), Request(steps=(Watch(False), *cells, CollectFigures(False)))]


def _mixed_dialogues(program: Program, recorded: list[Transcript], chance: Random) -> list[Transcript]:
    """New games under new draws, in which each question gets one of the answers that the checks gave it."""
    answers = defaultdict(list)
    for game in recorded:
        for turn, line in zip(game.turns, game.typed, strict=False):
            if turn.ask:
                answers[turn.ask.stack].append(line)
    dialogues = [game.request for game in recorded if game.typed]
    requests = [
        replace(chance.choice(dialogues), lines=(), draws=Draws(tuple(chance.random() for _ in range(4)), seed))
        for seed in range(NEW_GAMES if dialogues else 0)
    ]
    finished = []
    for turns in range(MOST_TURNS + 1):
        # Input stays open while a game grows, or it would end before its first line.
        games = play(program, [replace(request, eof=False) for request in requests])
        growing, requests = requests, []
        for request, game in zip(growing, games, strict=False):
            ask, is_ended = game.ask, request.eof and chance.random() < END_CHANCE
            if ask and answers[ask.stack] and turns < MOST_TURNS and not is_ended:
                requests.append(replace(request, lines=(*request.lines, chance.choice(answers[ask.stack]))))
            else:
                finished.append(request)
    return play(program, finished)


def _mixed_calls(program: Program, recorded: list[Transcript], chance: Random) -> list[Transcript]:
    """New calls, in which each argument is taken from another call of the same function."""
    calls = defaultdict(list)
    for game in recorded:
        setup = tuple(step for step in game.request.steps if not isinstance(step, Call))
        for step in game.request.steps:
            if isinstance(step, Call):
                arguments = ast.literal_eval(step.arguments)
                calls[step.function, len(arguments)].append((replace(game.request, steps=setup), step, arguments))
    requests = []
    for (_, size), known in calls.items():
        for _ in range(NEW_GAMES if size > 1 else 0):
            request, call, _ = chance.choice(known)
            arguments = tuple(chance.choice(known)[2][index] for index in range(size))
            requests.append(replace(request, steps=(*request.steps, replace(call, arguments=repr(arguments)))))
    return play(program, list(dict.fromkeys(requests)))


def _mixed_lines(program: Program, recorded: list[Transcript], chance: Random) -> list[Transcript]:
    """New sequences of lines, in which the objects of one go on with the end of another."""
    known = [game.request for game in recorded if isinstance(game.request.steps[-1], Enter)]
    requests = []
    for _ in range(NEW_GAMES if known else 0):
        first, second = chance.choices(known, k=2)
        lines = [step for step in second.steps if isinstance(step, Enter)]
        steps = (*first.steps, *lines[chance.randrange(len(lines)) :])
        # A call may now be refused that was not, or the other way round.
        apart = (replace(step, dialogue=False, raises="") if isinstance(step, Enter) else step for step in steps)
        requests.append(replace(first, steps=tuple(apart)))
    return play(program, list(dict.fromkeys(requests)))


def _all_turns(game: Transcript) -> list[Turn]:
    return [*game.turns, *(outcome.aside for outcome in game.outcomes if outcome.aside)]


def _fixed_text(games: list[Transcript]) -> set[str]:
    """Banners, prompts and farewells: what is printed in every whole game, and so says nothing about any."""
    whole = {
        frozenset(p.text for turn in _all_turns(g) for p in turn.output) for g in games if g.ending.kind == "exited"
    }
    first, *others = whole or {frozenset()}
    return set(first.intersection(*others)) if others else set()


def _essence(game: Transcript, fixed: set[str]) -> object:
    said = ["".join(piece.text for piece in turn.output if piece.text not in fixed) for turn in _all_turns(game)]
    steps = zip(game.request.steps, game.outcomes, strict=False)
    results = [(outcome.ending.kind, _value(step, outcome), outcome.arguments) for step, outcome in steps]
    return said, results, bool(game.status), _written(game)


def _written(game: Transcript) -> dict[str, list[bytes]]:
    """The lines of each file that it wrote. As with the number of a failing status, their ends are free."""
    return {name: content.splitlines() for name, content in game.files}


def _value(step: Step, outcome: Outcome) -> object:
    """What a step returned. Of figures only the data is kept, since titles, colours and sizes are free."""
    if isinstance(step, Enter):
        return outcome.value or f"raises {outcome.ending.error}"
    if not isinstance(step, CollectFigures) or outcome.value is None:
        return outcome.value
    return [(figure.histograms, figure.lines) for figure in msgspec.json.decode(outcome.value, type=Drawn)]


def _example(ours: Transcript, theirs: Transcript) -> str:
    given = f"With the arguments {shlex.join(ours.request.args)}: " if ours.request.args else ""
    return given + _first_difference(ours, theirs)


def _first_difference(ours: Transcript, theirs: Transcript) -> str:
    for number, (our, their) in enumerate(zip(ours.turns, theirs.turns, strict=False)):
        if (our.text != their.text and number) or bool(our.ask) != bool(their.ask):
            drawn = f" (drawn: {ours.draws[0].value})" if ours.draws else ""
            typed = f"After {', '.join(ours.typed[:number])}" if number else "At the start"
            return f"{typed}{drawn} it {_did(their)}, where the reference {_did(our)}."
    steps = ours.request.steps
    for index, (step, our_step, their_step) in enumerate(zip(steps, ours.outcomes, theirs.outcomes, strict=False)):
        if isinstance(step, Call) and our_step.value != their_step.value:
            return (
                f"{step.function}{step.arguments} gives {their_step.value}, where the reference gives {our_step.value}."
            )
        if isinstance(step, Enter) and (wanted := _value(step, our_step)) != (found := _value(step, their_step)):
            lines = (each.line for each in steps[: index + 1] if isinstance(each, Enter))
            return f"{'; '.join(lines)}: {found}, where the reference has {wanted}."
    if broken := [outcome.ending for outcome in theirs.outcomes if outcome.ending.broke]:
        return f"It stops with {broken[0].error}, where the reference does not."
    if bool(ours.status) != bool(theirs.status):
        return f"It ends with exit status {theirs.status}, where the reference has {ours.status}."
    our_files, their_files = _written(ours), _written(theirs)
    if names := [name for name in our_files | their_files if our_files.get(name) != their_files.get(name)]:
        return f"It {_wrote(their_files, names[0])}, where the reference {_wrote(our_files, names[0])}."
    pairs = zip(_all_turns(ours), _all_turns(theirs), strict=False)
    return next(
        (f"It {_did(b)}, where the reference {_did(a)}." for a, b in pairs if a.text != b.text), "Its figures differ."
    )


def _wrote(files: dict[str, list[bytes]], name: str) -> str:
    if name not in files:
        return f"does not write {name}"
    text = b"\n".join(files[name]).decode(errors="replace")
    return f"writes {quoted(text, 60)} to {name}"


def _did(turn: Turn) -> str:
    shown = f"prints {quoted(' '.join(turn.text.split()), 60)}" if turn.text.strip() else "prints nothing"
    return f"{shown} and {'asks' if turn.ask else 'ends'}"
