"""Packs: the files of the browser's Python, compressed in a few groups that are each built once and cached."""

import gzip
import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.assignment.requirements import Library
from grader.cache import cached
from grader.classroom.files import files_under, write_files
from grader.errors import UserError
from grader.web import clients, pins
from grader.web.clients import Files

STATIC = Path(__file__).parent / "static"
_GRADER = Path(__file__).parent.parent
_STANDARD = f"/lib/python{pins.PYTHON}/"
_SITE = f"{_STANDARD}site-packages/"
_REQUIRED = f"{_STANDARD}required/site-packages/"
# What no check in a browser can use.
_UNUSED = re.compile(
    r"(_?pyodide|site-packages|hypothesis/extra/hypofuzz|numpy/(f2py|_core/include))\b"
    r"|pygments/(lexers/(?!(__init__|_mapping|python|diff)\.)|styles/(?!(__init__|_mapping|default)\.))"
    r"|grader/(authoring|builtin|cli|desk|gradebook|gradescope|similar|strategies|web/static|web/templates)/"
    r"|.*(/tests/(?<!play/tests/)|\.(pyi|pxd|a)$|_tests\.cpython|-linux-gnu\.so$)"
)


def packed(files: Files) -> bytes:
    """Gzip of a line of JSON with each path and size, and then the contents. static/python.js reads it."""
    index = json.dumps([[path, len(content)] for path, content in files.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), compresslevel=6, mtime=0)


def script(last: str) -> bytes:
    """The JavaScript that runs the grader, as one module. `last` is the file that sets it going."""
    own = [(STATIC / name).read_bytes() for name in ("python.js", "processes.js", "grader.js", last)]
    return b"\n".join([_kept("loader", pins.PYODIDE, lambda: _pyodide()["pyodide.asm.mjs"]), *own])


def editor() -> tuple[str, str]:
    """The editor's script and its style."""

    def make() -> bytes:
        files = clients.npm_files(pins.EDITOR)
        code = [b"/*\n" + files["LICENSE"] + b"*/", files["lib/codemirror.js"], files["mode/python/python.js"]]
        return b"\n".join(code) + b"\0" + files["lib/codemirror.css"]

    code, _, style = _kept("editor", pins.EDITOR, make).decode().partition("\0")
    return code, style


def python_pack() -> bytes:
    def make() -> bytes:
        wasm = {"/python.wasm": _pyodide()["pyodide.asm.wasm"]}
        sources = _placed(_STANDARD, clients.zip_files(_pyodide()["python_stdlib.zip"]))
        return packed(wasm | _compiled(sources, packed(wasm | sources), "shrink"))

    return _kept("python", pins.PYODIDE, make)


def wheels_pack(wheels: Sequence[pins.Wheel], from_linux: Sequence[pins.Wheel] = ()) -> bytes:
    def make() -> bytes:
        files = clients.pinned_files(wheels, pins.PLATFORM)
        files |= clients.pinned_files(from_linux, pins.LINUX) if from_linux else {}
        return packed(_compiled(_placed(_SITE, files), python_pack()))

    return _kept("wheels", (pins.PYODIDE, wheels, from_linux), make)


def grader_pack() -> bytes:
    files = _placed(_SITE, {f"grader/{name}": path.read_bytes() for name, path in files_under(_GRADER)})
    digest = sha256(repr(files).encode()).hexdigest()
    return _kept("grader", (pins.PYODIDE, digest), lambda: packed(_compiled(files, python_pack())))


def required_pack(libraries: Sequence[Library]) -> bytes:
    """Those of the assignment's libraries that a browser can have, in the installed version if possible."""

    def make() -> bytes:
        wanted: list[str] = []
        files: Files = {}
        for library in libraries:
            for choice in ([library.required, f"{library.name}=={library.version}"], [library.required]):
                with suppress(clients.NoWheel):
                    files = clients.required_files([*wanted, *choice], pins.PLATFORM)
                    wanted += choice
                    break
        return packed({_REQUIRED + name: content for name, content in files.items()})

    return _kept("required", (pins.PYODIDE, libraries), make)


def in_node(job: str, place: Path, packs: Sequence[bytes]) -> None:
    """Run a job of static/in_node.js."""
    with TemporaryDirectory() as folder:
        names = [f"{number}.pack" for number in range(len(packs))]
        write_files(Path(folder), {"job.mjs": script("in_node.js"), **dict(zip(names, packs, strict=True))})
        if complaint := clients.run([clients.program("node"), "job.mjs", job, str(place), *names], folder):
            cause = next((line for line in reversed(complaint.splitlines()) if "Error" in line), complaint)[:200]
            raise UserError(f"Node.js could not run the browser's Python ({cause}). It needs version 20 or later.")


def _compiled(files: Files, python: bytes, job: str = "compile") -> Files:
    """The files with bytecode in place of source, which a browser would take ten seconds to compile."""
    sources = {path: content for path, content in files.items() if path.endswith(".py")}
    with TemporaryDirectory() as name:
        write_files(folder := Path(name), {path[1:]: content for path, content in sources.items()})
        in_node(job, folder, [python])
        done = {f"/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in sorted(folder.rglob("*.pyc"))}
    return {path: content for path, content in files.items() if f"{path}c" not in done} | done


def _placed(folder: str, files: Files) -> Files:
    return {folder + name: content for name, content in files.items() if not _UNUSED.match(name)}


@cache
def _pyodide() -> Files:
    return clients.npm_files(pins.PYODIDE)


def _kept(name: str, basis: object, make: Callable[[], bytes]) -> bytes:
    recipe = sha256(Path(__file__).read_bytes() + (STATIC / "in_node.js").read_bytes()).hexdigest()
    return cached(repr(("web", name, basis, recipe)), make)
