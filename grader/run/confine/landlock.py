"""Landlock: which files a process may open."""

import os
import stat
import struct
import sys
from collections.abc import Iterable
from contextlib import suppress

from grader.run.confine.libc import syscall

assert sys.platform == "linux"

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = _PATH_BENEATH = 1

_WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_DIR, _REMOVE_FILE = (1 << bit for bit in range(1, 6))
_MAKE_DIR, _MAKE_FILE, _MOVE, _TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
_READ = _READ_FILE | _READ_DIR
_WRITE = _READ | _WRITE_FILE | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_FILE | _MOVE | _TRUNCATE
_OF_FILES = _READ_FILE | _WRITE_FILE | _TRUNCATE
_FILE_RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}  # 16 from then on
_TCP = _SOCKETS_AND_SIGNALS = 0b11


def version() -> int:
    """The kernel's version of Landlock, or 0."""
    try:
        return syscall(_CREATE_RULESET, None, 0, _ASK_VERSION)
    except OSError:
        return 0


def make_ruleset(readable: Iterable[str], writable: Iterable[str]) -> int:
    """A descriptor for `enforce`, which forbids all else that this kernel can forbid."""
    abi = version()
    handled = (1 << _FILE_RIGHTS_BY_VERSION.get(abi, 16)) - 1
    attributes = struct.pack("QQQ", handled, _TCP if abi >= 4 else 0, _SOCKETS_AND_SIGNALS if abi >= 6 else 0)
    ruleset = syscall(_CREATE_RULESET, attributes, len(attributes))
    for path in readable:
        with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
            _allow(ruleset, path, _READ)
    for path in writable:
        _allow(ruleset, path, _WRITE & handled)
    return ruleset


def _allow(ruleset: int, path: str, rights: int) -> None:
    descriptor = os.open(path, os.O_PATH)
    try:
        if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
            rights &= _OF_FILES
        syscall(_ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", rights, descriptor))
    finally:
        os.close(descriptor)


def enforce(ruleset: int) -> None:
    syscall(_RESTRICT_SELF, ruleset)
