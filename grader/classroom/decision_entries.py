"""What one action of the staff's is made of, and the words that Playgrade adds to it for the student."""

import re
import secrets
from collections.abc import Iterable, Mapping
from datetime import datetime, timezone
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from grader.basis import Unread
from grader.text.phrasing import counted, points
from grader.text.vocabulary import list_names

FORMAT = 2  # the newest that can be read. Only a lesson is written in it, since 0.1.0 would lose that in a merge
_OF_RULINGS = 1
FIX_REASON = "You get partial credit, since a small fix mends this."

_SHARE_REASON = "Partial credit: see {}."
_REASON_IN_COMMENT = re.compile(
    r"^(?:With a small fix your work earns [\d.]+\. You get that, less [\d.]+ points?|Partial credit: see (\S+))\.\Z",
    re.MULTILINE,
)

Points = Annotated[float, Meta(ge=0)]


class Ruling(Struct, frozen=True, omit_defaults=True):
    """What a person says about one check of one student. With no score and no comment it restores the verdict."""

    student: str
    check: str
    digest: str  # of the files that they saw
    score: Points | None
    max_score: Points
    comment: str = ""
    replaces: tuple[str, ...] = ()  # the entries that stood for this check when they looked
    rewords: tuple[str, ...] = ()  # entries whose points stay, while this comment takes the place of theirs
    lead: str = ""  # set where the score is a share of one figure: the check that the figure was given on
    automatic: Points | None = None  # the grader's score when they looked
    reason: str = ""  # Playgrade's words on where the points come from
    by: str = ""  # who gave the points, if this entry only moved them here from another check

    @property
    def is_remark(self) -> bool:
        """Whether it is a comment without points."""
        return self.score is None and bool(self.comment)


class Lesson(Struct, frozen=True, omit_defaults=True):
    """What a person says that a wording means. With no meanings it withdraws what was said."""

    wording: Unread
    meanings: tuple[tuple[str, str], ...] = ()  # each phrase with its word list
    replaces: tuple[str, ...] = ()  # the entries that stood for this wording when they looked
    openings: tuple[str, ...] = ()  # of the programs that they were shown

    def __post_init__(self) -> None:
        if any(name not in list_names() for _, name in self.meanings):
            raise ValueError("no such word list")


class Entry(Struct, frozen=True, omit_defaults=True):
    """One action, on one line, so that a ruling on a whole group is kept or undone as one."""

    format: int
    id: str
    by: str
    at: Annotated[datetime, Meta(tz=True)]
    rulings: tuple[Ruling, ...] = ()
    undoes: str = ""
    group: bool = False  # it went to everyone who made one mistake
    desk: str = ""  # tells two desks under one name apart; 0.1.0 wrote none
    lesson: Lesson | None = None


def new_entry(by: str, lesson: Lesson | None = None) -> Entry:
    return Entry(FORMAT if lesson else _OF_RULINGS, secrets.token_hex(8), by, datetime.now(timezone.utc), lesson=lesson)


def age(entry: Entry) -> tuple[object, str]:
    return entry.at, entry.id


def replaced_by(entry_ids: Iterable[str], replaces: Mapping[str, Iterable[str]]) -> set[str]:
    """All that these entries replace, through undone ones too: what those replaced stays replaced by successors."""
    replaced: set[str] = set()
    earlier = [other for entry_id in entry_ids for other in replaces[entry_id]]
    while earlier:
        if (entry_id := earlier.pop()) not in replaced and entry_id in replaces:
            replaced.add(entry_id)
            earlier.extend(replaces[entry_id])
    return replaced


def share_reason(lead: str) -> str:
    return _SHARE_REASON.format(lead)


def fix_reason(gain: float, given: float) -> str:
    """It names no total, which other decisions would change."""
    return f"With a small fix your work earns {counted(gain, 'more point')}. You get {points(given)} of them."


def upgraded(entry: Entry) -> Entry:
    """The entry with the lead and the reasons, which 0.1.0 kept inside the comments."""
    if entry.desk or entry.group or any(ruling.score is None for ruling in entry.rulings):
        return entry
    rulings, leads = [], []
    for ruling in entry.rulings:
        if found := _REASON_IN_COMMENT.search(ruling.comment):
            ruling = replace(ruling, comment=ruling.comment[: found.start()].rstrip(), reason=found[0])
            leads.append(found[1] or ruling.check)
        rulings.append(ruling)
    checks = [ruling.check for ruling in rulings]
    lead = next((lead for lead in leads if lead in checks), checks[0] if len(checks) > 1 else "")
    return replace(entry, rulings=tuple(replace(ruling, lead=lead) for ruling in rulings)) if lead or leads else entry
