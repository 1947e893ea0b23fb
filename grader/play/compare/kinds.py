"""Kinds of case, for a share of the points: one for each branch of the reference that the cases reach."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from grader.play.compare.reference import Reference
from grader.run.request import Request
from grader.run.session import Session


def right_kinds(reference: Reference, requests: Sequence[Request], wrong: Collection[int]) -> tuple[int, int]:
    """In how many kinds a program is right, given the numbers of its wrong cases, and how many kinds there are."""
    kinds = [frozenset(kind) for kind in reference.answer(kinds_of_cases, tuple(requests))]
    failing = frozenset(wrong)
    lost = {kind for kind in kinds if kind <= failing}
    # A case may pass through several branches, so its failure is put down to the one that fails most often.
    for kind in sorted(kinds, key=lambda kind: -len(kind & failing) / len(kind)):
        if kind & failing.difference(*lost):
            lost.add(kind)
    return len(kinds) - len(lost), len(kinds)


def kinds_of_cases(session: Session, requests: tuple[Request, ...]) -> list[list[int]]:
    """The numbers of the cases of each kind."""
    reached: dict[object, set[int]] = defaultdict(set)
    for number, run in enumerate(session.run_many([replace(request, trace=True) for request in requests])):
        for mark in (*run.outcomes[-1].lines_run, run.ending.error):
            reached[mark].add(number)
    groups = set(map(frozenset, reached.values()))
    kinds = {group.difference(*(inner for inner in groups if inner < group)) for group in groups}
    return sorted(sorted(kind) for kind in kinds if kind)
