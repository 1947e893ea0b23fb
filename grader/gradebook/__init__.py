"""From a platform's roster and a graded class to the files that the platform takes back."""

from grader.gradebook.feedback import comment, comments_file
from grader.gradebook.late import LatePenalty, parse_late_penalty
from grader.gradebook.matching import Matcher
from grader.gradebook.roster import Roster
from grader.gradebook.roster_file import parse_roster, read_roster_file
from grader.gradebook.upload import Upload, make_upload

__all__ = [
    "LatePenalty",
    "Matcher",
    "Roster",
    "Upload",
    "comment",
    "comments_file",
    "make_upload",
    "parse_late_penalty",
    "parse_roster",
    "read_roster_file",
]
