"""What a guesser does, found with no rubric: its limit, its strategy and its answers."""

import ast
from collections.abc import Sequence
from itertools import cycle, islice
from typing import Literal

from msgspec import Struct

from grader.play.guesser.counter import counted_limit
from grader.play.guesser.games import MAX_GUESSES, Exchange, Position, advance, told_starts
from grader.play.guesser.peeking import Peek
from grader.play.guesser.recognition import Guesser
from grader.play.guesser.wording import CORRECT, DIRECTIONS, MEANINGS, Meaning
from grader.play.interval import centre
from grader.play.playable import MIDDLING, draws_at
from grader.play.questions import NONSENSE
from grader.run.request import Draws
from grader.run.transcript import Transcript
from grader.text.directions import OPPOSITE, TOO_HIGH, TOO_LOW
from grader.text.numbers import values

Unknown = Literal["unknown"]
Strategy = Literal["bisection", "random", "sequential", "other", "unknown"]
Path = list[Position]  # one game, guess by guess

_H, _L = DIRECTIONS
_PATTERNS = ((_H,), (_L,), (_H, _L), (_L, _H), (_H, _H, _L), (_L, _L, _H))
_MORE_DRAWS = (draws_at(0.2871, 21), draws_at(0.7717, 22))
_ANY_NUMBER = (-(10**9), 10**9)
_SAMPLE_ANSWERS = 3
_MOSTLY = 0.85


class GuesserFacts(Struct, frozen=True):
    tries: int | Unknown | None  # None for no limit
    strategy: Strategy
    answers: dict[str, list[str]] | Unknown
    sample: Transcript


def facts(guesser: Guesser) -> GuesserFacts:
    working = guesser.answers.working
    games = losing_games(guesser)
    return GuesserFacts(
        tries_of(guesser, games),
        _strategy(games),
        {way: list(working[way].lines) for way in MEANINGS} if len(working) == len(MEANINGS) else "unknown",
        _sample(guesser, games),
    )


def losing_games(guesser: Guesser) -> list[Path]:
    """Games in which no guess is ever called correct, even once the answers contradict each other."""
    ways = [way for way in DIRECTIONS if way in guesser.answers.working]
    if guesser.peek:
        return _truthful_games(guesser, guesser.peek) if len(ways) == len(DIRECTIONS) else []
    patterns = [pattern for pattern in _PATTERNS if set(pattern) <= set(ways)]
    games = _follow_patterns(guesser, patterns, MIDDLING)
    is_random = any(game[-1].point.run.draws for game in games)
    if is_random:
        games += [game for draws in _MORE_DRAWS for game in _follow_patterns(guesser, patterns[:4], draws)]
    if len(ways) == len(DIRECTIONS) and not any(len(game) > MAX_GUESSES for game in games):
        guesses = [position.guess for game in games for position in game if position.guess is not None]
        bounds = (int(min(guesses)), int(max(guesses)))
        games += _evade(guesser, bounds, (MIDDLING, *_MORE_DRAWS) if is_random else (MIDDLING,))
    return games


def _starts(guesser: Guesser, draws: Sequence[Draws], bounds: tuple[int, int]) -> list[Path]:
    runs = guesser.dialogue.run_many([(guesser.opening, each) for each in draws])
    return [[Position(guesser.dialogue.start(run), bounds)] for run in runs]


def _follow_patterns(guesser: Guesser, patterns: Sequence[tuple[Meaning, ...]], draws: Draws) -> list[Path]:
    working = guesser.answers.working
    plans = [list(islice(cycle(pattern), MAX_GUESSES)) for pattern in patterns]
    scripts = [tuple(line for way in plan for line in working[way].lines) for plan in plans]
    guesser.dialogue.rehearse((guesser.opening + script, draws) for script in scripts)
    games = _starts(guesser, [draws] * len(plans), _ANY_NUMBER)
    for step in range(MAX_GUESSES):
        # One game that outlasts every limit is enough, so the others stop once they have shown their strategy.
        lasting = [(game, plan[step]) for game, plan in zip(games, plans, strict=True) if game[-1].guess is not None]
        _extend(guesser, lasting if step < MAX_GUESSES // 3 else lasting[:1])
    return games


def _evade(guesser: Guesser, bounds: tuple[int, int], draws: Sequence[Draws]) -> list[Path]:
    """The longest truthful games: each answer leaves the larger side open."""
    games = _starts(guesser, draws, bounds)
    for _ in range(MAX_GUESSES):
        moves = []
        for game in games:
            guess, possible = game[-1].guess, game[-1].possible
            if guess is not None and possible:
                moves.append((game, TOO_HIGH if guess - possible[0] > possible[-1] - guess else TOO_LOW))
        _extend(guesser, moves)
    return games


def _truthful_games(guesser: Guesser, peek: Peek) -> list[Path]:
    """Games up to the right guess, for a program that would see through a lie."""
    bounds = (peek.making_true(TOO_HIGH), peek.making_true(TOO_LOW))
    secrets = sorted({round(bounds[0] + (bounds[1] - bounds[0]) * part / 7) for part in range(8)})
    games = [[start] for start in told_starts(guesser, secrets, bounds, MIDDLING)]
    for _ in range(MAX_GUESSES):
        ends = [(game, game[-1].guess, secret) for game, secret in zip(games, secrets, strict=True)]
        _extend(
            guesser, [(game, _H if at > secret else _L) for game, at, secret in ends if at is not None and at != secret]
        )
    return games


def _extend(guesser: Guesser, moves: Sequence[tuple[Path, Meaning]]) -> None:
    said = [(game[-1], Exchange(game[-1].guess or 0, way, guesser.keys_at(game[-1].point)[way])) for game, way in moves]
    for (game, _), position in zip(moves, advance(guesser, said), strict=True):
        game.append(position)


def tries_of(guesser: Guesser, games: list[Path]) -> int | Unknown | None:
    """The count at which games of any kind end, or None. Stopping when no number is left is no limit."""
    ends = [game[-1] for game in games]
    if not ends or any(end.point.state == "question" for end in ends):
        return "unknown"
    longest = max(len(end.history) + (end.guess is not None) for end in ends)
    over = [end for end in ends if end.point.state == "over"]
    at_longest = [end for end in over if len(end.history) == longest]
    if any(map(_leaves_numbers, at_longest)):
        return longest
    if len(at_longest) == len(over) > 1 and not _ends_by_deduction(guesser, over):
        return longest
    if (wasted := _tries_on_nonsense(guesser)) >= longest:
        return wasted
    fair = [position.point.run for position in max(games, key=len)[1:] if position.guess is not None]
    if (counted := counted_limit(guesser.dialogue.playable, fair, MAX_GUESSES) or 0) >= longest:
        return counted
    if all(end.point.state == "broke" and _leaves_numbers(end) for end in ends):
        return "unknown"
    return None


def _ends_by_deduction(guesser: Guesser, ends: list[Position]) -> bool:
    """Whether the games end at one count only because halving reaches the last number there."""
    count = len(ends[0].history)
    nodes = guesser.dialogue.playable.session.program.nodes
    if any(isinstance(node, ast.Constant) and node.value in (count, count + 1) for node in nodes):
        return False
    solved = [end for end in ends if len(end.possible) == 1 and end.bounds == _ANY_NUMBER]
    return bool(solved) and all(end.possible[0] in values(end.point.turn.text) for end in solved)


def _tries_on_nonsense(guesser: Guesser) -> int:
    """A limit that outlasts the numbers still shows where answers that say nothing use up tries."""
    if not all(reply.known for way, reply in guesser.answers.asked.items() if way != CORRECT):
        return 0  # an `else` takes them for a direction
    dialogue, point = guesser.dialogue, guesser.start
    dialogue.rehearse([(guesser.opening + NONSENSE[1:] * MAX_GUESSES, MIDDLING)])
    for count in range(1, MAX_GUESSES):
        (after,) = dialogue.answer([(point, NONSENSE[1:])])
        if after.guess is None:
            return count if after.state == "over" and count > 1 else 0
        point = after
    return 0


def _leaves_numbers(end: Position) -> bool:
    is_bounded = end.bounds != _ANY_NUMBER or {said.meaning for said in end.history} == set(DIRECTIONS)
    return is_bounded and len(end.possible) > 2


def _strategy(games: list[Path]) -> Strategy:
    open_positions = [position for game in games for position in _while_open(game)]
    if not open_positions:
        return "unknown"
    steps = [abs((position.guess or 0) - position.history[-1].guess) for position in open_positions]
    halvings = [halves for position in open_positions if (halves := _halves(position)) is not None]
    if sum(step <= 1 for step in steps) >= _MOSTLY * len(steps) and any(steps):
        return "sequential"
    if halvings and sum(halvings) >= _MOSTLY * len(halvings):
        return "bisection"
    if any(position.point.turn.draws for position in open_positions) or _differ_by_draws(open_positions):
        return "random"
    return "other" if halvings and any(steps) else "unknown"


def _while_open(game: Path) -> list[Position]:
    """The guesses after the first, up to where the numbers run out or the guess gets stuck at an end of the range."""
    found: list[Position] = []
    for position in game[1:]:
        guesses = [said.guess for said in position.history]
        if position.guess is None or not position.possible:
            break
        if len(guesses) > 1 and abs(guesses[-1] - guesses[-2]) <= 1 and len(found) > 2:
            break
        found.append(position)
    return found


def _halves(position: Position) -> bool | None:
    """Whether the guess halves what is left, or None where that cannot be told without the range."""
    guess, history = position.guess or 0, position.history
    if len(history) < 2:
        return None
    if OPPOSITE[history[-1].meaning] in (said.meaning for said in history):
        possible = position.possible
        return abs(guess - centre(possible)) <= 1 if len(possible) > 1 else None
    return abs(abs(guess - history[-1].guess) - abs(history[-1].guess - history[-2].guess) / 2) <= 1


def _differ_by_draws(positions: list[Position]) -> bool:
    """Whether second guesses depend on draws made before the game, as those from a shuffled list do."""
    steps = {(position.guess or 0) - position.history[0].guess for position in positions if len(position.history) == 1}
    return len(steps) > 2 and any(position.point.run.draws for position in positions)


def _sample(guesser: Guesser, games: list[Path]) -> Transcript:
    """A short game that the program wins."""
    played = games[2] if len(games) > 2 else games[0] if games else []
    fair = [
        p for p in played[: None if guesser.peek else _SAMPLE_ANSWERS] if p.guess is not None and p.ruled_out_by is None
    ]
    point = fair[-1].point if fair else guesser.start
    keys = guesser.keys_at(point)
    return guesser.dialogue.answer([(point, keys[CORRECT])])[0].run if CORRECT in keys else point.run
