"""Why a file that a program could not read here may be no trouble on the student's own computer."""

import ast
import re
from pathlib import PureWindowsPath
from posixpath import basename, dirname

from grader.run.connection import FOLDER_NAME
from grader.run.program import Program
from grader.run.transcript import Ending
from grader.submission.file_names import may_use
from grader.submission.items import is_litter
from grader.syntax.query import is_call_of

NOT_POSSIBLE = "which is not possible while it is graded."
NAMED_FILE = re.compile(r"""\] [^:]*: (['"].*?['"])(?: -> |$)""")  # in the message of an OSError
_ON_ANOTHER_COMPUTER = re.compile(r"[A-Za-z]:[\\/]\w|/(Users|home|content)/")
_LONGEST_PATH = 260


def why_not_found(ending: Ending, program: Program) -> str | None:
    """The reason that an ending shows."""
    named = NAMED_FILE.search(ending.message) if ending.error == "FileNotFoundError" else None
    if named is None:
        return None
    wanted = PureWindowsPath(named[1][1:-1])  # which takes either slash, and compares without case
    shown = wanted.as_posix()
    if (wanted.anchor or ".." in wanted.parts) and not shown.startswith(FOLDER_NAME.decode()):
        return _outside(shown)
    for path in (*program.left_out, *program.files):
        if basename(path).casefold() == wanted.name.casefold():
            fault = program.left_out.get(path)
            return f"Your program opens {path}, which {fault}." if fault else _named_otherwise(shown, path)
    if any(map(is_litter, wanted.parts)) or program.source.cells is not None:
        return _not_given(shown)
    return None


def why_not_read(program: Program) -> str | None:
    """The reason that the code and its folder show, since a program may catch the error and go on."""
    code = "\n".join(source.text for source in program.sources).encode(errors="replace") if program.left_out else b""
    for path, fault in program.left_out.items():
        folder, name = dirname(path), basename(path)
        is_near = folder == dirname(program.source.name) or may_use(code, basename(folder), True)
        if may_use(code, name, "." not in name) or (is_near and re.search(rb"listdir|glob|iterdir|scandir", code)):
            return f"Your program may need {path}, which {fault}."
    if program.names.isdisjoint(("open", "os", "Path", "pathlib")):
        return None
    opened = (each for node in program.nodes if is_call_of(node, "open") for each in node.args[:1])
    for name in (each.value for each in opened if isinstance(each, ast.Constant) and isinstance(each.value, str)):
        if is_litter(basename(name)):
            return _not_given(name)
    texts = (node.value for node in program.nodes if isinstance(node, ast.Constant) and isinstance(node.value, str))
    for text in (text for text in dict.fromkeys(texts) if len(text) < _LONGEST_PATH):
        if _ON_ANOTHER_COMPUTER.match(text):
            return _outside(text)
        if "." in text and (why := _why_only_on_windows(text, program)):
            return why
    return None


def _why_only_on_windows(text: str, program: Program) -> str | None:
    """Windows takes a name in any case and with either slash, and reads text in an older encoding."""
    ending = "/" + "/".join(PureWindowsPath(text).parts)
    found = [path for path in program.files if f"/{path}".casefold().endswith(ending.casefold())]
    if found and ("\\" in text or not any(f"/{path}".endswith(ending) for path in found)):
        return _named_otherwise(text, found[0])
    for path in (path for path in found if path not in program.support):
        content = program.files[path]
        if b"\0" not in content and content.decode(errors="replace").encode() != content:
            return f"Your program reads {path}, which is not saved as UTF-8, the encoding that the grader reads."
    return None


def _not_given(path: str) -> str:
    return f"Your program opens {path}, which the grader was not given."


def _outside(path: str) -> str:
    return f"Your program opens {path}, outside its own folder, {NOT_POSSIBLE}"


def _named_otherwise(wanted: str, path: str) -> str:
    return f"Your program opens {wanted}, and the file that you handed in is {path}."
