"""Kinds of case, for a share of the points: one for each branch of the reference that the cases reach."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from grader.play.compare.calls import run_calls
from grader.run.request import Request
from grader.run.session import Session

Kinds = list[list[int]]  # the numbers of the cases of each


def kinds_of_runs(session: Session, requests: Sequence[Request]) -> Kinds:
    reached: dict[object, set[int]] = defaultdict(set)
    for number, run in enumerate(session.run_many([replace(request, trace=True) for request in requests])):
        for mark in (*run.outcomes[-1].lines_run, run.ending.error):
            reached[mark].add(number)
    groups = set(map(frozenset, reached.values()))
    kinds = {group.difference(*(inner for inner in groups if inner < group)) for group in groups}
    return sorted(sorted(kind) for kind in kinds if kind)


def kinds_of_calls(session: Session, function: str, inputs: Sequence[str]) -> Kinds:
    return kinds_of_runs(session, [run_calls(session, function, [arguments]).request for arguments in inputs])


def right_kinds(kinds: Kinds, wrong: Collection[int]) -> tuple[int, int]:
    """In how many kinds a program is right, given the numbers of its wrong cases, and how many kinds there are."""
    groups, failing = [frozenset(kind) for kind in kinds], frozenset(wrong)
    lost = {kind for kind in groups if kind <= failing}
    # A case may pass through several branches, so its failure is put down to the one that fails most often.
    for kind in sorted(groups, key=lambda kind: -len(kind & failing) / len(kind)):
        if kind & failing.difference(*lost):
            lost.add(kind)
    return len(groups) - len(lost), len(groups)
