import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from grader.classroom.names import report_paths
from grader.judge.result import FORMAT, Event, Listing, Result, Verdict, tally
from grader.report.graded import Graded
from grader.report.highlight import highlighted_lines
from grader.report.html import index_page, student_page
from grader.report.overview import Overview
from grader.report.text import visible
from grader.report.wording import GameLine, game_lines


def student(id, score, *, listings=(), **fields):
    status = "pass" if score == 10 else "fail"
    fields = {"message": "", "line": None, "transcript": (), **fields}
    checks = (Verdict("main.x", "X", status, score, 10, **fields),)
    return Graded(id, "", "", Result(FORMAT, "sample", games=0, checks=checks, listings=listings, **tally(checks)))


def overview_of(*students):
    overview = Overview("Sample")
    for each in students:
        overview.add(each, "")
    return overview


def test_typed_lines_stand_after_their_prompts():
    events = (Event("output", "Hi\n\nGuess: ", 1), Event("input", "5"), Event("output", "far\n", 7, True))
    assert game_lines((*events, Event("input", ""))) == [
        GameLine("output", "Hi"),
        GameLine("output", ""),
        GameLine("output", "Guess: ", "5"),
        GameLine("output", "far", None, 7),
        GameLine("output", "", ""),
    ]


@given(st.text() | st.text("'\"\\#{}f<&\n\r \tx1"))
@example('s = """a\n<b>\n"""\n\n\nf"{x}" \\\n')
def test_highlighting_keeps_every_line_as_it_is(code):
    from html import unescape

    shown = [unescape(re.sub(r'<span class="\w+">|</span>|</?bdi>', "", line)) for line in highlighted_lines(code)]
    assert shown == visible(code).removesuffix("\n").split("\n")


@given(st.lists(st.text(max_size=80), unique=True, max_size=6))
@example(["Bob", "bob", "../x", "..", "NUL", "a/b", "a_b", "é", "e\u0301", "x" * 300, "𠀀" * 70])
def test_report_names_are_distinct_and_safe_on_any_system(ids):
    names = [path.removeprefix("reports/") for path in report_paths(ids).values()]
    assert len({name.casefold() for name in names}) == len(ids)
    for name in names:
        assert not re.search(r'[\x00-\x1f/\\:*?"<>|]|^\.|^nul\.', name, re.IGNORECASE)
        assert len(name.encode()) <= 255


def test_failures_with_no_named_mistake_are_grouped_by_their_message():
    overview = overview_of(*(student(id, 0, message=text) for id, text in zip("abc", "xyy", strict=True)))
    assert [[row.label for row in group.rows] for group in overview.groups] == [["b", "c"], ["a"]]


def test_scores_fall_into_tenths():
    overview = overview_of(*(student("a", score) for score in (0, 0.9, 3, 7, 9, 10)))
    assert overview.distribution == [2, 0, 0, 1, 0, 0, 0, 1, 0, 2]


def test_a_class_with_no_results_yet_has_a_page():
    assert "Students" in index_page(overview_of())


def test_a_notebooks_line_is_named_by_its_cell():
    cells = (Listing("lab.ipynb", "a = 1\nb = 2", 1), Listing("lab.ipynb", "c = 3\nd = 4", 3))
    page = student_page(student("a", 0, listings=cells, file="lab.ipynb", cell=3, line=2), "Sample")
    assert '<a href="#code2-2">lab.ipynb, cell 3, line 2</a>' in page
    assert re.findall(r'class="marked" id="(.*?)"', page) == ["code2-2"]


@pytest.mark.parametrize("code", [r"\u200b", r"\xad", r"\ufeff", r"\u2060", r"\u200d", r"\u200e\ufe0f", r"\u3164"])
@pytest.mark.parametrize("text", ["too{}high", "{}café", "“5{}”"])
def test_an_invisible_character_is_spelled_out(text, code):
    assert visible(text.format(code.encode().decode("unicode_escape"))) == text.format(code)


@pytest.mark.parametrize(
    "text",
    [
        "👩\u200d🎨 ❤\ufe0f\u200d🔥 1\ufe0f\u20e3 ©\ufe0f ‼\ufe0f",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "\u200fمی\u200cخواهم",
        "क्\u200dष അവന്\u200d",
    ],
    ids=["emoji", "flag", "Persian", "Indic"],
)
def test_joiners_stay_in_emoji_and_in_scripts_that_need_them(text):
    assert visible(text) == text
