"""Two TAs at once, and keys that once changed grades unasked."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.desk.driving import follow, open_check, press
from tests.desk.made_up import MadeUpClass, Seat


@pytest.fixture
def course(tmp_path):
    return MadeUpClass(tmp_path / "out", colon="colon", swap1="swap", swap2="swap")


@pytest.fixture
def other(course):
    """The second TA, who needs no browser."""
    return Seat(course.out, "ta2")


def test_a_comment_on_a_conflict_leaves_it_waiting(review, page, course, other):
    other.check("swap1", "essay").send(points="40")
    open_check(page, review(course.out), "swap1", "hints")
    other.list("mistake", "hints").send(points="10")
    press(page, "Enter", typing="8")
    expect(page.locator("#notice.warns")).to_contain_text("ta2 gave 10, ta1 gave 8")
    press(page, "Enter", typing="cSee me.")
    expect(page.locator(".past")).to_contain_text(["10/20 by ta2", "8/20 by ta1", "See me."])
    press(page, "g")
    press(page, "Enter", typing="ecTurn the sign round.")
    expect(page.locator("#notice.warns")).to_contain_text("1 student must wait")
    expect(page.locator(".rows tr").first).to_contain_text("ta2 gave 10, ta1 gave 8")
    assert course.upload()[0] == {}
    follow(page, "swap1")
    press(page, "Enter", typing="9")
    assert course.upload()[0] == {"swap1": 89}


def test_the_automatic_verdict_against_points_is_a_conflict(review, page, course, other):
    other.check("swap1", "hints").send(points="5")
    open_check(page, review(course.out), "swap1", "hints")
    other.check("swap1", "hints").send(points="12")
    press(page, "x")
    expect(page.locator(".past")).to_contain_text(["12/20 by ta2", "The automatic verdict by ta1"])
    assert other.scores("swap1")[1] is None
    press(page, "x")
    assert other.scores("swap1")[1] == 0


def test_an_accepted_offer_is_one_decision(review, page, course, other):
    other.check("colon", "win").send(points="3")
    desk = review(course.out, "--fix-penalty", "6")
    open_check(page, desk, "colon", "runs")
    expect(page.locator(".offer button")).to_have_text("Accept a total of 30 a", use_inner_text=True)
    press(page, "a")
    assert other.scores("colon")[:3] == [9, 18, 3]
    press(page, "Enter")
    page.keyboard.press("e")
    expect(page.locator(".offer button")).to_have_text("Accept a total of 54 a", use_inner_text=True)
    press(page, "a")

    open_check(page, desk, "colon", "hints")
    expect(page.locator(".past")).to_contain_text(["54/60 for 3 checks"])
    press(page, "x")
    assert other.scores("colon")[:3] == [9, 0, 27]
    press(page, "u")

    course.hand_in("colon", "right")
    page.goto(desk.url)
    expect(page.locator("tr", has_text="Changed submissions")).to_contain_text("1 of 1 left")
    follow(page, "Changed submissions")
    expect(page.locator(".panel")).to_contain_text("earn more: 60/60")
    press(page, "Enter")
    assert (other.scores("colon")[:3], other.waiting("flagged")) == ([10, 20, 30], [])


def test_two_merged_figures_are_one_conflict_that_shows_both(playgrade, review, page, course, other, tmp_path):
    copy = shutil.copytree(course.out, tmp_path / "copy")
    other.check("colon", "runs", "blocked").send(points="40")
    Seat(copy, "ta3").check("colon", "runs", "blocked").send(points="25")
    told = playgrade("review", course.out, "--merge", copy).stdout.splitlines()
    assert told[:2] == [
        f"Took 1 new decision from {copy}.",
        "Conflict: colon, runs: ta2 gave 40 for 3 checks, ta3 gave 25 for 3 checks.",
    ]
    page.goto(review(course.out).url)
    follow(page, "Changed submissions")
    expect(page.locator(".past")).to_contain_text(["40/60 for 3 checks by ta2", "25/60 for 3 checks by ta3"])
    press(page, "Enter", typing="30")
    assert (other.scores("colon")[:3], other.waiting("flagged")) == ([5, 10, 15], [])


def test_a_change_for_a_group_is_never_added_to_one_that_was_not_seen(review, page, course, other):
    page.goto(review(course.out).url)
    follow(page, "swap")
    other.list("mistake", "hints").send(points="+2")
    page.keyboard.type("+2\n")
    expect(page.locator("#form-error")).to_contain_text("Not saved")
    assert other.scores("swap1")[1] == 2
    assert other.waiting("fixable") == [("swap1", "hints"), ("swap2", "hints")]


def test_keys_in_a_field_change_only_that_field(review, page, course, other):
    other.check("swap2", "hints").send(points="5", comment="One line, and a second one.")
    open_check(page, review(course.out), "swap1", "hints")
    for sentence in ("fair effort\n", "a bit of it"):  # with no field chosen
        page.keyboard.type(sentence)
        expect(page.locator("#trouble")).to_contain_text("did nothing")
        page.reload()
    page.keyboard.type("3 half of it\n")
    expect(page.locator("#form-error")).to_contain_text('not "3 half of it"')
    page.keyboard.press("Escape")
    page.keyboard.type("3cOne line")
    for key, comment in (("ArrowDown", "One line, and a second one."), ("ArrowUp", "One line")):
        page.keyboard.press(key)
        expect(page.locator("#comment")).to_have_value(comment)
    for key in ("Shift+Enter", "a", "ArrowUp", "ArrowDown", "End", "ArrowDown"):
        page.keyboard.press(key)
    press(page, "Enter")
    press(page, "Enter")
    press(page, "Enter", typing="+1")
    assert (other.scores("swap1")[1], other.verdicts("swap1")["hints"].comment) == (4, "One line\na")
