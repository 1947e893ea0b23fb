"""The ways in which a notebook's function might be handed a secret, learned from the notebook's own calls."""

from typing import Any

from grader.run.worker.probe import plain_scalar
from grader.run.worker.watch import Called, Watched, fresh

MAX_WAYS = 6  # from the calls of one function, for one parameter
MAX_MODES = 3  # a number that takes more values than this is no switch
_REQUIRED = object()


class Way:
    def __init__(
        self, watched: Watched, parameter: str, others: dict[str, Any], switches: dict[str, bool] | None = None
    ) -> None:
        self.watched = watched
        self.parameter = parameter  # takes the secret
        self.others = others
        self.switches = switches or {}  # global flags to set first
        self.calls: list[tuple[int | float, Called]] = []  # the notebook's own, each with its secret

    def call(self, secret: int) -> Any:
        function = self.watched.function
        function.__globals__.update(self.watched.settings, **self.switches)
        return function(**{name: fresh(value) for name, value in self.others.items()}, **{self.parameter: secret})


def parameters_of(watched: Watched) -> dict[str, Any]:
    """The parameters with their defaults. `inspect` is not used, since importing it would slow every worker."""
    function, code = watched.function, watched.function.__code__
    positional = zip(
        reversed(code.co_varnames[: code.co_argcount]), reversed(function.__defaults__ or ()), strict=False
    )
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    return dict.fromkeys(names, _REQUIRED) | dict(positional) | (function.__kwdefaults__ or {})


def ways_to_call(watched: Watched) -> list[Way]:
    parameters = parameters_of(watched)
    required = [name for name, default in parameters.items() if default is _REQUIRED]
    given = [dict(zip(parameters, call.args, strict=False)) | call.kwargs for call in watched.calls]
    numbers = {name: {_number(each[name]) for each in given if name in each} - {None} for name in parameters}
    varying = [name for name in parameters if len(numbers[name]) > 1]
    ways: list[Way] = []
    for parameter in varying or [name for name in parameters if numbers[name]] or [*parameters][:1]:
        by_mode: dict[Any, Way] = {}
        for arguments, call in zip(given, watched.calls, strict=True):
            secret = _number(arguments.get(parameter, parameters[parameter]))
            if secret is not None:
                others = {name: value for name, value in arguments.items() if name != parameter}
                mode = tuple((name, _mode(value, numbers.get(name, ()))) for name, value in others.items())
                if mode in by_mode or len(by_mode) < MAX_WAYS:
                    by_mode.setdefault(mode, Way(watched, parameter, others)).calls.append((secret, call))
        if set(required) <= {parameter}:
            by_mode.setdefault((), Way(watched, parameter, {}))
        ways += by_mode.values()
    return ways


def louder_ways(way: Way) -> list[Way]:
    """The same call with one flag turned over, a parameter or a global, in case that flag silences it."""
    watched = way.watched
    arguments = parameters_of(watched) | way.others
    flags = [(name, value) for name, value in arguments.items() if name != way.parameter and _is_flag(value)]
    settings = watched.function.__globals__ | watched.settings
    globals_ = [(name, value) for name, value in settings.items() if type(value) is bool]
    return [
        *(Way(way.watched, way.parameter, way.others | {name: not value}) for name, value in flags),
        *(Way(way.watched, way.parameter, way.others, switches={name: not value}) for name, value in globals_),
    ][:MAX_WAYS]


def _is_flag(value: Any) -> bool:
    return value is None or (isinstance(value, int) and value in (0, 1))


def _number(value: Any) -> int | float | None:
    number = plain_scalar(value)
    return None if isinstance(number, str) else number


def _mode(value: Any, values_taken: Any) -> Any:
    """The part of an argument that could change the strategy: its value, its code or only its type."""
    if value is None or isinstance(value, str | bool):
        return value
    if callable(value):
        return getattr(getattr(value, "__wrapped__", value), "__code__", None) or type(value)
    return _number(value) if 0 < len(values_taken) <= MAX_MODES else type(value)
