"""Teaching a wording to a real class: who is graded again, and what is kept when something goes wrong."""

import shutil

import pytest
from markupsafe import Markup
from msgspec.structs import replace
from playwright.sync_api import expect

from grader.basis import Unread
from grader.classroom import regrading
from grader.classroom.jobs import Died
from grader.classroom.publish import publish_class
from grader.classroom.regrading import regrade_taught
from grader.desk.merging import merge
from grader.judge.result import Repair, tally
from tests.authoring.making import write
from tests.desk import made_up
from tests.desk.driving import check_of, follow, hosting, press, results, uploaded
from tests.desk.made_up import Seat

RUBRIC = """
title: Sample
file: game.py
parts:
  game:
    game: {range: [1, 5], tries: 3}
    checks:
      hints: {use: host.hints, points: 6}
      win: {use: host.win, points: 4}
"""
FINNISH = Unread("hint", ("liian iso", "liian pieni"))
RIGHTLY, WRONGLY = {"phrase0": "too_high", "phrase1": "too_low"}, {"phrase0": "too_low", "phrase1": "too_high"}
CLASS = {
    "right": hosting(),
    "shouts": hosting("** LIIAN ISO **", "** LIIAN PIENI **"),
    "swapped": hosting("Liian pieni.", "Liian iso."),
    # With the taught words added, these two would not pass.
    "english": hosting("Too high", "Too low").replace(
        "    print('Too", "    print('Liian pieni?' * (guess > secret + 2))\n    print('Too"
    ),
    "max": hosting("Ei liian pieni sanoo Max", "Ei liian iso sanoo Max"),
}
TAUGHT = {"right": 10, "shouts": 10, "swapped": 4, "english": 10}


class Course:
    def __init__(self, top, playgrade):
        self.top, self.out, self.assignment, self._playgrade = top, top / "out", top / "sample", playgrade

    def grade(self, *options):
        done = self._playgrade("class", self.assignment, self.top / "class", "--out", self.out, "--jobs", 1, *options)
        assert done.returncode == 0, done.stderr
        return done.stderr

    def upload(self):
        regrade_taught(self.out, 1)
        self.lists = publish_class(self.out).lists
        return uploaded(self.out)


@pytest.fixture(scope="module")
def graded_once(playgrade, tmp_path_factory):
    top = tmp_path_factory.mktemp("teaching")
    course = Course(top / "course", playgrade)
    write(course.top, {"sample/assignment.yaml": RUBRIC, "roster.csv": "\n".join(["id", *CLASS, "late"])})
    write(course.top, {f"class/{student}/game.py": text for student, text in CLASS.items()})
    course.grade("--roster", course.top / "roster.csv")
    assert uploaded(course.out) == {"english": 10}
    return course, shutil.copytree(course.top, top / "as graded")


@pytest.fixture
def course(graded_once):
    """The folder holds the assignment's path, so each test gets the class back in the same place."""
    course, as_graded = graded_once
    shutil.rmtree(course.top)
    shutil.copytree(as_graded, course.top)
    return course


def test_a_wording_is_taught_and_undone_in_a_browser(course, review, page):
    shutil.rmtree(course.top / "class")
    desk = review(course.out)
    page.goto(desk.url)
    expect(page.locator("#wordings tr").first).to_contain_text("3 of 3 left")
    press(page, "Enter")
    expect(page.locator(".game").first).to_contain_text("Liian iso")
    expect(page.locator(".game").first).to_contain_text("Liian pieni")
    page.get_by_role("group", name="liian iso").get_by_label("too high").check()
    page.get_by_role("group", name="liian pieni").get_by_label("too low").check()
    press(page, "Enter")
    expect(page.locator("#effect")).to_contain_text("2 checks passed, 1 check failed", timeout=60_000)
    expect(page.locator("#paste")).to_have_text('words: too_high: ["liian iso"] too_low: ["liian pieni"]')
    assert uploaded(course.out) == TAUGHT
    assert "ta1 told the grader" in check_of(course.out, "swapped", "game.hints")["message"]
    follow(page, "swapped")
    press(page, "u")
    expect(page.locator("#notice")).to_contain_text("Undid")
    expect(page.locator("#effect")).to_have_count(0)
    assert desk.stop() == (0, "")
    assert uploaded(course.out) == {"english": 10}


def test_a_lesson_fails_no_program_whose_opening_its_teacher_was_not_shown(course):
    def opening_with(words):
        return CLASS["swapped"].replace("Tervetuloa!", words)

    write(course.top, {"class/shouts/game.py": opening_with("Moi!")})
    course.grade()
    seat = Seat(course.out, "ta1")
    page = seat.wording(FINNISH)
    assert "moi!" in page.text
    write(course.top, {"class/late/game.py": opening_with("Kerron luvustani.")})
    course.grade()
    assert not page.send("teach", **RIGHTLY)
    assert course.upload() == TAUGHT | {"shouts": 4}

    own = Unread("hint", FINNISH.phrases, ("kerron luvustani. arvaus:",))
    assert not seat.wording(own).send("teach", **WRONGLY)
    assert course.upload() == TAUGHT | {"shouts": 4, "late": 10}
    assert not seat.wording(FINNISH).send("teach", **RIGHTLY)
    assert course.upload() == TAUGHT | {"shouts": 4, "late": 10}


def test_a_lesson_outlasts_a_rerun_and_gives_way_to_points_by_hand(course):
    seat, before = Seat(course.out, "ta1"), results(course.out)
    assert not seat.check("shouts", "game.hints").send(points="1")
    assert not seat.wording(FINNISH).send("teach", **RIGHTLY)
    write(course.top, {"class/late/game.py": hosting("Liian iso...", "Liian pieni...")})
    assert "Graded 4 students again" in course.grade()
    assert uploaded(course.out) == TAUGHT | {"shouts": 5, "late": 10}
    assert all(results(course.out)[student] == before[student] for student in ("english", "max"))
    assert check_of(course.out, "late", "game.hints")["taught_by"] == "ta1"
    assert regrade_taught(course.out, 1) == 0


def test_the_lines_on_offer_can_be_pasted(course, graded):
    seat = Seat(course.out, "ta1")
    assert not seat.wording(FINNISH).send("teach", **RIGHTLY)
    lines = Markup(
        seat.wording(FINNISH).text.partition('<pre id="paste">')[2].partition("</pre>")[0].replace("\n", "|")
    )
    write(course.assignment, {"assignment.yaml": RUBRIC + lines.striptags().replace("|", "\n")})
    statuses = [graded(course.assignment, {"game.py": text})["game.hints"].status for text in CLASS.values()]
    assert statuses == ["pass", "pass", "fail", "fail", "review"]  # unlike a lesson, they reach everybody
    assert "found inside “<bdi>ei liian iso sanoo max" in seat.wording(FINNISH).text


def test_lessons_that_differ_are_a_conflict_in_either_copy(course, tmp_path):
    copy = shutil.copytree(course.out, tmp_path / "copy")
    here, there = Seat(course.out, "ta1"), Seat(copy, "ta2")
    assert not here.wording(FINNISH).send("teach", **RIGHTLY)
    assert not there.wording(FINNISH).send("teach", **WRONGLY)
    assert course.upload() == TAUGHT
    for seat, other in ((here, copy), (there, course.out)):
        (conflict,) = (line for line in merge(seat.desk.book, [other]) if line.startswith("Conflict"))
        assert 'ta1: "liian iso" says the guess is too high' in conflict and "ta2: " in conflict
    assert course.upload() == {"english": 10}
    assert "People differ" in here.wording(FINNISH).text
    assert not there.wording(FINNISH).send("teach", **RIGHTLY)
    assert merge(here.desk.book, [copy])[-1] == "No conflicts."
    assert course.upload() == TAUGHT


@pytest.mark.parametrize("trouble", ["is not at", "has changed", "missing or damaged", "cut the grading short"])
def test_a_regrade_that_cannot_be_made_loses_nothing_and_says_why(course, trouble, tmp_path):
    seat = Seat(course.out, "ta1")
    assert not seat.wording(FINNISH).send("teach", **RIGHTLY)
    harmed = course.out / ".playgrade/work" if trouble == "missing or damaged" else course.assignment
    saved = shutil.copytree(harmed, tmp_path / "saved")
    with pytest.MonkeyPatch.context() as patch:
        if trouble == "is not at":
            shutil.rmtree(harmed)
        elif trouble == "cut the grading short":
            patch.setattr(regrading, "run_jobs", lambda _, tasks, jobs: ((task, Died("")) for task in tasks))
        else:
            for path in harmed.iterdir():
                path.write_text(path.read_text().replace("3", "2"))
        assert course.upload() == {"english": 10}
    assert trouble in seat.wording(FINNISH).text and trouble in seat.page().text
    assert [trouble in line for line in course.lists["Not yet graded again with a wording that was taught"]] == [
        True
    ] * 3
    shutil.copytree(saved, harmed, dirs_exist_ok=True)
    assert course.upload() == TAUGHT
    assert trouble not in seat.page().text


def test_a_name_in_a_wording_is_hidden(course):
    seat = Seat(course.out, "ta1")
    (wording,) = (each for each in seat.desk.book.wordings.values() if each != FINNISH)
    assert not seat.wording(wording).send("teach", phrase0="too_low", phrase1="too_high")
    seat.desk.hide_names = True
    for page in (seat.page(), seat.wording(wording)):
        assert "ei liian iso" in page.text and "sanoo max" not in page.text.lower()


def test_a_lesson_needs_a_meaning_from_the_page(course):
    page = Seat(course.out, "ta1").wording(FINNISH)
    assert "Say what" in page.send("teach")
    assert "Choose among" in page.send("teach", phrase0="won")
    assert "Nothing is taught" in page.send("withdraw")


def test_words_for_a_question_must_come_from_it(tmp_path, monkeypatch):
    question = Unread("question", ("onko se #? i = liian iso, p = liian pieni",))
    monkeypatch.setattr(made_up, "WORDING", question)
    seat = Seat(made_up.MadeUpClass(tmp_path, a="odd").out, "ta1")
    page = seat.wording(question)
    assert "from the question" in page.send("teach", words_too_high="liian is")
    assert "only one meaning" in page.send("teach", words_too_high="liian", words_too_low="Liian")
    assert not page.send("teach", words_too_high=" Liian ISO! ", words_too_low="liian pieni,")
    meanings = seat.desk.book.decisions.lessons.reading(question).meanings
    assert meanings == (("liian iso", "too_high"), ("liian pieni", "too_low"))


def test_the_offer_for_a_fix_keeps_its_gain(tmp_path):
    course = made_up.MadeUpClass(tmp_path, a="odd")
    stored = course.store.load("a")
    runs, hints, win, essay = stored.result.checks
    fix = Repair("game.py", 1, "wrong", "right", score=40)
    checks = (runs, hints, replace(win, status="fail", score=0, repair=fix), essay)
    course.store.save(replace(stored, result=replace(stored.result, checks=checks, **tally(checks))))
    seat = Seat(course.out, "ta1")
    assert not seat.wording().send("teach", phrase0="too_high")
    course.regrade("a")
    assert not seat.check("a", "win").send("accept")
    assert seat.scores("a") == [10, 20, 25, None]
