"""Calling the Linux kernel."""

import ctypes
import os

_SET_PARENT_DEATH_SIGNAL, _SET_NO_NEW_PRIVILEGES = 1, 38
_SIGKILL = 9
_libc = ctypes.CDLL(None, use_errno=True)
_syscall, _prctl = _libc.syscall, _libc.prctl
_syscall.argtypes = _prctl.argtypes = [ctypes.c_void_p] * 5

Argument = int | bytes | None


def _checked(result: int) -> int:
    if result < 0:
        number = ctypes.get_errno()
        raise OSError(number, os.strerror(number))
    return result


def syscall(number: int, a: Argument = 0, b: Argument = 0, c: Argument = 0, d: Argument = 0) -> int:
    return _checked(_syscall(number, a, b, c, d))


def prctl(option: int, a: Argument = 0, b: Argument = 0) -> int:
    return _checked(_prctl(option, a, b, 0, 0))


def renounce_privileges() -> None:
    """Set no_new_privs, which Landlock and seccomp require of a process that is not root. Children inherit it."""
    prctl(_SET_NO_NEW_PRIVILEGES, 1)


def die_with(parent: int) -> None:
    prctl(_SET_PARENT_DEATH_SIGNAL, _SIGKILL)
    if os.getppid() != parent:
        raise ProcessLookupError("the parent has already gone")
