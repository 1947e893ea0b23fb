def box(locator):
    return locator.bounding_box()


def test_the_page_of_a_pair(similar, out, page):
    similar(out)
    page.goto((out / "similar.html").as_uri())
    assert "a ranking, not a verdict" in page.inner_text("header")
    assert page.inner_text("h1") == "Similar work: Ferry <i>fares</i>"
    assert "Sample E" in page.inner_text("#left-out")

    link = page.locator("#ranking a", has_text="101")
    lefts = [box(each)["x"] for each in link.locator("bdi:not(bdi bdi)").all()]
    assert len(lefts) == 4 and lefts == sorted(lefts)  # each id stays after its right-to-left name
    link.click()
    pair = page.locator(".pair:target")
    assert "the median student's closest match" in pair.inner_text()
    rows = [row.locator("figcaption > bdi").all_inner_texts() for row in pair.locator(".sides").all()]
    assert sorted(rows) == [["fare.py", "fare.py"], ["tariff.py", "rates.py"]]

    left, right = pair.locator(".sides", has_text="fare.py").locator(".listing").all()
    assert box(left)["y"] == box(right)["y"] and box(left)["x"] + box(left)["width"] <= box(right)["x"]
    marked = "".join(right.locator("mark.rare").all_inner_texts())
    assert "if k%7 == 3 and n > 11:" in marked and "How manny" in marked
    assert not any(text in marked for text in ("My own work", "is not None", "Digits only"))
    assert "Digits only" in "".join(right.locator(".given").all_inner_texts())

    assert "</code><script>document.title = 'run'</script>" in left.inner_text() and page.locator("script").count() == 0
    assert "\\u202e" in right.inner_text()
    first, second = left.locator("code > bdi").all()
    assert box(first)["x"] < box(second)["x"]  # two Hebrew arguments keep their order

    assert "cell 3" in page.locator(".pair", has_text="mine.ipynb").first.inner_text()

    page.emulate_media(media="print")
    assert box(left)["y"] == box(right)["y"]
    assert "not a verdict" in page.inner_text("body") and "Sample" not in page.inner_text("body")

    page.emulate_media(media="screen")
    page.set_viewport_size({"width": 360, "height": 700})
    assert box(left)["x"] == box(right)["x"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    wash = "mark => getComputedStyle(mark).backgroundColor"
    light = right.locator("mark.rare").first.evaluate(wash)
    page.emulate_media(color_scheme="dark")
    assert right.locator("mark.rare").first.evaluate(wash) != light
