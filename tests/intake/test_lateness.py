import pytest
from msgspec.structs import replace

from grader.classroom.late_work import LateWork
from grader.classroom.store import Settings
from grader.errors import UserError
from grader.gradebook import parse_late_penalty
from grader.gradebook.deadline import Deadline, parse_due
from tests.intake.helpers import roster, student
from tests.intake.rosters import MOODLE, SAKAI

HELD = "held"
NEW_YORK = {"due": "2025-10-06T23:59:00", "timezone": "America/New_York"}


def total(graded, text="", late_penalty="10%/day", **settings):
    late_work = LateWork(Settings(late_penalty=late_penalty, **settings), roster(text) if text else None)
    graded = late_work.apply(graded)
    if graded.held:  # and staff are told who, and why
        assert [line for lines in late_work.lists([graded]).values() for line in lines if "Held out" in line]
    return HELD if graded.held else graded.total


def timed(submitted):
    return student("1", 80, platform="blackboard", submitted=submitted)


def marked(score=80):
    return replace(student("1", score, platform="canvas"), late=True)


@pytest.mark.parametrize(
    ("penalty", "cap", "left"),
    [
        ("5", "", 75),
        ("2,5", "", 77.5),
        ("100%", "", 0),
        ("5/day", "", 65),
        ("10% per day", "", 50),
        ("10%/day", "25%", 55),
        ("10%/day", "12", 68),
        ("50%/day", "", 0),
    ],
)
def test_only_late_work_is_penalised(penalty, cap, left):
    text = "id,Late\n1,3\n2,\n"
    assert [total(student(id, 80), text, penalty, late_cap=cap) for id in "123"] == [left, 80, 80]


@pytest.mark.parametrize("text", ["", "-5", "ten", "101%", "nan", "5/week", "/day"])
def test_a_bad_penalty_is_refused(text):
    with pytest.raises(UserError, match="such as 10%"):
        parse_late_penalty(text)


@pytest.mark.parametrize(
    ("cell", "once", "daily"),
    [
        *((cell, 80, 80) for cell in ("", "-", "no", "0", "FALSE", "On time", "nein", "00:00:00")),
        *((cell, 70, HELD) for cell in ("yes", "x", "LATE", "Sí")),
        *((cell, 70, 60) for cell in ("2", "1,5", "2 days", "yes (2 days)", "late by 25h", "2 Tage", "24:00:01")),
        *((cell, HELD, HELD) for cell in ("?", "see mail", "-1", "45936", "2 days early")),
    ],
)
def test_a_late_cell_is_read_or_holds_the_total(cell, once, daily):
    text = f'id,name,Late\n1,A,"{cell}"\n'
    assert (total(student("1", 80), text, "10"), total(student("1", 80), text)) == (once, daily)


def test_a_column_of_days_gives_the_length_of_a_yes():
    assert total(student("1", 80), "id,Late,Days late\n1,yes,2\n") == 60


@pytest.mark.parametrize(
    ("submitted", "left"),
    [
        ("2025-10-06 23:59:59", 80),
        ("2025-10-07 00:00:00", 70),
        ("2025-10-07 23:59:30", 70),
        ("2025-10-08 00:00:00", 60),
        ("2025-10-07T03:59:00Z", 80),
        ("2025-10-07 04:00:00.120000000 Z", 70),
        ("2025-10-06 21:00:00.120000000 -07:00", 70),
        ("07/10/2025 10:00", HELD),
        ("2025-13-06 10:00:00", HELD),
        ("", HELD),
    ],
)
def test_lateness_from_a_time(submitted, left):
    assert total(timed(submitted), **NEW_YORK) == left


@pytest.mark.parametrize(
    ("due", "submitted", "left"),
    [
        ("2025-11-01T23:59:00", "2025-11-03T04:30:00Z", 70),  # a day of 25 hours
        ("2025-03-08T23:59:00", "2025-03-10 00:10:00", 60),  # and one of 23
        ("2025-11-02T01:45:00-04:00", "2025-11-02T06:10:00Z", 70),
        ("2025-11-02T01:45:00-04:00", "2025-11-02 01:10:00", HELD),
    ],
)
def test_when_the_clocks_change(due, submitted, left):
    assert total(timed(submitted), due=due, timezone="America/New_York") == left


@pytest.mark.parametrize(
    ("extension", "left"),
    [
        *[("", 50), ("no", 50), ("2", 70), ("48 hours", 70), ("waived", 80), ("2025-10-09", 80)],
        *[("2025-10-09 09:00", 70), ("8 October 2025", 70), ("10/08/2025", HELD), ("yes", HELD)],
    ],
)
def test_an_extension(extension, left):
    assert total(timed("2025-10-09 10:00:00"), f"id,Extension\n1,{extension}\n", **NEW_YORK) == left


def test_canvas_is_held_only_where_the_length_matters():
    assert total(marked()) == total(marked(), **NEW_YORK) == total(marked(), "id,Extension\n1,2\n", "10") == HELD
    assert total(marked(), late_penalty="10") == total(marked(), late_cap="10%") == 70
    assert total(marked(), "id,Late\n1,2\n") == 60
    assert total(marked(), "id,Late\n1,no\n", "10") == 70
    assert total(marked(), "id,Submission time\n1,2025-10-08 10:00\n", **NEW_YORK) == 60
    assert total(marked(0)) == 0
    assert total(student("1", 80, platform="canvas"), **NEW_YORK) == 80


@pytest.mark.parametrize(
    ("status", "left"),
    [
        ("Submitted for grading -  - ", 80),
        ("Submitted for grading - 2 days 3 hours late - Graded", 50),
        ("Submitted for grading - 5 mins 3 secs late", 70),
        ("Zur Bewertung abgegeben - 1 Tag 3 Stunden zu spät", 60),
        ("Remis pour évaluation - En retard de 1 jour 3 heures", 60),
        ("No submission - Assignment is overdue by: 9 days", HELD),
    ],
)
def test_moodles_status(status, left):
    assert total(student("7731", 80), MOODLE.replace("Submitted", status, 1)) == left


def test_moodles_times_and_its_own_extension():
    earlier = {**NEW_YORK, "due": "2025-10-04T12:00:00"}
    extended = MOODLE.replace("Submitted", '"Submitted - Extension granted until: 6 October 2025, 9:00 PM"', 1)
    assert total(student("7731", 80), MOODLE, **earlier) == 50
    assert total(student("7731", 80), extended, **earlier) == 70


def test_sakais_marks_and_times():
    assert [total(student(id, 80), SAKAI, "10") for id in ("sa1", "sb2", "sc3")] == [80, 70, HELD]
    assert total(student("sb2", 80), SAKAI) == HELD
    assert total(student("sb2", 80), SAKAI, **NEW_YORK) == 60


def test_a_group_whose_members_have_different_extensions_is_held():
    text = "id,Group,Late,Extension\n1,Team A,2,\n2,Team A,2,2\n"
    assert total(student("Team A", 80, platform="blackboard"), text) == HELD


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ("2025-10-06 America/New_York", "Monday 2025-10-06 23:59 America/New_York (UTC-04:00)"),
        ("Dec 1, 2025 5pm america/new_york", "Monday 2025-12-01 17:00 America/New_York (UTC-05:00)"),
        ("2025-10-06T17:00+05:30", "Monday 2025-10-06 17:00 UTC+05:30"),
        ("6.10.2025 17:00 UTC", "Monday 2025-10-06 17:00 UTC (UTC+00:00)"),
    ],
)
def test_a_deadline_is_stated_with_its_zone(text, stated):
    assert str(Deadline.stored(*parse_due(text))) == stated


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("06/10/2025", "not one clear time"),
        ("Friday", "not one clear time"),
        ("2025-10-06 23:59 EST", "by its region"),
        ("2025-10-06 America/New_Yrok", "Did you mean America/New_York"),
        ("2025-11-02 01:30 America/New_York", "The clocks change"),
    ],
)
def test_an_unclear_deadline_is_refused(text, words):
    with pytest.raises(UserError, match=words):
        parse_due(text)
