"""Examples from Hypothesis that are the same for every student, on every run."""

import sys
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from grader.run.backends.launch import library_path

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

T = TypeVar("T")
SEED = 2024


def draw_examples(strategy: "SearchStrategy[T]", count: int) -> list[T]:
    """Up to `count` examples. One costs far more than a game, so callers draw once for an assignment."""
    examples: list[T] = []

    def keep(example: T) -> bool:
        examples.append(example)
        return False

    smallest(strategy, keep, count)
    return examples


def smallest(strategy: "SearchStrategy[T]", fails: Callable[[T], bool], count: int) -> T | None:
    """The shrunk form of the first failure among the examples that `draw_examples` gives, if there is one."""
    from hypothesis import HealthCheck, Phase, Verbosity, find, settings
    from hypothesis.errors import NoSuchExample

    chosen = settings(
        max_examples=count,
        database=None,
        deadline=None,
        derandomize=False,
        verbosity=Verbosity.quiet,
        phases=(Phase.generate, Phase.shrink),
        suppress_health_check=list(HealthCheck),
    )
    own_files = _OwnFiles()

    def fails_in_plain_sight(example: T) -> bool:
        own_files.show()
        try:
            return fails(example)
        finally:
            own_files.hide()

    own_files.hide()
    try:
        with suppress(NoSuchExample):
            return find(strategy, fails_in_plain_sight, settings=chosen, random=Random(SEED))
    finally:
        own_files.show()
    return None


class _OwnFiles:
    """The `__file__` of each module that is no library's.

    Hypothesis mixes in the constants that it finds in those files, and caches them in the current folder. That would
    make the examples depend on the command being run, and litter the student's folder.
    """

    def __init__(self) -> None:
        self._libraries = tuple(library_path())
        self._files: list[tuple[dict[str, Any], str]] = []
        self._modules_seen = 0

    def hide(self) -> None:
        if self._modules_seen != len(sys.modules):
            self._modules_seen = len(sys.modules)
            modules = (getattr(module, "__dict__", {}) for module in list(sys.modules.values()))
            files = ((names, names.get("__file__")) for names in modules)
            self._files = [(names, file) for names, file in files if file and not file.startswith(self._libraries)]
        for names, _ in self._files:
            names["__file__"] = None

    def show(self) -> None:
        for names, file in self._files:
            names["__file__"] = file
