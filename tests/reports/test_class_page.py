"""The class page of a large, made-up class, and right-to-left text wherever it is shown."""

import pytest

from grader.classroom.publish import publish_class
from grader.judge.result import FORMAT, Event, Listing, Repair, Result, Verdict, tally
from grader.report.class_summary import class_summary
from grader.report.direction import isolated
from grader.report.graded import Graded
from grader.report.html import index_page, student_page
from grader.report.overview import Overview
from grader.report.terminal import game_text
from tests.desk.made_up import MadeUpClass, Seat

ARABIC, HEBREW = "محمد علي", "דנה לוי"
NAMES = (ARABIC, HEBREW, "José García", "Łucja Sample")
GAME = (Event("output", "ניחוש: "), Event("input", "5"), Event("output", "גבוה מדי\n", 7, True))
# The left edge of each of some texts, each looked for after the one before it.
EDGES = """(element, texts) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), letters = [];
  for (let node; (node = walker.nextNode()); ) for (let at = 0; at < node.length; at++) letters.push([node, at]);
  let from = 0;
  return texts.map((text) => {
    const start = element.textContent.indexOf(text, from), range = document.createRange();
    from = start + text.length;
    range.setStart(...letters[start]);
    range.setEnd(letters[from - 1][0], letters[from - 1][1] + 1);
    return range.getBoundingClientRect().left;
  });
}"""


def assert_left_to_right(locator, *texts):
    edges = locator.first.evaluate(EDGES, texts)
    assert edges == sorted(set(edges)), dict(zip(texts, edges, strict=True))


def verdict(id, points, status="pass", message="", **fields):
    score = {"pass": points, "review": None}.get(status, 0)
    return Verdict(
        id, f"Title of {id}", status, score, points, message, None, GAME * (status == "fail"), "a.py", **fields
    )


def student(number):
    """The first 60 do not run. Of the others, 5 fail `big` in five ways, 20 fail `small`, and 1 waits for a person."""
    runs, big, small, essay = (
        verdict("runs", 4),
        verdict("big", 44),
        verdict("small", 2, hidden=True),
        verdict("essay", 50),
    )
    if number < 60:
        runs = verdict(
            "runs", 4, "fail", mistake="left out a colon", blocks=True, repair=Repair("a.py", 1, "x", "y", score=100)
        )
        big = verdict("big", 44, "skipped", "This waits for runs to pass.")
    elif number < 65:
        big = verdict("big", 44, "fail", mistake=f"err in way {number}")
    elif number < 85:
        small = verdict("small", 2, "fail", "Not told.", mistake="slip", hidden=True)
    elif number == 85:
        essay = verdict("essay", 50, "review")
    checks = (runs, big, small, essay)
    listings = (Listing("a.py", 'print("שלום", 54, 100)  # ברכה\n'),)
    result = Result(FORMAT, "sample", games=0, checks=checks, listings=listings, **tally(checks))
    return Graded(str(7000 + number), NAMES[number] if number < len(NAMES) else f"Sample {number}", "", result)


@pytest.fixture(scope="module")
def overview():
    overview = Overview("Sample", lists={"Late work": tuple(f"{ARABIC} (7000): {n} days" for n in range(2, 90))})
    for number in range(600):
        overview.add(student(number), "report.html")
    return overview


@pytest.fixture(scope="module")
def folder(overview, tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    (folder / "index.html").write_text(index_page(overview), encoding="utf-8")
    (folder / "report.html").write_text(student_page(student(0), "Sample"), encoding="utf-8")
    return folder


@pytest.fixture
def index(page, folder):
    page.goto((folder / "index.html").as_uri())
    return page


def test_right_to_left_text_reorders_nothing_beside_it(index, folder):
    for number, name in enumerate((ARABIC, HEBREW)):
        assert_left_to_right(index.locator("#blocked p", has_text=name), name, "52", "100", "left out")
        assert_left_to_right(index.locator("#fixes summary", has_text=name), name, "52", "→", "100")
        assert_left_to_right(index.locator("#students td", has_text=name), name, f"700{number}")
    assert_left_to_right(index.locator("p", has_text="2 days"), ARABIC, "7000", "2", "days")
    index.goto((folder / "report.html").as_uri())
    assert_left_to_right(index.locator(".top .faint"), ARABIC, "7000")
    assert_left_to_right(index.locator(".game div"), "ניחוש", "5")
    assert_left_to_right(index.locator(".game .blamed"), "גבוה מדי", "←", "line 7")
    assert_left_to_right(index.locator(".source code"), "print", "שלום", "54", "100", "#", "ברכה")


def test_back_restores_the_filter_and_the_sort(index):
    shown = index.locator("#students tbody tr:not([hidden]) .id:not(td)")
    for words, ids in (("jose", ["7002"]), ("García, José", ["7002"]), ("lucja", ["7003"]), ("לוי דנה", ["7001"])):
        index.fill("#filter", words)
        assert shown.all_inner_texts() == ids
    index.fill("#filter", "big")
    index.locator("th", has_text="Student").click(click_count=2)
    index.locator("nav a", has_text="Students").click()
    index.locator("#students tr:not([hidden]) a").first.click()
    index.wait_for_url("**/report.html")
    index.go_back()
    assert index.input_value("#filter") == "big"
    assert shown.all_inner_texts() == ["7064", "7063", "7062", "7061", "7060"]
    index.emulate_media(media="print")
    assert index.locator("#count").is_visible()
    assert not index.locator(".figures").is_visible()
    assert index.locator("#count").inner_text() == "5 of 600 students, filtered by “big”"


def test_a_large_class_is_ranked_marked_and_within_reach(index):
    assert index.locator(".topic .lost b").all_inner_texts() == ["2880 points", "220 points", "40 points"]
    assert "5 students, in 5 ways" in index.locator(".topic").nth(1).inner_text()
    hidden = index.locator(".topic", has=index.locator(".badge")).text_content()
    assert "who was not told" in hidden
    assert "was told" not in hidden
    assert index.locator(".rates .name", has=index.locator(".badge")).inner_text().startswith("Title of small")
    assert "leave out 50 points of 1 student" in index.locator("#pending").inner_text()
    assert index.locator("#students").bounding_box()["y"] < 2200
    bars, labels = (
        index.locator(each).evaluate_all("all => all.map(e => e.getBoundingClientRect().toJSON())")
        for each in (".bars div", ".axis span")
    )
    edges = [bar["left"] for bar in bars[::2]] + [bars[-1]["right"]]
    assert [label["left"] + label["width"] / 2 for label in labels] == pytest.approx(edges, abs=1.5)
    index.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert index.locator("p", has_text="89 days").is_visible()


def test_the_terminal_ranks_and_marks_as_the_page_does(overview):
    summary = class_summary(overview, 600)
    assert "220  big, 5 students: err in way 60, and 4 other mistakes\n     40  small (hidden), 20 students" in summary
    assert "leave out 50 points" in summary


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("54 / 100", "54 / 100"),
        (f"{ARABIC} (7000): 2 days", f"<{ARABIC}> (7000): 2 days"),
        ('It said "ניחוש 5!" after 3', 'It said "<ניחוש 5!>" after 3'),
        ("['א', 'ב']", "['<א>', '<ב>']"),
        ("Saved for ג'ון, 5", "Saved for <ג'ון>, 5"),
        ("כל הכבוד, 3!\nnext", "<כל הכבוד, 3!>\nnext"),
    ],
)
def test_what_is_set_apart(text, marked):
    assert isolated(text) == marked.replace("<", "\u2068").replace(">", "\u2069")


def test_a_transcript_in_the_terminal_is_isolated():
    assert "\u2068ניחוש:\u2069 " in game_text(GAME)
    assert "\u2068גבוה מדי\u2069" in game_text(GAME)


def test_the_desk_isolates_text_but_not_what_a_form_sends(page, tmp_path):
    MadeUpClass(tmp_path, **{HEBREW: "swap"})
    seat, comment = Seat(tmp_path, "ta"), "כל הכבוד <b>, 3!"
    assert seat.check(HEBREW, "essay").send(points="35", comment=comment) is None
    check = seat.check(HEBREW, "essay")
    assert check.fields["comment"] == comment
    page.set_content(seat.page(f"student/{seat.desk.book.members[HEBREW].handle}").text)
    assert page.title() == f"{HEBREW} · Review desk"
    assert_left_to_right(page.locator("h1"), HEBREW, "75", "100")
    assert comment in page.locator("table.rows").inner_text()


def test_points_that_a_person_took_off_are_no_mistake_to_teach(tmp_path):
    MadeUpClass(tmp_path, a="swap")
    seat = Seat(tmp_path, "ta")
    for check, points in (("essay", "35"), ("win", "29"), ("hints", "5")):
        assert seat.check("a", check).send(points=points) is None
    overview = publish_class(tmp_path)
    assert [(topic.check.id, topic.lost) for topic in overview.topics] == [("hints", 15)]
    assert overview.rates["essay"].statuses == {"partial": 1}
