"""Canvas's "Download Submissions": `<name>_[LATE_]<user id>_<attachment id>_<file>`, for the current attempt only."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from grader.submission import file_names as names
from grader.submission.file_names import Likeness
from grader.submission.items import FileItem
from grader.submission.model import Submission
from grader.submission.platforms.claim import Claim, Context, Sorting

_REST = r"_(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<typed>text\.html|link\.html))"
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]+)" + _REST, re.DOTALL)
# Python's \w lacks the combining marks and joiners that a name keeps, as in Hindi, Thai and Turkish.
_OWNER = re.compile(r"[\w\x80-\U0010ffff-]*")
_AFTER_NAME = re.compile(r"_(?P<late>LATE_|late_)?(?P<id>\d+)" + _REST, re.DOTALL)
# Canvas puts it before the whole run of endings, when a student uploads a name that they have used before.
_CLASH_SUFFIX = re.compile(r"-(?:\d+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(?:\.[A-Za-z]\w*)*$)")


@dataclass(frozen=True)
class _Reading:
    name: str
    id: str
    attachment: str
    file: str
    late: bool

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.id), len(self.attachment)


def sort(items: Sequence[FileItem], context: Context) -> Sorting:
    readings = {item.name: list(_readings(item.name)) for item in items}
    clear = Counter(found[0].shape for found in readings.values() if len(found) == 1 and found[0].attachment)
    usual = clear.most_common(1)[0][0] if clear else None
    sorting, uploads = Sorting(), defaultdict(list)
    for item in items:
        if not readings[item.name]:
            sorting.unplaced[item.name] = "its name is not in Canvas's form"
        else:
            reading = min(readings[item.name], key=lambda reading: _doubt(reading, usual, context))
            uploads[reading.id].append((reading, item))
    # Canvas gives an id to one name. Files such as okafor_2025_10_game.py and roy_2025_10_game.py are not its work.
    if sum(len({reading.name for reading, _ in own}) > 1 for own in uploads.values()) * 4 > len(uploads):
        return Sorting()
    for own in uploads.values():
        sorting.claims += _newest_of_each_file(own, context.wanted)
    return sorting


def _readings(name: str) -> Iterator[_Reading]:
    """Each way to split a file's name. There are two if the student's name ends, or the file's starts, in a number."""
    matches = [("", _ANONYMOUS.fullmatch(name))]
    if not matches[0][1]:
        cuts = [at for at, letter in enumerate(name) if letter == "_" and _OWNER.fullmatch(name, 0, at)]
        # A name is in lower case, and has no number between two underscores.
        owners = [name[:at] for at in cuts if name[:at] == name[:at].lower() and not re.search(r"_\d+_", name[:at])]
        matches = [(owner, _AFTER_NAME.fullmatch(name, len(owner))) for owner in owners]
    for owner, match in matches:
        if match:
            file = match["file"] or match["typed"]
            yield _Reading(owner, match["id"], match["attachment"] or "", file, bool(match["late"]))
            if match["late"]:
                return


def _doubt(reading: _Reading, usual: tuple[int, int] | None, context: Context) -> tuple[bool, bool, int]:
    """A sort key that puts the likeliest reading first: by the roster, then by the length of the class's other ids."""
    oddness = int(min(len(reading.id), len(reading.attachment or "???")) < 3)
    if usual:
        oddness = abs(len(reading.id) - usual[0]) + (
            abs(len(reading.attachment) - usual[1]) if reading.attachment else 0
        )
    return reading.id not in context.known_ids, not reading.late, oddness


def _newest_of_each_file(uploads: list[tuple[_Reading, FileItem]], wanted: Sequence[str]) -> Iterator[Claim]:
    own_names = {reading.file for reading, _ in uploads}
    newest: dict[str, _Reading] = {}
    for reading, item in sorted(uploads, key=lambda upload: int(upload[0].attachment or 0), reverse=True):
        plain = _CLASH_SUFFIX.sub("", reading.file, count=1)
        as_it_is, without = names.best_likeness(reading.file, wanted), names.best_likeness(plain, wanted)
        # The suffix cannot be told from a student's own lab-1.py, so it goes only where the name is known without it.
        known = plain in own_names or (without <= Likeness.SAME and as_it_is != Likeness.EXACT)
        file = plain if known and reading.file not in wanted else reading.file
        claim = Claim(reading.id, reading.name, replace(item, name=file), late=reading.late, source=item)
        if newest.setdefault(file, reading) is not reading:
            claim = replace(claim, item=None, note=f"{file} was uploaded more than once. The newest copy was graded.")
        yield claim


def with_helpers_renamed(submission: Submission) -> Submission:
    """The submission with helper-1.py named helper.py again, where its code imports that name."""
    files = dict(submission.files)
    code = [content for path, content in files.items() if names.is_code(path)]
    for path in submission.files:
        plain = _CLASH_SUFFIX.sub("", path, count=1)
        if plain not in files and any(names.mentions(content, plain) for content in code):
            files[plain] = files.pop(path)
    return replace(submission, files=files)
