import csv
import io
import re
import zipfile

import pytest

from grader.errors import UserError
from grader.gradebook import (
    comment,
    comments_file,
    make_upload,
    moodle_feedback,
    parse_late_penalty,
    parse_roster,
)
from grader.report.graded import Graded
from tests.intake.helpers import result, student, verdict
from tests.intake.rosters import CANVAS, MOODLE, PLAIN

TITLES = ("project1", "Project 1: two guessing games")


def upload(text, *students, column=None, titles=TITLES):
    content = text.encode() if isinstance(text, str) else text
    return make_upload(parse_roster("roster.csv", content, column, titles), students)


def rows(content):
    return list(csv.reader(io.StringIO(content.decode())))


def test_canvas_gets_only_settled_grades_scaled_to_its_column():
    made = upload(
        CANVAS, student("48213", 85), student("48214", None), student("48216", 100), student("99", 1, "Guest")
    )
    assert rows(made.content) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Project 1 (551204)"],
        ["    Points Possible", "", "", "", "", "12.5"],
        ["Sample, Ána", "48213", "0041", "sa1", "Section 1", "10.63"],
    ]
    assert made.lists() == {
        "Submitted nothing": ("Sample, Cy (48215)", "Sample, Ed (48217)"),
        "Not on the roster": ("Guest (99)",),
        "Left out of upload.csv": ("Sample, Bo (48214): still under review (game.runs)", "Sample, Di (48216): excused"),
    }


def test_a_zero_is_a_grade_and_a_login_or_student_number_finds_its_student():
    made = upload(CANVAS, student("SA1", 0), student("42", 100))
    assert [(row[1], row[-1]) for row in rows(made.content)[2:]] == [("48213", "0"), ("48214", "12.5")]


def test_two_submissions_of_one_student_are_not_chosen_between():
    made = upload(CANVAS, student("sa1", 10), student("48213", 90))
    assert len(rows(made.content)) == 2 and "several submissions are theirs (48213, sa1)" in made.left_out[0]


@pytest.mark.parametrize("column", ["Quiz (v2)", "quiz v2", "551203", "Quiz (v2) (551203)"])
def test_a_column_is_named_by_title_or_number(column):
    assert rows(upload(CANVAS, student("48216", 50), column=column).content)[2][-1] == "5"


def test_a_column_that_only_starts_like_the_title_is_not_taken():
    with pytest.raises(UserError, match="--column"):
        upload(CANVAS.replace("Project 1", "Project 1 reflection"))


def test_canvas_with_split_names_gets_the_header_that_its_import_needs():
    made = upload("LastName,FirstName,ID,SIS User ID,Section,Lab (7)\nSample,Bo,1,9,A,\n", student("1", 80))
    assert rows(made.content) == [["Student", "ID", "Section", "Lab (7)"], ["Sample, Bo", "1", "A", "80"]]
    assert "not scaled" in made.notes[0]


def test_moodle_keeps_its_columns_and_the_staffs_comments():
    made = upload(MOODLE, student("7731", 85), student("7734", 100))
    header, first, *_ = rows(MOODLE.encode())
    assert rows(made.content) == [header, [*first[:4], "17", *first[5:]]]
    assert made.left_out == ("Di Sample (7734): locked in Moodle",)


def test_moodle_in_another_language():
    german = (
        "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;Zuletzt geändert\n"
        "Teilnehmer/in7731;Bo Sample;Abgegeben;;20,00;Ja;-\nTeilnehmer/in7732;Cy Sample;Abgegeben;;20,00;Ja;-\n"
    )
    row = ["Teilnehmer/in7731", "Bo Sample", "Abgegeben", "10", "20.00", "Ja", "-"]
    assert rows(upload(german, student("7731", 50)).content)[1:] == [row]


@pytest.mark.parametrize(
    "header",
    [
        "Identifier,Full name,Group,Grade,Maximum grade,Last modified (submission),Last modified (grade)",
        "ID,Vollständiger Name,Gruppe,Bewertung,Bestwertung,Geändert (Abgabe),Geändert (Bewertung)",
    ],
)
def test_a_moodle_group_is_found_by_name_and_not_by_its_number(header):
    worksheet = (
        f"{header}\nParticipant 1,A,Team_X,,10,-,-\nParticipant 2,B,Team_X,,10,-,-\nParticipant 3,C,Team Y,,10,-,-"
    )
    roster = parse_roster("w.csv", worksheet.encode())
    made = make_upload(roster, [student("3", 50, roster.name_of("3", "Team X"))])
    assert [(row[1], row[3]) for row in rows(made.content)[1:]] == [("A", "5"), ("B", "5")]


@pytest.mark.parametrize(
    "text",
    [
        "id,name\n007,Bo Sample\n",
        "id,name\n7,Bo Sample\n",
        "id,name\n7.0,Bo Sample\n",
        'Name,Student ID\nBo Sample,="007"\n',
        "Last name,First name,SID\nSample,Bo,007\n",
        "Matrikelnummer,Name\n007,Bo Sample\n",
        "007,Bo Sample\n",
        "Bo Sample,007\n",
        "Class list\n\nid,name\n007,Bo Sample\n007,Bo Sample\n",
    ],
)
def test_plain_rosters(text):
    assert upload(text, student("007", 88)).content == b"id,name,grade\r\n007,Bo Sample,88\r\n"


@pytest.mark.parametrize("title", ["Score", "Project 1"])
def test_a_plain_rosters_own_column_keeps_a_student_excused(title):
    made = upload(f"id,name,{title}\n1,A,EX\n2,B,\n", student("1", 5), student("2", 6))
    assert rows(made.content) == [["id", "name", title], ["2", "B", "6"]]


def test_a_match_by_name_alone_is_told():
    made = upload(PLAIN, student("20931", 88, "Ána Sample"))
    assert rows(made.content)[1] == ["007", "Sample, Ána", "88"] and "by name alone" in made.notes[0]


def resaved(text, separator=",", encoding="utf-8", line_end="\r\n", above=(), decimal=".", gaps=False):
    saved = io.StringIO()
    writer = csv.writer(saved, delimiter=separator, lineterminator=line_end)
    writer.writerows(above)
    for row in csv.reader(io.StringIO(text)):
        writer.writerow([re.sub(r"^(\d+)\.(\d+)$", rf"\1{decimal}\2", cell) for cell in row] + [""] * gaps)
        writer.writerows([[], [""] * len(row)] * gaps)
    return saved.getvalue().encode(encoding)


@pytest.mark.parametrize(
    ("text", "id"), [(CANVAS, "48213"), (MOODLE, "7731"), (PLAIN, "007")], ids=["canvas", "moodle", "plain"]
)
@pytest.mark.parametrize(
    "way",
    [
        {"encoding": "utf-8-sig"},
        {"separator": ";", "decimal": ",", "encoding": "cp1252"},
        {"decimal": ","},
        {"separator": "\t", "encoding": "utf-16"},
        {"line_end": "\r"},
        {"gaps": True},
        {"above": [["Grades, autumn"], []]},
        {"above": [["sep=,"]]},
    ],
    ids=str,
)
def test_a_resaved_roster_gives_the_same_upload(text, id, way):
    assert upload(resaved(text, **way), student(id, 85)) == upload(text, student(id, 85))


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("", {}, "it is empty"),
        ("id,name\n", {}, "no students"),
        (b"PK\x03\x04", {}, "Save the roster as CSV"),
        ("id,name\n1,A\n1,B\n", {}, "lines 2 and 3 give the id 1 to two students"),
        ("id,name\n1.23457E+11,A\n", {}, "rounded the id on line 2"),
        ('id,name\n1,"A\n2,B\n', {}, "line 2 opens a quote"),
        ("name\nBo Sample\n", {}, "no column holds"),
        (CANVAS, {"titles": ()}, r"--column.*Quiz \(v2\) \(551203\); Project 1"),
        (CANVAS, {"column": "Projct 1"}, "Did you mean Project 1"),
        (MOODLE.replace("Maximum Grade", "Scale"), {}, "not Scale"),
        (MOODLE.replace("20.00,No", "n/a,No"), {}, "line 5 has 'n/a' as its maximum"),
    ],
)
def test_a_bad_roster_is_refused_with_its_cause(text, options, words):
    with pytest.raises(UserError, match=words):
        upload(text, **options)


def test_names_stay_text():
    made = upload('Student,ID,Section,Lab (7)\n"=""=1+1""",1,A,\na;=2,2,A,\n', student("1", 80), student("2", 80))
    assert made.content.splitlines()[1:] == [b"'=1+1,1,A,80", b'"a;=2","2","A","80"']


@pytest.mark.parametrize(("text", "total"), [("5", 75), ("10%", 70), ("2,5", 77.5), ("100%", 0)])
def test_only_late_work_is_penalised(text, total):
    penalty = parse_late_penalty(text)
    assert penalty.apply(student("1", 80, late=True)).total == total
    assert penalty.apply(student("1", 80)).total == 80


@pytest.mark.parametrize("text", ["", "-5", "ten", "101%", "nan"])
def test_a_bad_penalty_is_refused(text):
    with pytest.raises(UserError, match="such as 10%"):
        parse_late_penalty(text)


def test_a_late_column_marks_lateness():
    roster = parse_roster("r.csv", b"id,name,Late\n1,A,yes\n2,B,no\n3,C\n")
    assert [roster.is_late(id) for id in "1234"] == [True, False, False, False]


def test_a_comment_says_where_points_went_and_hides_what_is_hidden():
    checks = (
        verdict("a", 40, 40),
        verdict("b", 0, 20, message="It printed\n\x1b[2J.", file="game.py", line=7),
        verdict("c", 0, 10, message="The secret case", hidden=True),
        verdict("d", 0, 10, status="skipped"),
        verdict("e", 5, 10, message="Automatic words", decided_by="ta", comment="Label the axes."),
        verdict("f", None, 10),
    )
    graded = Graded("1", "Bo Sample", "", result(*checks), late=True, penalty=10)
    assert comment(graded).splitlines() == [
        "Score: 35 / 100",
        "Late penalty: -10 (from 45)",
        "Still to be reviewed by a person: 10 points",
        "- Title of b (0/20; game.py, line 7). It printed \\x1b[2J.",
        "- A hidden check (0/10). Your instructor keeps the details of this check hidden.",
        "- Title of e (5/10). Label the axes.",
        "- Other checks that failed or could not be tried: 1 (-10)",
    ]
    assert comments_file([graded]).decode() == f"== Bo Sample (1) ==\n{comment(graded)}\n"


def test_the_feedback_zip_has_the_names_that_moodle_reads():
    reports = [(student("7731", 1, ".Zoë_Sample/x"), b"one"), (student("7732", 1), b"two")]
    with zipfile.ZipFile(io.BytesIO(moodle_feedback(reports))) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == {
            "Zoë Sample x_7731_assignsubmission_file/report.html": b"one",
            "Participant_7732_assignsubmission_file/report.html": b"two",
        }
