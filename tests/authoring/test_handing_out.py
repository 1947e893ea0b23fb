import json
import shutil
import zipfile

import pytest

from grader.assignment.catalog import find_assignment
from grader.authoring.kit import kit_files, write_kit
from grader.authoring.record import record
from grader.errors import UserError
from grader.judge.grading import grade
from grader.judge.rubric import load_rubric
from grader.submission.model import read_submission
from tests.authoring.making import write
from tests.reports.doubting import doubts_of

SHIPPED = ["bill", "dice", "lists", "stock"]
SECRETIVE = {
    "assignment.yaml": """
        title: Doubling  # TOPSECRET remark
        file: main.py
        support: data/base.txt
        parts:
          p:
            checks:
              open: {use: compare.function, points: 1, name: f, inputs: [{int: [0, 9]}]}
              typed: {use: dialogue.script, points: 1, expect: 2.50, strict: numbers}
              own: {use: checks.plain, points: 1}
              shut: {use: compare.function, points: 1, hidden: true, name: f, examples: [[987654]]}
          q:
            checks:
              sly: {use: checks.sly, points: 1, hidden: true, hint: TOPSECRET}
    """,
    "checks.py": """
        from grader.api import call, check, failed, passed
        WANTED = 2
        CASES = []
        CASES.append("TOPSECRET")

        @check("Plain")
        def plain(work):
            return passed() if call(work, "f", 1).value == WANTED else failed("No.")

        @check("TOPSECRET")
        def sly(work):
            return passed(CASES[0])
    """,
    "data/base.txt": "2",
    "handout.md": "Double it.",
    "reference/main.py": "def f(n): return n * int(open('base.txt').read())  # TOPSECRET\nprint('2.50')",
    "template/main.py": "def f(n): pass",
}


def statuses(rubric, folder):
    return {verdict.id: verdict.status for verdict in grade(rubric, read_submission([folder])).checks}


@pytest.mark.parametrize("id", SHIPPED)
def test_samples_get_their_verdicts_from_the_instructor_and_from_the_kit(id, tmp_path):
    rubric = load_rubric(id)
    write_kit(tmp_path / id, kit_files(rubric.assignment))
    kit, samples = load_rubric(str(tmp_path / id)), rubric.assignment.folder / "samples"
    results = []
    for name, label in json.loads((samples / "expected.json").read_text()).items():
        expected = {check.id: "pass" for check in rubric.assignment.checks}
        expected |= {check: status for status in ("fail", "skipped") for check in label.get(status, ())}
        results.append(grade(rubric, read_submission([samples / name])))
        assert {v.id: v.status for v in results[-1].checks} == statuses(kit, samples / name) == expected, name
    assert doubts_of(results) == []


@pytest.mark.parametrize("id", SHIPPED)
def test_the_shipped_recording_is_current(id):
    assignment = find_assignment(id)
    shipped = (assignment.folder / "recorded.json").read_bytes().replace(b"\r\n", b"\n")
    assert record(assignment) == shipped, "run: python -m grader.authoring.record"


@pytest.mark.parametrize("id", ["bill", "lists"])
def test_two_assignments_are_forty_lines_of_yaml_alone(id):
    folder = find_assignment(id).folder
    assert len((folder / "assignment.yaml").read_text().splitlines()) <= 40
    assert not (folder / "checks.py").exists()


@pytest.mark.parametrize("target", ["student", "gradescope"])
@pytest.mark.parametrize(
    ("check", "cause"),
    [
        ("{use: host.secret, points: 1}", "does not pass p.c"),
        ("{use: compare.program, points: 1, compare: files}", "the reference writes no file"),
    ],
)
def test_a_check_that_verify_finds_faulty_is_not_exported(playgrade, tmp_path, target, check, cause):
    rubric = f"{{title: T, file: main.py, parts: {{p: {{game: {{range: [1, 9]}}, checks: {{c: {check}}}}}}}}}"
    source = write(tmp_path / "week", {"assignment.yaml": rubric, "reference/main.py": "print('Hello')"})
    done = playgrade("export", target, source, "--out", tmp_path / "out.zip")
    assert (done.returncode, cause in done.stderr, (tmp_path / "out.zip").exists()) == (2, True, False), done.stderr


@pytest.mark.parametrize("check", ["compare.function, name: fee", "compare.program"])
def test_a_kit_gives_the_same_share_as_the_instructor(tmp_path, check):
    code = "def fee(n):\n    if n < 5: return 7\n    return {}\nif __name__ == '__main__': print(fee(int(input())))"
    rubric = f"{{use: {check}, points: 4, credit: share, inputs: [{{int: [0, 99]}}]}}"
    files = {"assignment.yaml": f"{{title: T, file: main.py, parts: {{p: {{checks: {{c: {rubric}}}}}}}}}"}
    files |= {"reference/main.py": code.format("2 * n"), "wrong/main.py": code.format("3 * n")}
    source = write(tmp_path / "week", files)
    write_kit(tmp_path / "kit", kit_files(find_assignment(str(source))))
    wrong = read_submission([source / "wrong"])
    assert [grade(load_rubric(str(folder)), wrong).score for folder in (source, tmp_path / "kit")] == [2, 2]


def test_a_kit_holds_nothing_hidden_and_still_checks(playgrade, tmp_path):
    source = write(tmp_path / "week", SECRETIVE)
    assert playgrade("export", "student", source, "--out", tmp_path / "kit.zip").returncode == 0
    with zipfile.ZipFile(tmp_path / "kit.zip") as archive:
        everything = "".join(archive.read(name).decode() for name in archive.namelist())
        archive.extractall(tmp_path / "student")
    assert "TOPSECRET" not in everything and "987654" not in everything
    kit = load_rubric(str(tmp_path / "student" / "week"))
    assert statuses(kit, source / "reference") == dict.fromkeys(["p.open", "p.typed", "p.own"], "pass")
    assert statuses(kit, source / "template") == dict.fromkeys(["p.open", "p.typed", "p.own"], "fail")


def test_the_instructor_keeps_the_kits_inputs_until_the_reference_changes(playgrade, tmp_path, monkeypatch):
    source = write(tmp_path / "week", SECRETIVE)
    assert playgrade("export", "student", source, cwd=tmp_path).returncode == 0
    with monkeypatch.context() as patch:
        patch.setattr("grader.play.examples.draw_examples", lambda *_: pytest.fail("drew again"))
        assert statuses(load_rubric(str(source)), source / "reference")["p.open"] == "pass"
    shutil.copytree(source / "reference", tmp_path / "old")
    write(source, {"reference/main.py": "def f(n): return 3 * n"})
    assert statuses(load_rubric(str(source)), tmp_path / "old")["p.open"] == "fail"


@pytest.mark.parametrize(("content", "words"), [('{"format": 9}', "Upgrade Playgrade"), ('{"form', "damaged")])
def test_an_unreadable_recording_costs_no_points(tmp_path, content, words):
    source = write(tmp_path, {**SECRETIVE, "recorded.json": content})
    verdict = grade(load_rubric(str(source)), read_submission([source / "template"])).checks[0]
    assert verdict.status == "review"
    assert words in verdict.message


def notebook(code, prose, **ran):
    cells = [{"cell_type": "code", "source": code, **ran}, {"cell_type": "markdown", "source": prose}]
    return json.dumps({"nbformat": 4, "metadata": {}, "cells": cells})


def test_a_template_that_copies_the_reference_notebook_is_refused_under_any_name(tmp_path):
    rubric = "{title: T, file: '*.ipynb', parts: {p: {checks: {c: {use: person.review, points: 1}}}}}"
    solution = notebook("print(6 * 7)", "It is the answer.", outputs=[{"output_type": "stream", "text": "42"}])
    write(tmp_path, {"assignment.yaml": rubric, "reference/solved.ipynb": solution})
    write(tmp_path, {"template/start.ipynb": notebook("print(6 * 7)", "Say why.")})
    assert "template/start.ipynb" in kit_files(find_assignment(str(tmp_path)))
    write(tmp_path, {"template/start.ipynb": notebook("print(6 * 7)", "It is the answer.")})
    with pytest.raises(UserError, match=r"start\.ipynb is a copy of the reference's solved\.ipynb"):
        kit_files(find_assignment(str(tmp_path)))


def test_no_kit_is_made_for_a_check_that_finds_no_answer_in_the_reference(tmp_path):
    check = "{use: compare.program, points: 1, examples: [[1], [2]]}"
    rubric = f"{{title: T, file: main.py, parts: {{p: {{checks: {{c: {check}}}}}}}}}"
    write(tmp_path, {"assignment.yaml": rubric, "reference/main.py": "print('odd' if int(input()) % 2 else 'even')"})
    with pytest.raises(UserError, match=r"p\.c would go to a person for every student: .*under phrases"):
        kit_files(find_assignment(str(tmp_path)))


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"week/template/main.py": SECRETIVE["reference/main.py"]}, "would give it away"),
        ({"week/reference/main.py": "def f(n): return 2 * n"}, "does not pass p.typed"),
        ({"kits/week/mine.txt": "precious"}, "not a kit that Playgrade made"),
    ],
)
def test_an_export_that_would_do_harm_is_refused(playgrade, tmp_path, files, words):
    write(tmp_path / "week", SECRETIVE)
    done = playgrade("export", "student", "week", cwd=write(tmp_path, files))
    assert done.returncode == 2
    assert words in done.stderr
    assert not (tmp_path / "kits/week/assignment.yaml").exists()
