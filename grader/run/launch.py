"""The command line and the environment of the interpreters that run students' code."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

_ROOT = str(Path(__file__).resolve().parents[2])
_FIXED = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "TZ": "UTC0",
    "OPENBLAS_NUM_THREADS": "1",
    "MPLBACKEND": "Agg",
}
# Python or Matplotlib may not start without these. A worker forgets them before it takes a program.
_NEEDED_TO_START = ("LD_LIBRARY_PATH", "MPLCONFIGDIR", "SYSTEMROOT", "USERPROFILE")


def launch(
    entry: str, *arguments: object, stdin: int, stdout: int, keep: tuple[int, ...] = ()
) -> subprocess.Popen[bytes]:
    """Start a clean interpreter on a function of grader.run.worker.main.

    It gets a session of its own: Ctrl-C reaches only the grader, and a program has no terminal to write to.
    """
    libraries = _library_path()
    code = (
        f"import sys; sys.path[:] = {[*libraries, _ROOT]!r}; from grader.run.worker.main import {entry}; "
        f"sys.path.pop(); {entry}(*{arguments!r})"
    )
    return subprocess.Popen(
        [sys.executable, "-S", "-c", code],
        bufsize=0,
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.PIPE,
        cwd=os.path.dirname(sys.executable),  # Matplotlib would read settings from the grader's own folder
        env=_FIXED | {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ},
        pass_fds=keep,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _library_path() -> list[str]:
    """sys.path without the current folder, PYTHONPATH and editable installs, which may hold rubrics."""
    standard = Path(sysconfig.get_path("stdlib"))
    return [
        entry
        for entry in dict.fromkeys(sys.path)
        if (path := Path(entry)).is_absolute()
        and (path == standard or path.name in ("lib-dynload", "DLLs", "site-packages", "dist-packages"))
    ]
