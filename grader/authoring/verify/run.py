"""Grading the grader: the reference, the template, the samples, and mistakes planted in the reference."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import islice, zip_longest
from pathlib import Path
from typing import get_args

import msgspec
from msgspec import Struct

from grader.authoring.record import faulty_checks
from grader.authoring.verify.allowed import read_allowances
from grader.authoring.verify.mistakes import Fate, Planted, ReferenceFile
from grader.classroom.jobs import Died, run_jobs
from grader.errors import UserError
from grader.judge.grading import grade
from grader.judge.result import Result
from grader.judge.rubric import load_rubric
from grader.submission.model import Submission, read_submission
from grader.text.decoding import decode

FORMAT = 1
MISTAKES = 120
MISTAKES_WITH_FIGURES = 20  # such a program costs ten times as much to grade


class GradedFolder(Struct, frozen=True):
    name: str
    score: float
    max_score: float
    pending: float
    problems: tuple[str, ...]


class Verification(Struct, frozen=True):
    format: int
    assignment: str
    ok: bool
    reference: GradedFolder
    template: GradedFolder | None
    samples: tuple[GradedFolder, ...]
    seed: int
    possible: int  # how many mistakes could be planted
    counts: dict[str, int]  # of those that were, by fate
    caught_percent: float | None  # of those caught, missed or passed to a person
    required_percent: float
    mistakes: tuple[Planted, ...]


class _Expected(Struct, frozen=True):
    fail: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()
    review: tuple[str, ...] = ()
    either: tuple[str, ...] = ()


def verify(name: str, *, mistakes: int | None = None, seed: int = 0, jobs: int = 1, require: float = 0) -> Verification:
    """The findings on a rubric, with at most `mistakes` planted. None picks a number that suits the assignment."""
    verifier = _verifier(name, seed)
    reference = verifier.reference()
    # Mistakes planted in a reference that fails would all look caught.
    planted = [] if reference.problems else verifier.choose(mistakes)
    tasks: list[str | tuple[int, int]] = [*verifier.expected, *planted]
    answers = {}
    for task, answer in run_jobs(partial(_work, name, seed), tasks, jobs):
        if isinstance(answer, Died):
            raise UserError(f"verify could not finish, because one of its jobs failed.\n{answer.detail}")
        answers[task] = answer
    ordered = [answers[task] for task in tasks]
    samples = tuple(answer for answer in ordered if isinstance(answer, GradedFolder))
    fates = tuple(answer for answer in ordered if isinstance(answer, Planted))
    counts = Counter(mistake.fate for mistake in fates)
    judged = counts["caught"] + counts["missed"] + counts["review"]
    percent = 100 * counts["caught"] / judged if judged else None
    template = verifier.template()
    is_sound = not any(graded.problems for graded in (reference, template, *samples) if graded)
    return Verification(
        format=FORMAT,
        assignment=verifier.rubric.assignment.id,
        ok=is_sound and (percent is None or percent >= require),
        reference=reference,
        template=template,
        samples=samples,
        seed=seed,
        possible=0 if reference.problems else sum(len(file.mistakes) for file in verifier.files),
        counts={fate: counts[fate] for fate in get_args(Fate)},
        caught_percent=percent,
        required_percent=require,
        mistakes=fates,
    )


def _work(name: str, seed: int, task: str | tuple[int, int]) -> GradedFolder | Planted:
    verifier = _verifier(name, seed)
    if isinstance(task, str):
        return verifier.sample(task)
    file = verifier.files[task[0]]
    return file.judge(file.mistakes[task[1]])


@dataclass
class _Verifier:
    """All that a job needs. A forked job inherits it, and a spawned one builds the same again."""

    name: str
    seed: int

    def __post_init__(self) -> None:
        self.rubric = load_rubric(self.name)
        self.assignment = assignment = self.rubric.assignment
        if not assignment.reference.is_dir():
            raise UserError(
                f"{assignment.id} has no reference solution at {assignment.reference}. verify needs the instructor's "
                "folder, or for a built-in assignment a checkout of Playgrade."
            )
        self.allowances = read_allowances(assignment.reference)

    def _read(self, folder: Path) -> Submission:
        return read_submission([folder], wanted=self.assignment.files)

    def reference(self) -> GradedFolder:
        result = grade(self.rubric, self._read(self.assignment.reference))
        short = faulty_checks(self.rubric, result)
        return _graded("reference", result, (f"{v.id} is {v.status}: {v.detail or v.message}" for v in short))

    def template(self) -> GradedFolder | None:
        if not self.assignment.template.is_dir():
            return None
        result = grade(self.rubric, self._read(self.assignment.template))
        problems = [f"{verdict.id} met a fault: {verdict.detail}" for verdict in result.checks if verdict.detail]
        if not result.failed and result.score:
            problems.append("It fails no check, so a student could hand it in untouched.")
        return _graded("template", result, iter(problems))

    @cached_property
    def expected(self) -> dict[str, _Expected]:
        path = self.assignment.folder / "samples" / "expected.json"
        if not path.is_file():
            return {}
        try:
            return msgspec.convert(json.loads(decode(path.read_bytes())[0]), dict[str, _Expected])
        except (ValueError, msgspec.ValidationError) as error:
            shape = '{"s01": {"fail": ["part.check"], "skipped": [], "review": [], "either": []}}'
            raise UserError(f"{path} cannot be read: {error}. It should look like {shape}.") from None

    def sample(self, name: str) -> GradedFolder:
        folder = self.assignment.folder / "samples" / name
        if not folder.is_dir():
            return GradedFolder(name, 0, 0, 0, ("expected.json lists it, but there is no such folder.",))
        result = grade(self.rubric, self._read(folder))
        return _graded(name, result, _surprises(result, self.expected[name]))

    @cached_property
    def files(self) -> list[ReferenceFile]:
        reference = self._read(self.assignment.reference)
        files = (
            ReferenceFile(self.rubric, reference, name, self.allowances, self.seed) for name in self.assignment.files
        )
        return [file for file in files if not file.program.source.problem]

    def choose(self, most: int | None) -> list[tuple[int, int]]:
        if most is None:
            has_figures = any("matplotlib" in file.program.imports for file in self.files)
            most = MISTAKES_WITH_FIGURES if has_figures else MISTAKES
        each = ([(number, index) for index in range(len(file.mistakes))] for number, file in enumerate(self.files))
        return list(islice((task for turn in zip_longest(*each) for task in turn if task), most))


_verifier = cache(_Verifier)


def _surprises(result: Result, expected: _Expected) -> Iterator[str]:
    wanted = {id: status for status in ("fail", "skipped", "review") for id in getattr(expected, status)}
    for verdict in result.checks:
        status = wanted.pop(verdict.id, "pass")
        if verdict.status != status and verdict.id not in expected.either:
            yield f"{verdict.id} should be {status}, and is {verdict.status}. {verdict.message}".strip()
    yield from (f"expected.json names {id}, which is no check of this assignment." for id in wanted)


def _graded(name: str, result: Result, problems: Iterator[str]) -> GradedFolder:
    return GradedFolder(name, result.score, result.max_score, result.pending, tuple(problems))
