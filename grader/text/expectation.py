"""Finding an expected text, with its numbers, in a program's output."""

import re
import unicodedata
from collections.abc import Collection
from typing import Literal

from grader.text.normal import cased, plain
from grader.text.numbers import USUAL, Number, Style, numbers
from grader.text.phrases import follows, word_bounds

Strictness = Literal["case", "spacing", "punctuation", "numbers"]

ABSOLUTE_NOISE, RELATIVE_NOISE = 1e-9, 1e-13  # of floats worked out in another order
FEWEST_PLACES = 2  # that a student may round to, where more are expected
_NUMBER = "\ue000"  # stands for each number while the words are matched
_TOKEN = re.compile(r"[^\W\d_]+|(?:(?<!\w)-)?\d+(?:[.,]\d+)*|\s+|.", re.DOTALL)


def is_within(value: float, expected: float, allowed: float) -> bool:
    return abs(value - expected) <= allowed + ABSOLUTE_NOISE + abs(expected) * RELATIVE_NOISE


def is_rounding(value: float, places: int, expected: float, expected_places: int, slack: float = 0.5) -> bool:
    """Whether a number shown with `places` decimals is the expected one. `slack` counts in the last place shown."""
    if not expected_places and isinstance(value, int):
        return value == expected
    allowed = slack * 10.0 ** -min(expected_places, max(places, FEWEST_PLACES)) if expected_places else 0
    return is_within(value, expected, allowed)


class Output:
    """What a program printed, read in one style. Places in it are those that `find` gives."""

    def __init__(self, text: str, strict: Collection[str], style: Style, denial: re.Pattern[str]) -> None:
        self._strict, self._denial = strict, denial
        self._text, self._numbers = _prepared(text, strict, style)

    def find(self, expected: str, start: int = 0) -> int | None:
        """The place after the first match from `start` on, if there is one."""
        text, wanted = _prepared(expected, self._strict, USUAL)
        pattern, position = self._pattern(text), start
        while match := pattern.search(self._text, position):
            found = self._numbers[self._text.count(_NUMBER, 0, match.start()) :]
            is_denied = text[:1].isalpha() and follows(self._denial, self._text[start : match.start()].lower())
            if not is_denied and all(map(_is_same_number, wanted, found)):
                return match.end()
            position = match.start() + 1
        return None

    def _pattern(self, expected: str) -> re.Pattern[str]:
        tokens = _TOKEN.findall(expected)
        # A drawing, such as a row of stars, keeps its signs.
        keeps_signs = "punctuation" in self._strict or all(_is_sign(each) or each.isspace() for each in tokens)
        keeps_spaces = "spacing" in self._strict
        kept = [each for each in tokens if (keeps_spaces if each.isspace() else keeps_signs or not _is_sign(each))]
        free = [r"\s"] * (not keeps_spaces) + [rf"[^\w\s{_NUMBER}]", "_"] * (not keeps_signs)
        return re.compile((f"(?:{'|'.join(free)})*" if free else "").join(map(_token_pattern, kept)))


def _prepared(text: str, strict: Collection[str], style: Style) -> tuple[str, tuple[Number, ...]]:
    """The text with a mark in place of each number that may be written in any way, and those numbers."""
    found = () if "numbers" in strict else numbers(text, style)
    text = (cased(text) if "case" in strict else plain(text)).replace(_NUMBER, "?")
    ends, starts = [0, *(each.end for each in found)], [*(each.start for each in found), len(text)]
    return _NUMBER.join(text[end:start] for end, start in zip(ends, starts, strict=True)), found


def _is_sign(token: str) -> bool:
    """Whether it is punctuation. An emoji is none, since it says something."""
    return len(token) == 1 and not (token.isalnum() or token.isspace() or unicodedata.category(token) in ("So", "Co"))


def _token_pattern(token: str) -> str:
    if token.isspace():
        return rf"(?<!\s){re.escape(token)}(?!\s)"
    if token[-1].isdigit():
        return rf"(?<!\d)(?<!\d[.,])(?<!\W-){re.escape(token)}(?![.,]?\d)"
    before, after = word_bounds(token[0], token[-1])
    return before + re.escape(token) + after


def _is_same_number(expected: Number, found: Number) -> bool:
    return is_rounding(found.value, found.places, expected.value, max(expected.written_places, 0))
