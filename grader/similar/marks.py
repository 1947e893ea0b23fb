"""Two students' files, set side by side, with what they share marked."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import groupby, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grader.similar.likeness import Index, Rarity, scores_of
from grader.similar.ranking import Pair, Ranking
from grader.similar.traits import Ints, Kind, Traits, texts_of, traits_of
from grader.similar.works import File

# Where marks overlap, the later one shows.
_MARKS = ("", "given", "common", "rare")
_GIVEN, _COMMON, _RARE = 1, 2, 3


class Run(NamedTuple):
    text: str
    mark: str


class Phrase(NamedTuple):
    runs: list[Run]
    is_isolated: bool  # it may be written from right to left, which must not turn the code around it


class Marked(NamedTuple):
    """A script, or one cell."""

    cell: int | None
    lines: list[list[Phrase]]


class Side(NamedTuple):
    file: str
    parts: list[Marked]
    is_cut: bool


class Comparison(NamedTuple):
    rows: list[tuple[Side | None, Side | None]]  # each file beside the other student's most alike one
    shares: dict[str, float]  # by kind, over all the files


def few(ranking: Ranking) -> int:
    """The most submissions that have a trait which is marked as rare."""
    return max(3, len(ranking.works) // 20)


class Marker:
    def __init__(self, ranking: Ranking) -> None:
        self._ranking = ranking
        self._given = np.array(list(ranking.given), np.int64)
        self._traits = lru_cache(64)(partial(traits_of, given=ranking.given))  # each file is needed twice or more

    def compare(self, pair: Pair) -> Comparison:
        rarity, (left, right) = self._ranking.rarity, (work.files for work in pair.works)
        own = [[self._traits(file).own for file in files] for files in (left, right)]
        wholes = [np.unique(np.concatenate(files)) for files in own]
        shared = np.intersect1d(wholes[0], wholes[1])
        rare = shared[rarity.counts(shared) <= max(few(self._ranking), pair.group)]

        def side(files: tuple[File, ...], at: int | None) -> Side | None:
            return None if at is None else self._side(files[at], shared, rare)

        rows = [(side(left, one), side(right, other)) for one, other in _partners(own[0], own[1], rarity)]
        shares = Index(wholes[:1], rarity).shares(wholes[1])[0]
        return Comparison(rows, {kind.name.lower(): float(shares[kind]) for kind in Kind})

    def _side(self, file: File, shared: Ints, rare: Ints) -> Side:
        traits, texts = self._traits(file), texts_of(file)
        marks = _marks(traits, self._given, shared, rare)
        isolates = [0] * len(traits.text)
        for number, (_, start, end) in enumerate(traits.pieces, 1):
            if not traits.text[start:end].isascii():
                isolates[start:end] = [number] * (end - start)
        parts, at = [], 0
        for listing, text in zip(file, texts, strict=False):
            lines = []
            for line in text.split("\n"):
                lines.append(list(_phrases(traits.text, range(at, at + len(line.removesuffix("\r"))), marks, isolates)))
                at += len(line) + 1
            parts.append(Marked(listing.cell, lines if lines[-1] else lines[:-1]))
        return Side(file[0].file, parts, texts != [listing.text for listing in file])


def _partners(left: list[Ints], right: list[Ints], rarity: Rarity) -> list[tuple[int | None, int | None]]:
    """Files by position, the most alike two first. They are matched by content, since a copy may have any name."""
    index = Index(right, rarity)
    scores = [scores_of(index.shares(file)) for file in left]
    partners: dict[int, int] = {}
    for one, other in sorted(product(range(len(left)), range(len(right))), key=lambda at: -scores[at[0]][at[1]]):
        if one not in partners and other not in partners.values():
            partners[one] = other
    return [
        *partners.items(),
        *((one, None) for one in range(len(left)) if one not in partners),
        *((None, other) for other in range(len(right)) if other not in partners.values()),
    ]


def _marks(traits: Traits, given: Ints, shared: Ints, rare: Ints) -> list[int]:
    """Each character's mark. A string or a comment is marked for its own words, and not for the code around it."""
    size, is_code = len(traits.text), traits.ids % len(Kind) == Kind.CODE

    def covered(chosen: NDArray[np.bool_]) -> NDArray[np.bool_]:
        edges = np.bincount(traits.starts[chosen], None, size + 1) - np.bincount(traits.ends[chosen], None, size + 1)
        return np.cumsum(edges)[:size] > 0

    marks = np.where(covered(is_code & np.isin(traits.ids, given)), _GIVEN, 0)
    is_wording, own_words = np.zeros(size, bool), covered(traits.is_own & ~is_code)
    for kind, start, end in traits.pieces:
        if kind != Kind.NAMES:
            start -= traits.text.endswith("#", 0, start)
            is_wording[start:end] = True
            marks[start:end] = 0 if own_words[start:end].any() else _GIVEN
    for mark, ids in ((_COMMON, shared), (_RARE, rare)):
        has = traits.is_own & np.isin(traits.ids, ids)
        marks[covered(has & is_code) & ~is_wording | covered(has & ~is_code)] = mark
    return list(map(int, marks))


def _phrases(text: str, line: range, marks: list[int], isolates: list[int]) -> Iterator[Phrase]:
    indent = len(line) - len(text[line.start : line.stop].lstrip())
    if indent:
        yield Phrase([Run(text[line.start : line.start + indent], "")], False)
    for isolate, places in groupby(line[indent:], isolates.__getitem__):
        runs = groupby(places, marks.__getitem__)
        yield Phrase([Run("".join([text[at] for at in run]), _MARKS[mark]) for mark, run in runs], bool(isolate))
