"""Which numbers a quiz's questions can hold, found by steering its draws."""

from collections.abc import Sequence
from itertools import permutations
from typing import Literal, NamedTuple

from grader.basis import SEEN, inferred
from grader.play.evidence import Evidence
from grader.play.playable import HIGHEST, LOWEST, draws_at, spread
from grader.play.quiz.player import ODDS, QuizPlayer
from grader.run.request import Draws
from grader.run.transcript import Transcript
from grader.text.sums import Sum

_SITES = 64
_AT_EACH_END = 6
_SPREAD = 24
_BATCH, _BATCHES = 60, 10  # more runs at an end that has not come up
_SURE = 20  # times that a missing number was due by chance
_NOT_STEERED = inferred("It could not steer these numbers, so that one may only be rare.")


class RangeFlaw(NamedTuple):
    kind: Literal["breaks", "constant", "drawn once", "twins", "outside", "never"]
    evidence: Evidence
    question: Sum | None = None
    number: int = 0
    side: int | None = None  # 0 for the first number and 1 for the second, where it is true of that one only


def operands(question: Sum) -> tuple[int, int]:
    """The two numbers that are drawn. For a division they are its answer and its divisor."""
    is_even_division = question.sign == "/" and question.answer is not None
    return (question.answer or 0) if is_even_division else question.left, question.right


def _at_end(end: Draws, seeds: range) -> list[Draws]:
    return [Draws(end.points[:1] * _SITES, seed) for seed in seeds]


def _first_questions(player: QuizPlayer, all_draws: Sequence[Draws]) -> list[tuple[Sum, Transcript]]:
    """Each is read beside the usual ones, which show what is mere wording."""
    usual = player.first_runs()
    read = ((player.read([run, *usual]), run) for run in player.first_runs(all_draws) if run.ask)
    return [(sums[0], run) for sums, run in read if sums]


def distance_from_handout(player: QuizPlayer) -> float:
    """How far the ends of the first question's range are from the handout's."""
    ends = _first_questions(player, [*_at_end(LOWEST, range(1)), *_at_end(HIGHEST, range(1))])
    seen, (low, high) = [number for question, _ in ends for number in operands(question)] or [0], player.level.range
    return abs(min(seen) - low) + abs(max(seen) - high)


def _tied(player: QuizPlayer) -> RangeFlaw | None:
    """A number that is not drawn for each question, where chance cannot explain that."""
    steps = [step for step in player.sit([]) if step.then != "break" and step.attempt == 1]
    deals = [[operands(each) for each in sums] for sums in zip(*(step.sums for step in steps), strict=True)]
    if len(steps) < 2 or player.level.size ** ((len(steps) - 1) * len(deals)) < ODDS:
        return None
    evidence = player.evidence(steps[1].runs[0])
    if all(left == right for pairs in deals for left, right in pairs):
        return RangeFlaw("twins", evidence)
    stuck = (side for side in (0, 1) if all(len({pair[side] for pair in pairs}) == 1 for pairs in deals))
    return next((RangeFlaw("drawn once", evidence, side=side) for side in stuck), None)


def range_flaw(player: QuizPlayer) -> RangeFlaw | None:
    low, high = player.level.range
    lowest, highest = (_at_end(end, range(_AT_EACH_END)) for end in (LOWEST, HIGHEST))
    apart = [Draws((one.points[0], other.points[0]) * _SITES) for one, other in permutations((LOWEST, HIGHEST))]
    all_draws = [*lowest, *highest, *apart, *spread(_SPREAD, draws_at)]
    if broken := next((run for run in player.first_runs(all_draws) if run.ending.broke), None):
        return RangeFlaw("breaks", player.evidence(broken))
    seen = _first_questions(player, all_draws)
    if len({question for question, _ in seen}) == 1:
        return RangeFlaw("constant", player.evidence(seen[0][1]), seen[0][0])
    if tied := _tied(player):
        return tied
    seen += [
        (question, run.after(step.line))
        for step in player.sit([])
        for question, run in zip(step.sums, step.runs, strict=True)
    ]
    # A side is pinned if steering decides it, whatever else is drawn.
    at_ends = [[operands(question) for question, _ in _first_questions(player, end)] for end in (lowest, highest)]
    pinned = [side for side in (0, 1) if all(len({pair[side] for pair in pairs}) == 1 for pairs in at_ends)]
    # One side of a difference may well be kept from the other's end.
    sides: list[int | None] = [None, *(pinned if set(player.rules.signs) <= set("+*") else ())]

    def drawn(side: int | None) -> set[int]:
        return {number for each, _ in seen for at, number in enumerate(operands(each)) if side in (None, at)}

    def missing() -> list[tuple[int | None, int]]:
        return [(side, end) for side in sides for end in (low, high) if end not in drawn(side)]

    def is_steered(side: int | None) -> bool:
        """Whether nothing was seen beyond what the ends of the draws give."""
        ends = [pair[at] for pairs in at_ends for pair in pairs for at in pinned if side in (None, at)]
        return len(set(ends)) > 1 and min(ends) <= min(drawn(side)) and max(drawn(side)) <= max(ends)

    for batch in range(1, _BATCHES + 1):
        for question, run in seen:
            for number in operands(question):
                if not low <= number <= high:
                    return RangeFlaw("outside", player.evidence(run), question, number)
        if not missing():
            return None
        if batch > 1 and is_steered(missing()[0][0]):
            break
        seeds = range(batch * _BATCH, batch * _BATCH + _BATCH // 3)
        more = [*_at_end(LOWEST, seeds), *_at_end(HIGHEST, seeds), *(Draws((), seed) for seed in seeds)]
        seen += _first_questions(player, more)
    if not missing():
        return None
    side, end = missing()[0]
    question, run = min(seen, key=lambda each: min(abs(n - end) for n in operands(each[0])) + len(each[1].typed))
    is_sure = is_steered(side) or len(seen) >= _SURE * player.level.size
    return RangeFlaw("never", player.evidence(run).resting_on(SEEN if is_sure else _NOT_STEERED), question, end, side)
