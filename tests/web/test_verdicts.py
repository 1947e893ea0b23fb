"""The page gives the verdicts of the installed grader, or else leaves a check to that."""

import pytest

from grader.judge import browser_doubts
from grader.judge.browser_doubts import why_code_differs
from grader.judge.rubric import load_rubric
from tests.conftest import ROOT
from tests.run.running import program
from tests.web.driving import WITH_IMPORTS, Student, serving

REFERENCE = ROOT / "reference/project1"
OPENING = "import random\nsecret = int(random.random() * 10) + 1\nguess = int(input('Guess: '))\n"


def samples_of(assignment):
    return sorted(path for path in (ROOT / "assignments" / assignment / "samples").iterdir() if path.is_dir())


def test_every_sample_gets_the_report_of_the_installed_grader(student):
    rubric = load_rubric("project1")
    for folder in samples_of("project1"):
        student.assert_same_as_installed(rubric, folder)
    assert student.errors == []


@pytest.mark.parametrize(("assignment", "count"), [("stock", 2), ("parking", 1), ("dice", 1)])
def test_files_pytest_and_own_checks_work(assignment, count, export, page, tmp_path, playgrade):
    assert "installed" not in export(assignment, tmp_path / "site")
    # A kit has no reference to shrink a failing input with.
    playgrade("export", "student", assignment, "--out", tmp_path)
    with serving(tmp_path / "site") as server:
        student = Student(page, server.address)
        for folder in samples_of(assignment)[-count:]:
            student.assert_same_as_installed(load_rubric(str(tmp_path / assignment)), folder)


def test_a_program_that_never_ends_gets_a_diagnosis_and_the_next_check_works(student):
    student.give(REFERENCE)
    for code, words in [
        ("while guess != secret:\n    pass", "loop"),
        ("while True:\n    print('close')", "printing"),
        ("print(sum(range(10**12)))", "part1.py, line 4"),
        ("kept = [0] * 10**9", "memory"),
    ]:
        assert student.give({"part1.py": OPENING + code}) < 70
        assert words in student.result
    assert "on a single step" in student.give({"part1.py": OPENING + "[[0] * 10**6] * 10**6 == [[0] * 10**6] * 10**6"})
    assert student.give(REFERENCE) == 100


def test_what_only_a_browser_cannot_do_costs_nothing(student):
    game = (REFERENCE / "part1.py").read_text()
    student.give(REFERENCE)
    for opening in [
        "import numpy",
        "import random\nrandom.sample(range(10**10), 1)",
        "import sys\nassert sys.maxsize > 2**40",
        "import hashlib\nhashlib.pbkdf2_hmac('sha256', b'a', b'b', 1)",
        "import functools\n@functools.cache\ndef deep(n):\n    return n and deep(n - 1)\n"
        "import sys\nsys.setrecursionlimit(10**5)\ndeep(10**4)",
    ]:
        student.give({"part1.py": f"{opening}\n{game}"})
        assert "installed playgrade check" in student.result
        lost = student.page.locator("#result :is(.badge.failed, .badge.skipped) + * .id").all_text_contents()
        assert lost in ([], ["part1.imports"])

    # One that clears the screen and keeps state needs a fresh process for each game.
    opening = "import subprocess\nsubprocess.run('clear', capture_output=True)\nglobals()['x'] = 1\n"
    assert student.give({"part1.py": opening + game}) == WITH_IMPORTS


def test_a_failure_is_doubted_where_numpy_may_have_wrapped_round(monkeypatch):
    monkeypatch.setattr(browser_doubts, "IN_BROWSER", True)
    assert "past two billion" in why_code_differs(program("import numpy\nprint(numpy.arange(10**5).dot(10**5))"))
    assert why_code_differs(program("import numpy\nprint(numpy.random.randint(1, 11))")) is None


def test_the_single_file_works_from_a_disk(export, page, tmp_path):
    export("project1", tmp_path / "out", "--single-file")
    (file,) = (tmp_path / "out").iterdir()
    student = Student(page, file.as_uri())
    assert student.give(REFERENCE) == 100
    assert student.after(page.reload) == 100
