import base64

from grader.judge.result import Exhibit
from grader.report.safe_markup import exhibit_html
from tests.notebooks.making import PNG

REMOTE = "http://pictures.invalid/a.png"
RUN = "window.ran=1"
SVG = f'<svg xmlns="http://www.w3.org/2000/svg" onload="{RUN}"><script>{RUN}</script><image href="{REMOTE}"/></svg>'
SVG_DATA = "data:image/svg+xml;base64," + base64.b64encode(SVG.encode()).decode()
MARKDOWN = f"""**Bisection** wins. ![mine](data:image/png;base64,{PNG}) ![web]({REMOTE}) [link](javascript:{RUN})

<script>{RUN}</script><img src=x onerror="{RUN}"><img srcset="{REMOTE}"><iframe src="{REMOTE}"></iframe>{SVG}
<style>@import "{REMOTE}";</style><p style="background: url({REMOTE})">text</p><link rel=stylesheet href="{REMOTE}">
<a href="{SVG_DATA}">a</a><video poster="{REMOTE}"></video><meta http-equiv=refresh content="0;{REMOTE}"></figure>
"""


def test_a_browser_runs_nothing_and_fetches_nothing(page):
    exhibits = [
        Exhibit("markdown", MARKDOWN, f"<script>{RUN}</script>"),
        *(Exhibit("image", address) for address in (SVG_DATA, REMOTE, f"javascript:{RUN}", f'x" onerror="{RUN}')),
    ]
    fetched = []
    page.route("**/*", lambda route: (fetched.append(route.request.url), route.abort()))
    page.set_content("".join(map(exhibit_html, exhibits)))
    assert fetched == []
    assert page.evaluate("window.ran") is None
    assert page.locator("figure strong").inner_text() == "Bisection"
    assert page.get_by_alt_text("mine").evaluate("picture => picture.naturalWidth") == 1
    assert page.locator("a[href]").evaluate_all("links => links.map(link => link.href)") == [REMOTE]
