"""A Windows Job Object around one worker: it dies with the grader, starts no program, and has limits."""

import ctypes
import sys
from ctypes import Structure, byref, c_int64, c_size_t, c_uint64, sizeof
from ctypes.wintypes import DWORD, HANDLE

assert sys.platform == "win32"

# The backstop for a worker that nothing else stops. Each run has a far lower limit of its own.
CPU_SECONDS = 600
_JOB_TIME, _ONE_PROCESS, _PROCESS_MEMORY, _NO_CRASH_DIALOG, _KILL_ON_CLOSE = 0x4, 0x8, 0x100, 0x400, 0x2000
_SET_QUOTA_AND_TERMINATE = 0x101
_EXTENDED_LIMITS = 9
_TICKS_A_SECOND = 10_000_000

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = HANDLE


class _BasicLimits(Structure):
    _fields_ = (
        ("process_time", c_int64),
        ("job_time", c_int64),
        ("flags", DWORD),
        ("working_set", c_size_t * 2),
        ("processes", DWORD),
        ("affinity", c_size_t),
        ("priority_and_scheduling", DWORD * 2),
    )


class _Limits(Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("basic", _BasicLimits),
        ("io_counters", c_uint64 * 6),
        ("process_memory", c_size_t),
        ("job_memory", c_size_t),
        ("peak_process_memory", c_size_t),
        ("peak_job_memory", c_size_t),
    )


class Job:
    def __init__(self, pid: int) -> None:
        """Raises OSError. The grader holds the only handle, so Windows closes it however the grader ends."""
        self._handle = HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
        self._limits = _Limits(_BasicLimits(flags=_KILL_ON_CLOSE | _NO_CRASH_DIALOG))
        self._apply()
        process = HANDLE(_checked(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid)))
        try:
            _checked(_kernel.AssignProcessToJobObject(self._handle, process))
        finally:
            _kernel.CloseHandle(process)

    def limit(self, memory_mb: int) -> None:
        """Allow this much memory on top of what Python and its libraries took to start, and the CPU time anew."""
        limits = self._limits
        if not limits.process_memory:
            used = _Limits()
            _checked(_kernel.QueryInformationJobObject(self._handle, _EXTENDED_LIMITS, byref(used), sizeof(used), None))
            limits.process_memory = used.peak_process_memory + (memory_mb << 20)
        limits.basic.flags |= _JOB_TIME | _ONE_PROCESS | _PROCESS_MEMORY
        limits.basic.job_time, limits.basic.processes = CPU_SECONDS * _TICKS_A_SECOND, 1
        self._apply()

    def close(self) -> None:
        _kernel.CloseHandle(self._handle)

    def _apply(self) -> None:
        _checked(_kernel.SetInformationJobObject(self._handle, _EXTENDED_LIMITS, byref(self._limits), sizeof(_Limits)))


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
