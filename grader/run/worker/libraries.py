"""Slow libraries that a worker's parent loads once, and that each worker then steers."""

import sys
from importlib import import_module

from grader.run.worker.chance import Chance
from grader.run.worker.names import PRELOADED


def preload(names: list[str]) -> None:
    """Import these libraries. Call it before confinement, since Matplotlib reads and may write its font cache."""
    for name in names:
        import_module(PRELOADED[name])
    if "numpy" in sys.modules:
        import_module("numpy.random")
        import_module("grader.run.worker.numpy_chance")
    if "matplotlib.pyplot" in sys.modules:
        import_module("grader.run.worker.figures").warm_up()


def install(chance: Chance) -> None:
    """Steer whichever of them are loaded."""
    if numpy_chance := sys.modules.get("grader.run.worker.numpy_chance"):
        numpy_chance.install(chance)
