"""Reading a function's guesses from the numbers that it compares its secret with."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from grader.run.watched import Trial, Way
from grader.text.numbers import DECIMAL_COMMA, UNGROUPED, Value, numbers

_ENOUGH_GAMES = 20
_Seen = list[tuple[int, Value]]  # each site, with what it compared the secret with


@dataclass(frozen=True)
class SearchGame:
    trial: Trial
    guesses: tuple[Value, ...]  # a guess that is repeated at once stands here once
    most_guesses: int  # with such repeats, which a second look at one guess also resembles

    @cached_property
    def found(self) -> bool:
        return any(abs(guess - self.trial.secret) <= 0.5 for guess in self.guesses)

    @property
    def won(self) -> bool:
        return self.found and self.trial.ending.kind == "exited"

    def unprinted(self) -> list[int]:
        """The positions of the guesses that its output lacks."""
        printed = printed_numbers(self.trial.text)
        missing, start = [], 0
        for position, guess in enumerate(self.guesses):
            slack = 0 if guess == int(guess) else 1
            index = next((n for n in range(start, len(printed)) if abs(printed[n] - abs(guess)) <= slack), None)
            if index is None:
                missing.append(position)
            else:
                start = index + 1
        return missing


def printed_numbers(text: str) -> list[float]:
    """The sizes of the numbers in both styles, since `3.50` may be a fraction, or guess 50 in a numbered list."""
    readings = {
        (number.start, abs(number.value)) for style in (UNGROUPED, DECIMAL_COMMA) for number in numbers(text, style)
    }
    return [value for _, value in sorted(readings)]


def read_games(way: Way, low: int, high: int) -> list[SearchGame]:
    trials = (*way.games, *way.sweep)
    seen = [
        [
            (site, right if left == trial.secret else left)
            for site, left, right in trial.compared
            if site not in way.unrelated
        ]
        for trial in trials
    ]
    sites = _sites_of_guesses(trials, seen, low, high)
    seen = [[each for each in game if each[0] in sites] for game in seen]
    if _opens_with_placeholder(seen):
        seen = [game[1:] for game in seen]
    return _with_unseen_wins([_game(trial, game) for trial, game in zip(trials, seen, strict=True)], low, high)


def _with_unseen_wins(games: list[SearchGame], low: int, high: int) -> list[SearchGame]:
    """The games with each right guess added that is printed and counted, but never compared with the secret.

    Either it is the only number left, or the function tests for a win in another way, such as `math.isclose`.
    """
    if all(game.found for game in games):
        return games
    won = [game for game in games if game.found]
    if not won:
        longer = [_plus_secret(game) for game in games]
        are_printed = any(game.trial.text for game in longer) and not any(
            game.unprinted() for game in longer if game.trial.text
        )
        return longer if are_printed and all(map(_is_counted, longer)) else games
    if not all(map(_is_counted, won)):
        return games
    return [game if game.found else _deduced(game, low, high) for game in games]


def _deduced(game: SearchGame, low: int, high: int) -> SearchGame:
    secret, longer = game.trial.secret, _plus_secret(game)
    is_only_one_left = all(near in game.guesses for near in (secret - 1, secret + 1) if low <= near <= high)
    return longer if is_only_one_left and _is_counted(longer) and not longer.unprinted() else game


def _plus_secret(game: SearchGame) -> SearchGame:
    return SearchGame(game.trial, (*game.guesses, game.trial.secret), game.most_guesses + 1)


def _is_counted(game: SearchGame) -> bool:
    returned = game.trial.returned
    return returned is not None and any(len(game.guesses) <= n <= game.most_guesses for n in returned.numbers)


def _sites_of_guesses(trials: Sequence[Trial], seen: list[_Seen], low: int, high: int) -> set[int]:
    """The sites that compare guesses with the secret. Others check the function's argument, or its bounds."""
    values: defaultdict[int, set[Value]] = defaultdict(set)
    misses, go_on_after_hit = set(), set()
    for trial, game in zip(trials, seen, strict=True):
        hits: set[int] = set()
        for site, value in game:
            values[site].add(value)
            if value == trial.secret:
                hits.add(site)
            else:
                misses.add(site)
                if hits and abs(value - trial.secret) >= 1:
                    go_on_after_hit |= hits
    varying = {site for site in misses if len(values[site]) > 1}
    printed = [set(printed_numbers(trial.text)) for trial in trials if trial.text]
    openings = {
        site
        for site in misses - varying
        if low < (value := min(values[site])) < high and printed and all(value in each for each in printed)
    }
    return (varying - go_on_after_hit or varying) | openings


def _opens_with_placeholder(seen: list[_Seen]) -> bool:
    """Whether a fixed first number is no guess, as `guess = -1` above `while guess != secret`. It meets fewer tests."""
    if len({game[0] for game in seen if game}) != 1:
        return False
    long_games = [groups for game in seen[:_ENOUGH_GAMES] if len(groups := _groups(game)) > 2]
    alone = [len(groups[0][1]) == 1 and all(len(sites) > 1 for _, sites in groups[1:-1]) for groups in long_games]
    return sum(alone) * 2 > len(alone)


def _groups(game: _Seen) -> list[tuple[Value, list[int]]]:
    """Each guess, with the sites that looked at it. One site may see it rounded and another not."""
    groups: list[tuple[Value, list[int]]] = []
    for site, value in game:
        if groups:
            last, sites = groups[-1]
            if value == last:
                sites.append(site)
                continue
            if abs(value - last) < 1 and site not in sites and (isinstance(value, int) or isinstance(last, int)):
                groups[-1] = (last if isinstance(value, int) else value, [*sites, site])
                continue
        groups.append((value, [site]))
    return groups


def _game(trial: Trial, seen: _Seen) -> SearchGame:
    groups = _groups(seen)
    most = sum([1 if len(sites) == len(set(sites)) else max(map(sites.count, sites)) for _, sites in groups])
    return SearchGame(trial, tuple([value for value, _ in groups]), most)
