"""The record of a run in progress, and the means to stop it."""

import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from grader.run.worker.frames import student_stack

Ending = tuple[str, str, str, tuple[int, ...]]  # kind, error, message, stack
Turn = tuple[Any, ...]  # output, ask, draws, comparisons

EXITED: Ending = ("exited", "", "", ())
WAITING: Ending = ("waiting", "", "", ())
# A loop already found endless is stopped after this many steps, so that each further game costs little.
PATIENCE = 2_000
# The steps that are watched, at a limit, to see which loop is turning.
WATCHED_STEPS = 100
KEPT_PIECES_OF_ENDLESS_OUTPUT = 6


class Stop(BaseException):
    """Unwinds the program. Every later step raises it again, so a bare `except:` cannot keep the program alive."""


class Recorder:
    def __init__(self, limits: dict[str, Any]) -> None:
        self.step_limit: int = limits["steps"]
        self.output_limit: int = limits["output"]
        self.stuck_lines: set[int] = set()
        self.begin_run(())
        self.begin_step(dialogue=True)

    def begin_run(self, lines: Sequence[str]) -> None:
        self.lines = lines
        self.turns: list[Turn] = []
        self.output: list[tuple[str, int]] = []
        self.draws: list[tuple[Any, ...]] = []
        self.comparisons: list[tuple[Any, ...]] = []

    def begin_step(self, dialogue: bool) -> None:
        self.dialogue = dialogue
        self.stopped: Ending | None = None
        self.room = self.output_limit
        self.countdown = PATIENCE
        self.steps_granted = PATIENCE
        self.watched: list[tuple[int, ...]] = []

    def take_turn(self, ask: tuple[str, tuple[int, ...]] | None) -> Turn:
        turn = (tuple(self.output), ask, tuple(self.draws), tuple(self.comparisons))
        self.output, self.draws, self.comparisons = [], [], []
        return turn

    def write(self, text: str, line: int) -> None:
        if self.stopped:
            raise Stop
        self.room -= len(text)
        if self.room >= 0:
            self.output.append((text, line))
        else:
            self.countdown = 0

    def read_line(self, prompt: str, stack: tuple[int, ...]) -> str:
        if prompt or self.stopped:
            self.write(prompt, stack[-1] if stack else 0)
        if not self.dialogue:
            self.stop(("waiting", "", "", stack))
        turns = self.turns
        turns.append(self.take_turn((prompt, stack)))
        if len(turns) > len(self.lines):
            self.stop(WAITING)
        self.countdown = self.steps_granted = PATIENCE
        return self.lines[len(turns) - 1]

    def stop(self, ending: Ending) -> NoReturn:
        if not self.stopped:
            self.stopped = ending
        self.countdown = 0
        raise Stop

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
            self.room_when_watched = self.room
        self.watched.append(student_stack(sys._getframe(2)))
        if len(self.watched) < WATCHED_STEPS:
            return
        watched, self.watched = self.watched, []
        lines = {stack[-1] for stack in watched if stack}
        if self.room < 0 or self.steps_granted >= self.step_limit or lines <= self.stuck_lines:
            self.stuck_lines |= lines
            del self.output[KEPT_PIECES_OF_ENDLESS_OUTPUT:]
            limit = "output" if self.room < self.room_when_watched else "steps"
            self.stop(("limit", limit, "", min(watched, key=lambda stack: (len(stack), stack))))
        self.countdown = self.step_limit - self.steps_granted
        self.steps_granted = self.step_limit
