"""Setting a game up as the handout describes it, where the player is asked for a level, bounds or tries."""

import re
from collections.abc import Iterator
from itertools import permutations

from grader.play.host.observations import Host
from grader.play.host.search import find_game
from grader.play.host.start import GameStart, start_at
from grader.play.playable import HIGHEST, LOWEST, MIDDLING, Playable
from grader.play.questions import Lines, possible_answers, question_of, without_crash

_LONG_GAME = 30  # guesses
_MOST_SETUPS = 12
_WORDS_OF_A_MENU = 12


def find_host(
    playable: Playable, start: GameStart | None = None, *, generated_games: bool = True, level_at: int | None = None
) -> Host | None:
    """The program's game, in the setup that comes nearest to the handout's. Line `level_at` is the handout's own."""
    if (start := start or find_game(playable)) is None:
        return None
    sound = _without_late_crash(start)
    first = Host(sound if _keeps_level(start, sound.opening, level_at) else start, generated_games=generated_games)
    if not start.opening or not any(_misfit(first)):
        return first
    others = (Host(other, generated_games=generated_games) for other in _other_starts(first.start, level_at))
    best, *rest = sorted([first, *others], key=_misfit)
    best.other_setups = rest
    return best


def _keeps_level(start: GameStart, opening: Lines, level_at: int | None) -> bool:
    return level_at is None or opening[level_at] == start.opening[level_at]


def _without_late_crash(start: GameStart) -> GameStart:
    """The start with other kinds of answer before it, if the end of a game crashes on those given."""
    for guesses in (start.secrets([MIDDLING]), [start.probe.guess] * _LONG_GAME) if start.opening else ():
        playable, count = start.playable, len(start.opening)
        run = without_crash(playable, playable.run((*start.opening, *map(str, guesses))), count)
        if not run.ending.broke and run.typed[:count] != start.opening:
            start = start_at(playable, playable.run(run.typed[:count])) or start
    return start


def _misfit(host: Host) -> tuple[bool, float, bool]:
    """Whether the secret is constant, how far its range is from the handout's, and whether the tries differ."""
    start = host.start
    distance, tries = distance_from_handout(start), start.playable.tries
    return not start.probe.is_random, distance, tries is not None and not tries[0] <= (host.tries or 0) <= tries[1]


def distance_from_handout(start: GameStart) -> float:
    """How far the ends of the secret's range are from the handout's."""
    ends = sorted(secret or 0 for secret in start.secrets([LOWEST, HIGHEST]))
    return sum(abs(end - wanted) for end, wanted in zip(ends, start.playable.expected or ends, strict=True))


def _other_starts(start: GameStart, level_at: int | None) -> list[GameStart]:
    """One start for each different game that other answers lead to."""
    playable = start.playable

    def outline(opening: Lines) -> object:
        """The ends of what is drawn, and the length of a lost game."""
        lost = (*opening, *(str(start.probe.guess + step % 2) for step in range(_LONG_GAME)))
        runs = playable.run_many([(lost, LOWEST), (lost, HIGHEST)], probe=True)
        first_replies = (turn for run in runs for turn in run.turns[len(opening) + 1 :][:1])
        compared = tuple((each.left, each.right) for turn in first_replies for each in turn.comparisons)
        return compared, *(len(run.turns) for run in runs)

    different = {outline(start.opening): start.opening}
    for opening in _other_openings(start):
        if _keeps_level(start, opening, level_at):
            different.setdefault(outline(opening), opening)
    starts = (start_at(playable, playable.run(opening)) for opening in list(different.values())[1:])
    return list(filter(None, starts))[:_MOST_SETUPS]


def _other_openings(start: GameStart) -> Iterator[Lines]:
    """The opening with the handout's bounds in any two places, and then with another answer in any one."""
    playable, opening = start.playable, start.opening
    bounds = [str(bound) for bound in playable.expected or (1, 100)]
    for places in permutations(range(len(opening)), 2):
        yield tuple(dict(zip(places, bounds, strict=True)).get(at, line) for at, line in enumerate(opening))
    for at in range(len(opening)):
        waiting = playable.run(opening[:at])
        # A level behind an `else` is compared with nothing, but the menu names it.
        named = re.findall(r"\w+", question_of(waiting.turns[-1]))[-_WORDS_OF_A_MENU:]
        answers = [*map(str, playable.tries or ()), *named, *possible_answers(playable, waiting)]
        for answer in dict.fromkeys([*answers, *playable.session.program.keys]):
            yield (*opening[:at], answer, *opening[at + 1 :])
