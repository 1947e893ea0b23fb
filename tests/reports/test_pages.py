import csv
import io
import shutil

import pytest

from tests.reports.course import SAMPLES

ATTACK = "<script>document.title='hit'</script><img src=x onerror=\"document.title='hit'\">{{ 7*7 }}"


@pytest.fixture(scope="module")
def out(playgrade, tmp_path_factory):
    """Three wordings of one mistake, another mistake in the same check, a syntax error and a right program."""
    room = tmp_path_factory.mktemp("pages")
    for student, sample in {"a": "s06", "b": "s06", "c": "s06", "d": "s19", "e": "s11", "f": "s01"}.items():
        shutil.copytree(SAMPLES / sample, room / "class" / student)
    for student, greeting in (("b", "Welcome!"), ("c", "Shall we play?")):
        program = room / "class" / student / "part1.py"
        program.write_text(f"print({greeting!r})\n{program.read_text()}")
    assert playgrade("class", "project1", room / "class", "--out", room / "out", "--repairs").returncode == 0
    return room / "out"


def test_the_costliest_check_comes_first_and_a_group_has_a_game_and_its_fix(page, out):
    page.goto((out / "index.html").as_uri())
    assert page.locator(".topic > summary .id").all_inner_texts()[:2] == ["part1.runs", "part1.hints"]
    assert page.locator(".topic .lost").first.inner_text() == "50 points\n46 in skipped checks"
    hints = page.locator(".topic").nth(1)
    hints.locator("summary").first.click()
    first, _ = hints.locator("details").all()
    assert first.locator("summary").inner_text().startswith("3 students call a distance of 5")
    assert first.locator(".who a").all_inner_texts() == ["a", "b", "c"]
    assert first.locator(".game kbd").first.is_visible()
    assert first.locator(".after").first.is_visible()
    assert page.locator("#blocked a").all_inner_texts() == ["e"]
    assert "earns 100 once fixed" in page.locator("#blocked").inner_text()


def test_the_table_sorts_filters_and_links_to_the_reports(page, out):
    page.goto((out / "index.html").as_uri())
    scores = page.locator("#students tbody tr:visible td:nth-child(2)")
    page.get_by_role("button", name="Score").click()
    assert scores.all_inner_texts() == ["50", "63", "88", "88", "88", "100"]
    page.get_by_role("button", name="Score").click()
    assert scores.all_inner_texts() == ["100", "88", "88", "88", "63", "50"]
    page.fill("#filter", "part1.runs")
    page.locator("#students a:visible").click()
    assert page.locator(".score").inner_text() == "50 / 100"
    page.locator(".check figcaption a").click()
    assert page.locator(".marked:target code").inner_text().strip() == page.locator(".check .code code").inner_text()
    assert page.locator(".after").count() == 0


def test_a_nudge_links_to_its_marked_line(page, out):
    page.goto((out / "reports/a.html").as_uri())
    page.locator(".callout", has_text="Where to look").get_by_role("link").click()
    assert page.locator(".marked:target code").inner_text().strip() == "if d >= 5:"
    assert page.locator("script").count() == 0


@pytest.mark.parametrize("name", ["index.html", "reports/d.html"])
def test_pages_fit_a_phone_and_load_nothing(page, out, name):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 320, "height": 600})
    page.goto((out / name).as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert requests == [(out / name).as_uri()]


def test_students_text_and_ids_stay_text(page, course):
    ids = ["=1+1", "<img src=x onerror=alert(1)>", "a#b?c%41", "con", "Zoë Sample", "\x1b[31mred"]
    course.hand_in(dict.fromkeys(ids, f"print({ATTACK!r})\n") | {"prose": f"# prose {ATTACK}\nprint()"})
    assert "\x1b" not in course.run()
    sheet = (course.out / "grades.csv").read_bytes().decode("utf-8-sig")
    assert "'=1+1" in [row["id"] for row in csv.DictReader(io.StringIO(sheet))]
    page.goto((course.out / "index.html").as_uri())
    links = page.locator("#students a").evaluate_all("links => links.map(link => link.href)")
    assert len(set(links)) == 7
    for link in [page.url, *links]:
        page.goto(link)
        assert "Greeting" in page.title()
        assert page.locator("[onerror], main script").count() == 0
        assert "{{ 7*7 }}" in page.locator("main").inner_text()
    page.goto((course.out / "reports/prose.html").as_uri())
    assert "prose" in page.locator(".check .exhibit").inner_text()
