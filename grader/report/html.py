"""Self-contained pages: a student's report, and the class's index."""

from base64 import b64encode
from collections import defaultdict
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from markupsafe import Markup

from grader.judge.result import Listing, Result, Verdict
from grader.report import wording
from grader.report.audience import most_basic_first
from grader.report.graded import Graded
from grader.report.overview import Overview
from grader.report.safe_markup import exhibit_html
from grader.report.text import visible
from grader.text.phrasing import counted, points

if TYPE_CHECKING:
    from jinja2 import Environment

TEMPLATES = Path(__file__).parent / "templates"
_SIGNATURE = b'<meta name="generator" content="Playgrade">'


def student_page(student: Graded, title: str) -> str:
    """A student's report. It shows all that the result holds, so pass that through `audience.for_student` first."""
    checks = most_basic_first(student.result.checks)
    page = environment().get_template("student.html")
    return page.render(
        title=title,
        student=student,
        result=student.result,
        explained=[check for check in checks if _needs_room(check)],
        brief=[check for check in checks if not _needs_room(check)],
        marked=_marked_lines(student.result),
        anchors=_anchors(student.result.listings),
    )


def index_page(overview: Overview) -> str:
    """The class's page. It is for staff only, since it shows hidden checks and proven fixes."""
    script = (TEMPLATES / "table.js").read_text(encoding="utf-8")
    digest = b64encode(sha256(script.encode()).digest()).decode()
    page = environment().get_template("index.html")
    return page.render(overview=overview, script=Markup(script), script_digest=digest)


def is_own_page(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(1000)
    return not start or _SIGNATURE in start  # an empty file, as mktemp leaves one, holds nothing to lose


@cache
def environment() -> "Environment":
    """The templates. Jinja is imported only here, because a run in which nothing has changed renders nothing."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    from grader.report.highlight import highlighted_lines
    from grader.report.isolation import Isolation

    pages = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        extensions=[Isolation],
        finalize=_without_control_codes,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    pages.filters.update(points=points, counted=counted, link=quote)
    pages.globals.update(wording=wording, highlighted_lines=highlighted_lines, exhibit_html=exhibit_html)
    return pages


def _without_control_codes(value: object) -> object:
    return visible(value) if type(value) is str else value


def _needs_room(check: Verdict) -> bool:
    return check.status in ("fail", "review") or bool(check.exhibits or check.comment)


def _marked_lines(result: Result) -> dict[tuple[str, int | None], set[int]]:
    """The lines that failures and their nudges point at, by file and cell."""
    marked = defaultdict(set)
    for check in (check for check in result.checks if check.status == "fail"):
        for where in (check, *(wording.nudged(check.repair) if check.repair else ())):
            if where.line is not None:
                marked[where.file, where.cell].add(where.line)
    return marked


def _anchors(listings: tuple[Listing, ...]) -> dict[tuple[str, int | None], str]:
    return {(listing.file, listing.cell): f"code{number}" for number, listing in enumerate(listings, 1)}
