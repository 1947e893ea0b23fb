"""Calling a notebook's functions on secrets, and recording what each compares its secret with.

Nothing is judged here. The screening only saves the cost of playing every secret with a function that is no search.
"""

import builtins
import re
from collections import Counter
from types import FunctionType
from typing import Any

from grader.run.worker.chance import Chance
from grader.run.worker.frames import traceback_lines
from grader.run.worker.names import LEFT, RIGHT, WATCH
from grader.run.worker.probe import plain_scalar
from grader.run.worker.recorder import EXITED, Stop
from grader.run.worker.watch import MAX_CALLS, Halt, Watched, Watcher, settings_of, summary
from grader.run.worker.ways import Way, louder_ways, parameters_of, ways_to_call

MAX_STEPS = 50_000  # in one game
MAX_COMPARISONS = 6_000  # in one game
MAX_ENDLESS_GAMES = 3  # for one way to call
COMPARISON_BUDGET = 40_000  # for one way to call: once it is spent, no further seed is begun
MAX_FUNCTIONS = 40
MAX_HITS = 4  # a call that finds the secret and starts over this often plays many games
MAX_TEXT = 20_000
MAX_SHOWN = 400_000
KEPT_OF_ENDLESS = 600  # comparisons: enough to tell one endless game from many that end

TrialRecord = dict[str, Any]


class Trials:
    def __init__(self, watcher: Watcher, chance: Chance, namespace: dict[str, Any]) -> None:
        self._watcher = watcher
        self._chance = chance
        self._namespace = namespace
        self._secret = 0
        self._lefts: dict[int, Any] = {}
        self._compared: list[tuple[int, Any, Any]] = []
        self._unrelated: set[int] = set()  # sites that were seen comparing something other than the secret

    def run(self, samples: list[int], secrets: list[int], seeds: int) -> dict[str, Any]:
        watcher = self._watcher
        pieces, draws = watcher.pieces, watcher.draws
        bound = {vars(value)[WATCH] for value in self._functions() if WATCH in vars(value)}
        functions = [*watcher.functions, *sorted(bound - set(watcher.functions), key=_first_line)][-MAX_FUNCTIONS:]
        watcher.on_trial = True
        self._namespace.pop("print", None)
        vars(builtins).update({LEFT: self._left, RIGHT: self._right})
        records, searches = [], []
        for watched in functions:
            at_the_end = dict(self._namespace)
            tried = self._try_function(watched, samples, secrets, seeds)
            self._namespace.update(at_the_end)
            searches += [way for way, record in tried if record["searches"]]
            ways = [record | {"calls": _calls(way, pieces) if record["searches"] else []} for way, record in tried]
            records.append(self._describe(watched, watched in bound) | {"ways": ways})
        shown, draws_in_games = _outside(searches, pieces)
        return {"functions": records, "shown": shown, "other_draws": max(draws - draws_in_games, 0)}

    def _functions(self) -> list[Any]:
        return [value for value in self._namespace.values() if type(value) is FunctionType]

    def _describe(self, watched: Watched, is_bound: bool) -> dict[str, Any]:
        function = watched.function
        names = [name for name, value in self._namespace.items() if getattr(value, "__wrapped__", None) is function]
        later = self._watcher.functions[self._watcher.functions.index(watched) + 1 :] if not is_bound else []
        return {
            "name": function.__qualname__ if not names or function.__name__ in names else names[0],
            "line": _first_line(watched),
            "parameters": list(parameters_of(watched)),
            "replaced": any(other.function.__qualname__ == function.__qualname__ for other in later),
            "calls": len(watched.calls),
            "all_calls_kept": len(watched.calls) < MAX_CALLS,
        }

    def _try_function(
        self, watched: Watched, samples: list[int], secrets: list[int], seeds: int
    ) -> list[tuple[Way, dict[str, Any]]]:
        tried = [(way, self._screen(way, samples)) for way in ways_to_call(watched)]
        loud = {_behaviour(record) for _, record in tried if _loudness(record) > len(record["games"])}
        for way, record in tried[:]:
            if record["searches"] and _behaviour(record) not in loud:
                loud.add(_behaviour(record))
                louder = [(other, self._screen(other, samples)) for other in louder_ways(way)]
                tried += [pair for pair in louder if _behaviour(pair[1]) == _behaviour(record)]
        swept = set()
        for way, record in sorted(tried, key=lambda pair: -_loudness(pair[1])):
            if record["searches"] and (behaviour := _behaviour(record)) not in swept:
                swept.add(behaviour)
                self._unrelated = set(record["unrelated"])
                is_random = any(game["draws"] for game in record["games"])
                record.update(sweep=self._sweep(way, secrets, seeds if is_random else 1))
                record.update(unrelated=sorted(self._unrelated))
        return tried

    def _screen(self, way: Way, samples: list[int]) -> dict[str, Any]:
        self._unrelated = set()
        games: list[TrialRecord] = []
        replays = plots = False
        for seed, secret in enumerate(samples * 2):
            games.append(game := self._play(way, secret, seed, keep_text=True))
            plots = game["ending"][1] == "plots"
            replays = _replays(game) or (plots and not game["compared"])
            if replays or plots or sum(each["ending"][0] == "limit" for each in games) >= MAX_ENDLESS_GAMES:
                break
        searches = not (replays or plots) and (
            any(map(self._searched, games)) or _gives_up(way, games, self._unrelated)
        )
        return {
            "parameter": way.parameter,
            "others": {name: _shown_argument(value) for name, value in way.others.items()},
            "searches": searches,
            "replays": replays,
            "games": [] if replays else games,
            "unrelated": sorted(self._unrelated),
        }

    def _searched(self, game: TrialRecord) -> bool:
        """Whether one place in the code compared the secret again and again."""
        compared = [each for each in game["compared"] if each[0] not in self._unrelated]
        values = {value for _, left, right in compared for value in (left, right)}
        repeated = max(Counter(site for site, _, _ in compared).values(), default=0)
        return (len(values) > 2 and repeated > 1) or repeated > MAX_HITS

    def _sweep(self, way: Way, secrets: list[int], seeds: int) -> list[TrialRecord]:
        games: list[TrialRecord] = []
        endless = spent = 0
        for seed in range(seeds):
            for secret in secrets:
                games.append(game := self._play(way, secret, len(games) + 100, keep_text=False))
                endless += game["ending"][0] == "limit"
                spent += len(game["compared"])
                if endless >= MAX_ENDLESS_GAMES or (seed and spent > COMPARISON_BUDGET):
                    return games
        return games

    def _play(self, way: Way, secret: int, seed: int, keep_text: bool) -> TrialRecord:
        watcher = self._watcher
        self._chance.steer(((), seed, False))
        watcher.take_console()
        watcher.pieces, watcher.draws, watcher.asks = [], 0, 0
        self._secret, watcher.steps_left, self._compared = secret, MAX_STEPS, []
        ending = EXITED
        returned = None
        settings = settings_of(self._namespace) if way.switches else {}
        try:
            returned = summary(way.call(secret))
        except Stop:
            raise
        except Halt as halt:
            ending = ("limit", str(halt), "", (watcher.halted_at,) if str(halt) == "steps" else ())
            del self._compared[KEPT_OF_ENDLESS:]
        except BaseException as error:
            ending = ("crashed", type(error).__name__, str(error)[:200], traceback_lines(error.__traceback__))
        self._namespace.update(settings)
        if returned and self._compared and self._compared[-1][1] != self._compared[-1][2]:
            keep_text = True  # it may have printed a last guess that it had no need to compare
        return {
            "secret": secret,
            "seed": seed,
            "compared": self._compared,
            "returned": returned,
            "ending": ending,
            "draws": watcher.draws,
            "asks": watcher.asks,
            "text": "".join(watcher.pieces[:2_000])[:MAX_TEXT] if keep_text else "",
        }

    def _left(self, site: int, value: Any) -> Any:
        self._lefts[site] = value
        return value

    def _right(self, site: int, value: Any) -> Any:
        left, right = self._lefts.get(site), value
        if type(left) is not int or type(right) is not int:
            left, right = plain_scalar(left), plain_scalar(right)
            if not (isinstance(left, int | float) and isinstance(right, int | float)):
                return value
        if self._secret != left and self._secret != right:
            self._unrelated.add(site)
        elif site not in self._unrelated and abs(left - right) < 1e15:
            self._compared.append((site, left, right))
            if len(self._compared) > MAX_COMPARISONS:
                self._watcher.steps_left = 0
        return value


def _first_line(watched: Watched) -> int:
    return int(watched.function.__code__.co_firstlineno)


def _replays(game: TrialRecord) -> bool:
    """Whether one place in the code met the secret, and then another number, again and again."""
    was_hit: dict[int, bool] = {}
    restarts: Counter[int] = Counter()
    for site, left, right in game["compared"]:
        restarts[site] += was_hit.get(site, False) and left != right
        was_hit[site] = left == right
    return max(restarts.values(), default=0) >= MAX_HITS


def _gives_up(way: Way, games: list[TrialRecord], unrelated: set[int]) -> bool:
    """Whether it makes one guess and returns, as a search does whose `return` stands inside its loop."""
    if any(isinstance(value, int | float) and value not in (0, 1) for value in way.others.values()):
        return False  # the game's rules, which are handed the guess
    firsts = []
    for game in games:
        met = {value for site, *sides in game["compared"] if site not in unrelated for value in sides}
        guess, *more = met - {game["secret"]} or met or [None]
        if guess is None or more or game["ending"][0] != "exited":
            return False
        if game["text"] and not re.search(rf"(?<!\d){guess:.0f}(?!\d)", game["text"]):
            return False
        firsts.append(guess)
    return bool(max(firsts) > 1)


def _behaviour(record: dict[str, Any]) -> str:
    return repr([(game["compared"], game["returned"]) for game in record["games"]])


def _loudness(record: dict[str, Any]) -> int:
    return sum(len(game["text"].split()) for game in record["games"])


def _shown_argument(value: Any) -> str:
    if value is None or isinstance(value, bool) or plain_scalar(value) is not None:
        return repr(value)
    return str(getattr(value, "__name__", "..."))


def _calls(way: Way, pieces: list[str]) -> list[Any]:
    """The notebook's own calls as `OwnCall` records, with the last thing that each printed, which may be its count."""
    return [
        (secret, call.cell, call.line, call.returned, call.draws, "" if call.draws else _last_words(call, pieces))
        for secret, call in way.calls
    ]


def _last_words(call: Any, pieces: list[str]) -> str:
    return "".join(pieces[max(call.first_piece, call.end_piece - 2) : call.end_piece])[-200:]


def _outside(searches: list[Way], pieces: list[str]) -> tuple[str, int]:
    """What the notebook showed outside of single games, and how often it drew inside them."""
    kept = bytearray(b"\1" * len(pieces))
    for way in searches:
        for _, call in way.calls:
            kept[call.first_piece : call.end_piece] = bytes(call.end_piece - call.first_piece)
    text = "".join(piece for piece, keep in zip(pieces, kept, strict=True) if keep)
    if len(text) > MAX_SHOWN:
        text = text[: MAX_SHOWN // 2] + "\n" + text[-MAX_SHOWN // 2 :]
    return text, sum(call.draws for way in searches for _, call in way.calls)
