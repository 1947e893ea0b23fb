"""Running requests against one compiled program, and packing what happened as plain data."""

import builtins
import signal
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import CodeType, FrameType, ModuleType
from typing import Any

from grader.run.worker import chance, console, libraries, surroundings
from grader.run.worker.frames import student_stack, traceback_lines
from grader.run.worker.names import FILENAME, LEFT, RIGHT, TICK
from grader.run.worker.probe import Probe, pass_through
from grader.run.worker.recorder import EXITED, WAITING, Ending, Recorder, Stop
from grader.run.worker.steps import Namespace, Steps, Yield

MAX_MESSAGE = 500


class OwnModules:
    """Imports the student's helper modules from their instrumented code."""

    def __init__(self, modules: dict[str, CodeType | None]) -> None:
        self.modules = modules

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self.modules else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        code = self.modules[module.__name__]
        if code is None:
            raise SyntaxError(f"{module.__name__}.py does not compile")
        exec(code, vars(module))


class Executor:
    def load(self, program: dict[str, Any], limits: dict[str, Any], outgoing: int) -> None:
        self._program = program
        self._cpu_seconds: float = limits["cpu_seconds"]
        self._recorder = recorder = Recorder(limits)
        self._chance = chance.Chance(recorder, program["constants"])
        self._clock = surroundings.Clock(self._chance)
        self._steps = Steps(program["units"], self._chance)
        probe = Probe(recorder, program["sites"])
        self._hooks = {True: {LEFT: probe.left, RIGHT: probe.right}, False: {LEFT: pass_through, RIGHT: pass_through}}
        # Most turns recur from game to game, so each is sent once and then named by its number.
        self._turn_numbers: dict[Any, int] = {}
        self._outcome_numbers: dict[Any, int] = {}
        console.install(recorder)
        chance.install(self._chance)
        surroundings.install(self._clock)
        libraries.install(self._chance)
        vars(builtins)[TICK] = recorder.tick
        sys.meta_path.insert(0, OwnModules(program["modules"]))
        sys.argv = [program["name"]]
        if hasattr(signal, "setitimer"):
            signal.signal(signal.SIGPROF, self._out_of_time)

    def run_batch(self, requests: list[Any], stuck_lines: list[int], hazards: Any) -> list[Any]:
        self._recorder.stuck_lines.update(stuck_lines)
        known_turns, known_outcomes = len(self._turn_numbers), len(self._outcome_numbers)
        runs = [self._run(*request) for request in requests]
        new_turns, new_outcomes = list(self._turn_numbers)[known_turns:], list(self._outcome_numbers)[known_outcomes:]
        return [new_turns, new_outcomes, runs, sorted(self._recorder.stuck_lines)]

    def _run(self, lines: list[str], draws: list[Any], steps: list[Any], probe: bool, trace: bool) -> list[list[int]]:
        recorder, turn_numbers, outcome_numbers = self._recorder, self._turn_numbers, self._outcome_numbers
        recorder.begin_run(lines)
        self._chance.steer(draws)
        self._clock.elapsed = 0.0
        vars(builtins).update(self._hooks[probe])
        for name in self._program["modules"]:
            sys.modules.pop(name, None)
        namespace: Namespace = {"__name__": "__main__", "__file__": self._program["name"]}
        if self._program["prelude"]:
            exec(self._program["prelude"], namespace)
        outcomes = []
        for kind, dialogue, *fields in steps:
            outcome = self._take_step(getattr(self._steps, kind), namespace, fields, dialogue, trace)
            outcomes.append(outcome_numbers.setdefault(outcome, len(outcome_numbers)))
            if dialogue and outcome[0] is not EXITED:
                break
        if recorder.stopped is not WAITING:
            recorder.turns.append(recorder.take_turn(None))
        return [[turn_numbers.setdefault(turn, len(turn_numbers)) for turn in recorder.turns], outcomes]

    def _take_step(
        self, step: Callable[..., Yield], namespace: Namespace, fields: list[Any], dialogue: bool, trace: bool
    ) -> tuple[Any, ...]:
        recorder = self._recorder
        recorder.begin_step(dialogue)
        held = None if dialogue else recorder.take_turn(None)
        lines_run: set[int] = set()
        ending = EXITED
        result: Yield = (None, None)
        try:
            _set_cpu_timer(self._cpu_seconds)
            if trace:
                sys.settrace(_line_tracer(lines_run))
            try:
                result = step(namespace, *fields)
            finally:
                _set_cpu_timer(0)
                if trace:
                    sys.settrace(None)
        except (Stop, SystemExit) as stop:
            if isinstance(stop, SystemExit) and isinstance(stop.code, str) and not recorder.stopped:
                recorder.write(stop.code + "\n", (0, *traceback_lines(stop.__traceback__))[-1])
        except BaseException as error:
            ending = _crash(error)
        aside = None
        if held is not None:
            aside = self._turn_numbers.setdefault(recorder.take_turn(None), len(self._turn_numbers))
            recorder.output, recorder.draws, recorder.comparisons = list(held[0]), list(held[2]), list(held[3])
        return (recorder.stopped or ending, aside, *result, tuple(sorted(lines_run)))

    def _out_of_time(self, number: int, frame: FrameType | None) -> None:
        self._recorder.stop(("limit", "cpu", "", student_stack(frame)))


def _set_cpu_timer(seconds: float) -> None:
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, seconds)


def _crash(error: BaseException) -> Ending:
    stack = traceback_lines(error.__traceback__)
    if isinstance(error, MemoryError):
        return ("limit", "memory", "", stack)
    try:
        message = str(error)[:MAX_MESSAGE]
    except BaseException:
        message = ""
    return ("crashed", type(error).__name__, message, stack)


def _line_tracer(lines_run: set[int]) -> Any:
    def trace(frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_code.co_filename != FILENAME:
            return None
        if event == "line":
            lines_run.add(frame.f_lineno)
        return trace

    return trace
