"""The kinds of step: run a script, run a notebook cell, call a function, watch a notebook."""

import json
from ast import literal_eval
from types import CodeType
from typing import Any

from grader.run.worker.chance import Chance
from grader.run.worker.jupyter import Jupyter
from grader.run.worker.trials import Trials
from grader.run.worker.watch import Watcher

MAX_REPR = 20_000

Namespace = dict[str, Any]
Yield = tuple[str | None, str | None]  # the value and the arguments, as in Outcome


class Steps:
    """Each method is named after a step of grader.run.request, and takes its fields."""

    def __init__(self, units: list[CodeType | None], chance: Chance) -> None:
        self._units = units
        self._chance = chance
        self._watcher: Watcher | None = None
        self._jupyter = Jupyter()

    def Script(self, namespace: Namespace, as_main: bool) -> Yield:
        if not as_main:
            namespace["__name__"] = "submission"
        return self._execute(namespace, 0)

    def RunCell(self, namespace: Namespace, index: int) -> Yield:
        self._jupyter.install()
        if self._watcher is None:
            return self._execute(namespace, index)
        self._watcher.begin_cell(index)
        try:
            return self._execute(namespace, index)
        finally:
            self._watcher.end_cell()

    def _execute(self, namespace: Namespace, index: int) -> Yield:
        code = self._units[index]
        if code is None:
            raise SyntaxError("this code does not compile")
        exec(code, namespace)
        return None, None

    def Call(self, namespace: Namespace, function: str, arguments: str, draws: list[Any] | None) -> Yield:
        if function not in namespace:
            raise NameError(f"name {function!r} is not defined")
        if draws is not None:
            self._chance.steer(draws)
        values = literal_eval(arguments)
        return repr(namespace[function](*values))[:MAX_REPR], repr(values)[:MAX_REPR]

    def Watch(self, namespace: Namespace, answers: list[str]) -> Yield:
        self._jupyter.install()
        self._watcher = Watcher(self._chance, self._jupyter, answers)
        return None, None

    def CollectFigures(self, namespace: Namespace) -> Yield:
        assert self._watcher, "the Watch step comes first"
        figures = self._watcher.figures
        return json.dumps(figures.report() if figures else []), None

    def TryFunctions(self, namespace: Namespace, samples: list[int], secrets: list[int], seeds: int) -> Yield:
        assert self._watcher, "the Watch step comes first"
        noticed = {"asks": list(self._watcher.asks_by_cell.items()), "absent": sorted(self._watcher.absent)}
        return json.dumps(noticed | Trials(self._watcher, self._chance, namespace).run(samples, secrets, seeds)), None
