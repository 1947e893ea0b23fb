import shutil

from playwright.sync_api import expect

from grader.classroom.decisions import Decisions
from tests.conftest import ROOT
from tests.desk.driving import check_of, follow, open_check, press, results, uploaded


def test_a_tutorial1_class_is_reviewed_regraded_and_uploaded(playgrade, review, page, tmp_path):
    source, out, roster = tmp_path / "class", tmp_path / "out", tmp_path / "roster.csv"
    for student in ("s01", "s03"):
        shutil.copytree(ROOT / "assignments/tutorial1/samples" / student, source / student)
    roster.write_text("id,name\ns01,Sample One\ns03,Sample Three\n")

    def grade():
        done = playgrade("class", "tutorial1", source, "--out", out, "--roster", roster, "--jobs", 1)
        assert done.returncode == 0, done.stderr

    grade()
    automatic = {student: record["score"] for student, record in results(out).items()}
    assert uploaded(out) == {}

    desk = review(out)
    page.goto(desk.url)
    press(page, "Enter")
    assert page.locator(".exhibit img").first.evaluate("picture => picture.naturalWidth") > 0
    press(page, "Enter", typing="6,5cShow the rules too.")
    page.keyboard.press("c")
    page.keyboard.press("ArrowDown")
    press(page, "Enter")
    follow(page, "Discusses")
    press(page, "f")
    press(page, "Enter", typing="1")
    press(page, "u")
    press(page, "Enter", typing="3")
    expect(page.locator("h1")).to_have_text("No grade waits for a person")
    expect(page.locator("#published")).to_have_text("Reports are up to date", timeout=60_000)
    decided = {"s01": automatic["s01"] + 14.5, "s03": automatic["s03"] + 9.5}
    assert uploaded(out) == decided
    assert "Show the rules too." in (out / "reports/s03.html").read_text(encoding="utf-8")

    # Both are graded afresh, and one has handed in another file, while the desk stays open.
    shutil.rmtree(out / ".playgrade/results")
    notebook = next((source / "s03").glob("*.ipynb"))
    notebook.write_bytes(notebook.read_bytes().replace(b"import numpy as np", b"import numpy as np  # arrays"))
    grade()
    assert uploaded(out) == {"s01": decided["s01"]}
    page.reload()
    follow(page, "Changed submissions")
    expect(page.locator(".panel")).to_contain_text("files have changed")
    press(page, "Enter")
    press(page, "Enter")
    assert desk.stop() == (0, "")
    grade()
    assert uploaded(out) == decided


def test_one_key_accepts_the_fixed_score_less_the_penalty(review, page, out):
    desk = review(out, "--fix-penalty", "15")
    page.goto(desk.url)
    follow(page, "Partial credit")
    expect(page.locator(".after")).to_contain_text("if guess == secret:")
    press(page, "a")
    assert desk.stop() == (0, "")
    assert results(out)["sample_colon"]["score"] == 85
    assert "earns 100" in check_of(out, "sample_colon", "game.runs")["comment"]
    assert ",85" in (out / "grades.csv").read_text(encoding="utf-8")


def test_partial_credit_is_given_and_taken_back_as_one_figure(review, page, out):
    page.goto(review(out).url)
    follow(page, "Partial credit")
    press(page, "Enter", typing="33.3")
    follow(page, "Partial credit")
    expect(page.locator("#points")).to_have_value("33.3")
    expect(page.locator(".panel h2")).to_contain_text("33.3/100")
    press(page, "x")
    expect(page.locator(".panel h2 small")).to_have_text("0/100")


def test_a_group_gets_one_decision_which_spares_those_decided_alone(review, page, out):
    desk = review(out)
    open_check(page, desk, "swap1", "game.hints")
    press(page, "Enter", typing="20cClose.")
    press(page, "Enter")
    press(page, "g")
    press(page, "Enter", typing="5")
    press(page, "Enter", typing="cTurn the sign round.")
    press(page, "Enter", typing="+2")
    press(page, "Enter", typing="e0")
    expect(page.locator("td.figure")).to_have_text(["0/25"] * 3)
    press(page, "u")
    desk.stop()
    hints = [check_of(out, f"sample_swap{number}", "game.hints") for number in (1, 2, 3)]
    assert [(check["score"], check["comment"]) for check in hints] == [(20, "Close.")] + [
        (7, "Turn the sign round.")
    ] * 2


def test_a_refusal_keeps_what_was_typed_and_a_confirmed_decision_outlives_a_kill(review, page, out):
    desk = review(out)
    open_check(page, desk, "right", "game.win")
    assert "<script>" in page.locator(".evidence").inner_text()
    page.keyboard.type("16c<b>Late</b> ending\n")
    expect(page.locator("#form-error")).to_contain_text("from 0 to 15")
    page.keyboard.press("Escape")
    press(page, "Enter", typing="9")
    desk.process.kill()
    expect(page.locator("tr:focus-within")).to_contain_text("ta1: <b>Late</b> ending")
    page.keyboard.press("u")
    expect(page.locator("#trouble")).to_contain_text("Not confirmed")
    assert review(out).stop() == (0, "")
    assert results(out)["sample_right"]["score"] == 94


def test_hidden_names_are_on_no_page_and_in_no_address(review, page, out):
    desk = review(out, "--hide-names")
    page.goto(desk.url + "students")
    students = page.locator("a.pick").evaluate_all("links => links.map(link => link.href)")
    shown = page.content()
    for address in students:
        shown += page.request.get(address).text()
        shown += page.request.get(address.replace("/student/", "/check/") + "/game.hints").text()
    assert "Too high" in shown
    assert "sample_" not in shown
    assert "Sample Right" not in shown
    page.keyboard.press("Escape")
    press(page, "h")
    assert "sample_right" in page.content()


def test_two_desks_that_decide_one_check_at_once_see_the_conflict(review, page, out):
    other = page.context.new_page()
    open_check(page, review(out), "swap1", "game.hints")
    open_check(other, review(out, by="ta2"), "swap1", "game.hints")
    press(other, "Enter", typing="10")
    press(page, "Enter", typing="5")
    expect(page.locator(".past")).to_contain_text(["10/25 by ta2", "5/25 by ta1"])
    press(page, "Enter", typing="8")
    assert [decision.ruling.score for decision in Decisions.load(out).standing("sample_swap1", "game.hints")] == [8]


def test_the_desk_says_when_an_edited_file_is_set_aside(review, page, out):
    (out / "grades.csv").write_text("my own sums")
    desk = review(out)
    open_check(page, desk, "sample_swap1", "game.hints")
    press(page, "Enter", typing="5")
    expect(page.locator("#set-aside")).to_contain_text("kept as grades.edited-1.csv", timeout=60_000)
    assert "kept as grades.edited-1.csv" in desk.stop()[1]
    assert (out / "grades.edited-1.csv").read_text() == "my own sums"
