"""A small change to a program's text, and what an assignment tells the makers of such changes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from grader.assignment.model import Part


class Splice(NamedTuple):
    """Put `text` in place of the characters from `start` up to `end` of a `Source.text`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Edit:
    kind: str
    cost: float  # from about 1, for the smallest and commonest, to about 5
    line: int
    splices: tuple[Splice, ...]
    nudge: str  # a question that leads to the mistake, and never holds the new code


def spliced(text: str, splices: Iterable[Splice]) -> str:
    for start, end, new in sorted(splices, reverse=True):
        text = text[:start] + new + text[end:]
    return text


@dataclass(frozen=True)
class Facts:
    """The values that a right program is likely to hold."""

    bounds: tuple[int, int] | None = None
    tries: int | None = None
    numbers: tuple[int, ...] = ()
    phrases: tuple[str, ...] = ()
    typed: tuple[str, ...] = ()  # in the failing game


def facts_of(part: Part) -> Facts:
    options = [value for check in part.checks for value in check.options.values()]
    options += [item for value in options if isinstance(value, list | tuple) for item in value[:4]]
    options += [item for value in options if isinstance(value, dict) for item in value.values()]
    phrases = [value for value in options if isinstance(value, str) and _is_phrase(value)]
    rules = part.game
    if rules is None:
        return Facts(phrases=tuple(dict.fromkeys(phrases))[:8])
    low, high = rules.range
    tries = rules.tries[0] if isinstance(rules.tries, tuple) else rules.tries
    numbers = [low, high, high + 1, high - low + 1, *([tries, tries + 1] if tries else [])]
    numbers += [end for band in rules.bands for end in (band.start, band.to) if end is not None]
    phrases = [band.say for band in rules.bands] + phrases
    return Facts((low, high), tries, tuple(dict.fromkeys(numbers)), tuple(dict.fromkeys(phrases))[:8])


def _is_phrase(text: str) -> bool:
    """Whether an option's value is words to print, and not the name of a module or a function."""
    return len(text) < 40 and text.replace(" ", "").rstrip(".!").isalpha() and (" " in text or text.istitle())
