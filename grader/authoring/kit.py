"""The kit that students get: the assignment's folder, less the reference, the samples and the hidden checks."""

import ast
import json
import zipfile
from dataclasses import replace
from pathlib import Path

from grader.assignment import recording
from grader.assignment.model import OWN_FILE, Assignment, CheckSpec
from grader.assignment.reading import FILE_NAME
from grader.assignment.requirements import quoted
from grader.assignment.yaml_file import read_yaml, yaml_text
from grader.authoring.record import record
from grader.classroom.files import write_files
from grader.errors import UserError
from grader.judge.library import OWN_MODULE
from grader.play.tests.secrecy import is_secret
from grader.submission.file_names import is_code
from grader.submission.pick import picked_path, read_source
from grader.syntax.query import is_docstring, names_in
from grader.text.decoding import decode

MARKER = ".playgrade-kit.json"  # lists what the export wrote, which alone it may replace
FORMAT = 1

_README = """\
# {title}

Install Playgrade as your instructor describes. Then, from the folder that holds `{id}`:

```sh
playgrade start ./{id} my-work
playgrade check ./{id} my-work
```

The first command copies the handout and the starter files into `my-work`. The second checks your work, as often as
you like. Plain `pytest` in `my-work` does the same. Leave the files in `{id}` as they are.
"""
_LIBRARIES = """
This assignment needs libraries. Install them for the Python that runs Playgrade:

```sh
python -m pip install {}
```
"""


def kit_files(assignment: Assignment) -> dict[str, bytes]:
    """The kit's files, by their paths within it."""
    visible = _visible(assignment)
    files = {
        FILE_NAME: _rubric_text(visible).encode(),
        "README.md": _readme(assignment).encode(),
        "handout.md": assignment.handout.encode(),
        recording.FILE_NAME: record(visible),
        OWN_FILE: _own_checks(visible).encode(),
    }
    files = {name: content for name, content in files.items() if content}
    files |= {f"support/{name}": content for name, content in assignment.support.items()}
    files |= {f"template/{name}": content for name, content in assignment.template_files().items()}
    _refuse_leaks(assignment, files)
    return {**files, MARKER: json.dumps({"format": FORMAT, "files": sorted(files)}).encode()}


def is_kit_zip(path: Path) -> bool:
    if not (path.is_file() and zipfile.is_zipfile(path)):
        return False
    with zipfile.ZipFile(path) as archive:
        return any(name.endswith(f"/{MARKER}") for name in archive.namelist())


def write_kit(folder: Path, files: dict[str, bytes]) -> None:
    for name in _earlier_files(folder):
        if name not in files and (folder / name).resolve().is_relative_to(folder.resolve()):
            (folder / name).unlink(missing_ok=True)
    # The marker goes first, so that an export which was cut short can be run again.
    write_files(folder, {MARKER: files[MARKER]} | files)


def _readme(assignment: Assignment) -> str:
    libraries = _LIBRARIES.format(" ".join(map(quoted, assignment.requires))) if assignment.requires else ""
    return _README.format(title=assignment.title, id=assignment.id) + libraries


def _earlier_files(folder: Path) -> list[str]:
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return []
    try:
        marker = json.loads((folder / MARKER).read_bytes())
        if marker["format"] > FORMAT:
            raise UserError(f"{folder} was made by a newer Playgrade. Upgrade, or choose another place with --out.")
        return [str(name) for name in marker["files"]]
    except (OSError, ValueError, KeyError, TypeError):
        raise UserError(f"{folder} exists and is not a kit that Playgrade made. Choose another --out.") from None


def _visible(assignment: Assignment) -> Assignment:
    def shown(check: CheckSpec) -> CheckSpec:
        # The reason for a secret may be a hidden check, which the kit lacks.
        is_kept = check.use.startswith("tests.") and is_secret(assignment, check.options.get("module", ""))
        return replace(check, options={**check.options, "secret": True}) if is_kept else check

    parts = [replace(part, checks=tuple(shown(c) for c in part.checks if not c.hidden)) for part in assignment.parts]
    if not any(part.checks for part in parts):
        raise UserError(f"Every check of {assignment.id} is hidden, so a kit would check nothing.")
    return replace(assignment, parts=tuple(part for part in parts if part.checks))


def _rubric_text(visible: Assignment) -> str:
    data, at = read_yaml(visible.folder / FILE_NAME)
    ids = {check.id for check in visible.checks}
    for name, part in data["parts"].items():
        part["checks"] = {key: check for key, check in part["checks"].items() if f"{name}.{key}" in ids}
    for check in visible.checks:
        if check.use.startswith("tests.") and check.options.get("secret") is True:
            name, _, key = check.id.partition(".")
            entries = data["parts"][name]["checks"]
            # Its wrong modules quote the right one.
            entries[key] = {option: each for option, each in entries[key].items() if option != "wrong"}
            entries[key]["secret"] = True
    data["parts"] = {name: part for name, part in data["parts"].items() if part["checks"]}
    if visible.support:
        data["support"] = [f"support/{name}" for name in visible.support]
    return yaml_text(data, at)


def _own_checks(visible: Assignment) -> str:
    """checks.py with only the definitions that visible checks use. Comments go too, as they may tell of the rest."""
    uses = (check.use.partition(".") for check in visible.checks)
    needed = {name for module, _, name in uses if module == OWN_MODULE}
    if not needed:
        return ""
    statements = ast.parse(decode((visible.folder / OWN_FILE).read_bytes())[0]).body
    statements = [each for each in statements if not is_docstring(each)]
    defined = {name for statement in statements for name in _defined(statement)}
    kept: list[ast.stmt] = []
    while more := [each for each in statements if each not in kept and _is_needed(each, needed, defined)]:
        kept += more
        needed |= {name for statement in more for name in names_in(statement)}
    return ast.unparse(ast.Module([statement for statement in statements if statement in kept], [])) + "\n"


def _is_needed(statement: ast.stmt, needed: set[str], defined: set[str]) -> bool:
    # A statement that defines nothing, such as CASES.append(...), goes with what it mentions.
    about = _defined(statement) or defined.intersection(names_in(statement))
    return not about or bool(about & needed)


def _defined(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if not isinstance(statement, ast.Assign | ast.AnnAssign | ast.AugAssign):
        return set()
    targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
    return {name for target in targets for name in names_in(target)}


def _refuse_leaks(assignment: Assignment, files: dict[str, bytes]) -> None:
    reference = recording.reference_of(assignment)
    for name in filter(None, (picked_path(reference, wanted, assignment.files) for wanted in assignment.files)):
        if words := _words_of(name, reference.files.get(name, b"")):
            for path, content in files.items():
                if is_code(path) and _words_of(path, content) == words:
                    raise UserError(f"{path} is a copy of the reference's {name}, so the kit would give it away.")


def _words_of(name: str, content: bytes) -> list[str]:
    """What is written in a script or a notebook. Clearing a notebook's outputs does not change it."""
    source = read_source(name, content)
    return " ".join([source.text, *(cell.markdown for cell in source.texts)]).split()
