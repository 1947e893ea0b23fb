"""A program's output as plain words and numbers."""

import re
import unicodedata
from functools import lru_cache

from grader.run.transcript import Piece, Turn

_ESCAPE_CODE = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z]|c)")
# A minus sign counts only where it cannot be the dash of "1-10" or "Strike -3-".
_NUMBER = re.compile(r"(?:(?<![\w)\]-])(?<!\d )-)?\d{1,18}(?:\.\d{1,18})?")
_SENTENCE_END = re.compile(r"[\n!?;|]+|\.(?!\d)\.*")
_APOSTROPHES = str.maketrans("’‘`´ё", "''''е")
_CACHE_SIZE = 8192


@lru_cache(_CACHE_SIZE)
def plain(text: str) -> str:
    """In lower case, without colour codes."""
    return unicodedata.normalize("NFKC", _ESCAPE_CODE.sub("", text)).lower().translate(_APOSTROPHES)


@lru_cache(_CACHE_SIZE)
def numbers(text: str) -> tuple[int | float, ...]:
    """Every number in the text, in order, with 8.0 as 8."""
    values = map(float, _NUMBER.findall(plain(text)))
    return tuple(int(value) if value.is_integer() else value for value in values)


@lru_cache(_CACHE_SIZE)
def masked(text: str) -> str:
    """The plain text with # for each number: what a message says, whatever the game."""
    return _NUMBER.sub("#", plain(text))


@lru_cache(_CACHE_SIZE)
def sentences(text: str) -> tuple[str, ...]:
    """The masked text's sentences and lines, without their end marks."""
    return tuple(filter(None, (" ".join(part.split()) for part in _SENTENCE_END.split(masked(text)))))


def as_number(value: object) -> int | float | None:
    """A compared value as a number, also when the program keeps it as text."""
    if isinstance(value, int | float):
        return value
    if isinstance(value, str) and _NUMBER.fullmatch(value.strip()):
        return numbers(value.strip())[0]
    return None


def quoted(text: str, most: int = 100) -> str:
    """A program's words on one short line, for a message."""
    lines = (" ".join(line.split()) for line in _ESCAPE_CODE.sub("", text).splitlines())
    line = " / ".join(filter(None, lines))
    return f'"{line[: most - 3]}..."' if len(line) > most else f'"{line}"'


def printed(turn: Turn) -> list[Piece]:
    """The output without the prompt that follows it."""
    pieces = turn.output[:-1] if turn.ask and turn.ask.prompt else turn.output
    return [piece for piece in pieces if piece.text.strip()]
