"""Planting single mistakes in the reference, and seeing what the checks make of each."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Literal

from msgspec import Struct

from grader.authoring.verify.allowed import Allowance
from grader.authoring.verify.games import Behaviour, requests_of_checks
from grader.authoring.verify.weaker_tests import judges_tests, slips_in_tests, what_slips_through
from grader.edits.code import Code, edit
from grader.edits.draft import Draft
from grader.edits.edit import Edit, Splice, facts_of
from grader.edits.messages import messages
from grader.edits.slips import in_turns, slips_of
from grader.judge.grading import grade
from grader.judge.result import Result
from grader.judge.rubric import Rubric
from grader.repair.hunks import repair_of
from grader.run.assemble import program_of
from grader.submission.model import Submission
from grader.syntax.query import called_name

_REWORDED = "reworded"

Fate = Literal["caught", "review", "missed", "allowed", "wording", "strict", "unchanged"]


class Planted(Struct, frozen=True, omit_defaults=True):
    fate: Fate
    kind: str
    file: str
    line: int
    before: str
    after: str
    cell: int | None = None
    checks: tuple[str, ...] = ()  # those that failed it, or passed it to a person
    detail: str = ""  # a game that shows the change, or why the handout allows it


class ReferenceFile:
    """One file of the reference, with the checks that judge it."""

    def __init__(
        self, rubric: Rubric, reference: Submission, file: str, allowances: tuple[Allowance, ...], seed: int
    ) -> None:
        self.rubric = replace(rubric, checks=tuple(check for check in rubric.checks if check.part.file == file))
        self.reference, self.file, self.allowances, self.seed = reference, file, allowances, seed
        self.program = program_of(rubric.assignment, reference, file)

    @cached_property
    def mistakes(self) -> list[Draft]:
        """The file with each possible mistake, in a seeded order that takes each kind in turn."""
        code = Code(self.program.source, facts_of(self.rubric.checks[0].part))
        slips = slips_in_tests(code) if judges_tests(self.rubric) else (*slips_of(code), *_rewordings(code))
        original = Draft.of(self.reference, self.program.source)
        ordered = in_turns(slips, lambda slip: slip.kind, Random(self.seed))
        drafts = {draft.units: draft for draft in map(original.edited, ordered)}
        return [draft for draft in drafts.values() if draft.units != original.units and not draft.breaks_syntax]

    @cached_property
    def _expected(self) -> Result:
        return grade(self.rubric, self.reference, confirm=False)

    @cached_property
    def _behaviour(self) -> Behaviour:
        return Behaviour(self.program, requests_of_checks(self.rubric, self.reference), self.seed)

    def judge(self, draft: Draft) -> Planted:
        first = repair_of(draft)
        hunks = (first, *first.further)
        before, after = "\n".join(hunk.before for hunk in hunks), "\n".join(hunk.after for hunk in hunks)
        fate, checks, detail = self._fate(draft)
        if fate == "missed":
            touched = [line for line in before.split("\n") if line not in after.split("\n")] or before.split("\n")
            reason = next((allowance.why for allowance in self.allowances if allowance.covers(touched, after)), None)
            if reason is not None:
                fate, detail = "allowed", reason
        return Planted(fate, draft.edits[0].kind, first.file, first.line, before, after, first.cell, checks, detail)

    def _fate(self, draft: Draft) -> tuple[Fate, tuple[str, ...], str]:
        is_reworded = draft.edits[0].kind == _REWORDED
        result = grade(self.rubric, draft.submission, confirm=False)
        news = [new for old, new in zip(self._expected.checks, result.checks, strict=True) if new.status != old.status]
        for status, fate in _FATES:
            if found := [verdict for verdict in news if verdict.status == status and verdict.max_score > 0]:
                return "strict" if is_reworded else fate, tuple(verdict.id for verdict in found), found[0].message
        if is_reworded:
            return "wording", (), ""
        if judges_tests(self.rubric):
            untested = what_slips_through(self.rubric, draft.submission)
            return "missed" if untested else "unchanged", (), untested
        difference = self._behaviour.compared_with(program_of(self.rubric.assignment, draft.submission, self.file))
        return _UNCAUGHT[difference.change], (), difference.example


_FATES: tuple[tuple[str, Fate], ...] = (("fail", "caught"), ("review", "review"))
_UNCAUGHT: dict[str, Fate] = {"none": "unchanged", "wording": "wording", "behaviour": "missed"}


def _rewordings(code: Code) -> Iterator[Edit]:
    """Edits that put a harmless word before a message. A check that fails one depends on wording."""
    for node in messages(code):
        parent = code.parent[node]
        if isinstance(parent, ast.Call) and called_name(parent) in ("print", "input") and parent.args[:1] == [node]:
            start = code.text_start(node)
            yield edit(_REWORDED, 1, node, "", Splice(start, start, "Well, "))
