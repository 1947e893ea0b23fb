import json
import shutil
import subprocess
import sys
import zipfile

from grader.assignment.catalog import find_assignment
from grader.classroom.fingerprint import assignment_digest
from tests.conftest import ROOT
from tests.reports.course import published
from tests.similar import programs


def students(ranked):
    return [pair["students"] for pair in ranked["pairs"]]


def test_copies_of_scripts_and_notebooks_lead_and_students_get_nothing_of_it(playgrade, ferry, out):
    before = published(out)
    done = playgrade("similar", out, "--json")
    ranked = json.loads(done.stdout)
    assert (done.returncode, ranked["format"], ranked["left_out"], ranked["compared"]) == (0, 1, ["105", "107"], 10)
    assert sorted(students(ranked)[:2]) == [["101", "102"], ["103", "104"]]
    scores = [pair["score"] for pair in ranked["pairs"]]
    assert scores == sorted(scores, reverse=True)
    assert 1 > scores[1] > 0.6 and max(scores[2:], default=0) < 0.15

    after = published(out)
    page = after.pop("similar.html")
    assert after == before
    again = playgrade("class", ferry / "ferry", ferry / "class", "--out", out, "--jobs", 1, "--regrade")
    assert again.returncode == 0, again.stderr
    after = published(out)
    assert after.pop("similar.html") == page
    assert after.keys() == before.keys() and after["grades.csv"] == before["grades.csv"]
    with zipfile.ZipFile(out / "feedback.zip") as feedback:
        returned = {name: feedback.read(name) for name in feedback.namelist()}
    assert returned and all(name.endswith("/report.html") for name in returned)
    assert [name for name, content in (after | returned).items() if b"similar work" in content.lower()] == []


def test_the_terminal_gives_a_ranking_and_no_verdict(similar, out):
    printed = similar(out, "--top", 2)
    assert "not a verdict" in printed and "Sample & C (103) and Sample D (104)" in printed
    assert "\n   2  " in printed and "\n   3  " not in printed


def test_earlier_terms_may_be_graded_or_plain_and_are_not_compared_with_each_other(similar, ferry, out, tmp_path):
    for student in ("old1", "old2"):
        programs.write(tmp_path / "2024/out" / student, {"other_name.py": programs.ORIGINAL})
    ranked = similar(out, "--json", "--earlier", tmp_path / "2024/out", "--earlier", ferry / "out", "--top", 999)
    assert ["101", "2024/out/old1"] in students(ranked)[:12]
    assert ["103", f"{ferry.name}/out/103"] in students(ranked)[:12]
    assert {first for first, _ in students(ranked)} <= {"101", "102", "103", "104", "106"}
    assert {pair.get("earlier") for pair in ranked["pairs"]} == {None, "2024/out", f"{ferry.name}/out"}
    assert "own earlier work" in (out / "similar.html").read_text(encoding="utf-8")


def test_an_earlier_terms_notebooks_count_for_an_assignment_of_scripts(playgrade, tmp_path):
    for student, code in (("s1", programs.ORIGINAL), ("s2", "print(input())")):
        programs.write(tmp_path / "class" / student, {"bill.py": code})
    programs.write(tmp_path / "2024/old", {"work.ipynb": programs.notebook(programs.ORIGINAL)})
    playgrade("class", "bill", tmp_path / "class", "--out", tmp_path / "out")
    done = playgrade("similar", tmp_path / "out", "--earlier", tmp_path / "2024", "--json")
    assert students(json.loads(done.stdout))[0] == ["s1", "2024/old"]


def test_more_can_be_given(similar, out, tmp_path):
    programs.write(tmp_path / "lecture", {"week3.ipynb": programs.notebook(*programs.CELLS)})
    ranked = similar(out, "--json", "--given", tmp_path / "lecture")
    assert [pair["students"] for pair in ranked["pairs"] if pair["score"] > 0.15] == [["101", "102"]]


def test_a_moved_assignment_and_a_lost_result_are_named(similar, out):
    manifest = out / ".playgrade/class.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"location": str(out / "gone")}))
    next(out.glob(".playgrade/results/*.json")).write_text("{")
    moved, lost = similar(out, "--json")["warnings"]
    assert "not left out" in moved and "1 student are missing" in lost
    assert "not left out" in (out / "similar.html").read_text(encoding="utf-8")


def test_wrong_calls_name_the_cause(similar, ferry, out, tmp_path):
    programs.write(tmp_path / "papers/one", {"essay.pdf": "%PDF-"})
    assert "holds no graded class" in similar(ferry / "class", code=2)
    assert "is the class itself" in similar(out, "--earlier", out, code=2)
    assert "no file or folder" in similar(out, "--earlier", tmp_path / "nowhere", code=2)
    assert "no code in" in similar(out, "--earlier", tmp_path / "papers", code=2)
    assert "nothing to leave out" in similar(out, "--given", tmp_path / "papers", code=2)
    (out / "similar.html").write_text("My notes")
    assert "left alone" in similar(out, code=2)
    assert (out / "similar.html").read_text() == "My notes"


def test_a_class_that_the_first_release_graded(similar, tmp_path):
    out = shutil.copytree(ROOT / "tests/released/fixtures/class/graded", tmp_path / "old")
    assert similar(out, "--json")["compared"] == 3


def test_the_page_in_the_assignments_own_folder_is_no_reason_to_grade_again(similar, ferry, out):
    shutil.copytree(ferry / "ferry", out, dirs_exist_ok=True)
    before = assignment_digest(find_assignment(str(out)))
    similar(out)
    assert assignment_digest(find_assignment(str(out))) == before


def test_a_missing_extra_gets_one_line(out):
    without = "import sys; sys.modules['copydetect'] = None; from grader.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", without, "similar", out], capture_output=True, text=True, cwd=ROOT)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2 and "extra `similar`" in line and "install copydetect" in line
