"""seccomp: which system calls a process may make. Any call that is not listed fails with an error."""

import ctypes
import errno
import os
import struct
import sys
from collections.abc import Sequence

from grader.run.confine.libc import prctl
from grader.run.confine.syscalls import ALLOWED, GUARDED, MACHINES

assert sys.platform == "linux"

# A classic BPF instruction: operation, instructions to skip if true, to skip if false, operand.
Instruction = tuple[int, int, int, int]
_INSTRUCTION = struct.Struct("HBBI")
_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_NUMBER, _MACHINE, _ARGUMENTS = 0, 4, 16  # offsets in struct seccomp_data
_SET_SECCOMP, _FILTER_MODE = 22, 2

_ALLOW: Instruction = (_RETURN, 0, 0, 0x7FFF0000)
_REFUSE: Instruction = (_RETURN, 0, 0, 0x00050000 | errno.EPERM)
_PRETEND: Instruction = (_RETURN, 0, 0, 0x00050000)  # it does nothing, and reports success
_UNSUPPORTED: Instruction = (_RETURN, 0, 0, 0x00050000 | errno.EOPNOTSUPP)
_OWN_PID = 0x7E57_AB1E  # stands in for it until the fork

# Not F_SETOWN, which sends signals, nor leases, which would stall other workers.
_FCNTL_COMMANDS = (0, 1, 2, 3, 4, 5, 1030)  # F_DUPFD, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_DUPFD_CLOEXEC
# So would locks. No other process shares a program's files, so it is told that it has them.
_FCNTL_LOCKS = (6, 7)  # F_SETLK, F_SETLKW
_IOCTL_COMMANDS = (0x5401, 0x5413, 0x5421, 0x5450, 0x5451)  # TCGETS, TIOCGWINSZ, FIONBIO, FIONCLEX, FIOCLEX


def available() -> bool:
    if os.uname().machine not in MACHINES or sys.maxsize < 2**32:
        return False
    try:
        prctl(_SET_SECCOMP, _FILTER_MODE, None)
    except OSError as error:
        return error.errno == errno.EFAULT  # it got as far as reading the filter
    return False


class Filter:
    """The seccomp filter, built once and enforced in each forked process."""

    def __init__(self) -> None:
        program = _program(*MACHINES[os.uname().machine])
        self._code = ctypes.create_string_buffer(b"".join(_INSTRUCTION.pack(*each) for each in program))
        self._words = memoryview(self._code).cast("B")[:-1].cast("I")
        self._pid_words = [2 * index + 1 for index, each in enumerate(program) if each[3] == _OWN_PID]
        self._header = struct.pack("HP", len(program), ctypes.addressof(self._code))

    def enforce(self) -> None:
        for index in self._pid_words:
            self._words[index] = os.getpid()
        prctl(_SET_SECCOMP, _FILTER_MODE, self._header)


def _program(column: int, machine: int) -> list[Instruction]:
    guards = {
        "open": _no_truncating_reads(1),
        "openat": _no_truncating_reads(2),
        "fcntl": _one_of(1, _FCNTL_COMMANDS, _one_of(1, _FCNTL_LOCKS, then=_PRETEND)),
        "flock": [_PRETEND],
        **{name: [_UNSUPPORTED] for name in ("listxattr", "llistxattr", "flistxattr")},
        "ioctl": _one_of(1, _IOCTL_COMMANDS),
        "prlimit64": _null_pointer(2),  # limits may be read, not set
        "kill": _one_of(0, (_OWN_PID,)),
        "tgkill": _one_of(0, (_OWN_PID,)),
    }
    rules = {numbers[column]: [_ALLOW] for numbers in ALLOWED.values()}
    rules |= {GUARDED[name][column]: guard for name, guard in guards.items()}
    # Each span of numbers with one rule, by its first number. The last covers x32 calls and all calls yet to come.
    spans: list[tuple[int, list[Instruction]]] = []
    for number in range(max(filter(None, rules)) + 2):
        rule = rules.get(number, [_REFUSE])
        if not spans or spans[-1][1] != rule:
            spans.append((number, rule))
    return [(_LOAD, 0, 0, _MACHINE), (_IF_EQUAL, 1, 0, machine), _REFUSE, (_LOAD, 0, 0, _NUMBER), *_search(spans)]


def _search(spans: list[tuple[int, list[Instruction]]]) -> list[Instruction]:
    """Instructions that find a call's rule by binary search, since the kernel tries every call as it loads a filter."""
    if len(spans) == 1:
        return spans[0][1]
    middle = len(spans) // 2
    lower = _search(spans[:middle])
    return [(_IF_AT_LEAST, len(lower), 0, spans[middle][0]), *lower, *_search(spans[middle:])]


def _load_argument(index: int, half: int = 0) -> Instruction:
    return (_LOAD, 0, 0, _ARGUMENTS + 8 * index + 4 * half)


def _one_of(
    argument: int, values: tuple[int, ...], otherwise: Sequence[Instruction] = (_REFUSE,), then: Instruction = _ALLOW
) -> list[Instruction]:
    tests = [(_IF_EQUAL, len(values) - 1 - index + len(otherwise), 0, value) for index, value in enumerate(values)]
    return [_load_argument(argument), *tests, *otherwise, then]


def _null_pointer(argument: int) -> list[Instruction]:
    low, high = _load_argument(argument), _load_argument(argument, 1)
    return [low, (_IF_EQUAL, 0, 2, 0), high, (_IF_EQUAL, 1, 0, 0), _REFUSE, _ALLOW]


def _no_truncating_reads(flags: int) -> list[Instruction]:
    """Instructions that refuse O_TRUNC on a file that is not opened for writing, as Landlock does from Linux 6.2."""
    masked = [_load_argument(flags), (_AND, 0, 0, os.O_TRUNC | os.O_ACCMODE)]
    return [*masked, (_IF_EQUAL, 2, 0, os.O_TRUNC), (_IF_EQUAL, 1, 0, os.O_TRUNC | os.O_ACCMODE), _ALLOW, _REFUSE]
