"""A question for the lab, and its answer."""

from random import Random

from msgspec import Struct

from grader.errors import UserError
from grader.strategies.distribution import Distribution
from grader.strategies.searches import Bisection, RandomSearch, Sequential, Strategy, middle
from grader.text.phrasing import series

FORMAT = 1
MAX_NUMBERS = 20_000
MAX_SECRETS = 12
MAX_FIRSTS = 6
MAX_GAMES = 1_000_000  # simulated, in all


class Question(Struct, frozen=True):
    low: int = 0
    high: int = 100
    secrets: tuple[int, ...] = ()
    tries: int | None = None
    firsts: tuple[tuple[int, ...], ...] = ()  # each is the choices for one bisection's first guess; () is any number
    trials: int = 5000
    seed: int = 0

    @property
    def size(self) -> int:
        return self.high - self.low + 1


class Row(Struct, frozen=True):
    strategy: str
    mean: float
    win: float | None  # the chance to win within the limit
    exact: Distribution
    simulated_mean: float
    simulated_win: float | None
    simulated: Distribution
    hardest_secret: int | None = None  # the lowest of those with the highest mean
    hardest_mean: float | None = None


class Comparison(Struct, frozen=True):
    secret: int | None  # None when every secret is equally likely
    rows: tuple[Row, ...]


class LabResult(Struct, frozen=True):
    format: int
    question: Question
    comparisons: tuple[Comparison, ...]


def answer(question: Question) -> LabResult:
    _check(question)
    searches = _searches(question)
    secrets = (None, *dict.fromkeys(question.secrets))
    if (games := question.trials * len(searches) * len(secrets)) > MAX_GAMES:
        raise UserError(
            f"That would simulate {games:,} games, and the limit is {MAX_GAMES:,}. "
            f"Use --trials {MAX_GAMES // (len(searches) * len(secrets))} or fewer."
        )
    comparisons = (
        Comparison(secret, tuple(_row(question, name, search, secret) for name, search in searches.items()))
        for secret in secrets
    )
    return LabResult(FORMAT, question, tuple(comparisons))


def _check(question: Question) -> None:
    low, high = question.low, question.high
    if low > high:
        raise UserError(f"The range {low}..{high} is empty: --low must not be above --high.")
    if question.size > MAX_NUMBERS:
        raise UserError(f"The range {low}..{high} holds {question.size:,} numbers, and the limit is {MAX_NUMBERS:,}.")
    if len(set(question.secrets)) > MAX_SECRETS:
        raise UserError(f"Give at most {MAX_SECRETS} secrets.")
    if len(question.firsts) > MAX_FIRSTS:
        raise UserError(f"Give --first at most {MAX_FIRSTS} times.")
    first_guesses = [guess for choices in question.firsts for guess in choices]
    for what, numbers in (("secret", question.secrets), ("first guess", first_guesses)):
        for number in numbers:
            if not low <= number <= high:
                raise UserError(f"The {what} {number} is outside the range {low}..{high}.")


def _searches(question: Question) -> dict[str, Strategy]:
    low, size = question.low, question.size
    searches: dict[str, Strategy] = {
        "sequential": Sequential(size),
        "random": RandomSearch(size),
        "bisection": Bisection(size, [middle(0, size - 1)]),
    }
    quartiles = tuple(low + (size - 1) * quarter // 4 for quarter in (1, 2, 3))
    for choices in question.firsts or (quartiles, ()):
        guesses = sorted(set(choices))
        positions = [guess - low for guess in guesses] or range(size)
        searches[f"bisection, first guess {series(guesses, 'or') or 'random'}"] = Bisection(size, positions)
    return searches


def _row(question: Question, name: str, search: Strategy, secret: int | None) -> Row:
    position = None if secret is None else secret - question.low
    exact = search.on_all_secrets() if position is None else search.on_secret(position)
    # A stream for each row, so that asking for one more secret or strategy changes no other figure.
    chance = Random(f"{question.seed} {name} {secret}")
    simulated = Distribution.of_games(
        search.play(chance.randrange(question.size) if position is None else position, chance)
        for _ in range(question.trials)
    )
    hardest_secret = hardest_mean = None
    if secret is None:
        means = search.means()
        hardest_mean = float(max(means))
        hardest_secret = question.low + means.index(hardest_mean)
    win, simulated_win = (d.within(question.tries) if question.tries else None for d in (exact, simulated))
    return Row(name, exact.mean, win, exact, simulated.mean, simulated_win, simulated, hardest_secret, hardest_mean)
