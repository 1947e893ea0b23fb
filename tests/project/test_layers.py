"""Data flows one way, so no step may import a later one."""

import ast
import sys

from tests.conftest import ROOT

STEPS = ["text", "syntax", "assignment", "submission", "run", "play", "judge", "report", "gradebook"]


def imported(folder):
    for path in (ROOT / "grader" / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                yield from ((path.name, f"{node.module}.{alias.name}") for alias in node.names)
            elif isinstance(node, ast.Import):
                yield from ((path.name, alias.name) for alias in node.names)


def test_no_step_imports_a_later_one():
    for position, step in enumerate(STEPS):
        allowed = {"errors", "paths", "__version__", *STEPS[: position + 1]}
        ours = [(file, name) for file, name in imported(step) if name.startswith("grader.")]
        assert [(file, name) for file, name in ours if name.split(".")[1] not in allowed] == []


def test_a_worker_needs_only_the_standard_library_and_what_students_may_import():
    allowed = {*sys.stdlib_module_names, "numpy", "matplotlib"}
    foreign = [name for _, name in imported("run/worker") if name.split(".")[0] not in allowed]
    assert [name for name in foreign if not name.startswith(("grader.run.worker", "grader.run.confine"))] == []
