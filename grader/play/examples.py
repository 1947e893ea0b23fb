"""Examples from Hypothesis that are the same for every student, on every run."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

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
    with _without_local_constants(), suppress(NoSuchExample):
        return find(strategy, fails, settings=chosen, random=Random(SEED))
    return None


@contextmanager
def _without_local_constants() -> Iterator[None]:
    """Hypothesis mixes in constants from whichever modules are loaded, and caches them in the current folder.

    That would make the examples depend on the command being run, and litter the student's folder.
    """
    from hypothesis.internal.conjecture import providers

    module: Any = providers
    if not hasattr(module, "_get_local_constants"):  # it is private, so a later Hypothesis may lack it
        yield
        return
    original, module._get_local_constants = module._get_local_constants, module.Constants
    try:
        yield
    finally:
        module._get_local_constants = original
