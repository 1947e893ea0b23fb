"""What the Status cell of Moodle's worksheet says. Its phrases are translated, so they are told apart by shape."""

import re
from typing import NamedTuple

from grader.gradebook.table import fold
from grader.text.dates import LENGTH

JOINT = re.compile(r"\s+-(?=\s|$)")
TITLES = (
    "Status",
    "Statut",
    "Estado",
    "Estatus",
    "Stato",
    "Estat",
    "Stan",
    "Stav",
    "Durum",
    "Статус",
    "状态",
    "ステータス",
)


class Status(NamedTuple):
    mark: str  # see Timing
    granted: str
    draft: bool


def read_status(cell: str) -> Status:
    """Such as "Submitted for grading - 2 days 3 hours late - Extension granted until: Friday, 10 October 2025"."""
    state, *phrases = (phrase.strip() for phrase in JOINT.split(cell))
    mark = granted = ""
    for phrase in phrases:
        if re.search(r"\d{4}", phrase):
            granted = re.sub(r"^\D*[:：]\s*", "", phrase)
        elif length := LENGTH.search(phrase):
            # "Assignment is overdue by: 2 days" counts until today, for work that Moodle has not seen.
            mark = phrase if re.search(r"[:：]|early|früh", phrase) else f"{length[0].strip()} late"
    if fold(state) == "nosubmission":
        mark = state  # the worksheet is older than the download
    # "Draft (not submitted)" is the only state with brackets.
    return Status(mark, granted, bool(re.search(r"[(（]", state)) or fold(state) in ("draft", "reopened"))
