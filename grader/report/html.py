"""Self-contained pages."""

from html import escape

from grader.report.graded import Graded
from grader.report.overview import Overview
from grader.report.terminal import result_text


def student_page(student: Graded, title: str) -> str:
    return f"<pre>{escape(result_text(student.result, title))}</pre>"


def index_page(overview: Overview) -> str:
    return f"<h1>{escape(overview.title)}</h1>"
