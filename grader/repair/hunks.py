"""What a draft changed, as whole lines of the file that was handed in."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from msgspec.structs import replace

from grader.edits.draft import Draft
from grader.judge.result import Repair

MAX_GAP = 6  # changes with no more unchanged lines between them are shown as one


def repair_of(draft: Draft, score: float | None = None) -> Repair:
    """The draft's changes as one fix. Hunks have the original's line numbers, so apply them from last to first."""
    first, *further = _hunks(draft)
    return replace(first, further=tuple(further), score=score)


def _hunks(draft: Draft) -> Iterator[Repair]:
    source, first_line = draft.original, 1
    for old_text, new_text in zip(source.unit_texts, draft.units, strict=True):
        old, new = old_text.split("\n"), new_text.split("\n")
        for start, stop, new_start, new_stop in _changes(old, new):
            line = first_line + start
            nearest = min(draft.edits, key=lambda edit: max(line - edit.line, edit.line - (first_line + stop - 1), 0))
            place = source.locate(line)
            before, after = "\n".join(old[start:stop]), "\n".join(new[new_start:new_stop])
            yield Repair(place.file, place.line, before, after, nearest.nudge, place.cell)
        first_line += len(old)


def _changes(old: list[str], new: list[str]) -> Iterator[tuple[int, int, int, int]]:
    merged: list[list[int]] = []
    for tag, *span in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag == "equal":
            continue
        if merged and span[0] - merged[-1][1] <= MAX_GAP:
            merged[-1][1::2] = span[1::2]
        else:
            merged.append(span)
    for start, stop, new_start, new_stop in merged:
        if start < stop:
            yield start, stop, new_start, new_stop
        elif start and (old[start - 1].strip() or start == len(old)):  # a new line is shown with the one above it
            yield start - 1, stop, new_start - 1, new_stop
        else:
            yield start, stop + 1, new_start, new_stop + 1
