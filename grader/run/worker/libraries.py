"""Slow libraries that a worker's parent loads once."""

import sys
from importlib import import_module

from grader.run.worker.names import PRELOADED


def preload(names: list[str]) -> None:
    """Import those of PRELOADED. Call it before any hook, since Matplotlib may need a thread for its font cache."""
    for name in names:
        if name in PRELOADED:
            import_module(PRELOADED[name])
    if "matplotlib.pyplot" in sys.modules:
        import_module("numpy.random")
        import_module("grader.run.worker.figures").warm_up()


def load_required(names: list[str]) -> None:
    """Import the others. Call it after the hooks, so that what they take from `random`, `time` or `sys` is steered."""
    for name in names:
        if name not in PRELOADED:
            try:
                import_module(name)
            except BaseException:  # the program will meet the same error in its own line
                for part in [each for each in sys.modules if each.startswith(f"{name}.")]:
                    del sys.modules[part]
    if tempfile := sys.modules.get("tempfile"):
        vars(tempfile)["tempdir"] = None  # each worker has its own
