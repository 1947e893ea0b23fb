"""What a student does on the page."""

import re

import pytest
from playwright.sync_api import expect

from grader.submission.archive import zipped
from tests.conftest import ROOT
from tests.web.driving import WITH_IMPORTS, Student, serving

RIGHT = {name: (ROOT / "reference/project1" / name).read_text() for name in ("part1.py", "part2.py")}
ONE_SLIP = ROOT / "assignments/project1/samples/s06"


@pytest.mark.parametrize("student", ["with fixes"], indirect=True)
def test_a_student_plays_the_failing_game_mends_the_line_and_downloads(student):
    page = student.page
    assert "part1.py" in page.inner_text("#handout")
    files = {"Part1 (2).py": (ONE_SLIP / "part1.py").read_text(), "part2.py": RIGHT["part2.py"]}
    assert student.give(files) == 88
    page.get_by_role("button", name="Play it yourself").focus()
    page.get_by_text("What happens when d is exactly 5?").wait_for()

    page.keyboard.press("Enter")
    for guess, reply in (("7", "Not even close"), ("2", "Well done")):
        page.get_by_label("Your next line").fill(guess)
        page.keyboard.press("Enter")
        page.get_by_role("log").get_by_text(reply).last.wait_for()
    expect(page.get_by_role("log")).to_contain_text("The program ended.")
    page.keyboard.press("Escape")

    page.get_by_role("link", name="line 6").click()
    page.keyboard.type("    if d > 5:")
    assert student.after(lambda: page.keyboard.press("Control+Enter")) == 100
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Check again")).to_be_focused()

    assert student.after(page.reload) == 100
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as part1.py").click()
    assert download.value.suggested_filename == "part1.py"
    assert download.value.path().read_text() == files["Part1 (2).py"].replace("d >= 5", "d > 5")
    assert student.errors == []


def test_new_files_join_or_replace_the_old_and_nothing_is_lost(student):
    assert student.give({"part1.py": RIGHT["part1.py"]}) < 100
    assert student.give({"part2.py": RIGHT["part2.py"].encode("utf-16")}) == 100
    assert student.give({"part1 (1).py": "print(1)", "helper.py": ""}) < 100
    assert student.names == ["helper.py", "part1 (1).py", "part2.py"]
    assert student.bring_back("part1.py") == 100
    archive = zipped((f"mine/{name}", text.encode()) for name, text in {**RIGHT, "notes.txt": "x"}.items())
    assert student.give({"mine.zip": archive}) == 100
    assert student.names == ["notes.txt", "part1.py", "part2.py"]

    drop = """([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        const event = new DragEvent("drop", { dataTransfer, bubbles: true });
        document.querySelector(".CodeMirror-code").dispatchEvent(event);
    }"""
    assert student.after(lambda: student.page.evaluate(drop, ["part2.py", "print(2)"])) < 100
    assert student.bring_back("part2.py") == 100
    assert "the limit here" in student.give({f"{number}.txt": "" for number in range(1001)})
    assert student.names == ["notes.txt", "part1.py", "part2.py"]

    student.give({"part1.py": "print(1)", "mended.py": RIGHT["part1.py"]})
    student.page.once("dialog", lambda dialog: dialog.accept("part1.py"))
    assert student.press("Rename mended.py") == 100
    assert student.names == ["notes.txt", "part1.py", "part2.py"]


def test_work_outlasts_a_second_tab_a_removal_and_a_reload(browser, project1):
    def type_in(student, text):
        student.page.get_by_role("button", name="Edit part1.py").click()
        student.page.keyboard.press("Control+End")
        student.page.keyboard.type(text)

    with browser.new_context() as context, serving(project1) as server:
        first = Student(context.new_page(), server.address)
        first.give({**RIGHT, "part1.py": f"# coding: cp1251\n# Привет\n{RIGHT['part1.py']}".encode("cp1251")})
        second = Student(page := context.new_page(), server.address)
        type_in(first, "# first")
        first.press("Check again")
        first.page.close()
        type_in(second, "# second")
        expect(page.locator("#earlier-list li")).to_have_count(1)
        page.get_by_role("button", name="Remove part1.py").dblclick()
        second.after(page.reload)
        assert second.names == ["part2.py"]
        for place, words in ((0, "# second"), (1, "# first")):
            assert second.bring_back("part1.py", place) == 100
            with page.expect_download() as download:
                page.get_by_role("button", name="Download part1.py").click()
            assert download.value.path().read_text() == f"# coding: utf-8\n# Привет\n{RIGHT['part1.py']}{words}"

        page.get_by_role("button", name="Delete these").focus()
        page.keyboard.press("Tab")
        page.keyboard.press("Tab")
        expect(page.get_by_role("button", name="Check again")).to_be_focused()
        page.once("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Delete these").click()
        expect(page.locator("#earlier")).to_be_hidden()
        assert second.errors == []


def test_nothing_leaves_the_browser_and_the_second_visit_needs_no_network(page, project1):
    addresses = []
    page.context.on("request", lambda request: addresses.append(request.url))
    tag = "<img src=sent onerror=document.title=1>"
    with serving(project1) as server:
        student = Student(page, server.address)
        student.give({"part1.py": f"print({tag!r})\ninput()\n1 / 0", f"{tag}.py": ""})
        assert tag in student.result
        assert f"{tag}.py" in student.names
        assert page.locator("main img").count() == 0
        student.give({"part1.py": "import js\njs.fetch('sent')"})
        assert "imports js, which this page does not have" in student.result
        assert page.workers[0].evaluate("origin") == "null"
        sending = "address => fetch(address, { mode: 'no-cors' }).then(() => 'sent', () => 'refused')"
        assert page.workers[0].evaluate(sending, f"{server.address}sent") == "refused"
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    assert {path.lstrip("/") for path in server.asked.queue} <= {
        "",
        "favicon.ico",
        *(p.name for p in project1.iterdir()),
    }
    assert [each for each in addresses if not each.startswith((server.address, "data:"))] == []
    student.after(page.reload)
    assert student.give(RIGHT) == 100


def test_it_fits_a_phone_and_every_control_has_a_name(browser, project1):
    phone = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "color_scheme": "dark"}
    with browser.new_context(**phone, timezone_id="Asia/Tokyo") as context, serving(project1) as server:
        student = Student(page := context.new_page(), server.address)
        assert student.press("starter files") < 15
        assert student.names == ["part1.py", "part2.py"]
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        for role in ("button", "textbox"):
            assert page.get_by_role(role, name=re.compile(r"\w")).count() == page.get_by_role(role).count() > 0
        assert page.get_by_role("textbox", name="The code of part1.py").count() == 1
        assert "of 100 points" in page.get_by_role("status").inner_text()
        in_utc = "import datetime\nassert datetime.datetime.fromtimestamp(0).hour == 0\n"
        assert student.give({**RIGHT, "part1.py": in_utc + RIGHT["part1.py"]}) == WITH_IMPORTS
