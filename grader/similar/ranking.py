"""The most alike pairs of a class, and what is usual in it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from grader.similar.likeness import Index, Rarity, scores_of
from grader.similar.traits import Ints, given_ids, traits_of
from grader.similar.works import Cohort, Work

# Thirty copies of one program are 435 pairs, which would hide every other. So pairs with this score link students into
# groups, and a large group is listed only by the pairs that link it.
LINKING_SCORE = 0.8
LARGE_GROUP = 5


@dataclass(frozen=True)
class Pair:
    works: tuple[Work, Work]  # the first is of this term
    score: float
    as_alike: int  # the other pairs that score as much or more
    next_closest: tuple[float, float]  # each one's best score with anybody else
    group: int  # the submissions in its group, or 0


class Ranking:
    def __init__(self, cohort: Cohort) -> None:
        self.cohort, self.given = cohort, given_ids(cohort.given)
        self.works: list[Work] = []  # with only the files that hold something of the student's own
        self.empty: list[Work] = []  # this term's that have none
        files: list[list[Ints]] = []
        for work in cohort.works:
            own = {file: ids for file in work.files if len(ids := traits_of(file, self.given).own)}
            if own:
                self.works.append(replace(work, files=tuple(own)))
                files.append(list(own.values()))
            elif not work.term:
                self.empty.append(work)
        self.students = sum(not work.term for work in self.works)
        wholes = [np.unique(np.concatenate(own)) for own in files]
        self.rarity = Rarity(wholes)
        self._scores = self._compare(wholes, files)
        self._is_pair = np.triu(np.ones(self._scores.shape, bool), 1)
        self.scores = np.sort(self._scores[self._is_pair])  # of every pair
        self.closest = self._scores.max(axis=1, initial=0)  # each student's best score

    @property
    def usual(self) -> float:
        """The median student's best score."""
        return float(np.median(self.closest)) if self.students else 0

    def _compare(self, wholes: list[Ints], files: list[list[Ints]]) -> NDArray[np.float32]:
        """A row for each of this term's students: the better of the whole submissions' score and the best files'."""
        scores = np.zeros((self.students, len(wholes)), np.float32)
        if not self.students:
            return scores
        index = Index(wholes, self.rarity)
        for row, whole in zip(scores, wholes, strict=False):
            row[:] = scores_of(index.shares(whole))
        if any(len(own) > 1 for own in files):
            index = Index([file for own in files for file in own], self.rarity)
            firsts = np.cumsum([0, *map(len, files[:-1])])
            for row, own in zip(scores, files, strict=False):
                for file in own:
                    row[:] = np.maximum(row, np.maximum.reduceat(scores_of(index.shares(file)), firsts))
        np.fill_diagonal(scores, 0)
        return scores.round(4, out=scores)

    def top(self, most: int) -> list[Pair]:
        """The highest pairs, and equal ones in the class's order. A pair that shares nothing is never one."""
        groups = {student: {student} for student in range(len(self.works))}
        listed = list(islice(self._in_order(groups), min(most, len(self.scores))))
        return [self._pair(one, other, len(groups[one])) for one, other in listed]

    def _in_order(self, groups: dict[int, set[int]]) -> Iterator[tuple[int, int]]:
        scores = np.where(self._is_pair, self._scores, 0).ravel()
        for cell in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]:
            one, other = divmod(int(cell), len(self.works))
            if scores[cell] >= LINKING_SCORE:
                if other not in groups[one]:
                    joined = groups[one] | groups[other]
                    groups.update(dict.fromkeys(joined, joined))
                elif len(groups[one]) >= LARGE_GROUP:
                    continue
            yield one, other

    def _pair(self, one: int, other: int, group: int) -> Pair:
        score = self._scores[one, other]
        others = self._scores[other] if other < self.students else self._scores[:, other]
        return Pair(
            works=(self.works[one], self.works[other]),
            score=round(float(score), 4),
            as_alike=len(self.scores) - int(np.searchsorted(self.scores, score)) - 1,
            next_closest=(_best_but(self._scores[one], other), _best_but(others, one)),
            group=group if score >= LINKING_SCORE and group > 2 else 0,
        )


def _best_but(scores: NDArray[np.float32], partner: int) -> float:
    return round(float(np.delete(scores, partner).max(initial=0)), 4)
