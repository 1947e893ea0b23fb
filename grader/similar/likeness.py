"""How alike submissions are: the share of their traits that they have in common, where a rare trait weighs most."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from grader.similar.traits import Ints, Kind

Floats = NDArray[np.float64]

# As if the class had this many more students, who share nothing. Or nothing would be rare in a class of three.
_UNSEEN_STUDENTS = 10
# By kind: this many rare traits are taken as unshared in any pair, so that having little to share is no likeness.
_DOUBT = np.array([40.0, 6.0, 10.0, 4.0])
# By kind: how far a full share takes the score towards 1. A disguise can empty one kind, but then the others remain.
_REACH = np.array([0.9, 0.8, 0.6, 0.4])


class Rarity:
    """How many submissions have each trait."""

    def __init__(self, submissions: Sequence[Ints]) -> None:
        self._ids, self._counts = np.unique(np.concatenate([np.empty(0, np.int64), *submissions]), return_counts=True)
        self._students = len(submissions) + _UNSEEN_STUDENTS

    def counts(self, ids: Ints) -> Ints:
        """They must be traits of these submissions."""
        return self._counts[np.searchsorted(self._ids, ids)].astype(np.int64)

    def weights(self, ids: Ints) -> Floats:
        """1 for what only one pair has, and nearly 0 for what everybody has."""
        weights: Floats = np.log(self._students / self.counts(ids).clip(min=2)) / np.log(self._students / 2)
        return weights

    def totals(self, ids: Ints) -> Floats:
        """The weight of each kind."""
        return np.bincount(ids % len(Kind), self.weights(ids), len(Kind)).astype(np.float64)


class Index:
    """For each trait, the documents that have it. A document meets only those with which it shares something."""

    def __init__(self, documents: Sequence[Ints], rarity: Rarity) -> None:
        ids = np.concatenate(documents)
        order = np.argsort(ids)
        owners = np.repeat(np.arange(len(documents), dtype=np.int32), list(map(len, documents)))
        self._cells = (owners * len(Kind) + (ids % len(Kind)).astype(np.int32))[order]
        self._ids, self._starts, self._lengths = np.unique(ids[order], return_index=True, return_counts=True)
        self._weights, self._rarity = rarity.weights(self._ids), rarity
        self._totals = np.array([rarity.totals(each) for each in documents])

    def shares(self, document: Ints) -> Floats:
        """A row for each document of the index, with the share of each kind that it has in common with this one."""
        rows = np.searchsorted(self._ids, document).clip(max=len(self._ids) - 1)
        rows = rows[self._ids[rows] == document]
        starts, lengths = self._starts[rows], self._lengths[rows]
        entries = np.repeat(starts - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum())
        weights = np.repeat(self._weights[rows], lengths)
        shared = np.bincount(self._cells[entries], weights, self._totals.size).reshape(self._totals.shape)
        shares: Floats = shared / (np.sqrt(self._totals * self._rarity.totals(document)) + _DOUBT)
        return shares


def scores_of(shares: Floats) -> Floats:
    """From 0 to 1, for each row of shares."""
    scores: Floats = 1 - np.prod(1 - _REACH * shares, axis=-1)
    return scores
