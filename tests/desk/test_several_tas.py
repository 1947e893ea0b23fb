"""What the pages say and keep. test_no_grade_lost.py tries the numbers in many more orders."""

import shutil

import pytest
from msgspec.structs import replace

from grader.classroom.decision_entries import FIX_REASON, Ruling
from grader.classroom.decisions import Decisions
from grader.classroom.publish import publish_class
from grader.desk.merging import merge
from tests.desk.made_up import MadeUpClass, Seat

REASON = "With a small fix your work earns 60 more points. You get 55 of them."


@pytest.fixture
def course(tmp_path):
    return MadeUpClass(tmp_path / "out", a="colon", b="swap", c="swap")


@pytest.fixture
def seat(course):
    return Seat(course.out, "ta1")


def test_a_comment_takes_the_place_of_comments_and_leaves_the_points(seat):
    seat.check("b", "hints").send(points="6.555", comment="First.")
    assert seat.check("b", "hints").fields["points"] == "6.555"
    for comment in ("Second.", "Third."):
        seat.check("b", "hints").send(points="", comment=comment)
        assert (seat.scores("b")[1], seat.verdicts("b")["hints"].comment) == (6.555, comment)
    seat.undo(), seat.undo()
    assert seat.verdicts("b")["hints"].comment == "First."


def test_a_groups_points_reach_a_student_who_has_only_a_comment(seat):
    seat.check("b", "hints").send(comment="For you.")
    seat.list("mistake", "hints").send(points="3", comment="For all.")
    assert (seat.scores("b")[1], seat.verdicts("b")["hints"].comment) == (3, "For you.\nFor all.")


def test_two_desks_under_one_login_neither_overwrite_nor_undo_each_other(course, seat):
    early = Seat(course.out, "ta1")
    page = early.check("b", "hints")
    seat.check("b", "hints").send(points="10")
    assert "no decision" in early.undo()
    assert "no decision" in Seat(course.out, "ta1").undo()
    page.send(points="8")
    assert seat.scores("b")[1] is None
    seat.undo()
    assert seat.scores("b")[1] == 8
    early.leave()
    assert "no decision" in Seat(course.out, "ta2").undo()
    assert Seat(course.out, "ta1").undo() is None  # after a restart
    assert seat.scores("b")[1] == 0


def test_a_merged_decision_under_the_same_login_is_not_undone_here(course, seat, tmp_path):
    copy = Seat(shutil.copytree(course.out, tmp_path / "copy"), "ta1")
    copy.check("b", "hints").send(points="10")
    copy.leave()
    merge(seat.desk.book, [tmp_path / "copy"])
    assert "no decision" in Seat(course.out, "ta1").undo()


def test_the_reason_for_a_fix_has_figures_only_while_they_are_true(course, seat):
    def comment():
        return seat.verdicts("a")["runs"].comment

    seat.check("a", "runs").send("accept")
    seat.check("a", "runs").send(comment="Mind the colon.")
    assert comment() == f"Mind the colon.\n{REASON}"
    seat.check("a", "win").send(points="1")
    assert comment() == f"Mind the colon.\n{FIX_REASON}"
    seat.undo()
    course.rubric["win"] = 60
    course.grade()
    assert comment() == f"Mind the colon.\n{FIX_REASON}"
    seat.check("a", "runs").send(points="20")
    assert (comment(), sum(seat.scores("a")[:3])) == ("Mind the colon.", pytest.approx(20))


def test_an_offer_that_0_1_0_stored_is_one_decision(course, seat):
    reason = "With a small fix your work earns 60. You get that, less 6 points."
    shares = {"runs": (9, 10, f"Close.\n{reason}"), "win": (27, 30, "Partial credit: see runs.")}
    Decisions.load(course.out).record("ta2", [Ruling("a", id, "first", *share) for id, share in shares.items()])
    assert [seat.verdicts("a")[id].comment for id in shares] == [share[2] for share in shares.values()]
    page = seat.check("a", "runs")
    assert (page.fields["points"], page.fields["comment"]) == ("36", "Close.")
    page.send(points="20")
    assert (seat.scores("a")[:3], seat.verdicts("a")["runs"].comment) == ([5, 0, 15], "Close.")


def test_partial_credit_leaves_points_given_by_hand(seat):
    seat.check("a", "win").send(points="7")
    page = seat.check("a", "runs", "blocked")
    assert "by hand for win stay" in page.text
    page.send(points="15")
    assert seat.scores("a")[:3] == [5, 10, 7]


def test_a_figure_that_is_kept_for_new_files_leaves_what_they_earn(course, seat):
    seat.check("a", "runs", "blocked").send(points="50")
    course.hand_in("a", "swap")
    assert seat.waiting("flagged") == [("a", "runs")]
    seat.check("a", "runs", "flagged").send()
    assert (seat.scores("a")[:3], seat.waiting("flagged")) == ([10, 10, 30], [])


def test_a_comment_neither_keeps_nor_drops_a_decision_on_earlier_files(course, seat):
    for student in "abc":
        seat.check(student, "essay").send(points="30")
    seat.check("b", "hints").send(points="5")
    course.hand_in("b", "swap")
    seat.check("b", "essay").send()
    seat.check("b", "hints").send(points="", comment="Still swapped.")
    assert (seat.scores("b"), seat.waiting("flagged")) == ([10, 0, 30, 30], [("b", "hints")])
    assert "1 decision waits for a second look" in seat.page().text


def test_a_page_from_before_a_regrade_is_refused(course, seat):
    page = seat.check("b", "hints")
    course.rubric["hints"] = 100
    course.grade()
    assert "graded again" in page.send(points="20")


def test_decisions_on_a_renamed_check_hold_the_grade_until_they_are_moved(course, seat):
    for student in "abc":
        seat.check(student, "essay").send(points="30")
    Seat(course.out, "ta2").check("b", "hints").send(points="5", comment="Close.")
    course.rename("hints", "clues")
    assert course.upload() == ({"a": 30, "c": 70}, ("b: ta2 gave 5/20 for hints, which is no longer in the rubric",))
    assert "1 of 3 students still waits" in seat.page().text
    assert "Choose the check" in seat.list("gone", "hints").send("move", to="")
    seat.list("gone", "hints").send("move", to="clues")
    moved = seat.verdicts("b")["clues"]
    assert (course.upload()[0]["b"], moved.decided_by, moved.comment) == (75, "ta2", "Close.")
    seat.undo()
    seat.list("gone", "hints").send("drop")
    assert course.upload()[0]["b"] == 70


@pytest.mark.parametrize(("old", "lead"), [("runs", "starts"), ("win", "runs")])
def test_a_figure_is_moved_or_dropped_whole(course, seat, old, lead):
    seat.check("a", "runs").send("accept", comment="Close.")
    before = seat.scores("a")
    course.rename(old, "starts")
    assert f"ta1 gave 55 for 3 checks, among them {old}," in course.upload()[1][0]
    seat.list("gone", old).send("drop")
    assert seat.scores("a") == [0, 0, 0, None]
    seat.undo()
    seat.list("gone", old).send("move", to="starts")
    comments = [verdict.comment for verdict in seat.verdicts("a").values()]
    assert (seat.scores("a"), comments[:2]) == (before, [f"Close.\n{REASON}", f"Partial credit: see {lead}."])
    seat.check("a", lead).send("restore")
    assert seat.scores("a") == [0, 0, 0, None]


def test_an_old_tab_does_not_overwrite_a_newer_one_but_a_page_may_be_sent_again(seat):
    old, new = seat.check("b", "hints"), seat.check("b", "hints")
    new.send(points="7"), new.send(points="8")
    assert seat.scores("b")[1] == 8
    old.send(points="5")
    assert seat.scores("b")[1] is None


def test_a_decision_on_earlier_files_is_marked_beside_one_on_these(course, seat, tmp_path):
    Seat(shutil.copytree(course.out, tmp_path / "copy"), "ta2").check("b", "hints").send(points="6", comment="Old.")
    course.hand_in("b", "swap")
    seat.check("b", "hints").send(points="9", comment="New.")
    merge(seat.desk.book, [tmp_path / "copy"])
    page = seat.check("b", "hints")
    assert (page.fields["points"], page.fields["comment"], "for earlier files" in page.text) == ("9", "New.", True)


def test_a_groups_form_starts_with_its_comment_and_partial_credit_not_with_its_points(seat):
    seat.list("mistake", "runs").send(points="5", comment="Mind the colon.")
    assert seat.list("mistake", "runs").fields["comment"] == "Mind the colon."
    assert seat.check("a", "runs", "blocked").fields["points"] == ""


def test_enter_keeps_a_deduction_when_the_new_files_earn_no_more_than_the_old(course, seat):
    seat.check("b", "win").send(points="0", comment="Copied.")
    course.hand_in("b", "swap")
    seat.check("b", "win", "flagged").send()
    assert (seat.scores("b")[2], seat.verdicts("b")["win"].comment) == (0, "Copied.")


def test_points_that_a_mended_rubric_has_overtaken_count_but_are_flagged(course, seat):
    seat.list("mistake", "hints").send(points="5")
    course.hand_in("b", "right", files="first")
    assert (seat.scores("b")[1], seat.waiting("flagged")) == (5, [("b", "hints")])
    assert publish_class(course.out).lists["Decisions that still count, although the grader now gives more"] == (
        "b: hints",
    )
    seat.check("b", "hints", "flagged").send()
    assert (seat.scores("b")[1], seat.waiting("flagged")) == (20, [])
    seat.check("b", "hints").send(points="5")
    assert seat.waiting("flagged") == []


def test_a_total_that_is_held_for_its_lateness_waits_at_the_desk_too(course, seat):
    for student in "abc":
        seat.check(student, "essay").send(points="30")
    manifest = course.store.manifest()
    settings = replace(manifest.settings, late_penalty="5", due="2025-10-06T23:59", timezone="UTC")
    course.store.save_manifest(replace(manifest, settings=settings))
    assert course.upload()[0] == {}
    assert "3 of 3 students still wait" in seat.page().text
