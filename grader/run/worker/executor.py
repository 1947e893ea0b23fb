"""Running requests against one compiled program, and packing what happened as plain data."""

import builtins
import errno
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from itertools import islice
from sys import settrace
from time import monotonic
from types import CodeType, ModuleType
from typing import Any

from grader.run.worker import chance, clock, libraries, surroundings
from grader.run.worker.console import Console
from grader.run.worker.frames import traceback_lines
from grader.run.worker.guard import Guard
from grader.run.worker.names import COSTLY_LIMITS, LEFT, PAUSE, RIGHT, TICK
from grader.run.worker.probe import Probe, pass_through
from grader.run.worker.recorder import EXITED, WAITING, Ending, Recorder, Stop, skip_pause, without_addresses
from grader.run.worker.steps import Namespace, Steps, Yield

MAX_MESSAGE = 500
# A batch is answered in part once it has taken this much, so that the grader can tell slow from stuck.
REPLY_SECONDS = 0.25
REPLY_CHARACTERS = 1_000_000
_RESERVE_BYTES = 8_000_000  # given back when a program has used all the memory, to record that it did
_BUILTINS = vars(builtins)


class OwnModules:
    """Imports the student's helper modules from their instrumented code."""

    def __init__(self) -> None:
        self.modules: dict[str, CodeType | str] = {}  # or why it does not compile

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self.modules else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        code = self.modules[module.__name__]
        if isinstance(code, str):
            raise SyntaxError(code)
        module.__file__ = f"{module.__name__}.py"
        exec(code, vars(module))


class Executor:
    def __init__(self) -> None:
        """Take over this interpreter. A fork server does it once, and each of its workers then only has to `load`."""
        self._recorder = recorder = Recorder()
        self._chance = chance.Chance(recorder)
        self._clock = clock.Clock(self._chance, recorder)
        self._guard = Guard(recorder)
        self._console = Console(recorder)
        self._units: list[CodeType | None] = []
        self._steps = Steps(self._units, self._chance)
        self._own_modules = OwnModules()
        self._probe = probe = Probe(recorder)
        self._hooks: dict[bool, dict[str, Any]] = {
            True: {LEFT: probe.left, RIGHT: probe.right},
            False: {LEFT: pass_through, RIGHT: pass_through},
        }
        self._namespace: Namespace = {}
        self._reserve = bytes(_RESERVE_BYTES)
        # Most turns recur from game to game, so each is sent once and then named by its number.
        self._turn_numbers: dict[Any, int] = {}
        self._outcome_numbers: dict[Any, int] = {}
        _keep_own_builtins()
        self._console.install()
        chance.install(self._chance)
        clock.install(self._clock)
        libraries.install(self._chance)
        self._surroundings = surroundings.Surroundings(recorder)
        _BUILTINS.update({TICK: recorder.tick, PAUSE: skip_pause})
        sys.meta_path.insert(0, self._own_modules)

    def load(self, program: dict[str, Any], limits: dict[str, Any], outgoing: int) -> None:
        self._name, self._prelude = program["name"], program["prelude"]
        self._units += program["units"]
        self._own_modules.modules = program["modules"]
        self._probe.sites = program["sites"]
        self._chance.constants = program["constants"]
        self._recorder.step_limit, self._recorder.output_limit = limits["steps"], limits["output"]
        self._guard.load(limits, outgoing)
        self._surroundings.load(program["imports"], limits["quota"])
        if "datetime" in program["imports"]:
            clock.install_datetime(self._clock)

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
        new_turns = list(islice(self._turn_numbers, known_turns, None))
        new_outcomes = list(islice(self._outcome_numbers, known_outcomes, None))
        return [new_turns, new_outcomes, runs, sorted(recorder.stuck_lines)]

    def _run(
        self, lines: list[str], draws: list[Any], steps: list[Any], probe: bool, trace: bool, asides: list[Any]
    ) -> list[list[int]]:
        recorder, turn_numbers, outcome_numbers = self._recorder, self._turn_numbers, self._outcome_numbers
        namespace = self._start_afresh()
        recorder.begin_run(lines, asides)
        self._chance.steer(draws)
        _BUILTINS.update(self._hooks[probe])
        if self._prelude:
            exec(self._prelude, namespace)
        outcomes = []
        for kind, dialogue, *fields in steps:
            outcome = self._take_step(getattr(self._steps, kind), namespace, fields, dialogue, trace)
            outcomes.append(outcome_numbers.setdefault(outcome, len(outcome_numbers)))
            if dialogue and outcome[0] is not EXITED:
                break
        if recorder.stopped is not WAITING:
            recorder.turns.append(recorder.take_turn(None))
        return [[turn_numbers.setdefault(turn, len(turn_numbers)) for turn in recorder.turns], outcomes]

    def _start_afresh(self) -> Namespace:
        self._namespace.clear()  # frees the last game's memory now, not at some later collection
        for name in self._own_modules.modules:
            if module := sys.modules.pop(name, None):
                vars(module).clear()
        self._clock.elapsed = 0.0
        self._console.reopen()
        sys.argv = [self._name]
        self._namespace = {"__name__": "__main__", "__file__": self._name, "__doc__": None}
        return self._namespace

    def _take_step(
        self, step: Callable[..., Yield], namespace: Namespace, fields: list[Any], dialogue: bool, trace: bool
    ) -> tuple[Any, ...]:
        recorder, guard = self._recorder, self._guard
        recorder.begin_step(dialogue)
        held = None if dialogue else recorder.take_turn(None)
        lines_run: set[int] = set()
        ending = EXITED
        result: Yield = (None, None)
        try:
            try:
                guard.begin_step()
                if trace or guard.hazards:
                    settrace(guard.tracer(lines_run))
                result = step(namespace, *fields)
            finally:
                settrace(None)
                guard.end_step()
                self._console.flush()
        except Stop:
            pass
        except BaseException as error:
            ending = self._ending_by(error)
        ending = recorder.stopped or recorder.flooded or ending
        if ending[0] == "limit" or ending[1] == "RecursionError":
            self._after_limit(ending)
        self._room -= recorder.output_limit - recorder.room
        aside = None
        if held is not None:
            aside = self._turn_numbers.setdefault(recorder.take_turn(None), len(self._turn_numbers))
            recorder.output, recorder.draws, recorder.comparisons = list(held[0]), list(held[2]), list(held[3])
        return (ending, aside, *result, tuple(sorted(lines_run)) if trace else ())

    def _after_limit(self, ending: Ending) -> None:
        self._recorder.trim()
        hazard = self._guard.hazards.get(ending[3][-1]) if ending[3] else None
        if ending[1] in COSTLY_LIMITS and not (hazard and hazard[0]):
            self._room = -1  # answer now, so that the grader can make the next such run cheaper

    def _ending_by(self, error: BaseException) -> Ending:
        if isinstance(error, MemoryError):
            self._reserve = b""
            return ("limit", "memory", "", traceback_lines(error.__traceback__))
        stack = traceback_lines(error.__traceback__)
        if isinstance(error, SystemExit):
            if isinstance(error.code, str) and not self._recorder.stopped and not self._recorder.overslept:
                self._recorder.write(error.code + "\n", stack[-1] if stack else 0)
            return EXITED
        if isinstance(error, OSError) and error.errno == errno.EFBIG:
            return ("limit", "disk", "", stack)
        try:
            message = without_addresses(str(error)[:MAX_MESSAGE])
        except BaseException:
            message = ""
        return ("crashed", type(error).__name__[:MAX_MESSAGE], message, stack)


def _keep_own_builtins() -> None:
    """Copy the builtins into the worker's modules, so that a program which patches them breaks only itself."""
    replaced = ("print", "input", "open", "exit", "quit")
    kept = {name: value for name, value in _BUILTINS.items() if not name.startswith("_") and name not in replaced}
    for name, module in sys.modules.items():
        if name.startswith(("grader.run.worker.", "json.")):
            vars(module).update(kept | vars(module))
