"""What the platforms' readers share."""

from dataclasses import dataclass, field

from msgspec import Struct

from grader.submission.items import FileItem


@dataclass(frozen=True)
class Context:
    wanted: tuple[str, ...]  # the assignment's file names
    known_ids: frozenset[str]  # from a roster


class Origin(Struct, frozen=True, omit_defaults=True):
    """What a download says of a submission, besides its files."""

    platform: str
    id: str
    name: str = ""  # as the download spells it. It may be a group's
    submitted: str = ""  # in ISO form, or as it was found if it cannot be read
    reply_to: str = ""  # the folder of feedback.zip in which the platform looks for the report
    doubt: str = ""  # why these may be the wrong files


@dataclass(frozen=True)
class Claim:
    """One item of a download belongs to this student."""

    id: str
    name: str
    item: FileItem | None  # under the student's own name for it; None where an attempt holds no file
    attempt: str = ""  # its time: see Origin.submitted
    late: bool = False
    note: str = ""
    source: FileItem | None = None  # the item as the download names it, where 0.1.0 may have taken that for the id
    reply_to: str = ""
    doubt: str = ""


@dataclass
class Sorting:
    claims: list[Claim] = field(default_factory=list)
    unplaced: dict[str, str] = field(default_factory=dict)  # the reason, by the item's name
    sheet: FileItem | None = None  # a roster that comes with the download
    wrapper: str = ""  # the name of the folder that holds the class
