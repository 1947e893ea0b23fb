"""From a platform's roster and a graded class to the files that the platform takes back."""

from grader.gradebook.feedback import comment, comments_file, moodle_feedback
from grader.gradebook.late import LatePenalty, parse_late_penalty
from grader.gradebook.roster import Roster
from grader.gradebook.roster_file import parse_roster, read_roster
from grader.gradebook.upload import Upload, make_upload

__all__ = [
    "LatePenalty",
    "Roster",
    "Upload",
    "comment",
    "comments_file",
    "make_upload",
    "moodle_feedback",
    "parse_late_penalty",
    "parse_roster",
    "read_roster",
]
