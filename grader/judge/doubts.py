"""Why a program that went wrong here may be right on the student's own computer."""

import ast
import errno
import re
import sys
from collections.abc import Iterable
from posixpath import basename
from typing import NamedTuple

from grader.judge.browser_doubts import TRY_INSTALLED, why_code_differs, why_ending_differs
from grader.judge.missing_files import NAMED_FILE, NOT_POSSIBLE, why_not_found, why_not_read
from grader.judge.missing_modules import given_up_for, is_own_mistake, may_be_own_mistake, missing_module
from grader.run.program import MODULE_STRIDE, Program
from grader.run.transcript import Ending, Outcome
from grader.run.worker.names import CONNECTION_FAILS, IN_BROWSER
from grader.submission.file_names import is_code, kind_of, may_use
from grader.submission.items import is_machine_fault
from grader.syntax.newer import RUNNING, Need, lazy_annotation, newer_member, newer_names, newer_syntax, version_text
from grader.syntax.problem import Problem

DISK_FULL = "The grading machine's disk was full."
_NO_TERMINAL = re.compile(r"Inappropriate ioctl|setupterm|must call initscr|/dev/tty")
_NOT_IN_PACKAGE = re.compile(
    r"cannot import name '(\w+)' from '([\w.]+)' \((unknown location|/submission.*__init__\.py)\)"
)
_REACHES_OUT = f"Your program uses the network, or starts or signals another program, {NOT_POSSIBLE}"
_NETWORK_MODULES = ("socket", "http", "smtplib", "urllib3", "httpx", "aiohttp")  # those that get no canned replies
_OF_NEW_NAMES = ("AttributeError", "ImportError", "ModuleNotFoundError", "NameError", "TypeError")


class Doubt(NamedTuple):
    why: str
    line: int | None = None


def doubt_of_reading(program: Program) -> Doubt | None:
    """Why some of its code may be right although it could not be read here."""
    for index, source in enumerate(program.sources):
        for unit in source.units:
            if isinstance(unit, Problem) and unit.waits:
                return Doubt(unit.message, unit.line and index * MODULE_STRIDE + unit.line)
        if need := newer_syntax(source):
            return _needs_newer("This line", need, index)
    return None


def doubt_of_files(program: Program) -> Doubt | None:
    """A file or a folder that may be part of the work, and that this machine did not let the grader read."""
    for path, fault in program.left_out.items():
        if is_machine_fault(fault):
            code, name = "\n".join(source.text for source in program.sources).encode(errors="replace"), basename(path)
            if is_code(name) or kind_of(name) == "picture" or may_use(code, name, "." not in name):
                return Doubt(f"{path} {fault}.")
    return None


def doubt_of_code(program: Program) -> Doubt | None:
    """What it may have met and kept to itself, by catching the error."""
    if why := why_not_read(program) or why_code_differs(program):
        return Doubt(why)
    if not program.imports.isdisjoint(_NETWORK_MODULES):
        return Doubt(_REACHES_OUT)
    if lacking := given_up_for(program):
        return Doubt(_lacks(lacking[0]), lacking[1])
    return _of_new_names(program) if _catches_everything(program) else None


def doubt_of_outcomes(outcomes: Iterable[Outcome], program: Program) -> Doubt | None:
    """What these steps met that lies with the grading machine."""
    for ending, withheld in dict.fromkeys((outcome.ending, outcome.withheld) for outcome in outcomes):
        if ending.broke and (doubt := _of_ending(ending, program)):
            return doubt
        if withheld:
            return Doubt(f"Your program {withheld}, {NOT_POSSIBLE}", ending.line)
    return None


def fault_of_this_machine(ending: Ending) -> str | None:
    """The reasons that an ending shows by itself."""
    error, message = ending.error, ending.message
    if (module := missing_module(ending)) and not may_be_own_mistake(ending):
        return _lacks(module)
    if error == "import" or (error == "ImportError" and re.search("shared object|DLL load", message)):
        return "Your program imports a library that could not be loaded within the grader's limits."
    if error == "RuntimeError" and "can't start new thread" in message:
        return f"Your program starts a thread, {NOT_POSSIBLE} Can it do without threads?"
    if error == "PermissionError" and f"[Errno {errno.EACCES}]" in message:
        return f"Your program opens a file outside its own folder, {NOT_POSSIBLE}"
    if error == "PermissionError" and NAMED_FILE.search(message):
        return f"Your program makes a link, or changes the owner, mode or dates of a file, {NOT_POSSIBLE}"
    if (error in ("URLError", "gaierror") and CONNECTION_FAILS not in message) or (
        error == "PermissionError" and f"[Errno {errno.EPERM}]" in message
    ):
        return _REACHES_OUT
    if error == "OSError" and message.startswith((f"[Errno {errno.ENOSPC}]", f"[Errno {errno.EDQUOT}]")):
        return DISK_FULL
    if error == "UnicodeDecodeError":
        return "Your program reads text that is not UTF-8, the encoding that the grader reads."
    if ending.kind == "crashed" and message == "unsupported locale setting":
        return "Your program sets a locale that the grading machine does not have."
    if error == "TclError":
        return f"Your program opens a window, {NOT_POSSIBLE}"
    if ending.kind == "crashed" and _NO_TERMINAL.search(message):
        return f"Your program takes control of the terminal, {NOT_POSSIBLE}"
    return why_ending_differs(ending)


def _of_ending(ending: Ending, program: Program) -> Doubt | None:
    if ending.error in _OF_NEW_NAMES and (doubt := _of_new_names(program, ending)):
        return doubt
    why = fault_of_this_machine(ending) or why_not_found(ending, program)
    if (module := missing_module(ending)) and not is_own_mistake(ending, program):
        why = _lacks(module)
    if (inner := _NOT_IN_PACKAGE.match(ending.message)) and inner[2] not in sys.stdlib_module_names:
        why = _lacks(f"{inner[2]}.{inner[1]}")
    if ending.error == "NameError" and (lacking := given_up_for(program, ending.message)):
        why = _lacks(lacking[0])
    return Doubt(why, ending.line) if why else None


def _lacks(module: str) -> str:
    why = f"Your program imports {module}, which the grading machine does not have."
    why = f"Your program imports {module}, which this page does not have. {TRY_INSTALLED}" if IN_BROWSER else why
    file = module.replace(".", "/") + ".py"
    is_standard = module.partition(".")[0].lstrip("_") in sys.stdlib_module_names  # such as msvcrt
    return why if is_standard else f"{why} If {file} is a file of your own, hand it in with your program."


def _of_new_names(program: Program, ending: Ending | None = None) -> Doubt | None:
    index, line = divmod(ending.line or 0, MODULE_STRIDE) if ending else (0, 0)
    if ending and ending.error == "NameError" and index < len(program.sources):
        name = ending.message.partition("'")[2].partition("'")[0]
        if need := lazy_annotation(program.sources[index], line, name):
            return _needs_newer("This annotation", need, index)
    needs = [need for source in program.sources if (need := newer_names(source))]
    keywords = {node.arg or "" for node in program.nodes if isinstance(node, ast.keyword)}
    needs += filter(None, [newer_member(ending.message, keywords)] if ending else [])
    if needs:
        return _needs_newer(
            "Something that your program uses", Need(max(need.version for need in needs), line or None), index
        )
    return None


def _needs_newer(what: str, need: Need, index: int) -> Doubt:
    version = version_text(need.version)
    why = (
        f"{what} needs Python {version} or later, and the grader runs on Python {version_text(RUNNING)}. "
        f"To have it graded, install Playgrade under Python {version} and grade again."
    )
    return Doubt(why, need.line and index * MODULE_STRIDE + need.line)


def _catches_everything(program: Program) -> bool:
    """Whether a handler could hide that the library lacks a name."""
    handlers = (node.type for node in program.nodes if isinstance(node, ast.ExceptHandler))
    is_broad = any(each is None or ast.unparse(each) in ("Exception", "BaseException") for each in handlers)
    return is_broad and not program.imports <= {"random", "time", "sys"}
