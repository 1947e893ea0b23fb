"""The traits that files can share, with their places: stretches of code, names, and words in strings and comments.

Nothing is parsed, so code with a syntax error has traits too.
"""

import builtins
import keyword
import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from copydetect.utils import filter_code, hashed_kgrams
from numpy.typing import NDArray

from grader.similar.works import File, Given
from grader.submission.magics import COMMENT_OR_STRING
from grader.text.normal import is_unspaced, plain

Ints = NDArray[np.int64]

# In characters of copydetect's filtered code, where a name is one letter. The long one is its default, about two
# lines. The short one outlasts lines that were moved or put in between.
STRETCHES = (25, 12)
MOST_CHARACTERS = 60_000  # of a file: the rest is neither compared nor shown

_PIECE = re.compile(
    r"(?:\b[rRbBuUfFtT]{1,2}(?=['\"]))?"
    rf"(?P<text>{COMMENT_OR_STRING})"
    r"|(?P<name>[^\W\d]\w*)|(?P<space>\s{2,}|\ufeff)",
    re.DOTALL,
)
_WORD = re.compile(r"\\[ntr]|(?P<word>[^\W_]+(?:['’][^\W_]+)?|[^\w\s\\{}\"'.,:]+|[.,:]{2,})")
_PLACEHOLDER = re.compile(r"\{\w+")
_PYTHONS_OWN = frozenset([*keyword.kwlist, *dir(builtins)])
_LONGEST_NAME = 80  # the lexer takes quadratic time on a longer one


class Kind(IntEnum):
    CODE = 0
    STRINGS = 1
    COMMENTS = 2
    NAMES = 3


class Piece(NamedTuple):
    """A name, or the inside of a string or a comment."""

    kind: Kind
    start: int
    end: int


class Traits(NamedTuple):
    """Those of one file, in order. Places count in `text`."""

    text: str
    ids: Ints  # each leaves its kind as the remainder by `len(Kind)`, and holds only within this process
    starts: Ints
    ends: Ints
    pieces: list[Piece]
    is_own: NDArray[np.bool_]

    @property
    def own(self) -> Ints:
        """The distinct ids of those that were not given, sorted."""
        return np.unique(self.ids[self.is_own])


def texts_of(file: File) -> list[str]:
    """The script, or each cell, as far as it is compared."""
    texts, room = [], MOST_CHARACTERS
    for listing in file:
        if room > 0:
            texts.append(listing.text[:room])
            room -= len(listing.text) + 1
    return texts


def traits_of(file: File, given: frozenset[int] = frozenset()) -> Traits:
    texts = texts_of(file)
    text = "\n".join(texts)
    bare, places, pieces = _take_apart(text, map(len, texts))
    words = [(id, start, end, id not in given) for piece in pieces for id, start, end in _wording(text, piece)]
    table = np.concatenate([np.array(words, np.int64).reshape(-1, 4).T, *_stretches(bare, places, given)], axis=1)
    return Traits(text, table[0], table[1], table[2], pieces, table[3] > 0)


def given_ids(given: Given) -> frozenset[int]:
    """The traits of what students were given. Its words count as given wherever a student puts them."""
    found = [traits_of(file) for file in given.files]
    texts = [*given.prose, *(each.text[piece.start : piece.end] for each in found for piece in each.pieces)]
    phrases = {phrase for text in texts for phrase, _, _ in _phrases(text, 0, len(text))}
    phrases |= {plain(name) for text in texts for name in re.findall(r"\w+", text)}
    words = [_id(hash(phrase), kind) for phrase in phrases for kind in Kind if kind != Kind.CODE]
    return frozenset(words).union(*(each.ids.tolist() for each in found))


def _id(hashed: int, kind: Kind) -> int:
    return hashed - hashed % len(Kind) + kind


def _take_apart(text: str, lengths: Iterable[int]) -> tuple[str, list[int], list[Piece]]:
    """The code without comments and docstrings and with all strings alike, each character's place, and the pieces.

    copydetect alone would count a docstring, an escape or an f as a change to the code.
    """
    bare: list[str] = []
    places: list[int] = []
    pieces = []
    at = depth = 0

    def keep(end: int) -> None:
        nonlocal depth
        code = text[at:end]
        depth = max(0, depth + sum(map(code.count, "([{")) - sum(map(code.count, ")]}")))
        bare.append(code)
        places.extend(range(at, end))

    for length in lengths:  # a cell at a time, so that an open quote ends with its cell
        first, last, depth = at, at + length, 0
        for found in _PIECE.finditer(text, first, last):
            start, end = found.span()
            if name := found["name"]:
                if name not in _PYTHONS_OWN:
                    pieces.append(Piece(Kind.NAMES, start, end))
                if len(name) <= _LONGEST_NAME:
                    continue
            keep(start)
            at, stand_in = end, ""
            if name or found["space"]:
                stand_in = "x" if name else "\n" if "\n" in found[0] else " "
            elif text[start] == "#":
                pieces.append(Piece(Kind.COMMENTS, start + 1, end))
            else:
                before = text[max(first, start - 200) : start].rstrip(" \t")
                is_docstring = not depth and before[-1:] in ("", "\n") and not before.endswith("\\\n")
                quote = found["text"][: 3 if found["text"].startswith(('"""', "'''")) else 1]
                inside = found.start("text") + len(quote), end - len(quote) * text.endswith(quote, 0, end)
                pieces.append(Piece(Kind.COMMENTS if is_docstring else Kind.STRINGS, *inside))
                stand_in = "" if is_docstring else '"s"'
            bare.append(stand_in)
            places += [start, start, end - 1][: len(stand_in)]
        keep(min(last + 1, len(text)))
        at = last + 1
    return "".join(bare), places, pieces


def _stretches(bare: str, places: list[int], given: frozenset[int]) -> Iterator[Ints]:
    """For each length, the ids, starts and ends of copydetect's fingerprints, and which are the student's own."""
    # The lexer drops empty lines at the start, and is slow on long runs of them.
    squeezed = [at for at, letter in enumerate(bare) if not (letter.isspace() and bare[at - 1 : at] in ("", "\n"))]
    code, offsets = filter_code("".join([bare[at] for at in squeezed]), "", "python")
    if len(code) < min(STRETCHES):
        return
    # Each row has what was cut before a place in the filtered code. copydetect gives too little for a class's name.
    cut = np.maximum.accumulate(offsets[:, 1])
    positions = np.arange(len(code))
    positions += cut[np.searchsorted(offsets[:, 0], positions).clip(max=len(cut) - 1)]
    where = np.array(places)[squeezed][positions.clip(max=len(squeezed) - 1)]
    in_given = None
    for length in (each for each in STRETCHES if each <= len(code)):
        ids = hashed_kgrams(code, length).astype(np.int64) // len(Kind) * len(Kind)
        is_given, window = np.array([id in given for id in ids.tolist()]), np.ones(length)
        if in_given is None:
            in_given = np.convolve(is_given, window) > 0
        # A stretch across the edge of given code is in no template, and yet is hardly the student's.
        is_own = ~is_given & (np.convolve(in_given, window, "valid") < length / 2)
        yield np.stack([ids, where[: len(ids)], where[length - 1 :] + 1, is_own])


def _wording(text: str, piece: Piece) -> Iterator[tuple[int, int, int]]:
    kind, start, end = piece
    phrases = [(plain(text[start:end]), start, end)] if kind == Kind.NAMES else _phrases(text, start, end)
    return ((_id(hash(phrase), kind), start, end) for phrase, start, end in phrases)


def _phrases(text: str, start: int, end: int) -> list[tuple[str, int, int]]:
    """Each word and each two words in a row. A row of signs is a word too, and a name in braces is none."""
    inside = _PLACEHOLDER.sub(lambda found: " " * len(found[0]), text[start:end])
    words = []
    for found in _WORD.finditer(inside):
        if word := found["word"]:
            at = start + found.start()
            for part in word if not word.isascii() and any(map(is_unspaced, word)) else [word]:
                words.append((plain(part), at, at := at + len(part)))
    return [*words, *((f"{one[0]} {other[0]}", one[1], other[2]) for one, other in pairwise(words))]
