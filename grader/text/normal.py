"""Text without the differences that never count: case, colour codes, invisible characters and the like."""

import re
import unicodedata
from functools import lru_cache

CACHE_SIZE = 8192
_ESCAPE_CODE = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z]|\][^\x07\x1b\n]*\x07|c)")
_INVISIBLE = [0xAD, 0x20E3, 0xFEFF, *range(0x200B, 0x2010), *range(0x2060, 0x206A), *range(0xFE00, 0xFE10)]
_LOOKALIKES = str.maketrans("’‘`´ʼ−", "'''''-") | dict.fromkeys(_INVISIBLE)
_ASCII_OR_NOT = re.compile(r"[!-~]+|[^\x00-\x7f]+")


def without_codes(text: str) -> str:
    """The text without the codes that colour or clear a terminal."""
    return _ESCAPE_CODE.sub("", text)


def is_unspaced(character: str) -> bool:
    """Whether it is Chinese, Japanese or Korean, where no space has to end a word."""
    return "\u3040" <= character <= "\u9fff" or "\uac00" <= character <= "\ud7af"


def cased(text: str) -> str:
    """The plain text, but with its capitals."""
    text = without_codes(text).translate(_LOOKALIKES)
    if text.isascii():
        return text
    return _ASCII_OR_NOT.sub(_set_apart, unicodedata.normalize("NFKC", text))


def _set_apart(run: re.Match[str]) -> str:
    """A space between an unspaced script and a Latin key or a number, so that each is a word of its own."""
    before, first = run.string[run.start() - 1 : run.start()], run[0][0]
    touches = before.strip() and is_unspaced(before) != is_unspaced(first)
    return f" {run[0]}" if touches else run[0]


@lru_cache(CACHE_SIZE)
def plain(text: str) -> str:
    """The text in lower case, with one form of each character and nothing that a reader cannot see."""
    return cased(text).replace("İ", "i").lower()


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))
