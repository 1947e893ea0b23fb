"""The handout as part of the page, which can load no other file."""

import mimetypes
from base64 import b64encode
from typing import NamedTuple
from urllib.parse import unquote

from markupsafe import Markup

from grader.assignment.model import Assignment
from grader.report.safe_markup import markdown_html


class Handout(NamedTuple):
    html: Markup  # with the pictures of the assignment's folder in it
    left_out: list[str]  # the addresses of other pictures, and of links to files


def handout_of(assignment: Assignment) -> Handout:
    folder, left_out = assignment.folder.resolve(), []

    def embedded(address: str) -> str:
        path, kind = (folder / unquote(address)).resolve(), mimetypes.guess_type(address)[0] or ""
        if kind.startswith("image/") and path.is_relative_to(folder) and path.is_file():
            return f"data:{kind};base64,{b64encode(path.read_bytes()).decode()}"
        left_out.append(address)
        return ""

    return Handout(markdown_html(assignment.handout, embedded), left_out)
