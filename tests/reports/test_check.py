import json
import os
import shutil
import subprocess
import sys

from tests.reports.course import RIGHT, ROOT, SAMPLES, WRONG

HOSTILE = 'print("\\x1b[2J\\x9b31m [bold]x[/bold] \\u202e é")\n'


def test_strategies_overwrites_only_its_own_page(playgrade, tmp_path):
    work, page = tmp_path / "part1.py", tmp_path / "lab.html"
    work.write_text(RIGHT)
    done = playgrade("strategies", "--trials", 9, "--html", work)
    assert (done.returncode, work.read_text()) == (2, RIGHT)
    assert "left alone" in done.stderr
    for high in (8, 9):
        assert playgrade("strategies", "--trials", 9, "--high", high, "--html", page).returncode == 0
    assert "from 0 to 9" in page.read_text(encoding="utf-8")


def test_a_failure_shows_its_game_its_line_and_then_a_nudge_but_no_fix(playgrade, tmp_path):
    done = playgrade("check", "project1", "--html", tmp_path / "r.html", cwd=SAMPLES / "s06")
    assert done.returncode == 1
    text = done.stdout
    order = [text.index(piece) for piece in ("Score: 88/100", "FAILED", "<-- line", "PASSED", "Where to look")]
    assert order == sorted(order)
    assert "\n    + " not in text
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "Where to look" in page
    assert "Proven fix" not in page
    assert "\n    + " in playgrade("check", "project1", SAMPLES / "s06", "--staff").stdout


def test_the_failure_that_blocks_others_comes_first(playgrade):
    text = playgrade("check", "project1", SAMPLES / "s16", "--no-repairs").stdout
    assert text.index("(part2.runs)") < text.index("(part1.secret)") < text.index("SKIPPED") < text.index("PASSED")
    assert "Where to look" not in text


def test_json_is_the_record_of_the_class_run(playgrade, course):
    course.hand_in({"a": WRONG, "b": RIGHT})
    course.run()
    for student, code in (("a", 1), ("b", 0)):
        done = playgrade("check", course.assignment, course.source / student, "--json", "--staff")
        record = json.loads(done.stdout)
        assert done.returncode == code
        assert record.pop("sandbox").keys() == {"layers", "missing", "reason"}
        assert record.items() <= course.results()[student].items()


def test_a_hidden_check_costs_its_points_and_gives_nothing_away(playgrade, course):
    course.hand_in({"a": RIGHT + "# secret"})
    course.run()
    page = course.room / "page.html"
    text = playgrade("check", course.assignment, course.source / "a", "--html", page).stdout
    record = playgrade("check", course.assignment, course.source / "a", "--json").stdout
    files = [path.read_text("utf-8") for path in (page, course.out / "reports/a.html", course.out / "comments.txt")]
    for shown in (text, record, *files):
        assert "SECRET" not in shown
        assert "A hidden check" in shown
    assert json.loads(record)["score"] == 9
    assert "SECRET mistake" in (course.out / "index.html").read_text("utf-8")


def test_a_students_text_stays_text_in_any_terminal(playgrade, course):
    course.hand_in({"a": HOSTILE})
    narrow = {**os.environ, "PYTHONIOENCODING": "cp866"}
    text = playgrade("check", course.assignment, course.source / "a", "--no-repairs", env=narrow).stdout
    assert r"| \x1b[2J\x9b31m [bold]x[/bold] \u202e \xe9" in text
    record = playgrade("check", course.assignment, course.source / "a", "--json").stdout
    assert record.isascii()
    assert json.loads(record)["checks"][0]["transcript"][0]["text"].startswith("\x1b[2J\x9b")


def test_html_replaces_only_an_earlier_report(playgrade, course):
    course.hand_in({"a": RIGHT})
    folder = course.source / "a"
    refused = playgrade("check", course.assignment, "--html", "main.py", cwd=folder)
    assert (refused.returncode, (folder / "main.py").read_text()) == (2, RIGHT)
    for _ in range(2):
        assert playgrade("check", course.assignment, "--html", "r.html", cwd=folder).returncode == 0
    assert sorted(path.name for path in folder.iterdir()) == ["main.py", "r.html"]


def test_a_mistyped_assignment_or_path_gets_one_line_and_a_suggestion(playgrade):
    for call, offer in ((["projct1"], "project1"), (["project1", "prat1.py"], "part1.py")):
        done = playgrade("check", *call, cwd=SAMPLES / "s01")
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
        assert f"Did you mean {offer}?" in done.stderr


def test_a_missing_sandbox_is_said_once_and_recorded_or_refused(playgrade, course):
    course.hand_in({"a": RIGHT, "b": RIGHT})
    off = {**os.environ, "PLAYGRADE_SANDBOX": "off"}
    assert playgrade("check", course.assignment, course.source / "a", "--require-sandbox", env=off).returncode == 2
    course.run("--require-sandbox", env=off, code=2)
    assert (course.graded(), course.out.exists()) == ([], False)
    assert course.run(env=off).count("The sandbox lacks") == 1
    assert "seccomp" in json.loads((course.out / "results.json").read_bytes())["sandbox"]["missing"]


def test_start_writes_the_starter_files_and_overwrites_nothing(playgrade, tmp_path):
    folder = tmp_path / "my work"
    assert playgrade("start", "project1", folder).returncode == 0
    assert sorted(path.name for path in folder.iterdir()) == [".playgrade.json", "handout.md", "part1.py", "part2.py"]
    assert json.loads((folder / ".playgrade.json").read_text()) == {"format": 1, "assignment": "project1"}
    (folder / "part1.py").write_text("mine")
    (folder / "part2.py").unlink()
    assert "Kept  part1.py" in playgrade("start", "project1", cwd=folder).stdout
    assert (folder / "part1.py").read_text() == "mine"
    assert (folder / "part2.py").read_bytes() == (ROOT / "student_template/project1/part2.py").read_bytes()
    assert playgrade("start", "project1", folder / "part1.py").returncode == 2


def test_a_kit_inside_the_folder_is_named_so_that_both_can_move(playgrade, course):
    folder = course.room / "work"
    shutil.copytree(course.assignment, folder / "kit")
    assert "playgrade check kit" in playgrade("start", "kit", cwd=folder).stdout
    assert json.loads((folder / ".playgrade.json").read_text())["assignment"] == "kit"


def test_a_mistyped_command_gets_one_line_with_the_right_one(playgrade, tmp_path):
    playgrade("start", "project1", cwd=tmp_path)
    for arguments, advice in (
        (["chek", "project1"], "Did you mean check?"),
        (["check"], "playgrade check project1"),
        (["check", "part1.py"], "playgrade check project1 part1.py"),
        (["export", "project1"], "playgrade export student ASSIGNMENT"),
    ):
        done = playgrade(*arguments, cwd=tmp_path)
        assert (done.returncode, done.stderr.count("\n"), advice in done.stderr) == (2, 1, True), done.stderr


def test_a_missing_library_is_said_once(tmp_path):
    start = "import sys; sys.modules['numpy'] = None; from grader.cli.main import main; main()"
    work = shutil.copytree(ROOT / "assignments/tutorial1/samples/s01", tmp_path / "class/s01")

    def printed(*arguments):
        done = subprocess.run([sys.executable, "-c", start, *arguments], cwd=ROOT, capture_output=True, text=True)
        return done.stdout + done.stderr

    assert printed("check", "tutorial1", work, "--html", tmp_path / "r.html").count("lacks numpy") == 1
    assert (tmp_path / "r.html").read_text("utf-8").count("lacks numpy") == 1
    assert printed("class", "tutorial1", work.parent, "--out", tmp_path / "out").count("lacks numpy") == 1
