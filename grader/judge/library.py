"""Finding the check that a rubric's `use:` names, among the built-in ones or in the assignment's checks.py."""

import inspect
import pkgutil
import sys
import traceback
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, get_type_hints

from msgspec import Struct

from grader.assignment.model import OWN_FILE
from grader.assignment.yaml_file import Origin
from grader.errors import UserError, suggestion
from grader.judge import checks
from grader.judge.check import Check, CheckFunction
from grader.judge.own_code import call_unattended, is_ctrl_c
from grader.run.deadline import Deadline, Overdue
from grader.text.decoding import decode

OWN_MODULE = "checks"
SECONDS_TO_LOAD = 30


class Option(Struct, frozen=True):
    kind: Any
    required: bool


@cache
def options_of(function: CheckFunction) -> dict[str, Option]:
    """The parameters after `work`. One with no annotation takes any value."""
    kinds = get_type_hints(function, include_extras=True)
    return {
        parameter.name: Option(kinds.get(parameter.name, Any), parameter.default is parameter.empty)
        for parameter in list(inspect.signature(function).parameters.values())[1:]
        if parameter.kind not in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL)
    }


def builtin_checks() -> dict[str, Check]:
    return {f"{module}.{name}": _loaded(check) for module in _modules() for name, check in _checks_of(module).items()}


def find_check(use: str, folder: Path, at: Origin) -> Check:
    module, _, name = use.partition(".")
    if module == OWN_MODULE:
        if not (folder / OWN_FILE).is_file():
            raise at.error(f"found {use}, but there is no {OWN_FILE} in {folder}.")
        path = folder / OWN_FILE
        known: Mapping[str, Check | str] = _own_checks(path, decode(path.read_bytes())[0])
    else:
        known = _checks_of(module) if module in _modules() else {}
    if name in known:
        return _loaded(known[name])
    if module == OWN_MODULE and not known:
        raise at.error(f'found {use}, but no function in {OWN_FILE} is marked with @check("A title").')
    allowed = [f"{module}.{name}" for name in known] or list(builtin_checks())
    raise at.error(f"found {use}; use one of {', '.join(allowed)}.{suggestion(use, allowed)}")


@cache
def _modules() -> tuple[str, ...]:
    return tuple(module.name for module in pkgutil.iter_modules(checks.__path__))


def _loaded(check: Check | str) -> Check:
    found: Check = pkgutil.resolve_name(check) if isinstance(check, str) else check
    return found


def _checks_of(module: str) -> dict[str, Check | str]:
    return getattr(import_module(f"{checks.__name__}.{module}"), "CHECKS", {})


@cache
def _own_checks(path: Path, text: str) -> dict[str, Check]:
    """The checks in checks.py. It is the instructor's code, so it runs in the grader's own process."""
    module = ModuleType(f"playgrade_checks_{abs(hash((path, text)))}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses and type hints look their module up
    try:
        code = compile(text, str(path), "exec", dont_inherit=True)
        call_unattended(lambda: exec(code, vars(module)), Deadline(SECONDS_TO_LOAD), str(path.parent))
        found = {name: value for name, value in vars(module).items() if isinstance(value, Check)}
        for check in found.values():
            options_of(check.function)
    except BaseException as error:
        if is_ctrl_c(error):
            raise
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        line = lines[-1] if lines else getattr(error, "lineno", 1)
        raise UserError(f"{path}, line {line}: {_why_not_loaded(error)}") from None
    return found


def _why_not_loaded(error: BaseException) -> str:
    advice = "Its top level should only import and define things."
    if isinstance(error, Overdue):
        return f"it was still loading after {SECONDS_TO_LOAD:g} s, so it was stopped here. {advice}"
    if isinstance(error, SystemExit):
        return f"it exits here while it is being loaded, with {error!r}. {advice}"
    return f"{type(error).__name__}: {getattr(error, 'msg', error)}"
