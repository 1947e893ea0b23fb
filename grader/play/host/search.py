"""Finding the hosted game in a script, or among the cells of a notebook."""

from grader.play.host.games import Plan
from grader.play.host.player import HostPlayer
from grader.play.host.start import GameStart, find_start, start_at
from grader.play.openings import WIDEST_SPAN, ways_to_play
from grader.play.playable import MIDDLING, Playable

_MOST_TEST_RUNS = 8


def find_game(playable: Playable) -> GameStart | None:
    """The first game with a random secret, or else the first with a constant one. A whole game goes before a draft."""
    if playable.session.program.source.cells is None:
        return find_start(playable)
    spans = list(ways_to_play(playable))
    starts = []
    for widest in (1, WIDEST_SPAN):
        for span in spans:
            if start := _start_within(span, widest):
                if start.probe.is_random and _is_whole(start):
                    return start
                starts.append(start)
    return max(starts, key=lambda start: (_is_whole(start), start.probe.is_random), default=None)


def _start_within(span: list[Playable], widest: int) -> GameStart | None:
    """The game in the fewest cells that hold all of it. Its start must show within the first `widest`."""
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
    """The first game with a random secret, past any that the cell tries on fixed secrets. Those are won on the way."""
    start = first
    for _ in range(_MOST_TEST_RUNS):
        if start is None or start.probe.is_random:
            return start or first
        waiting = start.playable.run((*start.opening, str(start.secrets([MIDDLING])[0])))
        start = start_at(start.playable, waiting) if waiting.ending.kind == "waiting" else None
    return first


def _is_whole(start: GameStart) -> bool:
    """Whether the game takes a second guess and answers a win. One that goes on in the next cell does not."""
    player, secret = HostPlayer(start), start.secrets([MIDDLING])[0]
    if not isinstance(secret, int):
        return True
    miss = player.misses_for(secret)[0]
    replies = player.play([Plan(MIDDLING, secret, (miss, secret))])[0].replies
    return len(replies) == 2 and replies[1].turn.text.strip() != ""
