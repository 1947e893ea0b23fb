"""The page that students open, as a static site or as one file."""

import gzip
import json
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from jinja2 import FileSystemLoader
from markupsafe import Markup

from grader.assignment.model import Assignment
from grader.classroom.files import write_output, writing_to
from grader.errors import UserError
from grader.report.html import TEMPLATES, environment
from grader.web import packs, pins
from grader.web.build import Build
from grader.web.handout import handout_of

INDEX = "index.html"
_OFFLINE = "playgrade-offline.js"
_PACKS = "playgrade-*.bin"
_SIGNATURE = b'<script type="application/json" id="self-check">'
_SCRIPTS = ("common.js", "checker.js", "storage.js", "choosing.js", "earlier.js", "player.js", "page.js")


def site_files(assignment: Assignment, build: Build, *, single_file: bool) -> dict[str, bytes]:
    """The files by name, with the page last, so that it never names a pack that is not yet there."""
    parts = {"script": gzip.compress(packs.script("in_browser.js"), mtime=0), **build.packs}
    if single_file:
        return {INDEX: _page(assignment, build, {_embedded(part): len(part) for part in parts.values()}, "")}
    files = {_PACKS.replace("*", f"{name}-{sha256(part).hexdigest()[:12]}"): part for name, part in parts.items()}
    page = _page(assignment, build, {name: len(part) for name, part in files.items()}, _OFFLINE)
    return {**files, _OFFLINE: (packs.STATIC / "offline.js").read_bytes(), INDEX: page}


def require_own_page(path: Path) -> None:
    """Refuse to replace any page but an earlier export."""
    with writing_to(path):
        if path.exists() and not (path.is_file() and _SIGNATURE in path.read_bytes()):
            raise UserError(f"{path} exists and is not a page that `export web` made. Choose another --out.")


def require_public_place(assignment: Assignment, out: Path) -> None:
    """Refuse a folder whose publishing would give the assignment away, or a place that becomes part of it."""
    place, inputs = out.resolve(), (assignment.reference, assignment.template, assignment.folder / "support")
    if any(own.resolve().is_relative_to(place) for own in (assignment.folder, assignment.reference)):
        raise UserError(f"{out} holds the assignment itself, which students must not get. Choose another --out.")
    if any(place.is_relative_to(own.resolve()) for own in inputs):
        raise UserError(f"{out} is among the assignment's own files. Choose another --out.")


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Other files in the folder stay, but for those of an earlier export."""
    for name, content in files.items():
        write_output(folder / name, content)
    with writing_to(folder):
        for path in (*folder.glob(_PACKS), folder / _OFFLINE):
            if path.name not in files:
                path.unlink(missing_ok=True)


def _page(assignment: Assignment, build: Build, sizes: Mapping[str, int], offline: str) -> bytes:
    editor_code, editor_style = packs.editor()
    own_code = "\n".join((packs.STATIC / name).read_text(encoding="utf-8") for name in _SCRIPTS)
    scripts = [Markup(editor_code), Markup(own_code)]
    starter = assignment.template_files()
    settings = {
        "id": assignment.id,
        "parts": [*sizes.items(), (_embedded(build.kit), len(build.kit))],
        "wanted": assignment.files,
        "offline": offline,
        "starter": [{"path": path, "content": b64encode(content).decode()} for path, content in starter.items()],
    }
    folders = [TEMPLATES, Path(__file__).parent / "templates", packs.STATIC]
    pages = environment().overlay(loader=FileSystemLoader(folders))
    page = pages.get_template("self_check.html").render(
        assignment=assignment,
        handout=handout_of(assignment).html,
        affected=list(build.affected),
        has_starter=bool(starter),
        python=pins.PYTHON,
        settings=Markup(json.dumps(settings).replace("<", "\\u003c")),
        editor_style=Markup(editor_style),
        scripts=scripts,
        digests=[b64encode(sha256(script.encode()).digest()).decode() for script in scripts],
    )
    return page.encode()


def _embedded(content: bytes) -> str:
    return f"data:application/octet-stream;base64,{b64encode(content).decode()}"
