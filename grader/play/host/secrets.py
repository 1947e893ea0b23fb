"""Which secrets a program can draw, and where they come from."""

from collections.abc import Collection, Mapping
from itertools import pairwise

from msgspec import Struct

from grader.play.host.start import GameStart
from grader.play.playable import HIGHEST, LOWEST, MIDDLING, draws_all_at, draws_at, spread
from grader.run.request import Draws
from grader.run.transcript import Draw
from grader.text.numbers import Value

WIDEST_IN_FULL = 300
_FIRST_SAMPLE = 40
_SAMPLES_PER_SECRET = (3, 12, 40)
_HALVINGS = 4
_MOST_SAMPLES = 4000


class Secrets(Struct, frozen=True):
    draws: Mapping[Value, Draws]  # each secret seen, in rising order, with draws that give it
    complete: bool  # no other secret is likely to come up
    ends_known: bool

    @property
    def low(self) -> Value:
        return min(self.draws)

    @property
    def high(self) -> Value:
        return max(self.draws)

    @property
    def whole(self) -> bool:
        return all(isinstance(secret, int) for secret in self.draws)


def survey(start: GameStart) -> Secrets:
    """Steer the draws over their whole range. A secret that rises with the draw needs few samples, any other many."""
    found: dict[Value, Draws] = {}
    unseen: list[Draws] = []

    def sample(all_draws: list[Draws]) -> list[Value]:
        seen = [(secret, draws) for secret, draws in zip(start.secrets(all_draws), all_draws, strict=True)]
        for secret, draws in seen:
            if secret is not None:
                found.setdefault(secret, draws)
            elif not start.first_guess(draws).ending.broke:
                unseen.append(draws)
        return [secret for secret, _ in seen if secret is not None]

    sites = [draw.site for draw in secret_draws(start)]
    # One deciding draw may come at any site, so all sites move together. Several must move apart.
    at = draws_at if len(sites) > 1 else draws_all_at
    sample([MIDDLING])
    in_order = sample([LOWEST, *spread(_FIRST_SAMPLE, at), HIGHEST])
    steady = all(a <= b for a, b in pairwise(in_order)) or all(a >= b for a, b in pairwise(in_order))
    width = int(max(found) - min(found)) + 1
    if width > WIDEST_IN_FULL or not all(isinstance(secret, int) for secret in found):
        at_ends = {found[min(found)], found[max(found)]} == {LOWEST, HIGHEST}
        return Secrets(dict(sorted(found.items())), complete=False, ends_known=steady or at_ends)
    for _ in range(_HALVINGS if steady else 0):
        # What a steady secret still lacks lies between the points of its neighbours.
        gaps = [(found[a], found[b]) for a, b in pairwise(sorted(found)) if b - a > 1]
        sample([at(round((a.points[0] + b.points[0]) / 2, 9), a.seed + 1) for a, b in gaps])
    for per_secret in _SAMPLES_PER_SECRET:
        as_expected = start.playable.expected in (None, (min(found), max(found)))
        if _gapless(found) and (steady or (per_secret == _SAMPLES_PER_SECRET[-1] and as_expected)):
            break
        sample(spread(min(per_secret * width + 1, _MOST_SAMPLES), at))
    if len(sites) > 1 and not _gapless(found):
        # A sum of draws reaches its outer values only while the other draws stay at one end.
        points = [draws.points[0] for draws in spread(2 * width, at)]
        sample([_moved(end, site, point) for end in (LOWEST, HIGHEST) for site in sites for point in points])
    may_hide_more = len(sites) > 1 and not _gapless(found)
    is_whole_range = _gapless(found) and start.playable.expected == (min(found), max(found))
    saw_all = is_whole_range or not unseen
    return Secrets(dict(sorted(found.items())), complete=saw_all and not may_hide_more, ends_known=saw_all)


def _gapless(secrets: Collection[Value]) -> bool:
    return len(secrets) == max(secrets) - min(secrets) + 1


def _moved(draws: Draws, site: int, point: float) -> Draws:
    return Draws(tuple(point if number == site else old for number, old in enumerate(draws.points)), draws.seed)


def secret_draws(start: GameStart) -> list[Draw]:
    """The draws that decide the secret, apart from those that pick a greeting or a delay."""
    draws = list({draw.site: draw for draw in start.first_guess(MIDDLING).draws}.values())
    if len(draws) <= 1 or not start.probe.is_random:
        return draws
    trials = {draw: [_moved(MIDDLING, draw.site, point) for point in (0.0213, 0.3377, 0.9719)] for draw in draws}
    return [draw for draw, moved in trials.items() if len(set(start.secrets(moved))) > 1] or draws
