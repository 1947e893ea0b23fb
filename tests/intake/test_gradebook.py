import csv
import io
import re
from datetime import date, datetime

import pytest

from grader.errors import UserError
from grader.gradebook import comment, comments_file
from grader.gradebook import workbook as workbooks
from grader.report.graded import Graded
from grader.report.grades_csv import grades_csv
from tests.intake.helpers import result, roster, rows, saved, student, upload, verdict, workbook
from tests.intake.rosters import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, PLAIN, SAKAI

EXPORTS = pytest.mark.parametrize(
    ("text", "id"),
    [(CANVAS, "48213"), (MOODLE, "7731"), (BLACKBOARD, "sa1"), (BRIGHTSPACE, "sa1"), (PLAIN, "007")],
    ids=["canvas", "moodle", "blackboard", "brightspace", "plain"],
)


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
    made = upload(worksheet, student("3", 50, "Team X", "moodle"))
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


@EXPORTS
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
    again, first = upload(resaved(text, **way), student(id, 85)), upload(text, student(id, 85))
    assert (again.content, again.no_submission, again.left_out) == (first.content, first.no_submission, first.left_out)
    assert len(again.notes) == (way.get("encoding") == "cp1252")


@pytest.mark.parametrize(
    ("encoding", "name", "named"),
    [
        ("cp1252", "Søren Muñoz", "Windows-1252"),
        ("cp1251", "Образцов Иван", "Windows-1251"),
        ("cp1253", "Γιώργος Δείγμα", "Windows-1253"),
        ("cp932", "見本 太郎", "CP932"),
        ("cp949", "김견본", "CP949"),
    ],
)
def test_a_legacy_encoding_is_read_and_named(encoding, name, named):
    read = roster(BRIGHTSPACE.replace("Sample,Ána", f",{name}").encode(encoding))
    assert read.students[0].name == name and f"read as {named}" in read.notes[0]


@EXPORTS
def test_a_workbook_gives_the_same_upload(text, id):
    lines = [
        [float(cell) if re.fullmatch(r"[1-9][\d]*", cell) else cell for cell in row] for row in rows(text.encode())
    ]
    book = workbook(Notes=[["Marked in autumn"]], Grades=lines, Empty=[])
    made = upload(saved(book), student(id, 85))
    assert made.content == upload(text, student(id, 85)).content and "only Grades was read" in made.notes[0]


def test_a_workbooks_numbers_and_dates_are_read_as_they_are_shown():
    lines = [["id", "Late", "Extension"], [7, True, datetime(2025, 10, 8, 17)], [123456789012, 1.5, date(2025, 10, 9)]]
    book = workbook(Class=lines, Old=lines)
    book["Class"]["A2"].number_format = "000"
    with pytest.raises(UserError, match="which sheet is the roster: Class, Old"):
        roster(saved(book))
    book["Old"].sheet_state = "hidden"
    assert [(each.id, each.timings[0].late, each.timings[0].extension) for each in roster(saved(book)).students] == [
        ("007", "True", "2025-10-08 17:00:00"),
        ("123456789012", "1.5", "2025-10-09"),
    ]


def test_a_workbook_that_rounded_an_id_or_is_too_large_is_refused(monkeypatch):
    content = saved(workbook(Class=[["id"], [1234567890123456789]]))
    with pytest.raises(UserError, match="rounded the id on line 2"):
        roster(content)
    monkeypatch.setattr(workbooks, "MAX_EXPANDED_BYTES", 1000)
    with pytest.raises(UserError, match="expands to more than"):
        roster(content)


@pytest.mark.parametrize(
    ("header", "points"),
    [
        ('"Last Name","First Name","Username","Lab [Total Pts: 20] |7"', "10"),
        ('"Last Name","First Name","Username","Lab [v2] [Total Pts: 1,000 Score] |7"', "500"),
        ('"Nachname","Vorname","Benutzername","Lab [Gesamtpunktzahl: 12,5 Punktzahl] |7"', "6.25"),
        ('"姓","名","用户名","Lab [总分: 20 分数] |7"', "10"),
    ],
)
def test_blackboard_gets_the_username_and_its_own_header_in_quotes(header, points):
    made = upload(f'{header}\n"Sample","Bo","sb2",""\n', student("SB2", 50, platform="blackboard"))
    assert made.content.decode() == f'{header.split(",", 2)[2]}\r\n"sb2","{points}"\r\n'


@pytest.mark.parametrize(
    ("text", "column"),
    [(BLACKBOARD, "quiz"), (BLACKBOARD, "481515"), (BRIGHTSPACE, "Quiz"), (BRIGHTSPACE, "Quiz Points Grade")],
)
def test_every_platforms_column_is_named_in_the_same_way(text, column):
    assert "5" in rows(upload(text, student("sa1", 50), column=column).content)[1]


def test_brightspace_needs_only_one_id():
    made = upload("Username,Lab Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator\nsb2,,#", student("sb2", 50))
    assert rows(made.content) == [["Username", "Lab Points Grade", "End-of-Line Indicator"], ["#sb2", "10", "#"]]


def test_sakai_in_another_language_keeps_its_places_and_separator():
    sheet = (
        'Práctica;Puntos\n""\nId visible;Id;Apellidos;Nombre;nota;Late;Fecha;Retraso\n'
        "sb2;sb2;Sample;Bo;;no;2025-10-06T21:14:09Z;A tiempo\n"
    )
    assert rows(upload(sheet, student("sb2", 87.5, platform="sakai")).content, ";") == [
        ["Práctica", "Puntos"],
        [""],
        ["Id visible", "Id", "Apellidos", "Nombre", "nota", "Fecha", "Retraso"],
        ["sb2", "sb2", "Sample", "Bo", "87,5", "2025-10-06T21:14:09Z", "A tiempo"],
    ]


def test_sakais_groups_have_the_grade_in_the_fourth_cell():
    sheet = 'Lab,SCORE_GRADE_TYPE\n""\nGroup,ID,Users,grade\nTeam A,g-1,sa1;sb2,\n'
    assert rows(upload(sheet, student("g-1", 80, "Team A", "sakai")).content)[3] == ["Team A", "g-1", "sa1;sb2", "80"]


def test_canvas_in_another_language_is_still_scaled():
    assert roster(CANVAS.replace("Points Possible", "Mögliche Punkte")).points == 12.5


@pytest.mark.parametrize(("status", "no", "yes"), [("Status", "Nein", "Ja"), ("Tila", "Ei", "Kyllä")])
def test_an_anonymous_worksheet_has_no_names_and_keeps_its_locks(status, no, yes):
    worksheet = (
        f"ID,{status},Bewertung,Bestwertung,Änderbar,Geändert (Abgabe),Geändert (Bewertung)\n"
        f"Teilnehmer/in1,Abgegeben,,20,{yes},-,-\nTeilnehmer/in2,Entwurf (nicht abgegeben),,20,{no},-,-\n"
    )
    assert [(each.name, each.held, each.draft) for each in roster(worksheet).students] == [
        ("", "", False),
        ("", "locked in Moodle", True),
    ]


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("", {}, "it is empty"),
        ("id,name\n", {}, "no students"),
        (b"PK\x03\x04", {}, "Save the roster as CSV"),
        (b"\xd0\xcf\x11\xe0", {}, "an old .xls workbook"),
        (CANVAS.replace("12.50", "#DIV/0!"), {}, "line 3 has '#DIV/0!' as the points"),
        (BLACKBOARD, {"titles": ()}, r"--column.*: Quiz .*; Project 1"),
        (BLACKBOARD, {"column": "Total"}, "no column for grades named Total"),
        (BLACKBOARD.replace("20 Score", "20 Percentage"), {}, "primary display to Score"),
        (BLACKBOARD.replace("Username", "Campus"), {}, "lacks the column Username"),
        (BRIGHTSPACE.replace("Points Grade", "Scheme Symbol"), {}, "with Points grade"),
        (SAKAI.replace("SCORE", "LETTER"), {}, "grade scale to Points"),
        (SAKAI.replace('"Last Name",', ""), {}, "not in Sakai's order"),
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


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("id,name\n=1+1,A\n", "'=1+1"),
        ("Student,ID,SIS Login ID,Section,=Lab (7)\nA,1,=1+1,@x,\n", "'=1+1"),
        ("Username,Lab Points Grade,End-of-Line Indicator\n=1+1,,#\n", "#=1+1"),
        (SAKAI.replace('"sa1","sa1","Sample"', '"=1+1","sa1","+A"'), "'=1+1"),
        (MOODLE.replace("a@example.edu", "=1+1").replace("- see me", "=SUM(1)"), "'=1+1"),
    ],
)
def test_no_cell_of_an_upload_is_a_formula(text, written):
    cells = [cell for row in rows(upload(text, student("=1+1", 80)).content) for cell in row]
    assert written in cells and [cell for cell in cells if cell.startswith(tuple("=+@")) or "SUM" in cell] == []


@pytest.mark.parametrize("text", [BLACKBOARD, SAKAI])
def test_an_id_that_must_go_back_unchanged_is_left_out_if_it_is_a_formula(text):
    made = upload(text.replace("sa1", "=1+1"), student("=1+1", 80))
    assert b"1+1" not in made.content and "take this id for a formula" in made.left_out[0]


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
        "- Title of e (5/10). The automatic check said: Automatic words",
        "Comment from ta: Label the axes.",
        "- Other checks that failed or could not be tried: 1 (-10)",
    ]
    assert comments_file([graded]).decode() == f"== Bo Sample (1) ==\n{comment(graded)}\n"


def test_a_comment_drops_only_a_message_that_full_points_overrule_and_says_that_a_total_is_held():
    checks = (
        verdict("a", 10, 10, message="It crashed.", decided_by="ta", comment="Our fault."),
        verdict("b", 5, 10, message="It is slow.", decided_by="ta"),
    )
    graded = Graded("1", "", "", result(*checks), held="ta gave 1/2 for a hidden check")
    assert comment(graded).splitlines()[1:] == [
        "Not final: the total is held until a person confirms it.",
        "- Title of b (5/10). The automatic check said: It is slow.",
        "- Title of a (10/10).",
        "Comment from ta: Our fault.",
    ]
    assert [row[-1] for row in rows(grades_csv([graded]))] == ["held", graded.held]
