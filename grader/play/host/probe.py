"""Seeing the secret that a program holds: it is the value that each guess gets compared with."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from grader.play.playable import HIGHEST, LOWEST, MIDDLING, Playable, draws_at
from grader.play.questions import Lines, question_of
from grader.run.transcript import Comparison, Transcript, Turn
from grader.text.numbers import Value, as_number, masked, values

_CALIBRATION = (MIDDLING, LOWEST, HIGHEST, draws_at(0.3183, 4))
_MATCHING = ("Eq", "NotEq", "Is", "IsNot", "Sub")


def opposite(comparison: Comparison, guess: int) -> Value | None:
    """The number on the other side from the guess, if the comparison involves the guess."""
    left, right = as_number(comparison.left), as_number(comparison.right)
    return right if left == guess else left if right == guess else None


class SecretProbe(Struct, frozen=True):
    secret_is_left: Mapping[int, bool]  # for each site that compares a guess with the secret
    guess: int  # one that the program is known to accept
    is_random: bool

    def secret_in(self, turn: Turn, guess: int) -> Value | None:
        for comparison in turn.comparisons:
            if comparison.site in self.secret_is_left and (secret := opposite(comparison, guess)) is not None:
                return secret
        return None

    def secret_unasked(self, turn: Turn) -> Value | None:
        """The secret of a program that ended before any guess, as `while guess != secret` can."""
        for comparison in turn.comparisons:
            if comparison.site in self.secret_is_left:
                return as_number(comparison.left if self.secret_is_left[comparison.site] else comparison.right)
        return None


class _Site(Struct):
    """One comparison of the program, over the calibration runs."""

    operator: str
    secret_is_left: bool
    values: dict[int, Value]  # by calibration run


def find_probe(playable: Playable, waiting: Transcript) -> SecretProbe | None:
    """The probe, if the next line of this run is judged as a guess."""
    constant = None
    for guesses in _trial_guesses(playable, waiting):
        sites = _sites_meeting(playable, waiting.request.lines, guesses)
        varying = {number: site for number, site in sites.items() if len(set(site.values.values())) > 1}
        if varying:
            return _probe(varying, _likeliest(playable, waiting.request.lines, varying), guesses[0], is_random=True)
        if constant is None and (site := _constant_secret(playable, waiting, sites, guesses)):
            constant = _probe(sites, site, guesses[0], is_random=False)
    return constant


def _trial_guesses(playable: Playable, waiting: Transcript) -> Iterator[tuple[int, int]]:
    """Pairs of guesses. A program may refuse those outside its range, so the numbers that it shows suggest more."""
    shown = [int(number) for number in values("\n".join([waiting.text, *waiting.typed]))]
    low, high = playable.expected or (1, 100)
    starts = [low, (low + high) // 2, *sorted(set(shown))[-2:], *shown[:1]]
    for start in dict.fromkeys(starts):
        yield start + 1, start + 2


def _sites_meeting(playable: Playable, lines: Lines, guesses: tuple[int, int]) -> dict[int, _Site]:
    """The sites that compare the typed number with a value that does not depend on it."""
    games = [(index, guess) for index in range(len(_CALIBRATION)) for guess in guesses]
    runs = playable.run_many((((*lines, str(guess)), _CALIBRATION[index]) for index, guess in games), probe=True)
    sites: dict[int, _Site] = {}
    met: dict[int, set[int]] = {}
    rejected = set()
    for (index, guess), run in zip(games, runs, strict=True):
        for comparison in run.turns[-1].comparisons if len(run.turns) > len(lines) + 1 else ():
            value = opposite(comparison, guess)
            if value is None:
                continue
            site = sites.setdefault(comparison.site, _Site(comparison.operator, False, {}))
            met.setdefault(comparison.site, set()).add(guess)
            if value != guess:
                site.secret_is_left = as_number(comparison.left) == value
            if site.values.setdefault(index, value) != value:
                rejected.add(comparison.site)
    return {number: site for number, site in sites.items() if len(met[number]) > 1 and number not in rejected}


def _likeliest(playable: Playable, lines: Lines, sites: dict[int, _Site]) -> _Site:
    """The site that holds the secret, where guesses also meet values like `secret + 3`.

    The secret gets a reply that its neighbours do not.
    """

    def stands_out(site: _Site) -> tuple[bool, bool]:
        if not isinstance(value := site.values.get(0), int):
            return False, False
        below, at, above = playable.run_many(((*lines, str(value + step)), MIDDLING) for step in (-1, 0, 1))
        replies = [masked(run.turns[-1].text) for run in (below, at, above)]
        return replies.count(replies[1]) == 1, at.turns[-1].ask != above.turns[-1].ask

    ranked = sorted(sites.values(), key=lambda site: (site.operator not in _MATCHING, -len(site.values)))
    if all(_agree(site, ranked[0]) for site in ranked):
        return ranked[0]
    return max(ranked, key=stands_out)


def _constant_secret(
    playable: Playable, waiting: Transcript, sites: dict[int, _Site], guesses: tuple[int, int]
) -> _Site | None:
    """The comparison of a guess with a secret that never changes, if there is one.

    A menu also compares its answer with constants. Unlike a game, it tests no distance and never asks on.
    """
    matching = [site for site in sites.values() if site.operator in _MATCHING]
    for site in matching:
        measured = [other for other in sites.values() if other.operator[:2] in ("Su", "Lt", "Gt")]
        if any(_agree(site, other) for other in measured):
            return site
    for site in sites.values():
        if _divides_replies(playable, waiting.request.lines, site.values.get(0)):
            return site
    if matching and all(_agree(site, matching[0]) for site in matching):
        miss = next(guess for guess in guesses if guess not in matching[0].values.values())
        after = playable.run((*waiting.request.lines, str(miss), str(miss)))
        asks = [turn.ask.line for turn in after.turns[-2:] if turn.ask]
        if len(asks) == 2 and asks[0] == asks[1] and playable.words.occurs("ask_guess", question_of(waiting.turns[-1])):
            return matching[0]
    return None


def _divides_replies(playable: Playable, lines: Lines, value: Value | None) -> bool:
    """Whether numbers below the value get one reply, those above it another, and the value itself a third."""
    if not isinstance(value, int):
        return False
    runs = playable.run_many(((*lines, str(value + step)), MIDDLING) for step in range(-2, 3))
    lower, below, at, above, higher = (masked(run.turns[-1].text) for run in runs)
    return lower == below and above == higher and len({below, at, above}) == 3


def _agree(one: _Site, other: _Site) -> bool:
    shared = one.values.keys() & other.values.keys()
    return bool(shared) and all(one.values[index] == other.values[index] for index in shared)


def _probe(sites: dict[int, _Site], chosen: _Site, guess: int, *, is_random: bool) -> SecretProbe:
    agreeing = {number: site.secret_is_left for number, site in sites.items() if _agree(site, chosen)}
    return SecretProbe(agreeing, guess, is_random)
