"""The numbers and key phrases that a run shows, apart from its wording."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.play.compare.printed import echoes
from grader.play.playable import Playable
from grader.run.transcript import Transcript
from grader.text.numbers import UNGROUPED, USUAL, Style, numbers, values
from grader.text.phrases import Phrases, phrases_in

Slot = tuple[int, int]  # the source line, and the number's place in the text that it wrote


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
    def place(self) -> tuple[Slot, int]:
        return self.slot, self.round

    @property
    def line(self) -> int:
        return self.slot[0]

    @property
    def is_phrase(self) -> bool:
        return isinstance(self.value, str)


@dataclass(frozen=True)
class ItemReader:
    """One way of reading a program's output."""

    phrases: Phrases
    denial: re.Pattern[str]
    style: Style = USUAL

    def items(self, run: Transcript) -> list[Item]:
        items = []
        rounds: Counter[Slot] = Counter()
        for turn, line, text, in_prompt in _messages(run):
            found: list[tuple[int, int | float | str, int, str]] = [
                (place, each.value, each.places, each.text) for place, each in enumerate(numbers(text, self.style))
            ]
            found += [
                (-1 - place, name, 0, name) for place, name in enumerate(phrases_in(text, self.phrases, self.denial))
            ]
            for place, value, places, spelled in found:
                items.append(Item(value, places, spelled, (line, place), rounds[line, place], turn, in_prompt))
                rounds[line, place] += 1
        return items

    def typed(self, lines: Sequence[str]) -> list[int | float | str]:
        """What a program could echo of these lines."""
        found = [value for line in lines for value in values(line, UNGROUPED)]
        return [*found, *(name for line in lines for name in phrases_in(line, self.phrases, self.denial))]

    def without_wording(self, runs: Sequence[Transcript]) -> list[list[Item]]:
        """Each run's items, less those that every run shows in the same place: constants, and echoes of one input."""
        shown = list(map(self.items, runs))
        roles: dict[tuple[Slot, int], set[object]] | None = None
        for run, items in zip(runs, shown, strict=True):
            typed = self.typed(echoes(run))
            here: dict[tuple[Slot, int], set[object]] = {
                item.place: {(item.value,), *(n for n, value in enumerate(typed) if value == item.value)}
                for item in items
                if roles is None or item.place in roles
            }
            roles = here if roles is None else {key: kept for key in here if (kept := here[key] & roles[key])}
        return [[item for item in items if item.place not in (roles or ())] for items in shown]


def readers(playable: Playable, phrases: Phrases, runs: Sequence[Transcript]) -> list[ItemReader]:
    """The ways of reading this program that differ on these runs, the likeliest first."""
    text = "\n".join({turn.text for run in runs for turn in run.turns})
    different = {values(text, style): style for style in reversed(playable.styles)}
    styles = sorted(different.values(), key=playable.styles.index)
    return [ItemReader(phrases, playable.words.pattern("denial"), style) for style in styles]


def said_phrases(items: Sequence[Item]) -> dict[str, int]:
    """The name of each key phrase, with its line. Those in prompts count only if there is no other."""
    said = [item for item in items if item.is_phrase]
    return {str(item.value): item.line for item in [item for item in said if not item.in_prompt] or said}


def _messages(run: Transcript) -> Iterator[tuple[int, int, str, bool]]:
    """Each piece of output, with text that one line wrote letter by letter put together again."""
    for number, turn in enumerate(run.turns):
        prompted = bool(turn.ask and turn.ask.prompt and turn.output)
        text, line = "", 0
        for piece in turn.output[:-1] if prompted else turn.output:
            if piece.unanswered:
                yield number, piece.line, piece.text, True
                continue
            if text and (piece.line != line or len(piece.text) > 1 or text.endswith("\n")):
                yield number, line, text, False
                text = ""
            text, line = text + piece.text, piece.line
        if text:
            yield number, line, text, False
        if prompted:
            yield number, turn.output[-1].line, turn.output[-1].text, True
