"""From each platform's download to its grades, through the real command."""

import csv
import json
import zipfile

import pytest

from tests.intake.helpers import lay_out, zipped
from tests.intake.rosters import CANVAS, MOODLE, PLAIN


@pytest.fixture
def run_class(playgrade, tmp_path):
    def run(files, *options, roster=None):
        lay_out(tmp_path, {"download.zip": zipped(files), "roster.csv": roster or ""})
        options += ("--roster", "roster.csv") if roster else ()
        done = playgrade("class", "project1", "download.zip", "--out", "out", *options, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        submissions = json.loads((tmp_path / "out/results.json").read_bytes())["submissions"]
        return {submission["id"]: submission["score"] for submission in submissions}, done.stdout + done.stderr

    return run


def uploaded(folder, *columns):
    with (folder / "out/upload.csv").open(encoding="utf-8", newline="") as file:
        return [tuple(row[column] for column in columns) for row in csv.DictReader(file)]


def test_canvas_to_its_upload(run_class, tmp_path, right_work):
    one, two = right_work.values()
    files = {
        "sampleána_48213_9071155_part1-2.py": one,
        "sampleána_48213_9071156_part2-1.py": two,
        "samplebo_LATE_48214_9071157_work.zip": zipped({"work/part2.py": two, "__MACOSX/work/._part2.py": "x"}),
        "samplecy_48215_9071158_work.zip": "cut short",
        "sampledi_48216_9071159_part1.py": "",
        "guest_48299_9071160_part1.py": "",
        "stray.txt": "",
    }
    roster = CANVAS.replace(",", ";").replace("Sample; ", "Sample, ").replace(".", ",").encode("utf-16")
    scores, printed = run_class(files, "--late-penalty", "10%", roster=roster)
    assert list(scores) == ["48213", "48214", "48215", "48216", "48299"]
    assert uploaded(tmp_path, "ID", "Project 1 (551204)") == [
        ("", "12.5"),
        ("48213", "12.5"),
        ("48214", "5"),
        ("48215", "0"),
    ]
    for line in ("Sample, Ed (48217)", "(48299)", "Sample, Di (48216): excused", "stray.txt"):
        assert line in printed
    comments = (tmp_path / "out/comments.txt").read_text(encoding="utf-8")
    assert "Late penalty: -10 (from 50)" in comments and "it holds only part2.py" in comments


def test_moodle_to_its_worksheet_and_feedback(run_class, tmp_path, right_work):
    files = {f"Ána Sample_7731_assignsubmission_file/{name}": content for name, content in right_work.items()}
    files["Bo Sample_7732_assignsubmission_file/Part1.py"] = right_work["part1.py"]
    _, printed = run_class(files, roster=MOODLE)
    assert uploaded(tmp_path, "Identifier", "Grade") == [("Participant 7731", "20"), ("Participant 7732", "10")]
    assert "Cy Sample (7733)" in printed
    with zipfile.ZipFile(tmp_path / "out/feedback.zip") as feedback:
        assert len(feedback.namelist()) == 2
        assert b"Part1.py was graded" in feedback.read("Bo Sample_7732_assignsubmission_file/report.html")


def test_blackboard_to_its_grades(run_class, tmp_path, right_work):
    files = {f"Project 1_sb2_attempt_2025-10-06-21-14-09_{name}": content for name, content in right_work.items()}
    files["Project 1_sb2_attempt_2025-10-07-09-00-00_part2.py"] = right_work["part2.py"]
    files["Project 1_sb2_attempt_2025-10-07-09-00-00.txt"] = "receipt"
    assert run_class(files, roster=PLAIN)[0] == {"sb2": 50}
    assert uploaded(tmp_path, "id", "grade") == [("sb2", "50")]


def test_brightspace_to_its_grades(run_class, tmp_path, right_work):
    files = {f"20931-77410 - Ána Sample - Oct 6, 2025 1114 PM - {name}": text for name, text in right_work.items()}
    assert run_class(files, roster=PLAIN)[0] == {"20931": 100}
    assert uploaded(tmp_path, "id", "grade") == [("007", "100")]


def test_gradescope_to_its_grades(run_class, right_work):
    files = {f"assignment_5_export/submission_11/{name}": content for name, content in right_work.items()}
    metadata = "---\nsubmission_11:\n  :submitters:\n  - :name: Bo Sample\n    :sid: '0042'\n  :history: []\n"
    assert run_class(files | {"assignment_5_export/submission_metadata.yml": metadata})[0] == {"0042": 100}


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig"])
def test_a_rosters_encoding_is_named_if_it_was_guessed(run_class, encoding):
    _, printed = run_class({"007/part1.py": "", "sb2/part1.py": ""}, roster=PLAIN.encode(encoding))
    assert ("read as Windows-1252" in printed) == (encoding == "cp1252")
