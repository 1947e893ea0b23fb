"""Telling a program's guess from the other numbers that it prints: bounds, attempts, menu digits and echoes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from grader.basis import SEEN, Basis, inferred
from grader.play.playable import Playable
from grader.run.transcript import Transcript, Turn
from grader.text.normal import plain
from grader.text.numbers import USUAL, Number, Style, Value, numbers
from grader.text.vocabulary import Vocabulary

# The words on either side of a number. They name the same place in a message from one turn to the next.
Slot = tuple[str, ...]

_TOKEN = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?|[\d.]*\d|\S")
_FILLER = " \t:.*'\"([<>=~-"
NO_KEY = "99"  # still a number, but none that a menu offers
_CONTEXT = 40
_LINES_READ = 60
# A number that scores this or less is no guess, and a lead smaller than the margin leaves a doubt.
_NO_GUESS, _MARGIN = -2, 2
_IN_SPAN, _COUNT, _CONSTANT, _BOTH_WAYS = -6, -4, -3, 14
SEVERAL_NUMBERS = inferred("The program printed several numbers, and another of them may be its guess.")


class ScreenNumber(Struct, frozen=True):
    """One number on the screen."""

    value: Value
    slot: Slot
    word_score: int  # how much its words make it look like a guess
    start: int  # in the turn's plain text
    end: int


class Guess(Struct, frozen=True):
    shown: ScreenNumber
    turn: Turn
    basis: Basis  # seen where no other number of the turn comes near to being taken for it

    @property
    def value(self) -> Value:
        return self.shown.value

    @property
    def line(self) -> int | None:
        """The program's line that printed it."""
        printed = 0
        for piece in self.turn.output:
            printed += len(plain(piece.text))
            if printed > self.shown.start:
                return piece.line
        return None


class Reader:
    """Finds the guess in a turn, by how each number moved between answers and by the words around it."""

    def __init__(self, playable: Playable, first: Turn | None = None, later: Iterable[Transcript] = ()) -> None:
        """`later` are runs with different answers to `first`, or different draws."""
        self._playable = playable
        self._weights = _weigh_slots(playable, first, later) if first else {}
        moving = (
            [s for s in shown_numbers(playable, first.text) if self._weights.get(s.slot) == _BOTH_WAYS] if first else []
        )
        # In a number line the neighbours of the guess move just as it does, and no word tells them apart.
        self._is_crowded = len({shown.value for shown in moving}) > 1 and all(shown.word_score <= 0 for shown in moving)
        self._guesses: dict[Turn, Guess | None] = {}

    def moves(self, slot: Slot) -> bool:
        """Whether the number in this place was seen to depend on the answer."""
        return self._weights.get(slot, 0) > 1

    @property
    def has_seen_both_ways(self) -> bool:
        return _BOTH_WAYS in self._weights.values()

    def without_values(self, text: str) -> str:
        """The plain text with NO_KEY for each guess, bound, count and end of a range."""
        result = plain(text)
        for shown in reversed(shown_numbers(self._playable, text)):
            if (
                shown.word_score == _IN_SPAN
                or self._score(shown) > 0
                or self._weights.get(shown.slot, 0) not in (0, _CONSTANT)
            ):
                result = f"{result[: shown.start]}{NO_KEY}{result[shown.end :]}"
        return result

    def guess_in(self, turn: Turn) -> Guess | None:
        if turn not in self._guesses:
            self._guesses[turn] = self._best(turn)
        return self._guesses[turn]

    def _best(self, turn: Turn) -> Guess | None:
        found = shown_numbers(self._playable, turn.text)
        best = max(reversed(found), key=self._score, default=None)
        if best is None or self._score(best) <= _NO_GUESS:
            return None
        rivals = (other for other in found if other.value != best.value and other.slot != best.slot)
        leads = all(self._score(best) - self._score(rival) >= _MARGIN for rival in rivals)
        return Guess(best, turn, SEEN if leads and not self._is_crowded else SEVERAL_NUMBERS)

    def _score(self, shown: ScreenNumber) -> int:
        return shown.word_score + self._weights.get(shown.slot, 0)


def _weigh_slots(playable: Playable, first: Turn, later: Iterable[Transcript]) -> dict[Slot, int]:
    at_first = {shown.slot: shown.value for shown in shown_numbers(playable, first.text)}
    values: dict[Slot, set[Value]] = defaultdict(set)
    company: dict[Slot, set[tuple[Value, ...]]] = defaultdict(set)
    own = set(at_first)  # the slots that do more than echo what was typed
    for run in later:
        found = shown_numbers(playable, run.turns[-1].text) if run.ending.kind == "waiting" else ()
        for slot, value in {shown.slot: shown.value for shown in found}.items():
            values[slot].add(value)
            company[slot].add(tuple(shown.value for shown in found))
            if run.typed[-1:] != (str(value),):
                own.add(slot)
    return {
        slot: _weight(at_first.get(slot), seen, len(company[slot]) > 1) if slot in own else _COUNT * (len(seen) > 1)
        for slot, seen in values.items()
    }


def _weight(first: Value | None, later: set[Value], others_moved: bool) -> int:
    """How much a number's movement makes it look like the guess.

    Only the guess goes down on one answer and up on another. A bound or a count moves one way at most.
    """
    if first is not None and min(later) < first < max(later):
        return _BOTH_WAYS
    if len(later - {first}) > 1:
        return 4
    if len(later) == 1 and others_moved:
        return _CONSTANT if first in (None, *later) else _COUNT
    return 1 if first is not None and later != {first} else 0


def shown_numbers(playable: Playable, text: str) -> tuple[ScreenNumber, ...]:
    return _shown_numbers(playable.words, playable.styles[0], text)


@lru_cache(4096)
def _shown_numbers(words: Vocabulary, style: Style, text: str) -> tuple[ScreenNumber, ...]:
    lines = plain(text).split("\n")
    found: list[ScreenNumber] = []
    offset = sum(len(line) + 1 for line in lines[:-_LINES_READ])
    for line in lines[-_LINES_READ:]:
        found += (
            ScreenNumber(value, slot, word_score, offset + start, offset + end)
            for value, slot, word_score, start, end in _numbers_of_line(words, style, line)
        )
        offset += len(line) + 1
    return tuple(found)


@lru_cache(4096)
def _numbers_of_line(words: Vocabulary, style: Style, line: str) -> list[tuple[Value, Slot, int, int, int]]:
    in_span = {number for span in spans_in(words, line, style) for number in span}
    found = []
    for number in numbers(line, style):
        before, after = line[: number.start][-_CONTEXT:], line[number.end :][:_CONTEXT]
        score = _IN_SPAN if number in in_span else _word_score(words, before, after)
        found.append((number.value, _slot(before, after), score, number.start, number.end))
    return found


def spans_in(words: Vocabulary, text: str, style: Style = USUAL) -> Iterator[tuple[Number, Number]]:
    """The two ends of each range that the text names, such as "1 to 10" or "2/3"."""
    for one, other in pairwise(numbers(text, style)):
        between = plain(text)[one.end : other.start].strip()
        if between == "/" and "/" in plain(text)[one.start - 1 : one.start] + plain(text)[other.end : other.end + 1]:
            continue  # 1/2/3 lists keys
        if (
            between in ("-", "–", "..", "...", "/", "~") or words.is_a("guess_span", between)
        ) and one.value <= other.value:
            yield one, other


def _slot(before: str, after: str) -> Slot:
    tokens = [*_TOKEN.findall(before)[-2:], "", *_TOKEN.findall(after)[:1]]
    return tuple("#" if token[-1:].isdigit() else token for token in tokens)


def _word_score(words: Vocabulary, before: str, after: str) -> int:
    if not any(map(str.isalnum, before + after)):
        return 3
    lead, tail = before.rstrip(_FILLER), after.lstrip()
    is_question = tail.startswith("?")
    if _is_menu_key(words, before, tail) and not is_question:
        return -4
    numbers_the_attempt = lead.endswith("#") or re.match(r"(?::|is|-|\.)\s*-?\d+(?![\d)]|\s*[=:]| for| if)", tail)
    if numbers_the_attempt or words.starts("guess_count_after", tail):
        return -4
    if words.ends("guess_count_before", lead) and not is_question:
        return -3
    return 3 * words.ends("guess_before", lead) + 2 * is_question


def _is_menu_key(words: Vocabulary, before: str, tail: str) -> bool:
    if words.ends("guess_before", before.rstrip(_FILLER)):
        return False
    starts_line = not any(map(str.isalnum, before))
    return bool(
        re.match(r"['\"]?\s*[)\]=]", tail)
        or (starts_line and re.match(r"[.:-]+\s*[^\W\d]", tail))
        or (words.starts("link", tail.lstrip("'\" ")) and not words.occurs("guess_count_before", tail[:12]))
        or words.ends("typing", before.rstrip(_FILLER))
    )
