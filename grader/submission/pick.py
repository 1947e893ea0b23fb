"""Finding the file that a part of an assignment asks for, and reading it as code."""

import ast
import re
import sys
from dataclasses import replace

from grader.submission import file_names as names
from grader.submission.file_names import ANY_NOTEBOOK, Likeness
from grader.submission.items import is_limit, is_machine_fault, megabytes
from grader.submission.missing import explain_missing, listed, title_of
from grader.submission.model import Submission
from grader.syntax.parsing import MAX_BYTES, too_long
from grader.syntax.problem import Problem
from grader.syntax.query import import_aliases, imported_names, names_in, stored_names
from grader.syntax.source import Source
from grader.text.decoding import decode

_NOT_CODE = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a Word document or a zip archive",
    b"\xd0\xcf\x11\xe0": "a Word document",
    b"{\\rtf": "a Rich Text document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
# Python has these before it looks at a program's folder.
_LOADED_AT_START = {*sys.builtin_module_names, "abc", "codecs", "encodings", "io", "os", "site", "stat"}
_NOT_READ = "handed in a file that could not be read"
_WEB_PAGE = re.compile(r"\s*<(!doctype html|html)", re.IGNORECASE)
_NOTEBOOK_JSON = re.compile(r'\s*\{\s*"(cells|nbformat|nbformat_minor|metadata)"\s*:')


def read_source(name: str, content: bytes) -> Source:
    """A script or a notebook, however it was saved."""
    text, note = decode(content[:MAX_BYTES])
    start = text[:4000]
    if kind := _other_kind(content, start):
        wanted = "the notebook itself (File > Download > .ipynb)" if names.is_notebook(name) else "it as plain text"
        message = f"{name} is {kind}, not Python code, whatever its name says. Save {wanted} from your code editor."
        return _unreadable(name, message, f"handed in {kind} in place of code")
    if not text.strip():
        return _unreadable(
            name, f"{name} is empty. Did you save it after writing your code?", "handed in an empty file"
        )
    if names.is_notebook(name) or _NOTEBOOK_JSON.match(start):
        from grader.submission.notebook import read_notebook

        return read_notebook(name, content)
    if "Colab" in start:  # spares every other script the import
        from grader.submission.notebook import is_colab_export, read_colab_export

        if is_colab_export(text):
            return read_colab_export(name, decode(content)[0])
    if len(content) > MAX_BYTES:
        return Source(name, unreadable=too_long(f"{name} has {megabytes(len(content))}"))
    return Source(name, text, notes=(f"{name}: {note} That costs you nothing here.",) if note else ())


def _other_kind(content: bytes, start: str) -> str:
    for mark, kind in _NOT_CODE.items():
        if content.startswith(mark):
            return kind
    if start.count("\x00") > 10:
        return "a binary file"
    return "a web page" if _WEB_PAGE.match(start) else ""


def _unreadable(name: str, message: str, mistake: str, *, waits: bool = False) -> Source:
    return Source(name, unreadable=Problem(message, mistake=mistake, waits=waits))


def pick_source(submission: Submission, wanted: str, others: tuple[str, ...] = ()) -> Source:
    """The file that answers to `wanted`, a name or `*.ipynb`. `others` are the assignment's other files."""
    paths, candidates = _candidates(submission, wanted, others)
    best = _best(submission, candidates, wanted)
    if closed := _closed_rival(submission, paths, best, wanted):
        return _unreadable(wanted, f"{closed} {submission.unread[closed]}.", _NOT_READ, waits=True)
    if not best:
        return Source(wanted, unreadable=explain_missing(submission, wanted, paths))
    path, *rivals = best
    if rivals:
        return _unreadable(
            wanted, _which_one(wanted, [path, *rivals]), f"handed in several versions of {title_of(wanted)}"
        )
    if path not in submission.files:
        fault = submission.unread[path] or "was not read"
        return _unreadable(path, f"{path} {fault}.", _NOT_READ, waits=is_limit(fault))
    source = read_source(path, submission.files[path])
    notes = [*_naming_notes(submission, path, wanted, candidates), *source.notes, *_shadow_warnings(submission, source)]
    return source if tuple(notes) == source.notes else replace(source, notes=tuple(notes))


def picked_path(submission: Submission, wanted: str, all_wanted: tuple[str, ...]) -> str | None:
    """The path of the one file that answers to `wanted`. It is not read as code."""
    _, candidates = _candidates(submission, wanted, tuple(name for name in all_wanted if name != wanted))
    best = _best(submission, candidates, wanted)
    return best[0] if len(best) == 1 else None


def _candidates(submission: Submission, wanted: str, others: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """The paths that no other file of the assignment claims, and those of them that could be `wanted`."""
    paths = [
        path for path in sorted({*submission.files, *submission.unread}) if not _is_for_others(path, wanted, others)
    ]
    return paths, _by_name(submission, paths, wanted) or _stand_ins(submission, paths, wanted, others)


def _closed_rival(submission: Submission, paths: list[str], best: list[str], wanted: str) -> str | None:
    """A path that this machine did not let the grader read, and that may be the wanted file or hold it."""
    closed = [path for path in paths if is_machine_fault(submission.unread.get(path, ""))]
    is_certain = len(best) == 1 and "/" not in best[0] and names.likeness(best[0], wanted) == Likeness.EXACT
    return next((path for path in (*best, *([] if is_certain else closed)) if path in closed), None)


def _is_for_others(path: str, wanted: str, others: tuple[str, ...]) -> bool:
    theirs = names.best_likeness(path, (other for other in others if other != ANY_NOTEBOOK))
    if wanted == ANY_NOTEBOOK:
        return theirs < Likeness.NONE
    return theirs < names.likeness(path, wanted) and not path.endswith(f"/{wanted}")


def _by_name(submission: Submission, paths: list[str], wanted: str) -> list[str]:
    def fits(path: str) -> bool:
        likeness = names.likeness(path, wanted)
        if likeness == Likeness.NEAR:  # game_tools.py is near game.py, but is no version of it if it is imported
            return not _is_helper(submission, path, list(filter(names.is_script, submission.files)))
        return likeness <= Likeness.SAME

    return list(filter(fits, paths))


def _stand_ins(submission: Submission, paths: list[str], wanted: str, others: tuple[str, ...]) -> list[str]:
    """Code files with unrelated names that may be the wanted one. There are none if several files are wanted."""
    if others and wanted != ANY_NOTEBOOK:
        return []
    # Only at the top, or `check` in a home folder would run some unrelated script from deep inside it.
    level = min((path.count("/") for path in paths if not names.has_ending(path, ".md", ".txt")), default=0)
    code = [path for path in paths if names.is_code(path) and path.count("/") == level]
    if names.is_notebook(wanted) and (notebooks := list(filter(names.is_notebook, code))):
        return notebooks
    scripts = list(filter(names.is_script, code))
    return [script for script in scripts if not _is_helper(submission, script, scripts)] or scripts


def _is_helper(submission: Submission, path: str, scripts: list[str]) -> bool:
    if re.match(r"test_|conftest\.|__init__\.", names.base_name(path)):
        return True
    return any(names.mentions(submission.files.get(other, b""), path) for other in scripts if other != path)


def _best(submission: Submission, candidates: list[str], wanted: str) -> list[str]:
    """The candidates with the best claim, and of equal files only one."""

    def claim(path: str) -> tuple[bool, bool, int, Likeness]:
        likeness = names.likeness(path, wanted)
        return path != wanted, likeness > Likeness.SAME, path.count("/"), likeness

    best = min(map(claim, candidates), default=None)
    distinct: dict[bytes | str, str] = {}
    for path in sorted(candidates, key=len):
        if claim(path) == best:
            distinct.setdefault(submission.files.get(path, path), path)
    return sorted(distinct.values())


def _which_one(wanted: str, paths: list[str]) -> str:
    if wanted == ANY_NOTEBOOK:
        kind = "notebooks" if names.is_notebook(paths[0]) else "scripts and no notebook"
        return f"There are {len(paths)} {kind}: {listed(paths)}. Hand in only the one that should be graded."
    return f"Several files could be {wanted}: {listed(paths)}. Keep the one to be graded, and name it {wanted}."


def _naming_notes(submission: Submission, path: str, wanted: str, candidates: list[str]) -> list[str]:
    notes = []
    if wanted == ANY_NOTEBOOK and not names.is_notebook(path):
        notes.append(f"There is no notebook (.ipynb), so {path} was graded in its place.")
    elif names.likeness(path, wanted) != Likeness.EXACT:
        notes.append(f"{path} was graded as {wanted}. Name it exactly {wanted}.")
    elif "/" in path and path != wanted:
        notes.append(f"{names.base_name(path)} was found in the folder {names.folder_of(path)}.")
    if passed_over := [other for other in candidates if submission.files.get(other) != submission.files[path]]:
        notes.append(f"{path} was graded, and not {listed(passed_over)}.")
    return notes


def stands_in_for(own: Source, module: str, importer: Source) -> bool:
    """Whether a file with a standard module's name is meant in its place: it has all that the importer takes."""
    taken = {name.split(".")[1] for name in imported_names(importer.nodes) if name.startswith(f"{module}.")}
    defined = {node.name for node in own.nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    defined |= stored_names(own.nodes)
    if module in import_aliases(importer.nodes).get("*", ()):
        taken |= defined & set(names_in(importer.tree)) - stored_names(importer.nodes)
    return bool(taken) and taken <= defined and module not in own.imports and module not in _LOADED_AT_START


def _shadow_warnings(submission: Submission, source: Source) -> list[str]:
    """A note for each file that the student's own Python would import in place of a library, such as random.py."""
    folder = names.folder_of(source.name)
    beside = {names.base_name(path): path for path in sorted(submission.files) if names.folder_of(path) == folder}
    modules = [name[:-3] for name in beside if name.endswith(".py") and name[:-3] in sys.stdlib_module_names]
    return [
        f"Your file {module}.py has the name of Python's own {module} module, so on your computer `import {module}` "
        f"finds your file instead. It was graded with Python's module. Rename or delete {module}.py."
        for module in modules
        if (module == "random" or module in source.imports)
        and not stands_in_for(read_source(f"{module}.py", submission.files[beside[f"{module}.py"]]), module, source)
    ]
