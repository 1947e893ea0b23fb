"""An assignment's checks, each bound to its function and its validated options."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from grader.assignment.catalog import find_assignment
from grader.assignment.model import Assignment, CheckSpec, Part
from grader.assignment.reading import CheckEntry
from grader.assignment.validate import check_keys, convert
from grader.assignment.yaml_file import Origin
from grader.judge.check import Check
from grader.judge.library import OWN_MODULE, find_check, options_of
from grader.judge.well_formed import require_text

_GAME_EXAMPLE = "game: {range: [1, 10], tries: 5}"
_EXAMPLES = {"quiz": "quiz: {ask: a + b, questions: 10, range: [0, 9]}", "levels": "levels: {easy: [1, 10]}"}


@dataclass(frozen=True)
class BoundCheck:
    part: Part
    spec: CheckSpec
    check: Check
    options: Mapping[str, Any]
    label: str = ""  # tells it from other checks that have the same title by default

    @property
    def title(self) -> str:
        return self.spec.title or (f"{self.check.title} ({self.label})" if self.label else self.check.title)

    @property
    def is_own(self) -> bool:
        """Whether it comes from the assignment's checks.py."""
        return self.spec.use.startswith(f"{OWN_MODULE}.")


@dataclass(frozen=True)
class Rubric:
    assignment: Assignment
    checks: tuple[BoundCheck, ...]


def load_rubric(name: str) -> Rubric:
    """The rubric of a built-in id or an assignment's folder."""
    return bind(find_assignment(name))


def bind(assignment: Assignment) -> Rubric:
    checks = [_bind(assignment, part, spec) for part in assignment.parts for spec in part.checks]
    return Rubric(assignment, tuple(replace(check, label=_label(check, checks)) for check in checks))


def _label(check: BoundCheck, checks: list[BoundCheck]) -> str:
    """The plainest name that no check with the same title shares, or nothing if there is no such check."""
    alike = [each for each in checks if each.title == check.title]
    if len(alike) == 1 or check.spec.title:
        return ""
    names = zip(
        *((each.options.get("name"), each.spec.id.partition(".")[2], each.part.name) for each in alike), strict=True
    )
    telling = next((row for row in names if all(isinstance(n, str) for n in row) and len(set(row)) == len(row)), None)
    return str(telling[alike.index(check)]) if telling else check.spec.id


def _bind(assignment: Assignment, part: Part, spec: CheckSpec) -> BoundCheck:
    at = spec.origin
    check = find_check(spec.use, assignment.folder, at / "use")
    if check.needs_game and part.game is None:
        raise at.error(f"{spec.use} needs the game's rules; add to the part {part.name} a line such as {_GAME_EXAMPLE}")
    if need := next((need for need in check.needs if not part.describes(need)), None):
        raise at.error(f"{spec.use} needs the part {part.name} to describe its {need}, as in {_EXAMPLES[need]}")
    bound = BoundCheck(part, spec, check, bind_options(check, spec.options, at))
    try:
        require_text(bound.title, f"The title of {spec.use}")
    except (TypeError, ValueError) as error:
        raise at.error(str(error)) from None
    return bound


def bind_options(check: Check, options: Mapping[str, Any], at: Origin) -> dict[str, Any]:
    declared = options_of(check.function)
    required = {key: option.kind for key, option in declared.items() if option.required}
    check_keys(options, [*declared, *CheckEntry.__struct_fields__], required, at)
    return {key: convert(value, declared[key].kind, at / key) for key, value in options.items()}
