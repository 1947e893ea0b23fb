"""All that a browser needs to check one assignment, and which checks it cannot make."""

from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec

from grader.assignment.model import OWN_FILE, Assignment
from grader.assignment.recording import reference_of
from grader.assignment.requirements import libraries
from grader.classroom.files import write_files
from grader.errors import NotInBrowser, UserError
from grader.judge.grading import grade
from grader.judge.result import Status
from grader.judge.rubric import load_rubric
from grader.run.assemble import program_of
from grader.submission.model import Submission
from grader.web import packs, pins
from grader.web.service import KITS, UNRELIABLE, Rehearse
from grader.web.work import File

_OTHERWISE = "The reference solution does not fare as it does here."


class Build(NamedTuple):
    packs: dict[str, bytes]  # by name. Other assignments may have the same
    kit: bytes  # a pack too
    affected: dict[str, str]  # why each of these checks is left to the installed `check`


def build(assignment: Assignment, kit: Mapping[str, bytes], tell: Callable[[str], None]) -> Build:
    """The reference, or else the template, is checked in the browser's Python to see what works there."""
    reference = reference_of(assignment)
    template = Submission("template", assignment.template_files())
    packs.editor()  # the first fetch, so that a missing client or network is all that is said
    tell("Building the page. The first time takes up to a minute.")
    shared = _packs(assignment, kit, [reference, template])
    found = _rehearsed(reference if reference.files else template, [*shared.values(), _kit_pack(assignment, kit, [])])
    usual = _installed(assignment.id, kit, reference) if reference.files else {}
    affected: dict[str, str] = {}
    unreliable = []
    for id, status, message in found:
        cause = next((why for other, why in affected.items() if f"depends on {other}," in message), "")
        if NotInBrowser.ADVICE in message or cause:
            affected[id] = cause or message.partition(NotInBrowser.ADVICE)[0].strip()
        elif status != usual.get(id, status):
            affected[id] = f"{_OTHERWISE} {message}".strip()
            unreliable.append(id)
    return Build(shared, _kit_pack(assignment, kit, unreliable), affected)


def _packs(assignment: Assignment, kit: Mapping[str, bytes], examples: list[Submission]) -> dict[str, bytes]:
    """A library that the assignment shows no sign of is left out, since each student has to download it."""
    programs = [program_of(assignment, each, name) for each in examples for name in assignment.files]
    imports = {name for program in programs for name in program.imports}
    required = libraries(assignment.requires)
    imports |= {library.name.lower() for library in required}
    checks, own_code = assignment.checks, kit.get(OWN_FILE, b"")
    optional = {
        "numpy": (pins.NUMPY, "numpy" in imports or b"numpy" in own_code or "numpy" in assignment.handout.lower()),
        "pytest": (pins.PYTEST, "pytest" in imports or any(check.use.startswith("tests.") for check in checks)),
        "hypothesis": (pins.HYPOTHESIS, b"hypothesis" in own_code or any(check.options.get("own") for check in checks)),
    }
    found = {
        "python": packs.python_pack(),
        "libraries": packs.wheels_pack(pins.GRADER, pins.FROM_LINUX),
        "grader": packs.grader_pack(),
    }
    found |= {name: packs.wheels_pack(wheels) for name, (wheels, is_needed) in optional.items() if is_needed}
    if others := [library for library in required if library.name.lower() not in optional]:
        found["required"] = packs.required_pack(others)
    return found


def _kit_pack(assignment: Assignment, kit: Mapping[str, bytes], unreliable: list[str]) -> bytes:
    files = {(KITS / assignment.id / name).as_posix(): content for name, content in kit.items()}
    return packs.packed({**files, UNRELIABLE.as_posix(): msgspec.json.encode(unreliable)})


def _installed(id: str, kit: Mapping[str, bytes], work: Submission) -> dict[str, Status]:
    """What a student's installed `check` says with this kit."""
    with TemporaryDirectory() as folder:
        write_files(Path(folder, id), kit)
        return {check.id: check.status for check in grade(load_rubric(str(Path(folder, id))), work).checks}


def _rehearsed(work: Submission, all_packs: list[bytes]) -> list[tuple[str, Status, str]]:
    files = tuple(File(path, content) for path, content in {**work.data, **work.files}.items() if path[-1] != "/")
    with TemporaryDirectory() as folder:
        (exchange := Path(folder, "exchange.json")).write_bytes(msgspec.json.encode(Rehearse(files)))
        packs.in_node("ask", exchange, all_packs)
        found = msgspec.json.decode(exchange.read_bytes(), type=list[tuple[str, Status, str]] | dict[str, str])
    if isinstance(found, dict):
        raise UserError(f"The assignment cannot be loaded in a browser: {found['refusal']}")
    return found
