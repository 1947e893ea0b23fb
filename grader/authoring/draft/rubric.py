"""A rubric as it is being drafted from a solution."""

from dataclasses import dataclass, field
from typing import Any

from grader.syntax.source import Source

Entry = dict[str, Any]  # as in assignment.yaml


@dataclass
class Draft:
    kind: str  # what the solution was found to be, such as "a set of functions"
    checks: dict[str, Entry]  # their points are weights, until the checks are final
    game: Entry | None = None
    rules: list[str] = field(default_factory=list)  # sentences for the handout
    further_rules: dict[str, str] = field(default_factory=dict)  # each holds only if the check of that name is kept
    template: str = ""
    notes: list[str] = field(default_factory=list)  # for the instructor
    reached: set[int] = field(default_factory=set)  # the lines that its inputs run, if that is known
    requires: tuple[str, ...] = ()
    tests: str = ""  # the file of the students' tests, if it is a part of its own
    sources: list[Source] = field(default_factory=list)  # further files of the reference
    quiz: Entry | None = None
    support: list[str] = field(default_factory=list)
