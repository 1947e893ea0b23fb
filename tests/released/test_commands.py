import json
import os
import shutil
import subprocess
import sys

import click
import pytest

from grader.cli import main
from tests.conftest import ROOT
from tests.released.desk import open_desk
from tests.released.promised import PROMISED, assert_shape

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def python(*arguments, cwd):
    """Runs this checkout's code and no installed plugin, since an installed copy may be another."""
    env = {**os.environ, "PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", timeout=300)


@pytest.mark.parametrize("name", PROMISED["commands"])
def test_a_command_keeps_its_arguments_and_options(name):
    promised, command = PROMISED["commands"][name], main.playgrade
    for word in name.split():
        command = command.get_command(click.Context(command), word)
        assert command, f"{word} is gone"

    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for word in promised.get("arguments", "").split():
        argument = arguments.pop(0)
        assert argument.nargs == -1 or (argument.nargs == 1 and not word.endswith("...")), word
        assert not (argument.required and word.startswith("[")), word
    assert [each.name for each in arguments if each.required] == []

    options = {flag: each for each in command.params if isinstance(each, click.Option) for flag in each.opts}
    kinds = promised.get("options", {})
    for flag, kind in kinds.items():
        assert options[flag].is_flag == (kind == "flag") and options[flag].nargs == 1, flag
        assert options[flag].multiple or kind != "values", flag
    assert [flag for flag, each in options.items() if each.required and "required" not in kinds.get(flag, "")] == []
    for flag, default in promised.get("defaults", {}).items():
        assert options[flag].default == default, flag


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (". right.py", 0),  # with advice that fails, and a check under review
        (". wrong.py --no-repairs", 1),
        ("no_such_assignment right.py", 2),
        (". no_such_file.py", 2),
        (". right.py --no-such-option", 2),
    ],
)
def test_the_exit_codes_of_check(playgrade, tmp_path, arguments, code):
    (tmp_path / "right.py").write_text("import math\nprint(1)\n")
    (tmp_path / "wrong.py").write_text("import math\n")
    checks = {
        "prints": {"use": "source.calls", "points": 1, "require": "print"},
        "advice": {"use": "source.imports", "points": 0},
        "style": {"use": "person.review", "points": 1},
    }
    rubric = {"title": "Sample", "file": "a.py", "parts": {"a": {"checks": checks}}}
    (tmp_path / "assignment.yaml").write_text(json.dumps(rubric))
    done = playgrade("check", *arguments.split(), cwd=tmp_path)
    assert (done.returncode, "Traceback" in done.stderr) == (code, False), done.stdout + done.stderr


def test_the_script_and_the_module_run_the_command(tmp_path):
    script = f"import pkgutil, sys; sys.exit(pkgutil.resolve_name({PROJECT['scripts']['playgrade']!r})())"
    for start, flag in ((["-c", script], "-h"), (["-m", "grader"], "--help")):
        done = python(*start, "check", flag, cwd=tmp_path)
        assert (done.returncode, "playgrade check" in done.stdout) == (0, True), done.stderr


def test_the_pytest_plugin_grades_the_folders_that_start_marked(student):
    shutil.copytree(student / "right", student / "started", dirs_exist_ok=True)
    done = python("-m", "pytest", "-rfp", "-p", PROJECT["entry-points"]["pytest11"]["playgrade"], cwd=student)
    assert done.returncode == 1, done.stdout
    for expected in ("PASSED started/.playgrade.json::die.outcomes", "FAILED started_builtin/.playgrade.json::bill."):
        assert expected in done.stdout


def test_the_gradescope_module_loads_and_grades(student, tmp_path):
    shutil.copytree(student / "started/sums", tmp_path / "source/assignment/sums")
    shutil.copytree(student / "right", tmp_path / "submission")
    (tmp_path / "results").mkdir()
    results = tmp_path / "results/results.json"
    done = python("-m", "grader.gradescope", tmp_path, "--load-only", cwd=tmp_path)
    assert (done.returncode, results.exists()) == (0, False), done.stderr
    done = python("-m", "grader.gradescope", tmp_path, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert_shape([found := json.loads(results.read_bytes())], PROMISED["json"]["gradescope"])
    assert found["score"] == 50


def test_the_desk_keeps_its_routes(course):
    with open_desk(course / "graded") as desk:
        parts = {kind: desk.link("", kind) for kind in ("queue", "group", "static")}
        parts["student"] = desk.link("students", "student")
        for route in PROMISED["routes"]["GET"]:
            assert desk.send(route.format(**parts)[1:]), route
        assert_shape([json.loads(desk.send("status"))], {"busy": "boolean", "problem": "text", "notices": "list"})
        for route, typed in PROMISED["routes"]["POST"].items():
            path = route.format(**parts)[1:]
            answer = json.loads(desk.submit(path, **typed) if typed else desk.send(path, {}))
            assert route == "/names" or desk.send(answer["next"]), route
        assert "Sample, Ana" not in desk.send("students")
