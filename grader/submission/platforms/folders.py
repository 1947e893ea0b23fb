"""No platform: a folder, a git clone, a zip or a file for each student, named after the student."""

import re
from collections.abc import Sequence
from dataclasses import replace

from grader.submission import file_names as names
from grader.submission.file_names import Likeness
from grader.submission.items import FileItem, Unreadable
from grader.submission.platforms.claim import Claim, Context, Sorting

_LABELS = "expected.json"  # the verdicts that an assignment's samples should get
_NOT_A_STUDENT = {
    "pyvenv.cfg": "it is a virtual environment",
    "conda-meta": "it is a virtual environment",
    ".playgrade": "it holds Playgrade's own results",
}


def sort(items: Sequence[FileItem], context: Context) -> Sorting:
    folders = {item.name for item in items if item.inside}
    sorting = Sorting()
    for item in items:
        if item.name == _LABELS:
            continue
        if reason := _folder_objection(item) if item.inside else _file_objection(item, folders, context.wanted):
            sorting.unplaced[item.name] = reason
        elif item.inside:
            sorting.claims.append(Claim(item.name, "", replace(item, name="")))
        else:
            id, name = _owner(item.name, context.wanted)
            sorting.claims.append(Claim(id, "", replace(item, name=name)))
    return sorting


def _folder_objection(folder: FileItem) -> str:
    try:
        inside = [item.name for item in folder.inside()] if folder.inside else []
    except Unreadable:
        return ""  # the student's report will say so
    if any(map(names.is_code, inside)):
        return ""
    return next((_NOT_A_STUDENT[name] for name in inside if name in _NOT_A_STUDENT), "")


def _file_objection(item: FileItem, folders: set[str], wanted: Sequence[str]) -> str:
    kind = names.kind_of(item.name)
    if kind in ("picture", "other") or (kind == "document" and folders):
        return f"it {item.fault}" if item.fault else "it is not a student's folder, zip or program"
    if (id := _owner(item.name, wanted)[0]) in folders:
        return f"the folder {id} was graded in its place"
    if is_wanted_itself(item.name, wanted):
        return "its name does not say whose it is"
    return ""


def is_wanted_itself(name: str, wanted: Sequence[str]) -> bool:
    named = [file for file in wanted if file != names.ANY_NOTEBOOK]
    return names.best_likeness(name, named) <= Likeness.SAME


def _owner(name: str, wanted: Sequence[str]) -> tuple[str, str]:
    """The student's id and the file's own name: okafor_part1.py is okafor's part1.py."""
    stem = names.stem_of(name).removesuffix(".tar")
    for file in wanted:
        if names.likeness(name, file) <= Likeness.NEAR and file != names.ANY_NOTEBOOK:
            part = re.escape(names.stem_of(file))
            if match := re.fullmatch(rf"(.+?)[-_. ]+{part}|{part}[-_. ]+(.+)", stem, re.IGNORECASE):
                return match[1] or match[2], file
    # A lone program that is named after its student could not have had the right name.
    lone = len(wanted) == 1 and names.is_script(name) and names.is_script(wanted[0])
    return stem, wanted[0] if lone else name
