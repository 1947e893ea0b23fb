import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from grader.gradescope.advice import advice
from grader.gradescope.results import results_of
from grader.judge.rubric import load_rubric
from tests.intake.helpers import ROOT, lay_out, python, result, verdict

RUBRIC = """\
format: 1
title: Sample
parts:
  game:
    file: game.py
    game: {range: [0, 100], tries: [7, 20]}
    checks:
      runs: {use: host.runs, points: 10}
      rules: {use: source.imports, points: 5, allow: [random]}
      secret: {use: source.imports, points: 3, allow: [random], hidden: true}
      style: {title: Clear names, use: person.review, points: 2}
"""
GAME = "import math\n" + (ROOT / "assignments/highlow/samples/s01/game.py").read_text()

pytestmark = pytest.mark.skipif(not shutil.which("bash") or os.name != "posix", reason="Gradescope's scripts need Bash")


def unpack(archive, root, submission):
    """As Gradescope lays it out."""
    with zipfile.ZipFile(archive) as zipped:
        zipped.extractall(root / "source")
        script = shutil.copy(root / "source/run_autograder", root)
        os.chmod(script, zipped.getinfo("run_autograder").external_attr >> 16)
    return lay_out(root, {f"submission/{name}": content for name, content in submission.items()})


def run_autograder(root):
    done = subprocess.run([root / "run_autograder"], cwd=root, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return json.loads((root / "results/results.json").read_text()), done.stdout


def test_the_advice_adds_up_to_the_rubrics_total(playgrade, tmp_path):
    printed = playgrade("export", "gradescope", "tutorial1", cwd=tmp_path).stdout
    assert "84 autograder points" in printed
    assert "16 manual points" in printed and "notebook.pseudocode (8) and notebook.discussion (8)" in printed
    assert "adds the two, to 100." in printed

    automatic, for_some = advice(load_rubric("project1"))
    assert "100 autograder points" in automatic and "worth 0 points" in for_some

    rubric = RUBRIC + "      then: {use: source.imports, points: 0.5, allow: [random], after: style}\n"
    automatic, manual, _ = advice(load_rubric(str(lay_out(tmp_path / "lab", {"assignment.yaml": rubric}))))
    assert "18 autograder points" in automatic and "2.5 manual points" in manual


def test_the_zip_sets_itself_up_and_grades_under_python_3_10(playgrade, tmp_path):
    if not (interpreter := python("3.10")):
        pytest.skip("needs Python 3.10")
    files = {
        "assignment.yaml": RUBRIC,
        "samples/s01/game.py": GAME,
        "graded/.playgrade/lock": "",
        "graded/grades.csv": "",
    }
    assert playgrade("export", "gradescope", lay_out(tmp_path / "lab", files), cwd=tmp_path).returncode == 0
    root = unpack(tmp_path / "lab-gradescope.zip", tmp_path / "autograder", {"game.py": GAME, "random.py": "x = 1"})
    assert [path.name for path in (root / "source/assignment/lab").iterdir()] == ["assignment.yaml"]

    # Not compiling the libraries halves the time that this takes.
    environment = os.environ | {"PATH": f"{interpreter.parent}:{os.environ['PATH']}", "PIP_COMPILE": "0"}
    done = subprocess.run(["bash", root / "source/setup.sh"], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert (root / "venv/lib/python3.10").is_dir()

    results, staff_output = run_autograder(root)
    tests = results.pop("tests")
    assert results.pop("execution_time") > 0
    assert results.pop("extra_data")["pending"] == 2
    note, *summary = results.pop("output").splitlines()
    assert "random.py" in note
    assert summary == [
        "Not in the score yet: 2 points that a person will judge.",
        "Some checks are hidden until the grades are published.",
    ]
    assert results == {
        "score": 10,
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
    }
    fields = ("number", "status", "score", "max_score", "visibility", "tags")
    assert [tuple(map(test.get, fields)) for test in tests] == [
        ("1", "passed", 10, 10, "visible", ["pass"]),
        ("2", "failed", 0, 5, "visible", ["fail"]),
        ("3", "failed", 0, 3, "after_published", ["fail"]),
        ("4", None, None, None, "visible", ["review"]),
    ]
    assert tests[1]["name"].endswith("(game.rules)") and "game.py, line 1:\n    import math" in tests[1]["output"]
    assert tests[2]["name"] == "A hidden check" and "math" not in json.dumps(tests[2])
    assert tests[3]["name"] == "Clear names (game.style): 2 points for a person to judge"
    assert "game.secret" in staff_output and "import math" in staff_output


def test_a_zip_from_an_installed_wheel_is_complete(playgrade, tmp_path, right_work):
    from hatchling.builders.wheel import WheelBuilder

    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    shutil.unpack_archive(wheel, tmp_path / "site", "zip")
    command = [sys.executable, "-m", "grader", "export", "gradescope", "project1", "--out", "../wheel.zip"]
    subprocess.run(command, cwd=tmp_path / "site", check=True, capture_output=True)
    playgrade("export", "gradescope", "project1", "--out", tmp_path / "checkout.zip")
    with zipfile.ZipFile(tmp_path / "wheel.zip") as ours, zipfile.ZipFile(tmp_path / "checkout.zip") as theirs:
        assert set(ours.namelist()) == {name for name in theirs.namelist() if "/project1/reference/" not in name}
        assert sorted(ours.read("requirements.txt").split()) == sorted(theirs.read("requirements.txt").split())

    root = unpack(tmp_path / "wheel.zip", tmp_path / "autograder", {"part2.py": right_work["part2.py"]})
    (root / "venv").symlink_to(sys.prefix)  # the other test runs setup.sh
    results, _ = run_autograder(root)
    assert results["score"] == 50 and "holds only part2.py" in " ".join(results["tests"][0]["output"].split())


def test_it_replaces_only_its_own_zip(playgrade, tmp_path):
    assert [playgrade("export", "gradescope", "highlow", cwd=tmp_path).returncode for _ in range(2)] == [0, 0]
    done = playgrade("export", "gradescope", "highlow", "--out", "mine.zip", cwd=lay_out(tmp_path, {"mine.zip": "x"}))
    assert done.returncode == 2 and (tmp_path / "mine.zip").read_text() == "x"


def test_advice_and_a_graders_fault_are_not_failures():
    checks = (verdict("a", 0, 0, status="fail"), verdict("b", None, 5, detail="Traceback"))
    tests = results_of(result(*checks), 1)["tests"]
    assert not any("status" in test or "score" in test for test in tests)
    assert tests[0]["name"].startswith("Advice") and "Traceback" not in json.dumps(tests)
