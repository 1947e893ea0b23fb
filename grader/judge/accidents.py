"""Crashes and endless loops, in a beginner's words."""

import re
import sys
from dataclasses import replace
from difflib import get_close_matches

from grader.judge.diagnoses import LIMITS, advice_for
from grader.judge.finding import Finding, failed, review
from grader.play.evidence import Evidence
from grader.run.program import Program
from grader.run.transcript import Ending, Transcript

_MISSING_MODULE = re.compile(r"No module named '([\w.]+)'")
_TAUGHT_MODULES = ("random", "time", "math", "sys", "string", "datetime", "secrets", "statistics", "collections")
# Words from which beginners name files of their own. No list of libraries is complete, so any other name may be one.
_OWN_FILE = re.compile(
    r"^my|^(main|lib|tools|common|shared|config|settings|data|logo|messages|rules)$"
    r"|help|game|guess|func|module|constant|logic|valid|number|score|part_?\d|project|(^|_)util",
    re.IGNORECASE,
)


def accident(game: Transcript, when: str, *, caption: str = "", ending: Ending | None = None) -> Finding:
    """The finding for a run that broke. `when` completes "your program crashed...": "after the right guess".

    It must be free of the program's own wording and numbers, since it is part of the mistake that students share.
    """
    ending = ending or game.ending
    if doubt := _fault_of_this_machine(ending):
        return review(f"{doubt} A person will look at this check.", game=game, line=ending.line, caption=caption)
    if ending.kind == "limit":
        limit = LIMITS.get(ending.error, LIMITS["steps"])
        message, mistake = f"Your program {limit.did} {when}. {limit.advice}", f"{limit.mistake} {when}"
    elif ending.error == "died":
        message = f"Your program crashed {when}: {ending.message}. {advice_for(ending.error, '')}"
        mistake = f"bring Python itself down {when}"
    else:
        advice = _advice_on_module(ending) or advice_for(ending.error, ending.message)
        message = f"Your program crashed {when}, with {_exception(ending).rstrip('.')}. {advice}"
        mistake = f"crash with {ending.error} {when}"
    return failed(message, game=game, line=ending.line, mistake=mistake, caption=caption)


def breakdown(evidence: Evidence, when: str, ending: Ending | None = None) -> Finding:
    """The same for a built-in check, as sure as its evidence."""
    assert evidence.run is not None
    return replace(accident(evidence.run, when, caption=evidence.caption, ending=ending), basis=evidence.basis)


def missing_library(ending: Ending) -> str | None:
    """The library that the program wants and this machine lacks. A misspelling or a student's own file is none."""
    name = _missing_module(ending)
    if name is None or "." in name:
        return None
    if name in sys.stdlib_module_names:  # msvcrt, winsound and tkinter are not on every system
        return name
    return None if _meant_module(name) or _OWN_FILE.search(name) else name


def traceback_text(ending: Ending, program: Program) -> str:
    """A traceback of the student's own lines only."""
    frames = [
        f"{place.file}, {place}: {program.code_at(line)}"
        for line in dict.fromkeys(ending.stack)
        if (place := program.locate(line))
    ]
    if ending.kind == "limit":
        return "\n".join([*frames, f"Stopped here: it {LIMITS.get(ending.error, LIMITS['steps']).did}."])
    return "\n".join([*frames, ending.message if ending.error == "died" else _exception(ending)])


def _exception(ending: Ending) -> str:
    return f"{ending.error}: {ending.message}" if ending.message else ending.error


def _fault_of_this_machine(ending: Ending) -> str | None:
    """Why a program that broke here may be right on the student's own computer."""
    if library := missing_library(ending):
        return f"Your program imports {library}, which the grading machine does not have."
    if ending.error == "import" or (ending.error == "ImportError" and "shared object" in ending.message):
        return "Your program imports a library that could not be loaded within the grader's limits."
    if ending.error == "RuntimeError" and "can't start new thread" in ending.message:
        return "Your program starts a thread, which is not possible while it is graded. Can it do without threads?"
    if ending.error == "PermissionError" and "[Errno 13]" in ending.message:
        return "Your program opens a file outside its own folder, which is not possible while it is graded."
    if ending.error == "OSError" and re.match(r"\[Errno (28|122)\]", ending.message):
        return "The grading machine's disk was full."
    if ending.error == "TclError":
        return "Your program opens a window, which is not possible while it is graded."
    return None


def _missing_module(ending: Ending) -> str | None:
    match = _MISSING_MODULE.match(ending.message) if ending.error == "ModuleNotFoundError" else None
    return match[1] if match else None


def _meant_module(name: str) -> str | None:
    folded = name.lower()
    if folded != name and folded in sys.stdlib_module_names:
        return folded
    if folded in ("randint", "randrange", "rand"):
        return "random"
    near = get_close_matches(folded, (*_TAUGHT_MODULES, "numpy", "matplotlib"), n=1, cutoff=0.75)
    # A slip of the fingers keeps the first letter and nearly the length, unlike `mpmath` or `timeago`.
    is_slip = near and near[0] != name and near[0][0] == folded[0] and abs(len(near[0]) - len(name)) <= 1
    return near[0] if is_slip else None


def _advice_on_module(ending: Ending) -> str | None:
    if (name := _missing_module(ending)) is None:
        return None
    if "." in name:
        package, _, inner = name.rpartition(".")
        return f"To import one function, write `from {package} import {inner}`."
    if meant := _meant_module(name):
        return f"Did you mean `import {meant}`?"
    return f"If {name}.py is a file of your own, hand it in beside your program."
