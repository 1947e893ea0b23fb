"""recorded.json: what the reference solution does, for the places that have no reference.

A student's kit and the wheel hold that file in place of the reference. The instructor's run reads it too, for as long
as the reference is unchanged, so both judge the same inputs whichever version of Hypothesis each has.
"""

import hashlib

import msgspec
from msgspec import Raw, Struct

from grader.assignment.model import OWN_FILE, Assignment
from grader.assignment.requirements import installed_versions
from grader.errors import RubricFault, UserError
from grader.submission.model import Submission, read_submission

FORMAT = 1
FILE_NAME = "recorded.json"


class Recording(Struct, frozen=True):
    format: int = FORMAT
    reference: str = ""  # a digest of all that the answers depend on
    answers: dict[str, Raw] = {}


def reference_of(assignment: Assignment) -> Submission:
    """The reference solution, which has no files in a kit or a wheel."""
    if "reference" not in assignment.memo:
        present = assignment.reference.is_dir() and any(assignment.reference.iterdir())
        found = read_submission([assignment.reference], "reference") if present else Submission("reference", {})
        assignment.memo["reference"] = found
    return assignment.memo["reference"]  # type: ignore[no-any-return]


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


def usable_recording(assignment: Assignment) -> Recording:
    """The recording, or an empty one if the reference has changed since."""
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
    basis = (files, assignment.prelude, *installed_versions(assignment.requires))
    return hashlib.sha256(msgspec.json.encode(basis, order="deterministic")).hexdigest()[:16]
