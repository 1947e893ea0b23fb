"""Which modules a kit may hold. A student can read all that is recorded."""

from dataclasses import replace

from grader.assignment.model import Assignment, CheckSpec
from grader.assignment.recording import reference_of
from grader.assignment.validate import convert
from grader.play.compare.reference import Reference


def is_secret(assignment: Assignment, module: str) -> bool:
    """Whether the module is a solution: by the rubric's word, or else because students write it too."""
    checks = [spec for spec in assignment.checks if spec.use.startswith("tests.")]
    checks = [spec for spec in checks if spec.options.get("module") == module]
    if said := [_switch(spec, "secret") for spec in checks if spec.options.get("secret") is not None]:
        return any(said)
    is_written = any(file.rpartition("/")[2] == module for file in assignment.files)
    return is_written or any(_switch(spec, "own") for spec in checks)


def _switch(spec: CheckSpec, option: str) -> bool:
    return bool(convert(spec.options.get(option, False), bool, spec.origin / option))


def reference_for(assignment: Assignment, module: str, spec: CheckSpec, secret: bool | None) -> Reference | None:
    """The module's reference. A secret one leaves no recorded answer, and so a kit has none."""
    if not (secret or is_secret(assignment, module)):
        return Reference(assignment, module, spec)
    if not reference_of(assignment).files:
        return None
    return Reference(assignment.memo.setdefault("unrecorded", replace(assignment)), module, spec)
