"""The record of a run in progress, and the means to stop it."""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from typing import Any, NoReturn

from grader.run.worker.frames import student_stack
from grader.run.worker.repeats import Loop, Repeats

Ending = tuple[str, str, str, tuple[int, ...]]  # kind, error, message, stack
Piece = tuple[str, int] | tuple[str, int, bool]  # text, line, and whether it is a prompt that went unanswered
Turn = tuple[Any, ...]  # output, ask, draws, comparisons, asides

EXITED: Ending = ("exited", "", "", ())
WAITING: Ending = ("waiting", "", "", ())
# The steps that are watched, at a limit, to see which loop is turning.
WATCHED_STEPS = 100
FIRST_WATCH = 2_000  # steps, unless patience is shorter
# How much of an endless turn is kept.
KEPT_PIECES, KEPT_REPEATS, KEPT_DRAWS = 60, 4, 10
MAX_ASIDES = 12  # in a turn
_ADDRESS = re.compile(r"(?<= at 0x)[0-9a-fA-F]{6,16}")
LONGEST_PAUSE = 50_000_000  # rounds of an empty loop: about a second on a student's own machine


def skip_pause(rounds: Any) -> Any:
    """Only the last round of an empty loop leaves a trace, so the others are free, like a sleep."""
    return rounds[-1:] if type(rounds) is range and not rounds[LONGEST_PAUSE:] else rounds


class Stop(BaseException):
    """Unwinds the program. Every later step raises it again, so a bare `except:` cannot keep the program alive."""


def without_addresses(text: str) -> str:
    """A function that is printed and not called shows its address, which differs from run to run."""
    return _ADDRESS.sub("7f0000000000", text)


class Recorder:
    def __init__(self) -> None:
        self.step_limit = self.output_limit = 0
        # A loop already found endless is stopped after `patience` steps, so that each further game costs little.
        self.stuck_lines: set[int] = set()
        self.patience = self.draws_made = 0
        self.loops: dict[int, Loop] = {}  # the simple ones, by their first line
        self.begin_run(())
        self.begin_step(dialogue=True)

    def begin_run(self, lines: Sequence[str], asides: Sequence[Any] = (), eof: bool = False) -> None:
        self.lines = lines
        self.eof = eof  # whether input ends after them
        self.asides = asides
        self.answered: list[tuple[str, str]] = []
        self.turns: list[Turn] = []
        self.output: list[Piece] = []
        self.draws: list[tuple[Any, ...]] = []
        self.comparisons: list[tuple[Any, ...]] = []

    def begin_step(self, dialogue: bool) -> None:
        self.dialogue = dialogue
        self.stopped: Ending | None = None
        self.overslept: Ending | None = None  # takes effect if the program has more to say or ask
        self.flooded: Ending | None = None  # takes effect unless a loop is found to blame
        self.status = 0
        self.withheld = ""  # see Outcome
        self.room = self.output_limit
        self.repeats = False  # see Outcome
        self.countdown = self.steps_granted = self.first_watch = min(self.patience, FIRST_WATCH)
        self.watched: list[tuple[int, ...]] = []

    def take_turn(self, ask: tuple[str, tuple[int, ...]] | None) -> Turn:
        turn = (tuple(self.output), ask, tuple(self.draws), tuple(self.comparisons), tuple(self.answered))
        self.output, self.draws, self.comparisons, self.answered = [], [], [], []
        return turn

    def write(self, text: str, line: int) -> None:
        if self.stopped or self.overslept:
            self.stop(self.overslept or EXITED)
        self.room -= len(text)
        if self.room >= 0:
            self.output.append((without_addresses(text) if " at 0x" in text else text, line))
        elif not self.flooded:
            self.flooded = ("limit", "output", "", (line,))
            self.give_up_on_loop()

    def read_line(self, prompt: str, stack: tuple[int, ...]) -> str:
        if prompt or self.stopped or self.overslept:
            self.write(prompt, stack[-1] if stack else 0)
            prompt = without_addresses(prompt) if " at 0x" in prompt else prompt
        if self.flooded:
            self.stop(self.flooded)
        if not self.dialogue:
            self.stop(("waiting", "", "", stack))
        turns = self.turns
        for site, letters, answer, since in self.asides:
            is_due = len(turns) >= since and len(self.answered) < MAX_ASIDES
            if is_due and set(site) <= set(stack) and letters == "".join(filter(str.isalpha, prompt)):
                self.answered.append((prompt, answer))
                self.write("\n", stack[-1] if stack else 0)
                return str(answer)
        if self.eof and len(turns) >= len(self.lines):
            self.output[len(self.output) - bool(prompt) :] = [(prompt, stack[-1] if stack else 0, True)]
            raise EOFError("EOF when reading a line")
        turns.append(self.take_turn((prompt, stack)))
        if len(turns) > len(self.lines):
            self.stop(WAITING)
        self.countdown = self.steps_granted = self.first_watch
        if self.watched:
            self.watched = []
        return self.lines[len(turns) - 1]

    def stop(self, ending: Ending) -> NoReturn:
        if not self.stopped:
            self.stopped = ending
        self.countdown = 0
        raise Stop

    def give_up_on_loop(self) -> None:
        """Stop the program as soon as it is clear which loop it is in."""
        self.countdown, self.steps_granted = 0, self.step_limit

    def tick(self) -> bool:
        """Called at each loop round, function call and exception handler of the program."""
        self.countdown -= 1
        if self.countdown < 0:
            self._watch_step()
        return True

    def _watch_step(self) -> None:
        if self.stopped:
            raise Stop
        if not self.watched:
            self.room_when_watched, self.rounds = self.room, Repeats(self.loops)
        self.watched.append(student_stack(frame := sys._getframe(2)))
        if self.steps_granted >= FIRST_WATCH:
            self.rounds.see(frame, self.draws_made, len(self.answered))
        if len(self.watched) < WATCHED_STEPS:
            return
        if len(self.watched) > WATCHED_STEPS and self.rounds.needs_more_rounds:
            return
        watched = set(self.watched[-WATCHED_STEPS:])
        lines = {stack[-1] for stack in watched if stack}
        is_known = lines <= self.stuck_lines and self.steps_granted >= self.patience
        if not is_known and self.rounds.needs_more_rounds:
            return
        self.watched, self.repeats = [], self.rounds.is_endless
        if self.repeats or is_known or self.steps_granted >= self.step_limit:
            self.stuck_lines |= lines
            limit = "output" if self.room < self.room_when_watched else "steps"
            self.stop(("limit", limit, "", min(watched, key=lambda stack: (len(stack), stack))))
        self.countdown = min(3 * self.steps_granted, self.step_limit - self.steps_granted)
        self.steps_granted += self.countdown

    def trim(self) -> None:
        """Keep only the start of a turn that was cut off, so that it does not matter when the cut came."""
        repeats: Counter[Piece] = Counter()
        kept = []
        for piece in self.output[:KEPT_PIECES]:
            repeats[piece] += len(piece[0]) != 1  # text typed out letter by letter is no repeat
            if repeats[piece] > KEPT_REPEATS:
                break
            kept.append(piece)
        self.output = kept
        del self.draws[KEPT_DRAWS:]
