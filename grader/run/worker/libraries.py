"""Third-party libraries that a worker's parent loads once, and that each worker then steers."""

from importlib import import_module

from grader.run.worker.chance import Chance

PRELOADED = {"numpy": "numpy.random", "matplotlib": "matplotlib.pyplot"}


def preload(names: list[str]) -> None:
    for name in names:
        import_module(PRELOADED[name])


def install(chance: Chance) -> None:
    """Steer whichever of them are loaded."""
