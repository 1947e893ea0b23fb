"""Steered randomness for NumPy: its legacy functions, `RandomState` and `Generator`.

The real method always runs, so that shapes, types and error messages are NumPy's own. Then the first value that it
made is replaced by the one at the requested point of its range.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

from grader.run.worker.chance import Chance

Unit = Callable[[], float]
_LARGEST_TYPED_SEED = 2**64  # a seed from the operating system has 128 bits
_UNSTEERED = ("binomial", "exponential", "normal", "poisson", "randn", "standard_normal", "triangular")


def _with_first(made: Any, value: Any) -> Any:
    if not isinstance(made, np.ndarray):
        return type(made)(value)
    if made.size:
        made.flat[0] = value
    return made


def _fraction(unit: Unit, made: Any, *_: Any, **__: Any) -> Any:
    return _with_first(made, unit())


def _uniform(unit: Unit, made: Any, low: Any = 0.0, high: Any = 1.0, *_: Any, **__: Any) -> Any:
    return made if np.ndim(low) or np.ndim(high) else _with_first(made, low + (high - low) * unit())


def _whole(unit: Unit, made: Any, low: Any, high: Any = None, *_: Any, endpoint: bool = False, **__: Any) -> Any:
    if high is None:
        low, high = 0, low
    if not (np.isscalar(low) and np.isscalar(high)):
        return made
    start, stop = int(low), int(high) + endpoint  # type: ignore[arg-type]
    return _with_first(made, start + ((stop - start) * int(unit() * 2**53) >> 53))


def _whole_inclusive(unit: Unit, made: Any, low: Any, high: Any = None, *_: Any, **__: Any) -> Any:
    return _whole(unit, made, *((1, low) if high is None else (low, high)), endpoint=True)


def _population(given: Any) -> Any:
    return range(given) if isinstance(given, int | np.integer) else np.asarray(given)


def _choice(unit: Unit, made: Any, a: Any, size: Any = None, replace: bool = True, p: Any = None, **_: Any) -> Any:
    population = _population(a)
    if p is not None or getattr(population, "ndim", 1) != 1 or not len(population):
        return made
    wanted = population[int(unit() * len(population))]
    if not isinstance(made, np.ndarray):
        return type(made)(wanted) if isinstance(population, range) else wanted
    if not replace and made.size and (places := np.flatnonzero(made == wanted)).size:
        made.flat[places[0]] = made.flat[0]
    return _with_first(made, wanted)


def _permutation(unit: Unit, made: Any, x: Any, *_: Any, **__: Any) -> Any:
    return _choice(unit, made, x, replace=False)


def _shuffle(unit: Unit, made: None, x: Any, *_: Any, **__: Any) -> None:
    """Steer the first and the last item of a shuffled list, since a secret may be taken from either."""
    if len(x) > 1 and np.ndim(x) == 1:
        order, point = np.argsort(x), unit()
        first, last = order[int(point * len(x))], order[(int(point * len(x)) + len(x) // 2) % len(x)]
        x[:] = [x[first], *(item for index, item in enumerate(x) if index not in (first, last)), x[last]]


_STEERED: dict[str, Callable[..., Any] | None] = {
    **dict.fromkeys(_UNSTEERED),
    **dict.fromkeys(("random", "rand", "random_sample"), _fraction),
    **dict.fromkeys(("randint", "integers"), _whole),
    "random_integers": _whole_inclusive,
    "uniform": _uniform,
    "choice": _choice,
    "permutation": _permutation,
    "shuffle": _shuffle,
}


def _steer_methods(kind: type, chance: Chance) -> None:
    """Give a subclass of NumPy's generator its recorded methods. It has `_seeded_in`, `_ready_in` and `_restart`."""

    def steered(name: str, real: Callable[..., Any], steer: Callable[..., Any] | None) -> Callable[..., Any]:
        @wraps(real)
        def draw(self: Any, /, *args: Any, **kwargs: Any) -> Any:
            if self._busy:  # NumPy's `choice` calls its own `randint`
                return real(self, *args, **kwargs)
            seeded = self._seeded_in == chance.epoch

            def make() -> Any:
                if not seeded and self._ready_in != chance.epoch:
                    self._ready_in = chance.epoch
                    self._restart(chance.seed % 2**32)
                self._busy = True
                try:
                    made = real(self, *args, **kwargs)
                finally:
                    self._busy = False
                return made if seeded or steer is None else steer(chance.unit, made, *args, **kwargs)

            return chance.draw(f"numpy.{name}", make, seeded)

        return draw

    for name, steer in _STEERED.items():
        if hasattr(kind, name):
            setattr(kind, name, steered(name, getattr(kind, name), steer))


def install(chance: Chance) -> None:
    real_state, real_generator = np.random.RandomState, np.random.Generator
    restarts = {"epoch": -1, "count": 0}

    def distinct(seed: int) -> int:
        """Two generators of one game must not repeat each other."""
        restarts["count"] = restarts["count"] + 1 if restarts["epoch"] == chance.epoch else 0
        restarts["epoch"] = chance.epoch
        return (seed * 7919 + restarts["count"]) % 2**32

    class RandomState(real_state):  # type: ignore[misc,valid-type]
        _seeded_in = _ready_in = -1
        _busy = False

        def __init__(self, seed: Any = None) -> None:
            super().__init__(0)
            self.seed(getattr(getattr(seed, "seed_seq", None), "entropy", seed))

        def seed(self, seed: Any = None) -> None:
            self._seeded_in = -1
            if _is_typed(seed) and chance.is_constant_seed(seed):
                super().seed(seed)
                self._seeded_in = chance.epoch

        def _restart(self, seed: int) -> None:
            super().seed(distinct(seed))

    class Generator(real_generator):  # type: ignore[misc,valid-type]
        _seeded_in = _ready_in = -1
        _busy = False

        def __init__(self, bit_generator: Any) -> None:
            super().__init__(bit_generator)
            seed = getattr(bit_generator.seed_seq, "entropy", None)
            if _is_typed(seed) and chance.is_constant_seed(seed):
                self._seeded_in = chance.epoch

        def _restart(self, seed: int) -> None:
            self.bit_generator.state = type(self.bit_generator)(distinct(seed)).state

    def default_rng(seed: Any = None) -> Any:
        if isinstance(seed, real_generator):
            return seed
        return Generator(seed if isinstance(seed, np.random.BitGenerator) else np.random.PCG64(seed))

    _steer_methods(RandomState, chance)
    _steer_methods(Generator, chance)
    shared = RandomState()
    vars(np.random).update({name: getattr(shared, name) for name in np.random.__all__ if hasattr(shared, name)})
    vars(np.random).update(ranf=shared.random, sample=shared.random)
    vars(np.random).update(RandomState=RandomState, Generator=Generator, default_rng=default_rng)


def _is_typed(seed: Any) -> bool:
    return seed is not None and not (isinstance(seed, int) and seed >= _LARGEST_TYPED_SEED)
