"""Choosing the libraries that are loaded before a program starts, so that no run pays for them."""

import ast
import sys
from importlib.machinery import PathFinder
from importlib.util import find_spec

from grader.assignment.requirements import lack_of, libraries, modules_of
from grader.errors import NotInBrowser, Undecided
from grader.run.backends.launch import library_path
from grader.run.program import Program
from grader.run.worker.names import IN_BROWSER, PRELOADED

LACKING = "This machine lacks"
_SLOW_STANDARD = frozenset({"urllib.request"})
_NEVER_UNCONFINED = ("_", "test", "conftest", "setup")  # how the names of a library's scripts and innards begin


def preloaded_for(program: Program) -> tuple[str, ...]:
    """The names for `worker.libraries`. Raises Undecided if this machine lacks what the program may need."""
    wanted = tuple(name for name in PRELOADED if name in program.imports)
    if program.libraries and (lack := lack_of(program.requires)):
        unmet = [library.name for library in libraries(program.requires) if not library.is_met]
        raise _not_in_browser(unmet) if IN_BROWSER else Undecided(lack)
    if absent := [name for name in wanted if find_spec(name) is None]:
        install = f"Run `pip install {' '.join(absent)}`, or install Playgrade with its [notebooks] extra."
        raise _not_in_browser(absent) if IN_BROWSER else Undecided(f"{LACKING} {' and '.join(absent)}. {install}")
    # Matplotlib loads NumPy too, so these programs share one fork server however they import the two.
    return (*(("matplotlib",) if {"matplotlib", "pylab"} & set(wanted) else wanted), *_required(program))


def _not_in_browser(names: list[str]) -> NotInBrowser:
    return NotInBrowser(f"The browser lacks {' and '.join(names)}.")


def _required(program: Program) -> list[str]:
    """The modules of required libraries that its import statements name.

    They are loaded outside the sandbox, so a library that the assignment does not name is never among them.
    """
    if not program.libraries and "urllib" not in program.imports:
        return []
    named = _named(program) & (modules_of(program.requires) | _SLOW_STANDARD)
    chosen = [
        name
        for name in sorted(named)
        if name.partition(".")[0] in program.imports - PRELOADED.keys()
        and not any(part.startswith(_NEVER_UNCONFINED) for part in name.split(".")[1:])
    ]
    return [] if chosen and _hides_a_library(program) else chosen


def _named(program: Program) -> set[str]:
    """All that may be a module in its import statements, with the packages above."""
    names = []
    for node in (*program.nodes, *program.prelude_source.nodes):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return {name.rsplit(".", count)[0] for name in names for count in range(name.count(".") + 1)}


def _hides_a_library(program: Program) -> bool:
    """Whether a file of its own has an installed module's name. Python gives that file to the libraries too."""
    home = program.source.name[: program.source.name.rfind("/") + 1]
    beside = (path.removeprefix(home) for path in (program.source.name, *program.files) if path.startswith(home))
    stems = {path.removesuffix(".py").removesuffix("/__init__") for path in beside if path.endswith(".py")}
    names = (stems | program.own_names) - sys.stdlib_module_names
    return any(PathFinder.find_spec(name, library_path()) for name in names if name.isidentifier())
