"""No grade and no report reaches the wrong student."""

import pytest

from grader.gradebook import Matcher, make_upload
from grader.gradebook.returns import plan_returns
from grader.submission.platforms.claim import Origin
from tests.intake.helpers import roster, student, upload
from tests.intake.rosters import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, PLAIN, SAKAI

NAMESAKES = BRIGHTSPACE + "#0044,#sb9,Sample,Bo,,,#\n#0045,#cy,Other,Di,,,#\n#0046,#r1,नमूना,राम,,,#\n"


def worksheet(*members):
    header = "Identifier,Full name,Group,Grade,Maximum grade,Last modified (grade)\n"
    return header + "".join(f"Participant {id},Sample {id},{group},,10,-\n" for id, group in members)


def owners(text, *origin):
    return [owner.id for owner in Matcher(roster(text)).find(Origin(*origin)).owners]


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("Ána Sample", ["0041"]),
        ("Sample, Ána", ["0041"]),
        ("sb9 Bo Sample", ["0044"]),
        ("Bo Sample 0042", ["0042"]),
        ("Bo Sample (sb2)", ["0042"]),
        ("Cy Sample", ["0043"]),  # although cy is somebody's username
        ("Bo Sample", []),
        ("sa7 Ána Sample", []),
        ("sb2 Di Other", []),
        ("Mary Ána Sample", []),
        ("रमा नमूना", []),
    ],
)
def test_brightspace_names(name, ids):
    assert owners(NAMESAKES, "brightspace", "43", name) == ids


def test_a_brightspace_name_may_hold_an_id_that_the_roster_lacks():
    assert owners("id,name\n0042,Bo Sample\n", "brightspace", "1", "sb2 Bo Sample") == ["0042"]


def test_namesakes_are_left_out_with_the_reason():
    made = upload(NAMESAKES, student("1", 80, "Bo Sample", "brightspace"))
    doubt = "could be from Bo Sample (0042) or Bo Sample (0044)"
    assert made.not_on_roster == (f"Bo Sample (1): it {doubt}",)
    assert [line.endswith(doubt) for line in made.left_out] == [True, True]


@pytest.mark.parametrize(
    ("text", "origin"),
    [
        (CANVAS, ("canvas", "42", "guest")),
        (BLACKBOARD, ("blackboard", "0042")),
        (SAKAI, ("sakai", "sb9", "Sample, Bo")),
        (PLAIN, ("brightspace", "9", "Di Other")),
        (PLAIN, ("moodle", "9", "Di Other")),
        (MOODLE, ("moodle", "7731", "Team A")),
        (worksheet((1, "Team A")), ("moodle", "1", "Renamed team")),
        (worksheet((1, "Team_A"), (2, "Team A")), ("moodle", "1", "Team A")),
    ],
)
def test_the_same_number_or_name_by_chance_is_no_match(text, origin):
    assert owners(text, *origin) == []


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("Team 11", ["1"]),
        ("Team 1.1", ["2", "3"]),
        ("RD 1", ["4"]),
        ("Team 11-Sample 1", ["1"]),
        ("Participant", ["1"]),
    ],
)
def test_moodle_groups_with_like_names_stay_apart(name, ids):
    text = worksheet((1, "Team 11"), (2, "Team 1.1"), (3, "Team 1.1"), (4, "R&D: 1"))
    assert owners(text, "moodle", "1", name) == ids


@pytest.mark.parametrize("origin", [("brightspace", "5", "Team A"), ("blackboard", "Team A")])
def test_a_group_column_gives_every_member_the_grade(origin):
    assert owners("id,name,Group\n1,A,Team A\n2,B,Team A\n3,C,Team B\n", *origin) == ["1", "2"]


def test_canvas_work_under_another_name_may_be_a_groups():
    made = upload(CANVAS, student("48213", 80, "teama", "canvas"), student("48214", 80, "samplebo", "canvas"))
    assert made.groups == ("teama, under the id of Sample, Ána (48213)",)
    assert "Submitted nothing" not in made.lists()


def test_a_student_whom_an_unfinished_run_has_not_graded_is_not_called_absent():
    made = make_upload(roster(PLAIN), [], [Origin("folders", "sb2")])
    assert made.left_out == ("Bo Sample (sb2): not graded yet",)


def returned(text, *students, platform="moodle", title=""):
    read = roster(text) if text else None
    return plan_returns(platform, title, students, read, read and make_upload(read, students))


def test_moodle_gets_a_report_only_with_its_grade():
    plan = returned(
        MOODLE, *(student(id, score, "", "moodle") for id, score in [("7731", 1), ("7732", None), ("7734", 1)])
    )
    assert plan.paths == {"7731": "Participant_7731_assignsubmission_file/report.html"}
    assert "still under review" in plan.left_out[0] and "not in upload.csv" in plan.left_out[1]


def test_a_groups_report_goes_back_unless_a_stranger_has_its_number():
    teams = [student(id, 1, f"Team {name}", "moodle") for id, name in [("2", "A"), ("3", "C"), ("9", "B")]]
    plan = returned(worksheet((1, "Team A"), (2, "Team B"), (3, "Team C")), *teams)
    assert list(plan.paths) == ["3", "9"] and "would give it to Sample 2 (2)" in plan.left_out[0]
    assert returned("", *teams).paths == {}
    assert returned("id,Group\n1,Owls\n", student("5", 1, "Owls", "moodle")).paths == {}


def test_without_a_worksheet_people_get_their_reports_under_names_that_moodle_reads():
    plan = returned("", student("7731", 1, ".Zoë_Sample/x", "moodle"))
    assert plan.paths == {"7731": "Zoë Sample x_7731_assignsubmission_file/report.html"}
    assert "group work" in plan.warnings[0]


def test_sakai_does_not_take_a_report_for_a_comment():
    students = student("sa1", 1, "", "sakai", reply_to="A(sa1)/Back"), student("sb2", 1, "", "sakai")
    plan = returned("", *students, platform="sakai", title="Code comments")
    assert plan.paths == {"sa1": "Code comment/A(sa1)/Back/report.html"} and "folder for feedback" in plan.left_out[0]


@pytest.mark.parametrize(
    ("id", "name", "ids"),
    [
        ("0042", "Bo Sample", ["48214"]),
        ("0042", "Bobby Sample", ["48214"]),
        ("48214", "Fay Example", ["9"]),  # her student number is Bo's id in Canvas
        ("0042", "Cy Sample", []),
        ("0042", "Gus Other", []),
    ],
)
def test_an_id_typed_into_gradescope_counts_only_if_the_name_allows(id, name, ids):
    assert owners(CANVAS + '"Example, Fay",9,48214,fe6,Section 1,,,,\n', "gradescope", id, name) == ids


@pytest.mark.parametrize("made_in_blackboard", ["", " [Total Pts: 0 Text] |4816"])
def test_a_blackboard_roster_may_end_in_a_group_and_an_extension(made_in_blackboard):
    header, *lines = BLACKBOARD.splitlines()
    text = "\n".join(
        [
            f"{header},Group{made_in_blackboard},Extension{made_in_blackboard}",
            *(f"{line},Team B,2" for line in lines[:2]),
        ]
    )
    assert owners(text, "blackboard", "Team B") == ["sa1", "sb2"]
    assert roster(text).students[0].timings[0].extension == "2"
