"""Data flows one way: no package imports a later one, players play, and checks only judge."""

import ast
import sys
from graphlib import TopologicalSorter

from tests.conftest import ROOT

SHARED = ["__version__", "errors", "basis", "cache", "paths"]
ORDER = ["text", "syntax", "submission", "assignment", "run", "edits", "play", "judge", "report", "gradebook", "repair"]
ORDER += ["classroom", "authoring", "desk", "gradescope", "strategies", "similar", "web"]


def nodes_in(folder):
    for path in (ROOT / "grader" / folder).rglob("*.py"):
        yield from ((path.relative_to(ROOT), node) for node in ast.walk(ast.parse(path.read_bytes())))


def imported(folder):
    for path, node in nodes_in(folder):
        if isinstance(node, ast.ImportFrom):
            yield from ((path, f"{node.module}.{alias.name}") for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from ((path, alias.name) for alias in node.names)


def test_no_package_imports_a_later_one():
    for position, package in enumerate(ORDER):
        allowed = {*SHARED, *ORDER[: position + 1]}
        ours = [(file, name) for file, name in imported(package) if name.startswith("grader.")]
        assert [(file, name) for file, name in ours if name.split(".")[1] not in allowed] == []


def test_there_is_no_import_circle_even_inside_a_function():
    def module(path):
        return ".".join(path.with_suffix("").parts).removesuffix(".__init__")

    needs = {module(path.relative_to(ROOT)): set() for path in (ROOT / "grader").rglob("*.py")}
    for path, name in imported("."):
        needs[module(path)].add(name if name in needs else name.rpartition(".")[0])
    assert set(needs) <= set(TopologicalSorter(needs).static_order())


def test_no_built_in_check_runs_a_program():
    means = {"session", "play", "player", "run_many", "evidence_of", "type_each", "spelled_out"}
    used = [(path, node.attr) for path, node in nodes_in("judge/checks") if isinstance(node, ast.Attribute)]
    calls = [(path, node.func) for path, node in nodes_in("judge/checks") if isinstance(node, ast.Call)]
    assert [each for each in used if each[1] in means] == []
    assert [path for path, function in calls if getattr(function, "attr", "") in ("run", "type", "then")] == []
    runners = ("grader.run.session", "grader.run.request.Request", "grader.play.compare.calls.run_calls")
    assert [each for each in imported("judge/checks") if each[1].startswith(runners)] == []


def test_no_built_in_check_reads_words():
    types = ("grader.text.phrases.Phrases", "grader.text.expectation.Strictness", "grader.text.numbers.Value")
    readers = [each for each in imported("judge/checks") if each[1] == "re" or each[1].startswith("grader.text.")]
    assert [each for each in readers if not each[1].startswith(("grader.text.phrasing", *types))] == []
    used = [(path, node.attr) for path, node in nodes_in("judge/checks") if isinstance(node, ast.Attribute)]
    assert [each for each in used if each[1] in ("words", "styles", "lists")] == []


def test_every_failure_of_a_built_in_check_goes_through_its_evidence():
    assert [each for each in imported("judge/checks") if each[1] == "grader.judge.finding.failed"] == []


def test_a_worker_needs_only_the_standard_library_and_what_students_may_import():
    allowed = {*sys.stdlib_module_names, "numpy", "matplotlib", "pytest"}
    foreign = [name for _, name in imported("run/worker") if name.split(".")[0] not in allowed]
    assert [name for name in foreign if not name.startswith(("grader.run.worker", "grader.run.confine"))] == []
