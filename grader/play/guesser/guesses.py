"""Telling a program's guess from the other numbers that it prints: bounds, attempts, menu digits and echoes."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from grader.play.text import plain
from grader.play.vocabulary import Vocabulary
from grader.run.transcript import Transcript, Turn

Number = int | float
# The words on either side of a number. They name the same place in a message from one turn to the next.
Slot = tuple[str, ...]

_NUMBER = re.compile(r"(?:(?<![\w)\]-])(?<!\d )-)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d{1,18})(?:\.\d{1,18})?")
_TOKEN = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?|[\d.]*\d|\S")
_FILLER = " \t:.*'\"([<>=~"
NO_KEY = "99"  # still a number, but none that a menu offers
_CONTEXT = 40
_LINES_READ = 60
# A number that scores this or less is no guess, and a lead smaller than the margin leaves a doubt.
_NO_GUESS, _MARGIN = -2, 2
_IN_SPAN, _COUNT, _CONSTANT, _BOTH_WAYS = -6, -4, -3, 14


@dataclass(frozen=True)
class ScreenNumber:
    """One number on the screen."""

    value: Number
    slot: Slot
    word_score: int  # how much its words make it look like a guess
    start: int  # in the turn's plain text
    end: int


@dataclass(frozen=True)
class Guess:
    shown: ScreenNumber
    turn: Turn
    sure: bool  # no other number of the turn comes near to being taken for it

    @property
    def value(self) -> Number:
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

    def __init__(self, words: Vocabulary, first: Turn | None = None, later: Iterable[Transcript] = ()) -> None:
        """`later` are runs with different answers to `first`, or different draws."""
        self._words = words
        self._weights = _weigh_slots(words, first, later) if first else {}
        moving = (
            [s for s in shown_numbers(words, first.text) if self._weights.get(s.slot) == _BOTH_WAYS] if first else []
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
        for shown in reversed(shown_numbers(self._words, text)):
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
        numbers = shown_numbers(self._words, turn.text)
        best = max(reversed(numbers), key=self._score, default=None)
        if best is None or self._score(best) <= _NO_GUESS:
            return None
        rivals = (other for other in numbers if other.value != best.value and other.slot != best.slot)
        leads = all(self._score(best) - self._score(rival) >= _MARGIN for rival in rivals)
        return Guess(best, turn, leads and not self._is_crowded)

    def _score(self, shown: ScreenNumber) -> int:
        return shown.word_score + self._weights.get(shown.slot, 0)


def _weigh_slots(words: Vocabulary, first: Turn, later: Iterable[Transcript]) -> dict[Slot, int]:
    at_first = {shown.slot: shown.value for shown in shown_numbers(words, first.text)}
    values: dict[Slot, set[Number]] = defaultdict(set)
    company: dict[Slot, set[tuple[Number, ...]]] = defaultdict(set)
    own = set(at_first)  # the slots that do more than echo what was typed
    for run in later:
        numbers = shown_numbers(words, run.turns[-1].text) if run.ending.kind == "waiting" else ()
        for slot, value in {shown.slot: shown.value for shown in numbers}.items():
            values[slot].add(value)
            company[slot].add(tuple(shown.value for shown in numbers))
            if run.typed[-1:] != (str(value),):
                own.add(slot)
    return {
        slot: _weight(at_first.get(slot), seen, len(company[slot]) > 1) if slot in own else _COUNT * (len(seen) > 1)
        for slot, seen in values.items()
    }


def _weight(first: Number | None, later: set[Number], others_moved: bool) -> int:
    """Only the guess goes down on one answer and up on another. A bound or a count moves one way at most."""
    if first is not None and min(later) < first < max(later):
        return _BOTH_WAYS
    if len(later - {first}) > 1:
        return 4
    if len(later) == 1 and others_moved:
        return _CONSTANT if first in (None, *later) else _COUNT
    return 1 if first is not None and later != {first} else 0


@lru_cache(4096)
def shown_numbers(words: Vocabulary, text: str) -> tuple[ScreenNumber, ...]:
    lines = plain(text).split("\n")
    found: list[ScreenNumber] = []
    offset = sum(len(line) + 1 for line in lines[:-_LINES_READ])
    for line in lines[-_LINES_READ:]:
        found += (
            ScreenNumber(value, slot, word_score, offset + start, offset + end)
            for value, slot, word_score, start, end in _numbers_of_line(words, line)
        )
        offset += len(line) + 1
    return tuple(found)


@lru_cache(4096)
def _numbers_of_line(words: Vocabulary, line: str) -> list[tuple[Number, Slot, int, int, int]]:
    matches = list(_NUMBER.finditer(line))
    values = [_value(match[0]) for match in matches]
    in_span = set()
    for index in range(len(matches) - 1):
        between = line[matches[index].end() : matches[index + 1].start()].strip()
        joined = between in ("-", "–", "..", "...", "/", "~") or words.is_a("guess_span", between)
        if joined and values[index] <= values[index + 1]:
            in_span |= {index, index + 1}
    found = []
    for index, (match, value) in enumerate(zip(matches, values, strict=True)):
        before, after = line[: match.start()][-_CONTEXT:], line[match.end() :][:_CONTEXT]
        word_score = _IN_SPAN if index in in_span else _word_score(words, before, after)
        found.append((value, _slot(before, after), word_score, match.start(), match.end()))
    return found


def _value(text: str) -> Number:
    value = float(text.replace(",", ""))
    return int(value) if value.is_integer() else value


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
    if numbers_the_attempt or words.pattern("guess_count_after").match(tail):
        return -4
    if _ends_with(words, "guess_count_before", lead) and not is_question:
        return -3
    return 3 * _ends_with(words, "guess_before", lead) + 2 * is_question


def _is_menu_key(words: Vocabulary, before: str, tail: str) -> bool:
    if _ends_with(words, "guess_before", before.rstrip(_FILLER)):
        return False
    starts_line = not any(map(str.isalnum, before))
    return bool(
        re.match(r"['\"]?\s*[)\]=]", tail)
        or (starts_line and re.match(r"[.:-]+\s*[^\W\d]", tail))
        or (
            words.pattern("answer_link").match(tail.lstrip("'\" "))
            and not words.occurs("guess_count_before", tail[:12])
        )
        or _ends_with(words, "answer_typing", before.rstrip(_FILLER))
    )


def _ends_with(words: Vocabulary, kind: str, text: str) -> bool:
    return any(match.end() == len(text) for match in words.pattern(kind).finditer(text))
