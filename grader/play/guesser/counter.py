"""A limit that no game reaches, read from the count of tries that the program keeps comparing."""

import operator
from collections.abc import Sequence
from itertools import pairwise

from grader.play.playable import Playable
from grader.run.transcript import Comparison, Transcript

_TESTS = {"Lt": operator.lt, "LtE": operator.le, "Gt": operator.gt, "GtE": operator.ge}
_TESTS |= {"Eq": operator.eq, "NotEq": operator.ne}
_FEWEST_ANSWERS = 3


def counted_limit(playable: Playable, after_answers: Sequence[Transcript], most: int) -> int | None:
    """The number of answers at which a test of a counter would turn. `after_answers` is one game, answer by answer."""
    if len(after_answers) < _FEWEST_ANSWERS:
        return None
    request = after_answers[-1].request
    turns = playable.run(request.lines, request.draws, probe=True).turns
    seen = [{test.site: test for test in turns[len(run.turns) - 1].comparisons} for run in after_answers]
    series = [[tests[site] for tests in seen] for site in seen[0] if all(site in tests for tests in seen)]
    return min(filter(None, (_turning_point(tests, most) for tests in series)), default=None)


def _turning_point(tests: list[Comparison], most: int) -> int | None:
    sides = [(test.left, test.right) for test in tests if isinstance(test.left, int) and isinstance(test.right, int)]
    holds = _TESTS.get(tests[0].operator)
    if holds is None or len(sides) < len(tests):
        return None
    steps = {(after[0] - before[0], after[1] - before[1]) for before, after in pairwise(sides)}
    (left, right), step = sides[0], steps.pop()
    if steps or sorted(map(abs, step)) != [0, 1]:
        return None
    results = [holds(left + step[0] * more, right + step[1] * more) for more in range(most)]
    return next((count for count, result in enumerate(results, 1) if result != results[0]), None)
