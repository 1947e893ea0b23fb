"""The command line and the environment of the interpreters that run students' code."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

_ROOT = str(Path(__file__).resolve().parents[3])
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
    entry: str, *arguments: object, stdin: int, stdout: int, stderr: int = subprocess.PIPE, keep: tuple[int, ...] = ()
) -> subprocess.Popen[bytes]:
    """Start a clean interpreter on a function in grader.run.worker, given as `module.function`.

    It has no terminal: Ctrl-C reaches only the grader, and a program cannot write to the screen.
    """
    libraries = library_path()
    module, function = entry.split(".")
    # In a virtual environment on Windows, sys.executable is a launcher, and limits on it would miss Python itself.
    python = vars(sys)["_base_executable"] if sys.platform == "win32" else sys.executable
    code = (
        f"import sys; sys.path[:] = {[*libraries, _ROOT]!r}; from grader.run.worker.{module} import {function}; "
        f"sys.path.pop(); {function}(*{arguments!r})"
    )
    return subprocess.Popen(
        [python, "-S", "-c", code],
        bufsize=0,
        stdin=stdin,
        stdout=stdout,
        stderr=stderr,
        cwd=os.path.dirname(python),  # Matplotlib would read settings from the grader's own folder
        env=_FIXED | {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ},
        pass_fds=keep,
        start_new_session=True,
        creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
    )


def library_path() -> list[str]:
    """sys.path without the current folder, PYTHONPATH and editable installs, which may hold rubrics."""
    standard = Path(sysconfig.get_path("stdlib"))
    return [
        entry
        for entry in dict.fromkeys(sys.path)
        if (path := Path(entry)).is_absolute()
        and (path == standard or path.name in ("lib-dynload", "DLLs", "site-packages", "dist-packages"))
    ]
