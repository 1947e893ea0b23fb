"""feedback.zip: the reports, laid out as the platform takes them back, and who is not in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.gradebook.matching import Matcher
from grader.gradebook.roster import Roster
from grader.gradebook.upload import Upload
from grader.report.graded import Graded, label
from grader.report.text import one_line
from grader.submission.platforms.claim import Origin

PLATFORMS = ("moodle", "brightspace", "sakai")  # those that take reports back
_REPORT = "report.html"
_LIKE_A_GROUP = re.compile(r"\d|\b(team|gr[ou]+p\w*|groep|[eé]quip[eo]|команда|группа)\b", re.IGNORECASE)


@dataclass
class Returns:
    paths: dict[str, str] = field(default_factory=dict)  # of each report in the zip, by the student's id
    files: dict[str, bytes] = field(default_factory=dict)  # what else it holds
    left_out: list[str] = field(default_factory=list)  # each with the reason
    warnings: list[str] = field(default_factory=list)


def plan_returns(
    platform: str, title: str, students: Sequence[Graded], roster: Roster | None, upload: Upload | None
) -> Returns:
    """Where each report goes. One goes back only with its final grade: in Moodle it would block a later one."""
    returns = Returns()
    matcher = Matcher(roster) if roster else None
    own = matcher if roster and roster.platform == platform else None
    # Sakai reads any file with this word in its path as the comment, and does not check the first folder's name.
    top = re.sub("(?i)(comment)s", r"\1", _as_folder(title)) or "Assignment"
    groups = platform == "moodle" and not own and any(_may_be_a_group(graded.origin, matcher) for graded in students)
    for graded in students:
        reason = graded.waits
        if platform == "moodle":
            path = f"{_as_folder(graded.name) or 'Participant'}_{graded.origin.id}_assignsubmission_file"
            reason = reason or _why_not_to_moodle(graded, own, upload, groups)
        else:
            path = f"{top}/{graded.origin.reply_to}" if platform == "sakai" else graded.origin.reply_to
            if not graded.origin.reply_to:
                reason = reason or "the download does not show the name of the folder for feedback"
        if reason:
            returns.left_out.append(f"{label(graded)}: {reason}")
        else:
            returns.paths[graded.id] = f"{path}/{_REPORT}"
    if platform == "sakai" and own and upload:
        returns.files[f"{top}/grades.csv"] = upload.content
    if platform == "moodle" and not own and returns.paths:
        returns.warnings.append(
            "Without Moodle's worksheet, groups cannot be told from students. If this is group work, give the "
            "worksheet as --roster before you upload feedback.zip, or a report may reach a stranger."
        )
    return returns


def _why_not_to_moodle(graded: Graded, worksheet: Matcher | None, upload: Upload | None, groups: bool) -> str:
    """Moodle places a file by its number alone, and older versions take a group's for a participant's."""
    number = graded.origin.id
    if not number.isdecimal():
        return "the default group has no number by which Moodle could place a file"
    if not worksheet or not upload:
        return "this may be a group's number, and a stranger's too. Give the worksheet as --roster" if groups else ""
    if graded.id not in upload.whole:
        return "its grade is not in upload.csv, and a feedback file would make Moodle skip that grade later"
    stranger = worksheet.with_own_id(number)
    if stranger and stranger not in worksheet.find(graded.origin).owners:
        return f"an older Moodle would give it to {label(stranger)}, who has the group's number. Send it by hand"
    return ""


def _may_be_a_group(origin: Origin, matcher: Matcher | None) -> bool:
    listed = matcher is not None and matcher.find(origin).group
    return listed or not origin.id.isdecimal() or bool(_LIKE_A_GROUP.search(origin.name))


def _as_folder(name: str) -> str:
    # Moodle splits the folder's name at underscores, and passes over names that start with a dot or a tilde.
    return re.sub(r'[_/\\:*?"<>|]', " ", one_line(name)).lstrip(".~ ")
