"""Folders that 0.1.0 wrote.

The class has a Canvas roster, a late student and proven fixes. Two TAs gave points, comments, a group's decision and an
accepted fix, and replaced, restored and undid one decision each.
"""

import csv
import json
import shutil

import pytest

from tests.released.desk import open_desk
from tests.released.promised import assert_holds, by_id

DECIDED = ("status", "score", "decided_by", "comment", "stale_decision")


def results(out):
    return json.loads((out / "results.json").read_bytes())


def grades(out):
    """What must survive a regrade, whatever the wording of the automatic verdicts."""
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    decided = {each["id"]: {field: by_id(each, field) for field in DECIDED} for each in results(out)["submissions"]}
    return {"rows": rows, "upload": (out / "upload.csv").read_bytes(), "decided": decided}


def test_the_store_and_the_decisions_give_the_same_results_again(playgrade, course, tmp_path):
    out = course / "graded"
    before, old_grades = results(out), grades(out)
    for name in ("results.json", "grades.csv", "upload.csv"):
        (out / name).unlink()
    done = playgrade("review", out, "--by", "Sample TA 3", "--merge", shutil.move(out / "decisions", tmp_path))
    assert done.returncode == 0, done.stderr
    assert_holds(results(out), before)
    assert_holds(grades(out), old_grades)


def test_another_class_run_keeps_decisions_roster_and_penalty(playgrade, course):
    out = course / "graded"
    before = grades(out)
    min(out.glob(".playgrade/results/*")).unlink()  # so that even 0.1.0 grades somebody again
    done = playgrade("class", "tutorial0", "download", "--out", "graded", cwd=course)
    assert done.returncode == 0, done.stderr
    assert_holds(grades(out), before)
    assert [each["total"] for each in results(out)["submissions"]] == [82.5, 75, 82]
    assert list(out.rglob("*.edited-*")) == []


def test_the_desk_shows_the_decisions_and_can_undo_one(course):
    out = course / "graded"
    with open_desk(out, by="Sample TA 2") as desk:
        for name, texts in {
            "Ana": ["82.5/100", "Sample TA 2", "Très clair.", "A comment alone."],
            "Bo": ["85/100", "Sample TA 1", "The hints are swapped."],
            "Cy": ["82/100", "Half of it is there."],
        }.items():
            handle = desk.link(f"students?find={name}", "student")
            page = desk.send(f"student/{handle}")
            assert [text for text in texts if text not in page] == []
            assert " later." not in page  # the comments that were replaced, restored or undone
            assert "data:image/png" in desk.send(f"check/{handle}/notebook.pseudocode")
        desk.send("undo", {})  # the fix that was accepted for Cy
    assert [each["total"] for each in results(out)["submissions"]] == [82.5, 75, 12]
    assert list(out.rglob("*.edited-*")) == []


@pytest.mark.parametrize(("work", "status", "code"), [("right", "pass", 0), ("wrong", "fail", 1)])
def test_a_kit_grades_with_no_reference(playgrade, student, work, status, code):
    assert not (student / "started/sums/reference").exists()
    done = playgrade("check", "started/sums", work, "--json", cwd=student)
    assert done.returncode == code, done.stderr
    checks = ["tools.function", "tools.returns", "add.program", "add.own", "die.outcomes"]
    assert by_id(json.loads(done.stdout), "status") == dict.fromkeys(checks, status)


def test_start_takes_a_kit_and_knows_its_marker(playgrade, student):
    folder = student / "started"
    for name in ("add.py", "rates.py"):
        (folder / name).unlink()
    done = playgrade("start", "./sums", cwd=folder)
    assert (done.returncode, ".playgrade.json" in done.stdout) == (0, False), done.stdout
    assert (folder / "add.py").read_bytes() == (folder / "sums/template/add.py").read_bytes()
    assert (folder / "rates.py").read_bytes() == (folder / "sums/support/rates.py").read_bytes()
    assert "playgrade check sums" in playgrade("check", cwd=folder).stderr


def test_a_new_export_replaces_a_kit(playgrade, student):
    (student / "sums").mkdir()
    rubric = "{title: Sample, file: a.py, parts: {a: {checks: {imports: {use: source.imports, points: 1}}}}}"
    (student / "sums/assignment.yaml").write_text(rubric)
    done = playgrade("export", "student", "sums", "--out", "started", cwd=student)
    assert done.returncode == 0, done.stderr
    assert not (student / "started/sums/checks.py").exists()
