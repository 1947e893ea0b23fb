"""The name of a mistake in a program's numbers, free of any one input."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from grader.play.compare.matching import Matcher
from grader.play.compare.programs import ExpectedOutput, Fact
from grader.play.compare.shown import Item

_FEWEST_RUNS = 3  # on fewer, a wrong number may fit a slip by chance
_LARGEST = 1e15  # beyond it, a float cannot tell 1 too many
# What each slip makes of the right answer.
_SLIPS: dict[str, Callable[[float], tuple[float, ...]]] = {
    "drop the decimals": lambda right: (right // 1, int(right), round(right)),
    "get the sign wrong": lambda right: (-right,),
    "show a number 100 times too large": lambda right: (right * 100,),
    "show a number 100 times too small": lambda right: (right / 100,),
    "show 1 too many": lambda right: (right + 1,),
    "show 1 too few": lambda right: (right - 1,),
}


class WrongNumbers(NamedTuple):
    """One run that lacks an answer."""

    items: Sequence[Item]
    typed: Sequence[object]
    showing: ExpectedOutput  # all that the reference shows, whether it counts or not


def slip_in(runs: Sequence[WrongNumbers], matcher: Matcher) -> str:
    """The slip that explains every one of these runs, or nothing."""
    rights = [matcher.missing(run.items, matcher.wanted(run.showing)) for run in runs]
    lacks = [(run, right) for run, right in zip(runs, rights, strict=True) if right and abs(right.value) < _LARGEST]
    if len(lacks) < max(len(runs), _FEWEST_RUNS):
        return ""
    if all(_is_only_short(run, matcher) for run in runs):
        return "leave out an answer"

    for name, slip in _SLIPS.items():
        if all(any(_shows(run, made, right, matcher) for made in slip(right.value)) for run, right in lacks):
            return name
    return ""


def _shows(run: WrongNumbers, made: float, right: Fact, matcher: Matcher) -> bool:
    """Whether the run shows what a slip makes of the right answer, whose own rounding the slip may magnify."""
    rounding = abs(made / right.value) * 10**-right.places / 2 if right.value and right.places else 0
    return any(
        matcher.equals(item, Fact(made, right.places)) or made - rounding <= item.value <= made + rounding
        for item in run.items
        if not isinstance(item.value, str)
    )


def _is_only_short(run: WrongNumbers, matcher: Matcher) -> bool:
    """Whether it shows fewer answers than the reference, and each is one of the reference's."""
    wanted = run.showing.numbers
    shown = [
        item for item in run.items if not (item.is_phrase or item.in_prompt or item.value in run.typed) and item.turn
    ]
    return len(shown) < len(wanted) and all(any(matcher.equals(item, fact) for fact in wanted) for item in shown)
