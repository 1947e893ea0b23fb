"""Finding the hosted game in a script, or among the cells of a notebook."""

from collections.abc import Iterator
from dataclasses import replace

from grader.play.host.player import HostPlayer, Plan
from grader.play.host.start import GameStart, find_start, start_at
from grader.play.playable import MIDDLING, Playable
from grader.run.request import RunCell
from grader.syntax.problem import Problem

# How many cells one game may be spread over.
_WIDEST_SPAN = 6
_MOST_TEST_RUNS = 8


def find_game(playable: Playable) -> GameStart | None:
    """The first game with a random secret, or else the first with a constant one. A whole game goes before a draft."""
    if playable.session.program.source.cells is None:
        return find_start(playable)
    spans = list(ways_to_play(playable))
    starts = []
    for widest in (1, _WIDEST_SPAN):
        for span in spans:
            if start := _start_within(span, widest):
                if start.probe.is_random and _is_whole(start):
                    return start
                starts.append(start)
    return max(starts, key=lambda start: (_is_whole(start), start.probe.is_random), default=None)


def ways_to_play(playable: Playable) -> Iterator[list[Playable]]:
    """For each cell that asks for input: that cell played alone, then with ever more of the cells after it."""
    source = playable.session.program.source
    if source.cells is None:
        yield [playable]
        return
    runnable = [index for index, unit in enumerate(source.units) if not isinstance(unit, Problem)]
    aside = [RunCell(dialogue=False, index=index) for index in runnable]
    if not aside:
        return
    endings = [outcome.ending for outcome in replace(playable, steps=tuple(aside)).run(()).outcomes]
    # A cell may have failed only for want of a name that an unanswered question would have set.
    played = [
        step if ending.broke and ending.error != "NameError" else RunCell(index=step.index)
        for step, ending in zip(aside, endings, strict=False)
    ]
    for first, ending in enumerate(endings):
        if ending.kind == "waiting":
            ends = range(first + 1, min(first + _WIDEST_SPAN, len(played)) + 1)
            yield [
                replace(playable, steps=(*aside[:first], *played[first:end]))
                for end in ends
                if played[end - 1].dialogue
            ]


def _start_within(span: list[Playable], widest: int) -> GameStart | None:
    """The narrowest staging whose game is whole. Its start must show within the first `widest`."""
    partial = None
    for width, playable in enumerate(span, 1):
        if partial is None and width > widest:
            break
        start = _past_test_runs(find_start(playable))
        if start and _is_whole(start):
            return start
        partial = partial or start
    return partial


def _past_test_runs(first: GameStart | None) -> GameStart | None:
    """One cell may try the game on fixed secrets before it plays it. Those games are won on the way in."""
    start = first
    for _ in range(_MOST_TEST_RUNS):
        if start is None or start.probe.is_random:
            return start or first
        waiting = start.playable.run((*start.opening, str(start.secrets([MIDDLING])[0])))
        start = start_at(start.playable, waiting) if waiting.ending.kind == "waiting" else None
    return first


def _is_whole(start: GameStart) -> bool:
    """A game that goes on in the next cell ends after one guess, or says nothing to a win."""
    player, secret = HostPlayer(start), start.secrets([MIDDLING])[0]
    if not isinstance(secret, int):
        return True
    miss = player.misses_for(secret)[0]
    replies = player.play([Plan(MIDDLING, secret, (miss, secret))])[0].replies
    return len(replies) == 2 and replies[1].turn.text.strip() != ""
