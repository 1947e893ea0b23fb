"""Running requests against one compiled program, and packing what happened as plain data."""

import atexit
import builtins
import errno
import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from sys import settrace
from time import monotonic
from types import ModuleType
from typing import Any

from grader.run.worker import chance, clock, libraries
from grader.run.worker.console import Console
from grader.run.worker.files import Files
from grader.run.worker.frames import traceback_lines
from grader.run.worker.guard import Guard
from grader.run.worker.imports import Imports
from grader.run.worker.names import COSTLY_LIMITS, LEFT, PAUSE, RIGHT, TICK
from grader.run.worker.own_files import Namespace, OwnFiles
from grader.run.worker.probe import Probe, pass_through
from grader.run.worker.recorder import EXITED, WAITING, Ending, Recorder, Stop, skip_pause, without_addresses
from grader.run.worker.steps import NOTHING, Steps, Yield
from grader.run.worker.surroundings import Surroundings
from grader.run.worker.timers import Handler, SystemTimers, Timers
from grader.run.worker.web import Web

MAX_MESSAGE = 500
# A batch is answered in part once it has taken this much, so that the grader can tell slow from stuck.
REPLY_SECONDS = 0.25
REPLY_CHARACTERS = 1_000_000
_RESERVE_BYTES = 8_000_000  # given back when a program has used all the memory, to record that it did
_OWN_FRAMES = 13  # the worker's, below a program and above it, which must not count against its recursion
_BUILTINS = vars(builtins)


class Executor:
    def __init__(self, make_timers: Callable[[Handler], Timers] = SystemTimers) -> None:
        """Take over this interpreter. A fork server does it once, and each of its workers then only has to `load`."""
        self._recorder = recorder = Recorder()
        self._chance = chance.Chance(recorder)
        self._clock = clock.Clock(self._chance, recorder)
        self._guard = Guard(recorder, make_timers)
        self._console = Console(recorder)
        self._files = Files(recorder, self._console)
        self._own_files = OwnFiles()
        self.steps = Steps(recorder, self._chance, self._own_files)
        self._probe = probe = Probe(recorder)
        self._hooks: dict[bool, dict[str, Any]] = {
            True: {LEFT: probe.left, RIGHT: probe.right},
            False: {LEFT: pass_through, RIGHT: pass_through},
        }
        self._namespace: Namespace = {}
        self._reserve = bytes(_RESERVE_BYTES)
        _keep_own_builtins()
        self._console.install()
        chance.install(self._chance)
        clock.install(self._clock)
        self._web = Web(recorder)
        self._surroundings = Surroundings(recorder, self._chance, self._web)
        self._imports = Imports(self._surroundings.stand_ins, self._loading_library)
        _BUILTINS.update({TICK: recorder.tick, PAUSE: skip_pause})
        atexit._clear()
        sys.dont_write_bytecode = True
        _hide_own_frames()

    def load_libraries(self, names: list[str]) -> None:
        """Import required libraries before any program. What they print meanwhile is dropped."""
        streams = sys.stdin, sys.stdout, sys.stderr
        self._console.reopen()  # a library may keep the streams that it finds
        libraries.load_required(names)
        sys.stdin, sys.stdout, sys.stderr = streams

    def load(self, program: dict[str, Any], limits: dict[str, Any], outgoing: int) -> None:
        """Take a program. Another may follow, if this one `is_isolated`."""
        self._name, self._has_prelude = program["path"].rpartition("/")[2], program["prelude"] is not None
        self._is_isolated = program["is_isolated"]
        # Most turns recur from game to game, so each is sent once and then named by its number.
        self._turn_numbers: dict[Any, int] = {}
        self._outcome_numbers: dict[Any, int] = {}
        self._imports.own_names = program["own_names"]
        self._own_files.load(program)
        self.steps.load(program)
        self._probe.sites, self._recorder.loops = program["sites"], program["loops"]
        self._chance.constants = program["constants"]
        self._recorder.step_limit, self._recorder.output_limit = limits["steps"], limits["output"]
        self._guard.load(limits, outgoing, program["has_libraries"])
        self._files.load(folder := self._own_files.folder, limits["quota"], program["sees_file_details"])
        os.environ.update(HOME=folder, USERPROFILE=folder, TMPDIR=folder)

    def take_hooks_away(self, cpu_seconds: float) -> None:
        """Give back Python's own `print`, `input` and `open`. The draws and the clock stay, and one limit on time."""
        self._guard.end_worker_after(cpu_seconds)
        self._console.uninstall()
        self._files.uninstall()
        self._surroundings.uninstall()

    def begin_run(self, draws: list[Any], args: list[str], today: str, web: list[Any]) -> Namespace:
        """The namespace of a new `__main__`, in an interpreter that is as `python NAME ARGS` would find it."""
        self._namespace.clear()  # frees the last game's memory now, not at some later collection
        self._own_files.start_afresh()
        self._clock.start(today)
        self._chance.steer(draws)
        self._web.replies = web
        if not self._is_isolated:
            os.chdir(self._own_files.home)
            self._own_files.forget_listings()
        sys.argv = [self._name, *args]
        self._namespace = vars(main := ModuleType("__main__"))
        self._namespace.update(__file__=self._own_files.script, __builtins__=builtins)
        sys.modules["__main__"] = main
        return self._namespace

    def let_go(self) -> None:
        """Hold the program's objects no longer, so that they can be dropped."""
        self._namespace = {}

    def run_batch(self, requests: list[Any], shortcuts: list[Any]) -> list[Any]:
        recorder, guard = self._recorder, self._guard
        stuck_lines, recorder.patience, hazards, guard.hurry_seconds = shortcuts
        recorder.stuck_lines = set(stuck_lines)
        guard.hazards = {line: (is_trap, ending) for line, is_trap, ending in hazards}
        known_turns, known_outcomes = len(self._turn_numbers), len(self._outcome_numbers)
        deadline = monotonic() + REPLY_SECONDS
        self._room = REPLY_CHARACTERS
        runs = []
        for request in requests:
            runs.append(self._run(*request))
            if self._room < 0 or monotonic() > deadline:
                break
        guard.rest()
        new_turns = list(islice(self._turn_numbers, known_turns, None))
        new_outcomes = list(islice(self._outcome_numbers, known_outcomes, None))
        return [new_turns, new_outcomes, runs, sorted(recorder.stuck_lines)]

    @contextmanager
    def _loading_library(self) -> Iterator[None]:
        with self._guard.loading_library(), self._chance.set_aside():
            yield

    def _run(
        self,
        lines: list[str],
        draws: list[Any],
        steps: list[Any],
        probe: bool,
        trace: bool,
        asides: list[Any],
        eof: bool,
        args: list[str],
        collect: bool,
        files: list[Any],
        today: str,
        web: list[Any],
    ) -> list[list[int]]:
        recorder, turn_numbers, outcome_numbers = self._recorder, self._turn_numbers, self._outcome_numbers
        self.begin_run(draws, args, today, web)
        recorder.begin_run(lines, asides, eof)
        self._console.reopen()
        _BUILTINS.update(self._hooks[probe])
        before = self._take_step(self.steps.prelude, [], True, False, False) if self._has_prelude else (EXITED,)
        outcomes = []
        for number, (kind, dialogue, *fields) in enumerate(steps, 1):
            is_end = not self._is_isolated and kind == "Script" and number == len(steps)
            if before[0] is not EXITED:
                outcome = before
            else:
                outcome = self._take_step(getattr(self.steps, kind), fields, dialogue, trace, is_end)
            outcomes.append(outcome_numbers.setdefault(outcome, len(outcome_numbers)))
            if dialogue and outcome[0] is not EXITED:
                break
        if recorder.stopped is not WAITING:
            recorder.turns.append(recorder.take_turn(None))
        if not self._is_isolated:
            self._files.close_all()
            os.chdir(self._own_files.folder)  # the grader may now empty it
        return [[turn_numbers.setdefault(turn, len(turn_numbers)) for turn in recorder.turns], outcomes]

    def _take_step(
        self, step: Callable[..., Yield], fields: list[Any], dialogue: bool, trace: bool, is_end: bool
    ) -> tuple[Any, ...]:
        recorder = self._recorder
        recorder.begin_step(dialogue)
        held = None if dialogue else recorder.take_turn(None)
        lines_run: set[int] = set()
        ending, (value, arguments, attributes) = self._attempt(step, fields, lines_run, trace)
        if is_end and not recorder.stopped and ending[0] != "limit":
            self._attempt(None, [], lines_run, trace)
        ending = recorder.stopped or recorder.flooded or ending
        if ending[0] == "limit" or ending[1] == "RecursionError":
            self._after_limit(ending)
        self._room -= recorder.output_limit - recorder.room
        aside = None
        if held is not None:
            aside = self._turn_numbers.setdefault(recorder.take_turn(None), len(self._turn_numbers))
            recorder.output, recorder.draws, recorder.comparisons = list(held[0]), list(held[2]), list(held[3])
        lines = tuple(sorted(lines_run)) if trace else ()
        return (
            ending,
            aside,
            value,
            arguments,
            lines,
            recorder.status,
            attributes,
            recorder.withheld,
            recorder.repeats,
        )

    def _attempt(
        self, step: Callable[..., Yield] | None, fields: list[Any], lines_run: set[int], trace: bool
    ) -> tuple[Ending, Yield]:
        """Take a step within the limits. With none, end the program."""
        guard = self._guard
        try:
            try:
                guard.begin_step()
                if trace or guard.hazards:
                    settrace(guard.tracer(lines_run))
                return EXITED, step(self._namespace, *fields) if step else self._end_program()
            finally:
                settrace(None)
                guard.end_step()
                self._console.flush()
        except Stop:
            return EXITED, NOTHING
        except BaseException as error:
            return self._ending_by(error), NOTHING

    def _end_program(self) -> Yield:
        """Do what Python does as it ends: call the `atexit` functions, and drop the program's objects."""
        atexit._run_exitfuncs()
        self._files.flush_all()
        self.let_go()
        sys.modules.pop("submission", None)
        sys.modules["__main__"] = ModuleType("__main__")
        gc.collect()
        return NOTHING

    def _after_limit(self, ending: Ending) -> None:
        self._recorder.trim()
        hazard = self._guard.hazards.get(ending[3][-1]) if ending[3] else None
        if ending[1] in COSTLY_LIMITS and not (hazard and hazard[0]):
            self._room = -1  # answer now, so that the grader can make the next such run cheaper

    def _ending_by(self, error: BaseException) -> Ending:
        recorder = self._recorder
        recorder.status = 1
        if isinstance(error, MemoryError):
            self._reserve = b""
            return ("limit", "memory", "", traceback_lines(error.__traceback__))
        stack = traceback_lines(error.__traceback__)
        if isinstance(error, SystemExit):
            if error.code is None or isinstance(error.code, int):
                recorder.status = (error.code or 0) & 0xFF
            elif not recorder.stopped and not recorder.overslept:
                recorder.write(_text_of(error.code) + "\n", stack[-1] if stack else 0)
            return EXITED
        if isinstance(error, OSError) and error.errno == errno.EFBIG:
            return ("limit", "disk", "", stack)
        return ("crashed", type(error).__name__[:MAX_MESSAGE], without_addresses(_text_of(error)[:MAX_MESSAGE]), stack)


def _text_of(value: object) -> str:
    try:
        return str(value)
    except BaseException:
        return ""


def _hide_own_frames() -> None:
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    set_limit(get_limit() + _OWN_FRAMES)
    vars(sys)["getrecursionlimit"] = lambda: get_limit() - _OWN_FRAMES
    vars(sys)["setrecursionlimit"] = lambda limit, /: set_limit(limit + _OWN_FRAMES * (0 < limit < 2**30))


def _keep_own_builtins() -> None:
    """Copy the builtins into the worker's modules, so that a program which patches them breaks only itself."""
    replaced = ("print", "input", "open", "exit", "quit")
    kept = {name: value for name, value in _BUILTINS.items() if not name.startswith("_") and name not in replaced}
    for name, module in sys.modules.items():
        if name.startswith(("grader.run.worker.", "json.", "_weakrefset", "contextlib")):
            vars(module).update(kept | vars(module))
