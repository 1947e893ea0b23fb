"""The ranges of a game or a quiz as a rubric gives them: one for all, or one for each level that can be typed."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from grader.assignment.validate import shown
from grader.assignment.yaml_file import Origin

LEVEL = "level"
End = int | Literal["level"]


class LevelEntry(Struct, frozen=True, forbid_unknown_fields=True):
    """What one level changes."""

    range: tuple[int, int] | None = None
    tries: Annotated[int, Meta(ge=1)] | None = None


Levels = tuple[int, ...] | dict[str, tuple[int, int] | LevelEntry]


class Level(Struct, frozen=True):
    typed: str  # empty where there are no levels
    range: tuple[int, int]
    tries: int | None = None  # where it has its own

    @property
    def size(self) -> int:
        return self.range[1] - self.range[0] + 1


def read_levels(ends: tuple[End, End] | None, levels: Levels, at: Origin, noun: str) -> list[Level]:
    """Each level with its range, which is that of a `noun`. Raises UserError."""
    if isinstance(levels, tuple) and bool(levels) != (LEVEL in (ends or ())):
        example = "range: [1, level] with levels: [1, 10, 100], or levels: {easy: [1, 10], hard: [1, 100]}"
        found = "levels that change nothing" if levels else "level, but no levels"
        raise (at / ("levels" if levels else "range")).error(f"found {found}; write {example}.")
    if not levels:
        return [_level("", ends, None, at, noun)]
    named = levels if isinstance(levels, dict) else dict.fromkeys(map(str, levels), LevelEntry())
    entries = {name: each if isinstance(each, LevelEntry) else LevelEntry(each) for name, each in named.items()}
    if not all(name.strip() and name.isprintable() for name in entries):
        raise (at / "levels").error("found a level that cannot be typed; name each by one line of text.")
    return [_level(name, each.range or ends, each.tries, at, noun) for name, each in entries.items()]


def _level(typed: str, ends: tuple[End, End] | None, tries: int | None, at: Origin, noun: str) -> Level:
    place = at / ("levels" if typed else "range")
    where = f" for the level {typed}" if typed else ""
    if ends is None:
        raise at.error(f"range is missing{where}; give the lowest {noun} and the highest, such as [1, 10].")
    if LEVEL in ends and not typed.removeprefix("-").isdecimal():
        raise place.error(f"found the level {shown(typed)}, which is no number; give it a range of its own.")
    low, high = (int(typed) if end == LEVEL else int(end) for end in ends)
    if low > high or (low == high and not typed):
        raise place.error(f"found {shown((low, high))}{where}; give the lowest {noun} and then a higher one.")
    return Level(typed, (low, high), tries)
