"""An assignment's checks, each bound to its function and its validated options."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any, get_type_hints

import msgspec

from grader.judge.check import Check
from grader.load.assignment import Assignment, CheckSpec, Part
from grader.load.catalog import find_assignment


@dataclass(frozen=True)
class BoundCheck:
    part: Part
    spec: CheckSpec
    check: Check
    options: Mapping[str, Any]

    @property
    def title(self) -> str:
        return self.spec.title or self.check.title


@dataclass(frozen=True)
class Rubric:
    assignment: Assignment
    checks: tuple[BoundCheck, ...]


def load_rubric(name: str) -> Rubric:
    """The rubric of a built-in id or an assignment's folder."""
    return bind(find_assignment(name))


def bind(assignment: Assignment) -> Rubric:
    return Rubric(assignment, tuple(_bind(part, spec) for part in assignment.parts for spec in part.checks))


def _bind(part: Part, spec: CheckSpec) -> BoundCheck:
    module, _, name = spec.use.partition(".")
    check = import_module(f"grader.judge.checks.{module}").CHECKS[name]
    types = get_type_hints(check.function)
    return BoundCheck(
        part, spec, check, {key: msgspec.convert(value, types[key]) for key, value in spec.options.items()}
    )
