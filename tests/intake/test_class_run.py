"""From each platform's download to its upload, through the real command."""

import csv
import json
import zipfile

import pytest

from tests.intake.helpers import lay_out, rows, saved, workbook, zipped
from tests.intake.rosters import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, PLAIN, SAKAI

RUBRIC = """\
title: Project 1
parts:
  one: {file: part1.py, checks: {greets: {use: dialogue.script, points: 50, expect: hello}}}
  two: {file: part2.py, checks: {greets: {use: dialogue.script, points: 50, expect: hello}}}
"""
RIGHT = 'print("hello")\n'
WORK = ("part1.py", "part2.py")
DAILY = ("--due", "2025-10-06 23:59 America/New_York", "--late-penalty", "10%/day")


@pytest.fixture
def run_class(playgrade, tmp_path):
    def run(files, *options, roster=None, name="roster.csv"):
        lay_out(tmp_path, {"download.zip": zipped(files), name: roster or "", "hw/assignment.yaml": RUBRIC})
        options += ("--roster", name) if roster else ()
        done = playgrade("class", "hw", "download.zip", "--out", "out", "--jobs", 1, *options, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        submissions = json.loads((tmp_path / "out/results.json").read_bytes())["submissions"]
        return {submission["id"]: submission for submission in submissions}, done.stdout + done.stderr

    return run


def uploaded(folder, *columns):
    with (folder / "out/upload.csv").open(encoding="utf-8", newline="") as file:
        return [tuple(row[column] for column in columns) for row in csv.DictReader(file)]


def returned(folder):
    with zipfile.ZipFile(folder / "out/feedback.zip") as feedback:
        return {name: feedback.read(name) for name in feedback.namelist()}


def test_canvas_to_its_upload(run_class, tmp_path):
    files = {
        "sampleána_48213_9071155_part1-2.py": RIGHT,
        "sampleána_48213_9071156_part2-1.py": RIGHT,
        "samplebo_LATE_48214_9071157_work.zip": zipped({"work/part2.py": RIGHT, "__MACOSX/work/._part2.py": "x"}),
        "samplecy_48215_9071158_work.zip": "cut short",
        "sampledi_48216_9071159_part1.py": "",
        "guest_48299_9071160_part1.py": "",
        "stray.txt": "",
    }
    roster = CANVAS.replace(",", ";").replace("Sample; ", "Sample, ").replace(".", ",").encode("utf-16")
    results, printed = run_class(files, "--late-penalty", "10%", roster=roster)
    assert list(results) == ["48213", "48214", "48215", "48216", "48299"]
    assert uploaded(tmp_path, "ID", "Project 1 (551204)") == [
        ("", "12.5"),
        ("48213", "12.5"),
        ("48214", "5"),
        ("48215", "0"),
    ]
    for line in ("Sample, Ed (48217)", "(48299)", "Sample, Di (48216): excused", "stray.txt", "late policy in Canvas"):
        assert line in printed
    comments = (tmp_path / "out/comments.txt").read_text(encoding="utf-8")
    assert "Late penalty: -10 (from 50)" in comments and "it holds only part2.py" in comments

    results, printed = run_class(files, "--late-penalty", "10%/day")
    assert ("48214",) not in uploaded(tmp_path, "ID") and "not by how much" in results["48214"]["held"]
    assert "Sample, Bo (48214): the late penalty is not known" in printed and "drop a decision" not in printed
    assert "the total is held" in (tmp_path / "out/reports/48214.html").read_text(encoding="utf-8")


def test_moodle_to_its_worksheet_and_feedback(run_class, tmp_path):
    files = {f"Ána Sample_7731_assignsubmission_file/{name}": RIGHT for name in WORK}
    files["Bo Sample_7732_assignsubmission_file/Part1.py"] = RIGHT
    worksheet = MOODLE.replace("Submitted", "Submitted - 3 hours late", 1).replace("Submitted,", "Draft (not sent),", 1)
    _, printed = run_class(files, "--late-penalty", "10%", roster=worksheet)
    assert uploaded(tmp_path, "Identifier", "Grade") == [("Participant 7731", "18"), ("Participant 7732", "10")]
    assert "Cy Sample (7733)" in printed and "never submitted:\n  Bo Sample (7732)" in printed
    assert len(feedback := returned(tmp_path)) == 2
    assert b"Part1.py was graded" in feedback["Bo Sample_7732_assignsubmission_file/report.html"]


def test_blackboard_to_its_upload_with_a_deadline_that_is_remembered(run_class, tmp_path):
    files = {f"Project 1_sb2_attempt_2025-10-06-21-14-09_{name}": RIGHT for name in WORK}
    files["Project 1_sb2_attempt_2025-10-08-09-00-00_part2.py"] = RIGHT
    files["Project 1_sb2_attempt_2025-10-08-09-00-00.txt"] = "receipt"
    roster = BLACKBOARD.replace('","', '"\t"').encode("utf-16")
    results, printed = run_class(files, *DAILY, roster=roster, name="gc.xls")
    assert (tmp_path / "out/upload.csv").read_text().splitlines() == [
        '"Username","Project 1 [Total Pts: 20 Score] |481516"',
        '"sb2","6"',
    ]
    assert (results["sb2"]["submitted"], results["sb2"]["days_late"]) == ("2025-10-08 09:00:00", 2)
    assert "2025-10-06 23:59 America/New_York (UTC-04:00)" in printed
    for name in ("comments.txt", "reports/sb2.html"):
        assert "1 day 9 hours late. That counts as 2 days" in (tmp_path / "out" / name).read_text(encoding="utf-8")
    assert run_class(files, "--late-cap", "15")[0]["sb2"]["penalty"] == 15
    assert run_class(files, "--due", "none")[0]["sb2"]["penalty"] == 0


def test_brightspace_to_its_upload_and_feedback_from_a_workbook(run_class, tmp_path):
    folders = ["42-77410 - Ána Sample - 7 October, 2025 914 AM", "41-77410 - sb2 Bo Sample - 7 October, 2025 914 AM"]
    files = {f"{folder}/{name}": RIGHT for folder in folders for name in WORK}
    lines = [
        [extension, *row] for extension, row in zip(["Extension", 1, "", ""], rows(BRIGHTSPACE.encode()), strict=True)
    ]
    run_class(files, *DAILY, roster=saved(workbook(Grades=lines)), name="grades.xlsx")
    assert (tmp_path / "out/upload.csv").read_text().splitlines() == [
        "OrgDefinedId,Username,Project 1 Points Grade,End-of-Line Indicator",
        "#0041,#sa1,20,#",
        "#0042,#sb2,18,#",
    ]
    feedback = returned(tmp_path)
    assert set(feedback) == {f"{folder}/report.html" for folder in folders}
    assert b"Bo Sample" in feedback[f"{folders[1]}/report.html"]


def test_sakai_to_its_upload_and_feedback_with_the_sheet_in_the_download(run_class, tmp_path):
    folders = ["Project 1/Sample, Ána(sa1)", "Project 1/Sample, Bo(sb2)"]
    files = {f"{folder}/Submission attachment(s)/{name}": RIGHT for folder in folders for name in WORK}
    files |= {"Project 1/Sample, Cy(sc3)/comments.txt": "", "Project 1/grades.csv": SAKAI}
    _, printed = run_class(files, "--late-penalty", "10%", "--out-of", "20")
    upload = (tmp_path / "out/upload.csv").read_bytes()
    assert rows(upload)[:3] == rows(SAKAI.encode())[:3] and "Submitted nothing:\n  Cy Sample (sc3)" in printed
    assert [(row[1], row[4]) for row in rows(upload)[3:]] == [("sa1", "20"), ("sb2", "18")]
    feedback = returned(tmp_path)
    assert feedback.pop("Project 1/grades.csv") == upload
    assert list(feedback) == [f"{folder}/Feedback Attachment(s)/report.html" for folder in folders]


def test_gradescope_to_its_grades(run_class, tmp_path):
    files = {f"assignment_5_export/submission_11/{name}": RIGHT for name in WORK}
    files["assignment_5_export/submission_metadata.yml"] = (
        "---\nsubmission_11:\n  :submitters:\n  - :name: Ána Sample\n    :sid: '007'\n"
        "  :created_at: 2025-10-06 22:14:09.120000000 Z\n  :history: []\n"
    )
    late = ("--due", "2025-10-06", "--timezone", "Europe/Berlin", "--late-penalty", "5/day")
    _, printed = run_class(files, *late, roster=PLAIN.encode("cp1252"))
    assert uploaded(tmp_path, "id", "name", "grade") == [("007", "Sample, Ána", "95")]
    assert "15 minutes late" in printed and "read as Windows-1252" in printed


def test_a_zero_that_no_program_earned_is_held_or_listed(run_class, tmp_path):
    files = {f"P_sa1_attempt_2025-10-06-21-14-09_{name}": RIGHT for name in WORK}
    files |= {f"P_{id}_attempt_2025-10-06-21-15-09_notes.txt": "Sample." for id in ("sa1", "sb2")}
    _, said = run_class(files, roster=BLACKBOARD)
    assert rows((tmp_path / "out/upload.csv").read_bytes())[1:] == [["sb2", "0"]]
    assert "(sa1): the latest attempt holds no program, but an earlier one does" in said
    assert "Given 0, with no program to run:\n  Bo Sample (sb2): " in said
    (tmp_path / "roster.csv").write_text(BLACKBOARD.replace("Exempt", ""))
    _, said = run_class(files, name="other.csv")
    assert "roster.csv has changed, but its earlier copy is used" in said
