"""Telling code that is wrong from code that needs a newer Python than the grader's."""

import ast
import re
import subprocess
import sys
from functools import lru_cache
from typing import NamedTuple

import msgspec

from grader.syntax.problem import Problem
from grader.syntax.source import Source

Version = tuple[int, int]
RUNNING: Version = (sys.version_info.major, sys.version_info.minor)
_LAZY_ANNOTATIONS = (3, 14)
_ADDED = re.compile(r"added in Python (\d+)\.(\d+)")
# Python 3.14 reads Python 2's `except ValueError, error:` as two types, and fails when it comes to them.
_OLD_EXCEPT = re.compile(r"^\s*except +[\w.]+ *, *[a-z_]+ *:", re.MULTILINE)
_NO_ATTRIBUTE = re.compile(r"'(?:\w+\.)*(\w+)'(?: object)? has no attribute '(\w+)'")
_NO_KEYWORD = re.compile(r"([\w.]+)\(\) (?:takes no keyword|got an unexpected keyword)")
_SYSTEM = re.compile("Posix|Windows")  # in the names of pathlib's classes
# What vermin does not list, by the words of the error that an older Python gives.
_BY_MESSAGE = {
    "passed to Fraction.__format__": (3, 12),
    "unhashable type: 'slice'": (3, 12),
    "type 'array.array' is not subscriptable": (3, 12),
    "map() takes no keyword": (3, 14),
    "has no attribute 'from_number'": (3, 14),
    "reduce() takes no keyword": (3, 14),
    "date' has no attribute 'strptime'": (3, 14),
    "'datetime.time' has no attribute 'strptime'": (3, 14),
}
_SECONDS = 60


class Need(NamedTuple):
    version: Version
    line: int | None = None


class _Location(msgspec.Struct):
    row: int


class _Complaint(msgspec.Struct):
    message: str
    location: _Location


def version_text(version: Version) -> str:
    return ".".join(map(str, version))


def newer_syntax(source: Source) -> Need | None:
    """What a script or a cell needs that does not compile here, and that a newer Python reads."""
    firsts = [1] if source.cells is None else [cell.first_line for cell in source.cells]
    for unit, text, first in zip(source.units, source.unit_texts, firsts, strict=False):
        if isinstance(unit, Problem) and not unit.waits and text and (need := _read_by_ruff(text)):
            return Need(need.version, (need.line or 1) + first - 1)
    return None


@lru_cache(maxsize=64)
def _read_by_ruff(text: str) -> Need | None:
    """Ruff's parser knows every Python's grammar, and names the version that brought each form."""
    if sys.platform == "emscripten":  # a browser starts no programs, and has a recent Python
        return None
    from ruff import find_ruff_bin

    target = "py" + "".join(map(str, RUNNING))
    options = ["--isolated", "--no-cache", "--select=E9", "--output-format=json", f"--target-version={target}"]
    command = [find_ruff_bin(), "check", *options, "-"]
    done = subprocess.run(command, input=text.encode(errors="replace"), capture_output=True, timeout=_SECONDS)
    if done.returncode not in (0, 1) or _OLD_EXCEPT.search(text):  # it may not know a Python as new as this one
        return None
    needs = []
    for complaint in msgspec.json.decode(done.stdout, type=list[_Complaint]):
        if not (added := _ADDED.search(complaint.message)):
            return None
        needs.append(Need((int(added[1]), int(added[2])), complaint.location.row))
    return max(needs, key=lambda need: need.version, default=None)


@lru_cache(maxsize=8)
def newer_names(source: Source) -> Need | None:
    """What the library's functions and arguments in this code need, if that is more than the grader has."""
    import vermin

    if not source.tree.body:
        return None
    try:
        visitor = vermin.visit(ast.unparse(source.tree), vermin.Config())
        needed = max(filter(None, visitor.minimum_versions()), default=RUNNING)
    except (vermin.InvalidVersionException, RecursionError):
        return None
    return Need(needed) if needed > RUNNING else None


def newer_member(message: str, keywords: set[str]) -> Need | None:
    """What the attribute or the call needs that an error's message names. Only a run shows the type of its owner."""
    import vermin
    from vermin.rules import KWARGS_REQS, MOD_MEM_REQS

    if known := [version for words, version in _BY_MESSAGE.items() if words in message]:
        return Need(known[0]) if known[0] > RUNNING else None
    if lacking := _NO_ATTRIBUTE.search(message):
        wanted, table = f".{_SYSTEM.sub('', lacking[1])}.{lacking[2]}", MOD_MEM_REQS(vermin.Config())
        found = [versions for name, versions in table.items() if f".{name}".endswith(wanted)]
    elif called := _NO_KEYWORD.match(message):
        wanted, table = f".{called[1]}", KWARGS_REQS(vermin.Config())
        found = [each for (name, word), each in table.items() if word in keywords and f".{name}".endswith(wanted)]
    else:
        return None
    needed = max((version for versions in found for version in versions if version), default=RUNNING)
    return Need(needed) if needed > RUNNING else None


def lazy_annotation(source: Source, line: int, name: str) -> Need | None:
    """What an annotation in this line needs that names a class which is defined only later."""
    annotations = [getattr(node, field, None) for node in source.nodes for field in ("annotation", "returns")]
    named = [each for node in filter(None, annotations) for each in ast.walk(node) if isinstance(each, ast.Name)]
    is_defined = any(isinstance(node, ast.ClassDef) and node.name == name for node in source.nodes)
    is_here = any((each.id, each.lineno) == (name, line) for each in named)
    return Need(_LAZY_ANNOTATIONS, line) if is_defined and is_here and RUNNING < _LAZY_ANNOTATIONS else None
