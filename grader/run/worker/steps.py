"""The kinds of step: run a script, run a notebook cell, call a function, enter a line, watch a notebook."""

import builtins
import json
import sys
from ast import literal_eval
from functools import lru_cache
from types import CodeType
from typing import Any

from grader.run.worker.attributes import spelt_out
from grader.run.worker.chance import Chance
from grader.run.worker.frames import renamed
from grader.run.worker.jupyter import Jupyter
from grader.run.worker.names import MAX_REPR
from grader.run.worker.own_files import Namespace, OwnFiles
from grader.run.worker.recorder import Recorder, without_addresses

Yield = tuple[str | None, str | None, str | None]  # the value, the arguments and the attributes, as in Outcome
NOTHING: Yield = (None, None, None)
_BROKEN = "this code does not compile"
_ENTERED = "__playgrade_entered__"  # holds the variables of entered lines, which so end with the program's


class Steps:
    """Each method with a capital is named after a step of grader.run.request, and takes its fields."""

    def __init__(self, recorder: Recorder, chance: Chance, files: OwnFiles) -> None:
        self._recorder = recorder
        self._chance = chance
        self._files = files
        self._watcher: Any = None
        self._jupyter = Jupyter(recorder, files)

    def load(self, program: dict[str, Any]) -> None:
        self._units: list[CodeType | None] = program["units"]
        if program["sees_own_name"]:
            self._units = [code and renamed(code, self._files.script) for code in self._units]
        self._written: dict[int, tuple[str, bool, str]] = program["written"]
        self._prelude, self._own_names = program["prelude"], program["own_names"]
        self._jupyter.uninstall()

    def prelude(self, namespace: Namespace) -> Yield:
        exec(self._prelude, namespace)
        return NOTHING

    def Script(self, namespace: Namespace, as_main: bool) -> Yield:
        if not as_main:
            namespace["__name__"] = "submission"
            sys.modules["submission"] = sys.modules["__main__"]
        return self._execute(namespace, 0)

    def RunCell(self, namespace: Namespace, index: int) -> Yield:
        self._jupyter.install()
        if index in self._written:
            self._files.write(*self._written[index], self._units[index] or _BROKEN)
            return NOTHING
        if self._watcher is None:
            return self._execute(namespace, index)
        self._watcher.begin_cell(index)
        try:
            return self._execute(namespace, index)
        finally:
            self._watcher.end_cell()

    def _execute(self, namespace: Namespace, index: int) -> Yield:
        namespace.pop(_ENTERED, None)
        code = self._units[index]
        if code is None:
            raise SyntaxError(_BROKEN)
        if awaiting := eval(code, namespace):
            from grader.run.worker.event_loop import finish

            finish(awaiting)
        return NOTHING

    def Call(self, namespace: Namespace, function: str, arguments: str, draws: list[Any] | None) -> Yield:
        if function not in namespace:
            raise NameError(f"name {function!r} is not defined")
        if draws is not None:
            self._chance.steer(draws)
        values = literal_eval(arguments)
        value = namespace[function](*values)
        return _shown(value), repr(values)[:MAX_REPR], spelt_out(value, self._own_names, MAX_REPR)

    def Enter(self, namespace: Namespace, line: str, raises: str, quiet: bool) -> Yield:
        if _ENTERED not in namespace:
            # A variable that the program calls `len` must not get in the way of `len(a)`.
            free = (name for name, value in namespace.items() if isinstance(value, type) or name not in vars(builtins))
            namespace[_ENTERED] = {name: namespace[name] for name in free}
        try:
            value = eval(_compiled(line), namespace[_ENTERED])
        except Exception as error:
            if all(kind.__name__ != raises for kind in type(error).__mro__):
                raise
            return f"raises {raises}", None, None
        return ("None", None, None) if quiet else (_shown(value), None, spelt_out(value, self._own_names, MAX_REPR))

    def RunTests(self, namespace: Namespace, until: list[str], explain: bool) -> Yield:
        from grader.run.worker.testing import run_tests

        return run_tests(self._files.script, self._recorder, until, explain), None, None

    def Watch(self, namespace: Namespace, answers: list[str]) -> Yield:
        from grader.run.worker.watch import Watcher

        self._jupyter.install()
        self._watcher = Watcher(self._chance, self._jupyter, answers)
        return NOTHING

    def CollectFigures(self, namespace: Namespace) -> Yield:
        assert self._watcher, "the Watch step comes first"
        figures = self._watcher.figures
        return json.dumps(figures.report() if figures else []), None, None

    def TryFunctions(self, namespace: Namespace, samples: list[int], secrets: list[int], seeds: int) -> Yield:
        from grader.run.worker.trials import Trials

        assert self._watcher, "the Watch step comes first"
        noticed = {"asks": list(self._watcher.asks_by_cell.items()), "absent": sorted(self._watcher.absent)}
        tried = Trials(self._watcher, self._chance, namespace).run(samples, secrets, seeds)
        return json.dumps(noticed | tried), None, None


def _shown(value: object) -> str:
    shown = repr(value)[:MAX_REPR]
    return without_addresses(shown) if " at 0x" in shown else shown


@lru_cache(maxsize=1000)
def _compiled(line: str) -> CodeType:
    try:
        return compile(line, "<entered>", "eval")
    except SyntaxError:
        return compile(line, "<entered>", "exec")
