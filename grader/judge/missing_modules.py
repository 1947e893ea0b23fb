"""Whose fault a missing module is. It is the student's only where the program or its files show that."""

import ast
import re
import sys
from difflib import get_close_matches
from importlib import import_module
from importlib.util import find_spec

from grader.run.program import Program
from grader.run.transcript import Ending
from grader.syntax.query import bound_name, imported_modules, imported_names, last_name, stored_names

_MISSING = re.compile(r"No module named '([\w.]+)'")
# These are safe to import into the grader, to see what they hold.
_TAUGHT = (
    *("collections", "csv", "datetime", "decimal", "fractions", "functools", "itertools", "json", "math", "os"),
    *("pathlib", "pickle", "random", "secrets", "statistics", "string", "sys", "time"),
)
_LIBRARIES = ("numpy", "matplotlib")


def missing_module(ending: Ending) -> str | None:
    match = _MISSING.match(ending.message) if ending.error == "ModuleNotFoundError" else None
    return match[1] if match else None


def may_be_own_mistake(ending: Ending) -> bool:
    """Whether the missing module's name gives a reason to look for evidence."""
    name = missing_module(ending) or ""
    return "." in name or _likest(name) is not None


def advice_on_module(ending: Ending) -> str | None:
    if (name := missing_module(ending)) is None:
        return None
    package, _, inner = name.rpartition(".")
    if "is not a package" in ending.message:
        return f"To import one function, write `from {package} import {inner}`."
    if meant := _likest(name):
        return f"Did you mean `import {meant}`?"
    return f"{package} holds no module named {inner}. Check the spelling."


def is_own_mistake(ending: Ending, program: Program) -> bool:
    """Whether the program would lack the module on any machine."""
    name = missing_module(ending) or ""
    top = name.partition(".")[0]
    if "." in name:  # its package is there
        return "is not a package" in ending.message or top in _LIBRARIES
    if (meant := _likest(name)) is None:
        return False
    # A misspelling: the code uses the right name without importing it, or takes just what the right module holds.
    used = {node.id for node in program.nodes if isinstance(node, ast.Name)}
    taken = {full.split(".")[1] for full in imported_names(program.nodes) if full.startswith(f"{name}.")}
    variables = stored_names(program.nodes) | {node.arg for node in program.nodes if isinstance(node, ast.arg)}
    if meant in used - variables - program.imports:
        return True
    holds = vars(import_module(meant)) if meant in _TAUGHT else {}
    return (bool(taken) and taken <= holds.keys()) or (name in holds and name in used)


def given_up_for(program: Program, name_error: str = "") -> tuple[str, int] | None:
    """A module that this machine lacks and that the program cannot do without, with the line of its guarded import.

    That shows in a handler that ends the program, or in the message of a NameError for what the import would bring.
    """
    for guard, line in program.placed_nodes():
        if not isinstance(guard, ast.Try):
            continue
        ends = any(_ends_the_program(node) for handler in guard.handlers for node in ast.walk(handler))
        for statement in guard.body:
            brought = [bound_name(alias) for alias in ast.walk(statement) if isinstance(alias, ast.alias)]
            if ends or any(f"'{name}'" in name_error or (name_error and name == "*") for name in brought):
                wanted = [name for name in imported_modules(statement) if name in program.imports]
                if lacking := [name for name in wanted if name not in sys.modules and not find_spec(name)]:
                    return lacking[0], line
    return None


def _ends_the_program(node: ast.AST) -> bool:
    return isinstance(node, ast.Raise | ast.Return) or last_name(node) in ("exit", "quit", "_exit")


def _likest(name: str) -> str | None:
    """The module that a slip of the fingers would turn into this name."""
    folded = name.lower()
    if name in sys.stdlib_module_names:
        return None
    if folded in sys.stdlib_module_names:
        return folded
    if folded in ("randint", "randrange", "rand"):
        return "random"
    near = get_close_matches(folded, (*_TAUGHT, *_LIBRARIES), n=1, cutoff=0.75)
    # A slip keeps the first letter and nearly the length, unlike `mpmath` or `timeago`.
    is_slip = near and near[0] != name and near[0][0] == folded[0] and abs(len(near[0]) - len(name)) <= 1
    return near[0] if is_slip else None
