"""Finding the hosted game in a script, or among the cells of a notebook."""

from collections.abc import Iterator
from dataclasses import replace

from grader.play.host.seat import Seat, find_seat, seat_at
from grader.play.host.table import Plan, Table
from grader.play.stage import MIDDLING, Stage
from grader.run.request import RunCell
from grader.syntax.problem import Problem

# How many cells one game may be spread over.
_WIDEST_SPAN = 6
_MOST_TEST_RUNS = 8


def find_game(stage: Stage) -> Seat | None:
    """The first game with a random secret, or else the first with a constant one. A whole game goes before a draft."""
    if stage.session.program.source.cells is None:
        return find_seat(stage)
    spans = list(stagings(stage))
    seats = []
    for widest in (1, _WIDEST_SPAN):
        for span in spans:
            if seat := _seat_within(span, widest):
                if seat.peephole.is_random and _is_whole(seat):
                    return seat
                seats.append(seat)
    return max(seats, key=lambda seat: (_is_whole(seat), seat.peephole.is_random), default=None)


def stagings(stage: Stage) -> Iterator[list[Stage]]:
    """For each cell that asks for input: that cell played alone, then with ever more of the cells after it."""
    source = stage.session.program.source
    if source.cells is None:
        yield [stage]
        return
    runnable = [index for index, unit in enumerate(source.units) if not isinstance(unit, Problem)]
    aside = [RunCell(dialogue=False, index=index) for index in runnable]
    if not aside:
        return
    endings = [outcome.ending for outcome in replace(stage, steps=tuple(aside)).run(()).outcomes]
    # A cell may have failed only for want of a name that an unanswered question would have set.
    played = [
        step if ending.broke and ending.error != "NameError" else RunCell(index=step.index)
        for step, ending in zip(aside, endings, strict=False)
    ]
    for first, ending in enumerate(endings):
        if ending.kind == "waiting":
            ends = range(first + 1, min(first + _WIDEST_SPAN, len(played)) + 1)
            yield [
                replace(stage, steps=(*aside[:first], *played[first:end])) for end in ends if played[end - 1].dialogue
            ]


def _seat_within(span: list[Stage], widest: int) -> Seat | None:
    """The narrowest staging whose game is whole. Its start must show within the first `widest`."""
    partial = None
    for width, stage in enumerate(span, 1):
        if partial is None and width > widest:
            break
        seat = _past_test_runs(find_seat(stage))
        if seat and _is_whole(seat):
            return seat
        partial = partial or seat
    return partial


def _past_test_runs(first: Seat | None) -> Seat | None:
    """One cell may try the game on fixed secrets before it plays it. Those games are won on the way in."""
    seat = first
    for _ in range(_MOST_TEST_RUNS):
        if seat is None or seat.peephole.is_random:
            return seat or first
        waiting = seat.stage.run((*seat.opening, str(seat.secrets([MIDDLING])[0])))
        seat = seat_at(seat.stage, waiting) if waiting.ending.kind == "waiting" else None
    return first


def _is_whole(seat: Seat) -> bool:
    """A game that goes on in the next cell ends after one guess, or says nothing to a win."""
    table, secret = Table(seat), seat.secrets([MIDDLING])[0]
    if not isinstance(secret, int):
        return True
    miss = table.misses_for(secret)[0]
    replies = table.play([Plan(MIDDLING, secret, (miss, secret))])[0].replies
    return len(replies) == 2 and replies[1].turn.text.strip() != ""
