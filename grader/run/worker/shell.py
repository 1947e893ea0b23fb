"""The magics of a notebook that have to do something, and a stand-in for all else of IPython's."""

import os
import sys
from collections.abc import Iterator
from typing import Any

from grader.run.worker.own_files import OwnFiles
from grader.run.worker.recorder import Recorder

_RUN_OPTIONS = {"-e", "-i", "-n", "-t", "-u"}


class Inert:
    """Takes any call, and does nothing."""

    def __call__(self, *_: object, **__: object) -> "Inert":
        return self

    def __getattr__(self, name: str) -> "Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __repr__(self) -> str:
        return ""

    def __exit__(self, *_: object) -> None:
        return None

    __getitem__ = __setitem__ = __enter__ = __call__


class Shell(Inert):
    """What `get_ipython()` gives. Only the magics that run, write or find a file do anything."""

    def __init__(self, recorder: Recorder, files: OwnFiles) -> None:
        self._recorder = recorder
        self._files = files

    def run_line_magic(self, name: str, line: str = "") -> Inert:
        if name in ("run", "cd"):
            import shlex

            try:
                words = shlex.split(line)
            except ValueError:  # a lone quote or backslash, as in a folder's name
                words = line.split()
            options = words[: next((at for at, word in enumerate(words) if not word.startswith("-")), len(words))]
            if name == "run":
                self._run(words[len(options) :], options)
            elif os.path.isdir(folder := " ".join(words[len(options) :])) and self._files.holds(folder):
                os.chdir(folder)
                sys.path.insert(0, os.getcwd())
        elif not line:  # the reader leaves a bare call for a magic that later cells may rely on
            self._recorder.withheld = f"uses `%{name}`"
        return Inert()

    def getoutput(self, *_: object) -> list[str]:
        self._recorder.withheld = "keeps the output of a command"
        return []

    def run_cell_magic(self, name: str, line: str = "", cell: str = "") -> Inert:
        if name == "writefile":
            with open(line.removeprefix("-a "), "a" if line.startswith("-a ") else "w", encoding="utf-8") as file:
                file.write(cell if cell.endswith("\n") else cell + "\n")
        return _Captured(self._recorder) if name == "capture" else Inert()

    def _run(self, argv: list[str], options: list[str]) -> None:
        path = next((each for word in argv[:1] for each in (word, f"{word}.py") if os.path.isfile(each)), "")
        has_variables = any(mark in word for word in argv for mark in "{$")
        if not path or path.endswith(".ipynb") or has_variables or not {*options} <= _RUN_OPTIONS:
            self._recorder.withheld = f"uses `%run {' '.join([*options, *argv])[:80]}`"
            return
        notebook = vars(sys.modules["__main__"])
        name = os.path.basename(path).removesuffix(".py") if "-n" in options else "__main__"
        namespace = {**(notebook if "-i" in options else {}), "__name__": name, "__file__": os.path.abspath(path)}
        before, sys.argv = sys.argv, argv
        try:
            self._files.run(path, notebook if options == ["-i"] else namespace)
        except SystemExit:  # it ends the script, and the notebook goes on
            pass
        finally:
            sys.argv = before
            if options != ["-i"]:
                notebook.update({name: value for name, value in namespace.items() if not name.startswith("__")})


class _Captured(Inert):
    """The variable of `%%capture`. The cell's output was shown and not kept."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder

    @property
    def stdout(self) -> str:
        self._recorder.withheld = "reads the output that `%%capture` took"
        return ""

    stderr = stdout
