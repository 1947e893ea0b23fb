import shutil
import socket
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from grader.classroom.decisions import Decisions
from grader.classroom.publish import publish_class
from grader.desk.book import Book
from grader.desk.credit import offer_for, parse_fix_penalty, spread
from grader.desk.queues import Queue, short_hash
from grader.errors import UserError
from grader.gradebook.late import Amount
from grader.judge.result import Repair, Result, Verdict, tally
from tests.desk.driving import check_of, results
from tests.desk.made_up import Seat
from tests.reports.course import CHECKS, WRONG, Course


def decide(out, by, student, check, points, comment=""):
    seat = Seat(out, by)
    assert seat.check(student, check).send(points=points, comment=comment) is None
    return seat.desk.book


def test_only_its_own_page_with_the_token_is_served(review, out):
    address = urlsplit(review(out).url)
    assert address.hostname == "127.0.0.1"
    digest = Book(out, Amount(0, False)).members["sample_right"].digest
    check = f"check/{short_hash('sample_right')}/game.win"

    def status(path, form=None, **headers):
        connection = HTTPConnection(address.netloc)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
        with connection.getresponse() as response:
            return response.status

    form = {"action": "save", "points": "1", "digest": digest}
    for prefix in ("/", "/wrong/", "/%C3%A9/"):
        assert status(prefix) == status(prefix + "static/desk.js") == status(prefix + check, form) == 403
    for foreign in (
        {"Origin": "http://example.test"},
        {"Origin": "null"},
        {"Host": "example.test"},
        {"Sec_Fetch_Site": "same-site"},
    ):
        assert status(address.path, **foreign) == status(address.path + check, form, **foreign) == 403
    assert status(address.path + check, form | {"digest": "of earlier files"}) == 409
    for points in ("nan", "1e1", "1_0", "3 half"):
        assert status(address.path + check, form | {"points": points}) == 409
    assert status(address.path + check, form | {"comment": "x" * 5001}) == 409
    assert status(address.path + "student/nobody") == 404
    assert Decisions.load(out).count == 0
    assert status(address.path + check, form, Origin=f"http://{address.netloc}") == 200
    assert Decisions.load(out).count == 1


def test_merging_takes_the_copys_decisions_and_shows_conflicts(playgrade, out, tmp_path):
    copy = shutil.copytree(out, tmp_path / "copy")
    decide(out, "ta1", "sample_swap1", "game.hints", "5")
    decide(copy, "ta2", "sample_swap1", "game.hints", "10")
    decide(copy, "ta2", "sample_swap2", "game.hints", "12")
    done = playgrade("review", out, "--merge", copy)
    assert "Took 2 new decisions" in done.stdout
    assert "Conflict: sample_swap1, game.hints: ta1 gave 5, ta2 gave 10." in done.stdout
    assert results(out)["sample_swap1"]["pending"] == 25
    assert check_of(out, "sample_swap2", "game.hints")["score"] == 12


def test_reports_that_cannot_be_written_are_told_and_the_decision_stays(review, out):
    decide(out, "ta1", "sample_swap1", "game.hints", "5")
    (out / "grades.csv").unlink()
    (out / "grades.csv").mkdir()
    code, errors = review(out).stop()
    assert code == 2
    assert "decisions are saved" in errors
    assert "grades.csv" in errors


def test_wrong_calls_name_their_cause(playgrade, out, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for arguments, cause in (
            ([tmp_path], "no graded class"),
            ([out, "--merge", tmp_path], "holds no decisions"),
            ([out, "--port", taken.getsockname()[1]], "Cannot listen"),
        ):
            done = playgrade("review", *arguments, "--no-browser")
            assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    with pytest.raises(UserError, match="--fix-penalty"):
        parse_fix_penalty("lots")


@pytest.mark.parametrize(("typed", "cost"), [("10 %", 5), (" 10% ", 5), ("2,5", 2.5), (".5", 0.5)])
def test_the_fix_penalty_is_read_as_people_type_it(typed, cost):
    assert parse_fix_penalty(typed).of(50) == cost


def test_a_comment_does_not_take_a_student_off_the_list_for_partial_credit(out):
    book = decide(out, "ta1", "sample_colon", "game.runs", "", "Run it before you hand it in.")
    assert list(book.queues[Queue("blocked")].values()) == [True]


def verdict(id, points, status="skipped", **more):
    return Verdict(id, id, status, points if status == "pass" else 0, points, "", None, (), file=id[0], **more)


def result_of(*checks):
    return Result(format=1, assignment="sample", games=0, checks=checks, **tally(checks))


@given(st.lists(st.tuples(st.integers(0, 200), st.booleans()), min_size=1, max_size=12), st.integers(0, 1000))
def test_shares_add_up_and_fit_their_checks(kinds, thousandths):
    checks = [verdict(f"a{n}", eighths / 8, "pass" if won else "fail") for n, (eighths, won) in enumerate(kinds)]
    figure = sum(check.max_score for check in checks) * thousandths / 1000
    shares, is_enough = spread(figure, checks), figure >= sum(check.score for check in checks)
    assert sum(shares.values()) == pytest.approx(figure, abs=1e-5)
    assert all(check.score * is_enough <= shares[check.id] <= check.max_score for check in checks)


def test_an_offer_goes_to_the_file_that_was_fixed_and_only_if_it_gains():
    fixed = verdict("a.runs", 10, "fail", blocks=True, repair=Repair("a", 1, "x", "y", score=50))
    automatic = result_of(fixed, verdict("a.win", 30), verdict("a.loop", 10, "pass"), verdict("b.win", 50))
    offer = offer_for(automatic, fixed, parse_fix_penalty("10%"))
    assert offer.shares == {"a.runs": 7.5, "a.win": 22.5}
    assert offer_for(automatic, fixed, parse_fix_penalty("40")) is None


def test_an_offer_adds_to_the_share_that_a_check_has_earned():
    fixed = verdict("a.sum", 10, "fail", repair=Repair("a", 1, "x", "y", score=10))
    fixed = replace(fixed, score=4)
    assert offer_for(result_of(fixed), fixed, parse_fix_penalty("1")).shares == {"a.sum": 9}


def test_the_desk_and_the_class_page_form_the_same_groups(tmp_path):
    course = Course(tmp_path)
    (course.assignment / "checks.py").write_text(CHECKS.replace(', mistake="forget to greet"', ""))
    course.hand_in({"a": WRONG, "b": WRONG + "# secret", "c": 'print("later")'})
    course.run("--jobs", 1)
    queues = Book(course.out, Amount(0, False)).queues
    at_desk = sorted([item.student for item in items] for queue, items in queues.items() if queue.kind == "mistake")
    on_page = sorted([row.student.id for row in group.rows] for group in publish_class(course.out).groups)
    assert at_desk == on_page == [["a", "b"], ["b"], ["c"]]
