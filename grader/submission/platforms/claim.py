"""What the platforms' readers share."""

from dataclasses import dataclass, field

from grader.submission.items import FileItem


@dataclass(frozen=True)
class Context:
    wanted: tuple[str, ...]  # the assignment's file names
    known_ids: frozenset[str]  # from a roster


@dataclass(frozen=True)
class Claim:
    """One item of a download belongs to this student."""

    id: str
    name: str
    item: FileItem | None  # under the student's own name for it; None where an attempt holds no file
    attempt: str = ""  # its time, in a form that sorts
    late: bool = False
    note: str = ""


@dataclass
class Sorting:
    claims: list[Claim] = field(default_factory=list)
    unplaced: dict[str, str] = field(default_factory=dict)  # the reason, by the item's name
