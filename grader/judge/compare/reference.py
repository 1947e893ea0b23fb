"""What the reference solution does, asked once for a whole class and kept in recorded.json.

A student's kit and the wheel hold that file in place of the reference. The instructor's run reads it too, for as long
as the reference is unchanged, so both judge the same inputs whichever version of Hypothesis each has.
"""

import ast
import hashlib
from collections.abc import Callable
from typing import Any, TypeVar, get_type_hints

import msgspec
from msgspec import Raw, Struct

from grader.assignment.model import Assignment
from grader.errors import Undecided, UserError
from grader.judge.library import OWN_FILE
from grader.judge.work import Work
from grader.run.assemble import program_of
from grader.run.program import Program
from grader.run.session import Session
from grader.submission.model import Submission, read_submission

T = TypeVar("T")
FORMAT = 1
FILE_NAME = "recorded.json"


class Recording(Struct, frozen=True):
    format: int = FORMAT
    reference: str = ""  # a digest of all that the answers depend on
    answers: dict[str, Raw] = {}


class RubricFault(Undecided):
    """The assignment is at fault, so the student loses nothing."""


def from_reference(work: Work, ask: Callable[..., T], *arguments: object) -> T:
    """`ask(session, *arguments)` on the reference solution, or its recorded answer.

    The arguments and the answer are plain data, and `ask` has a return annotation by which the answer is read back.
    """
    digest = hashlib.sha256(msgspec.json.encode((work.part.file, arguments), order="deterministic")).hexdigest()
    key = f"{ask.__name__}:{digest[:16]}"
    answers = work.assignment.memo.setdefault("answers", {})
    if key not in answers:
        try:
            answers[key] = _answer(work, key, ask, arguments)
        except RubricFault as fault:
            answers[key] = fault
    if isinstance(answers[key], RubricFault):
        raise Undecided(f"The assignment has a fault, which costs you nothing. {answers[key]}")
    return answers[key]  # type: ignore[no-any-return]


def _answer(work: Work, key: str, ask: Callable[..., T], arguments: tuple[object, ...]) -> T:
    kind = get_type_hints(ask).get("return", Any)
    recorded = _usable_recording(work.assignment).answers.get(key)
    if recorded is None:
        program = reference_program(work)
        if program is None:
            raise RubricFault(
                f"There is no reference solution for {work.part.file}, and {FILE_NAME} holds nothing for "
                f"{work.spec.id} as it now stands. `playgrade export student` records it."
            )
        with Session(program) as session:
            try:
                recorded = Raw(msgspec.json.encode(ask(session, *arguments)))
            except RubricFault as fault:
                raise RubricFault(str(work.spec.origin.error(str(fault)))) from None
    try:
        # A fresh answer is read back too, so that it is exactly what a kit would hold.
        return msgspec.json.decode(recorded, type=kind)  # type: ignore[no-any-return]
    except msgspec.DecodeError as error:
        raise RubricFault(f"The recorded values of {work.spec.id} cannot be read: {error}.") from None


def reference_program(work: Work) -> Program | None:
    assignment, name = work.assignment, work.part.file
    if ("program", name) not in assignment.memo:
        program = program_of(assignment, reference_of(assignment), name)
        source = program.source
        if source.problem and not source.unreadable:
            raise RubricFault(f"The reference's {source.name}, line {source.problem.line}: {source.problem.message}")
        assignment.memo["program", name] = None if source.unreadable else program
    return assignment.memo["program", name]  # type: ignore[no-any-return]


def reference_of(assignment: Assignment) -> Submission:
    """It has no files in a kit or a wheel."""
    if "reference" not in assignment.memo:
        present = assignment.reference.is_dir() and any(assignment.reference.iterdir())
        found = read_submission([assignment.reference], "reference") if present else Submission("reference", {})
        assignment.memo["reference"] = found
    return assignment.memo["reference"]  # type: ignore[no-any-return]


def constants_of(program: Program) -> set[float]:
    """The numbers written in a program, which are where its behaviour is likely to change."""
    written = (node.value for node in program.nodes if isinstance(node, ast.Constant))
    numbers = [value for value in written if isinstance(value, int | float) and abs(value) < 1e15]
    return {sign * number for number in numbers for sign in (1, -1)}


def recording_of(assignment: Assignment) -> bytes:
    """The file that holds every answer asked for so far, or nothing if there is none."""
    answers = dict(sorted(assignment.memo.get("answers", {}).items()))
    if not answers:
        return b""
    entries = b",\n".join(b' "%s": %s' % (key.encode(), msgspec.json.encode(each)) for key, each in answers.items())
    digest = _digest(assignment).encode()
    return b'{"format": %d, "reference": "%s", "answers": {\n%s\n}}\n' % (FORMAT, digest, entries)


def read_recording(assignment: Assignment) -> Recording:
    path = assignment.folder / FILE_NAME
    if not path.is_file():
        return Recording()
    try:
        recording = msgspec.json.decode(path.read_bytes().removeprefix(b"\xef\xbb\xbf"), type=Recording)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UserError(f"{path} is damaged ({error}). Delete it, and export or fetch the kit again.") from None
    if recording.format > FORMAT:
        raise UserError(f"{path} has format {recording.format}, but this Playgrade reads {FORMAT}. Upgrade Playgrade.")
    return recording


def _usable_recording(assignment: Assignment) -> Recording:
    if "recording" not in assignment.memo:
        try:
            recording = read_recording(assignment)
        except UserError as error:
            raise RubricFault(str(error)) from None
        stale = reference_of(assignment).files and recording.reference != _digest(assignment)
        assignment.memo["recording"] = Recording() if stale else recording
    return assignment.memo["recording"]  # type: ignore[no-any-return]


def _digest(assignment: Assignment) -> str:
    own = assignment.folder / OWN_FILE
    groups = [reference_of(assignment).files, assignment.support, {OWN_FILE: own.read_bytes()} if own.is_file() else {}]
    # Git may change line ends on the way to another machine.
    files = [{name: content.replace(b"\r\n", b"\n") for name, content in group.items()} for group in groups]
    return hashlib.sha256(msgspec.json.encode((files, assignment.prelude), order="deterministic")).hexdigest()[:16]
