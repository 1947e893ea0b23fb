import json
import shutil

import pytest
from click.testing import CliRunner

from grader.assignment.catalog import find_assignment
from grader.classroom import fingerprint, publish
from grader.classroom.decision_entries import Ruling
from grader.classroom.decisions import Decisions
from grader.classroom.publish import publish_class
from grader.classroom.store import Store
from grader.cli import main
from tests.desk.made_up import Seat
from tests.reports.course import RIGHT, WRONG, published


def test_a_rerun_grades_only_what_is_new_changed_or_damaged(course):
    course.hand_in({"same": RIGHT, "changed": WRONG, "damaged": RIGHT, "left": WRONG})
    course.run()
    before = published(course.out)
    course.graded()
    (course.out / "reports/same.html").unlink()
    assert "0 graded now, 4 unchanged" in course.run()
    assert (course.graded(), published(course.out)) == ([], before)

    course.hand_in({"changed": RIGHT, "new": WRONG})
    shutil.rmtree(course.source / "left")
    Store(course.out).path_for("results", "damaged").write_text('{"format": 1, "id"')
    assert "now left out: left" in course.run()
    assert course.graded() == ["changed", "damaged", "new"]
    course.run("--jobs", 1, out=course.room / "fresh")
    assert published(course.out) == published(course.room / "fresh")


def test_the_report_that_a_job_wrote_is_not_rendered_again(course, monkeypatch):
    course.hand_in({"a": RIGHT, "b": WRONG})
    log, render = course.room / "rendered", publish.student_page

    def logged(student, title):
        with log.open("a") as file:
            file.write(student.id)
        return render(student, title)

    monkeypatch.setattr(publish, "student_page", logged)  # the jobs are forks of this process
    call = ["class", str(course.assignment), str(course.source), "--out", str(course.out)]
    assert CliRunner().invoke(main.playgrade, call).exit_code == 0
    assert sorted(log.read_text()) == ["a", "b"]


def test_a_changed_rubric_regrades_everybody(course):
    course.hand_in({"a": RIGHT, "b": WRONG})
    course.run()
    rubric = course.assignment / "assignment.yaml"
    rubric.write_text(rubric.read_text().replace("points: 6", "points: 16"))
    course.run()
    assert [record["score"] for record in course.results().values()] == [20, 1]


@pytest.mark.parametrize(
    ("name", "matters"),
    [
        *((name, True) for name in ("checks.py", "recorded.json", "reference/main.py", ".pylintrc")),
        *((name, True) for name in ("data/cases/1.in", "data/samples/words", "expected.png")),
        *((name, False) for name in ("samples/a/main.py", "out/grades.csv", "class/a/main.py", "late.zip")),
        *((name, False) for name in (".git/index", "__pycache__/checks.pyc", ".checks.py.swp", ".pytest_cache/v")),
    ],
)
def test_what_the_assignments_digest_covers(course, name, matters):
    def digest():
        classes = course.assignment / "class", course.assignment / "late.zip"
        return fingerprint.assignment_digest(find_assignment(str(course.assignment)), *classes)

    Store(course.assignment / "out").create()
    before = digest()
    path = course.assignment / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("{}")
    assert (digest() != before) == matters


def test_results_in_the_assignments_own_folder_regrade_nobody_but_regrade_does(course):
    course.hand_in({"a": RIGHT, "b": WRONG})
    course.out = course.assignment
    course.run()
    digest = Store.open(course.out).load("b").digest
    ruling = Ruling(student="b", check="main.greets", digest=digest, score=4, max_score=6)
    Decisions.load(course.out).record("Sample TA", [ruling])
    assert "0 graded now, 2 unchanged" in course.run()
    assert course.graded() == ["a", "b"]
    course.run("--regrade")
    assert course.graded() == ["a", "b"]
    assert [record["score"] for record in course.results().values()] == [10, 5]


def test_only_work_that_waits_for_the_machine_is_tried_again(course, monkeypatch):
    (libraries := course.room / "site-packages").mkdir()
    monkeypatch.setenv("PYTHONPATH", str(libraries))
    full = "import errno\nraise OSError(errno.ENOSPC, 'No space left on device')"
    course.hand_in({"lacks": "import tinted\n" + RIGHT, "prose": "import math  # prose", "right": RIGHT, "full": full})
    course.run()
    assert [record["pending"] for record in course.results().values()] == [9, 9, 9, 0]
    course.graded()
    course.run()
    assert set(course.graded()) == {"full"}
    (libraries / "tinted.py").touch()
    course.run()
    assert set(course.graded()) == {"full", "lacks"}
    assert course.results()["lacks"]["pending"] == 0
    assert course.results()["lacks"]["checks"][0]["status"] == "pass"


def test_another_version_of_the_grader_regrades(course):
    course.hand_in({"a": RIGHT})
    course.run()
    course.run(program=["-c", "import grader; grader.__version__ = '99'; from grader.cli.main import main; main()"])
    assert course.graded() == ["a", "a"]


def test_a_fault_or_a_dead_job_is_left_to_a_person_and_tried_again(course):
    course.hand_in({"dies": RIGHT + "# die", "faulty": RIGHT + "# fault", "right": RIGHT})
    assert "fault of the grader" in course.run()
    results = course.results()
    assert [(record["score"], record["pending"]) for record in results.values()] == [(1, 9), (1, 9), (10, 0)]
    assert course.graded() == ["dies", "dies", "faulty", "faulty", "right"]
    files = published(course.out)
    assert b"STAFF detail" in files["index.html"]
    assert b"STAFF detail" not in files["reports/faulty.html"] + files["comments.txt"]

    (course.room / "mended").touch()
    course.run()
    assert "right" not in course.graded()
    assert course.results()["faulty"]["score"] == 10


def test_spawned_jobs_give_the_same_files(course):
    course.hand_in({"a": RIGHT, "b": WRONG})
    course.run()
    spawning = (
        "from grader.classroom import jobs; jobs.START_METHOD = 'spawn'; from grader.cli.main import main; main()"
    )
    course.run(program=["-c", spawning], out=course.room / "spawned")
    assert published(course.out) == published(course.room / "spawned")


def test_decisions_and_settings_follow_into_every_file_and_outlast_a_regrade(course):
    course.hand_in({"a": WRONG, "b": RIGHT})
    roster = course.room / "roster.csv"
    roster.write_text("id,name,Late,Greeting\na,Sample A,,\nb,Sample B,yes,\n")
    course.run("--roster", roster, "--late-penalty", "20%")
    roster.unlink()
    digest = Store.open(course.out).load("a").digest
    ruling = Ruling(student="a", check="main.greets", digest=digest, score=4, max_score=6, comment="Nearly there")
    Decisions.load(course.out).record("Sample TA", [ruling])
    publish_class(course.out)
    assert "Nearly there" in (course.out / "reports/a.html").read_text(encoding="utf-8")
    decided = published(course.out)
    assert decided["upload.csv"].decode("utf-8-sig").split()[-1].endswith(",8")
    assert decided["grades.csv"].decode().splitlines()[1:] == ["a,Sample A,5,10,0,0,4,0,1", "b,Sample B,8,10,0,2,6,3,1"]
    assert b"Late penalty" in decided["reports/b.html"]
    course.run()
    assert published(course.out) == decided

    course.hand_in({"a": WRONG + "# again"})
    assert "Sample A: main.greets" in course.run("--late-penalty", "0")
    assert [record["total"] for record in course.results().values()] == [1, 10]


def test_a_newer_format_and_another_assignment_are_refused(course, playgrade):
    course.hand_in({"a": RIGHT})
    course.run()
    before = published(course.out)
    other = playgrade("class", "highlow", course.source, "--out", course.out)
    assert other.returncode == 2
    assert "holds the grades of greeting" in other.stderr
    (course.out / ".playgrade/class.json").write_text(json.dumps({"format": 2}))
    assert "newer Playgrade" in course.run(code=2)
    assert published(course.out) == before


def test_an_output_folder_among_the_submissions_is_no_student(course):
    course.hand_in({"a": RIGHT, "b": RIGHT})
    assert "mixed with the submissions" in course.run(out=course.source, code=2)
    assert "mixed with the submissions" in course.run(out=course.source / "a", code=2)
    course.out = course.source / "results"
    course.run()
    course.run()
    assert list(course.results()) == ["a", "b"]


def test_a_decision_outlives_a_new_name_for_the_same_file(course):
    course.hand_in({"a": WRONG})
    course.run()
    Seat(course.out, "ta1").check("a", course.results()["a"]["checks"][0]["id"]).send(points="2")
    (course.source / "a/main.py").rename(course.source / "a/final version.py")
    course.run()
    first = course.results()["a"]["checks"][0]
    assert (first["score"], first["file"], "stale_decision" in first) == (2, "final version.py", False)


def test_a_stored_result_that_does_not_add_up_is_graded_again(course):
    course.hand_in({"a": RIGHT, "b": RIGHT})
    course.run()
    course.graded()
    path = Store(course.out).path_for("results", "a")
    path.write_bytes(path.read_bytes().replace(b'"score":10', b'"score":1', 1))
    course.run()
    assert (course.graded(), course.results()["a"]["score"]) == (["a"], 10)


def test_a_library_that_a_check_imports_by_name_may_arrive_on_pythonpath(course, monkeypatch):
    checks = course.assignment / "checks.py"
    checks.write_text(checks.read_text() + '\ndef tool():\n    return __import__("sample_library")\n')
    course.hand_in({"a": "# prose", "b": RIGHT})
    (libraries := course.room / "libraries").mkdir()
    monkeypatch.setenv("PYTHONPATH", str(libraries))
    course.run()
    course.graded()
    (libraries / "sample_library.py").touch()
    course.run()
    assert course.graded() == ["a"]
