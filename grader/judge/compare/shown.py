"""The numbers and key phrases that a run shows, apart from its wording."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from grader.play.text import plain
from grader.play.vocabulary import phrase_pattern
from grader.run.transcript import Transcript

# Each is a phrase, or a group of phrases that mean the same. The first of a group names it.
Phrases = tuple[str | tuple[str, ...], ...]
Slot = tuple[int, int]  # the source line, and the number's place in the text that it wrote

_SIGN = r"(?P<sign>(?<![\w)\]%-])-[$€£¥]?)?"
_REST = r"(?:\.(?P<decimals>\d{1,30}))?(?:e(?P<exponent>[-+]?\d{1,2})(?!\d))?"
_BARE_POINT = r"(?<![\w.])(?=\.\d)"
_GROUPED = re.compile(_SIGN + rf"(?P<whole>\d{{1,3}}(?:[,_]\d{{3}})+(?!\d)|\d{{1,300}}|{_BARE_POINT})" + _REST)
_UNGROUPED = re.compile(_SIGN + rf"(?P<whole>\d{{1,300}}|{_BARE_POINT})" + _REST)
_NEGATION = re.compile(r"(?:\bnot|n't|\bno)\s+(?:an?\s+)?$")


@dataclass(frozen=True, slots=True)
class Number:
    value: int | float
    places: int  # decimals, without trailing zeros
    text: str
    start: int


@dataclass(frozen=True, slots=True)
class Item:
    """A number or a key phrase in a run's output."""

    value: int | float | str
    places: int
    text: str
    slot: Slot
    round: int  # how often this slot has written before, in this run
    turn: int
    in_prompt: bool

    @property
    def line(self) -> int:
        return self.slot[0]

    @property
    def is_phrase(self) -> bool:
        return isinstance(self.value, str)


@lru_cache(8192)
def numbers_in(text: str, grouped: bool = True) -> tuple[Number, ...]:
    """With `grouped`, 1,234 is one number. A minus counts only where it cannot be the dash of 1-10."""
    found = []
    for match in (_GROUPED if grouped else _UNGROUPED).finditer(plain(text).replace("−", "-")):
        whole, decimals = re.sub("[,_]", "", match["whole"]) or "0", (match["decimals"] or "").rstrip("0")
        exponent = int(match["exponent"] or 0)
        value = float(f"{whole}.{decimals}e{exponent}") if decimals or exponent else int(whole)
        places = max(len(decimals) - exponent, 0)
        found.append(Number(-value if match["sign"] else value, places, match[0], match.start()))
    return tuple(found)


@lru_cache(8192)
def phrases_in(text: str, phrases: Phrases) -> tuple[str, ...]:
    """The name of each phrase said. The longest wins, so "not close" hides "close", and a negated one is left out."""
    everything, groups = _patterns(phrases)
    text = plain(text)
    return tuple(
        next(name for name, pattern in groups if pattern.fullmatch(match[0]))
        for match in everything.finditer(text)
        if not _NEGATION.search(text[max(match.start() - 12, 0) : match.start()])
    )


@lru_cache(64)
def _patterns(phrases: Phrases) -> tuple[re.Pattern[str], list[tuple[str, re.Pattern[str]]]]:
    groups = [(group,) if isinstance(group, str) else group for group in phrases if group]
    everything = phrase_pattern(phrase for group in groups for phrase in group)
    return everything, [(group[0], phrase_pattern(group)) for group in groups]


def items_of(run: Transcript, phrases: Phrases = (), *, grouped: bool = True) -> list[Item]:
    items = []
    rounds: Counter[Slot] = Counter()
    for turn, line, text, in_prompt in _messages(run):
        found: list[tuple[int, int | float | str, int, str]] = [
            (place, number.value, number.places, number.text) for place, number in enumerate(numbers_in(text, grouped))
        ]
        found += [(-1 - place, name, 0, name) for place, name in enumerate(phrases_in(text, phrases))]
        for place, value, places, spelled in found:
            items.append(Item(value, places, spelled, (line, place), rounds[line, place], turn, in_prompt))
            rounds[line, place] += 1
    return items


def _messages(run: Transcript) -> Iterator[tuple[int, int, str, bool]]:
    """Each piece of output, with text that one line wrote letter by letter put together again."""
    for number, turn in enumerate(run.turns):
        prompted = bool(turn.ask and turn.ask.prompt and turn.output)
        text, line = "", 0
        for piece in turn.output[:-1] if prompted else turn.output:
            if text and (piece.line != line or len(piece.text) > 1 or text.endswith("\n")):
                yield number, line, text, False
                text = ""
            text, line = text + piece.text, piece.line
        if text:
            yield number, line, text, False
        if prompted:
            yield number, turn.output[-1].line, turn.output[-1].text, True


def typed_values(lines: Sequence[str], phrases: Phrases) -> list[int | float | str]:
    """What a program could echo."""
    numbers = [number.value for line in lines for number in numbers_in(line, False)]
    return [*numbers, *(name for line in lines for name in phrases_in(line, phrases))]


def without_wording(runs: Sequence[Transcript], phrases: Phrases = ()) -> list[list[Item]]:
    """Each run's items, less those that every run shows in the same place: constants, and echoes of one input."""
    shown = [items_of(run, phrases) for run in runs]
    roles: dict[tuple[Slot, int], set[object]] | None = None
    for run, items in zip(runs, shown, strict=True):
        typed = typed_values(run.typed, phrases)
        here: dict[tuple[Slot, int], set[object]] = {
            (item.slot, item.round): {(item.value,), *(n for n, value in enumerate(typed) if value == item.value)}
            for item in items
            if roles is None or (item.slot, item.round) in roles
        }
        roles = here if roles is None else {key: kept for key in here if (kept := here[key] & roles[key])}
    return [[item for item in items if (item.slot, item.round) not in (roles or ())] for items in shown]
