"""A way in which one run differs from the reference's, other than in its numbers and phrases."""

from typing import Literal, NamedTuple

from grader.basis import SEEN, Basis

Kind = Literal[
    "breaks",
    "takes bad input",
    "no error",
    "error",
    "goes on",
    "text",
    "block",
    "extra",
    "not silent",
    "silent",
    "answers",
    "no file",
    "line",
    "row",
    "data",
    "unreadable",
    "picture",
    "pixel",
    "bytes",
]


class Flaw(NamedTuple):
    kind: Kind
    wanted: str | None = None  # None where there should be nothing
    found: str | None = None  # None where there is nothing
    place: str = ""  # such as "line 3 of out.txt"
    line: int | None = None  # of the program
    basis: Basis = SEEN
