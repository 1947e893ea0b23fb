"""Telling a student why none of their files is the one that is asked for."""

from collections.abc import Sequence

from grader.submission import file_names as names
from grader.submission.file_names import ANY_NOTEBOOK, Likeness
from grader.submission.items import is_limit
from grader.submission.model import Submission
from grader.syntax.problem import Problem
from grader.text.phrasing import series

MOST_NAMES = 6


def explain_missing(submission: Submission, wanted: str, unclaimed: Sequence[str]) -> Problem:
    """The message for a missing file. `unclaimed` are the files that no other part of the assignment asks for."""
    title = title_of(wanted)
    opening = "There is no notebook (.ipynb)." if wanted == ANY_NOTEBOOK else f"There is no file named {wanted}."
    if cause := _closed_archive(submission, unclaimed):
        mistake = "handed in an archive that could not be opened"
        return Problem(f"{opening} {cause}", mistake=mistake, waits=is_limit(cause))
    if cause := _other_format(wanted, unclaimed):
        return Problem(f"{opening} {cause}", mistake=f"handed in {title} in another format")
    # The file may be in a folder that a limit kept closed.
    closed = [f" {path} {why}." for path, why in submission.left_out.items() if "folders" in why and is_limit(why)]
    message = f"{opening} {_what_is_there(submission, wanted, unclaimed)}{''.join(closed[:1])}"
    return Problem(message, mistake=f"left out {title}", waits=bool(closed))


def _closed_archive(submission: Submission, paths: Sequence[str]) -> str:
    for path in paths:
        if names.kind_of(path) == "zip" and submission.unread.get(path):
            return f"{path} was not opened, because it {submission.unread[path]}. Hand in the files themselves."
        if names.kind_of(path) == "archive":
            return f"{path} was not opened, because only zip archives are. Hand in the files themselves."
    return ""


def _other_format(wanted: str, paths: Sequence[str]) -> str:
    for path in sorted(paths, key=lambda path: path.count("/")):
        if wanted == ANY_NOTEBOOK:
            if names.kind_of(path) == "document" and "/" not in path and not _is_text_entry(path):
                return f"{path} cannot be run. Hand in the notebook itself (File > Download > .ipynb), not an export."
        elif names.stem_likeness(path, wanted) < Likeness.NONE:
            if names.is_notebook(path):
                return f"{path} is a notebook. Download it as a Python file, and name that {wanted}."
            if names.kind_of(path) in ("document", "picture"):
                return f"{path} cannot be run. Hand in the file that your code editor saves, named {wanted}."
    return ""


def _is_text_entry(path: str) -> bool:
    """Whether it is the file that a platform makes of a text or a link typed into its page."""
    return path in ("text.html", "link.html", "onlinetext.html")


def _what_is_there(submission: Submission, wanted: str, unclaimed: Sequence[str]) -> str:
    paths = {*submission.files, *submission.unread}
    everything = sorted(paths, key=lambda path: (path.count("/"), not names.is_code(path), path))
    if submission.uploaded:
        held = f"only {listed(everything)}" if everything else "no files"
        sentences = [f"Only your latest upload counts, and it holds {held}. Upload all your files together each time."]
    else:
        sentences = [f"The files here are: {listed(everything)}." if everything else "There are no files here at all."]
    if any(map(_is_text_entry, everything)):
        sentences.append("A text or a link typed into the course's page cannot be run.")
    # What could not be read at the top may be the very folder that holds the work.
    sentences += [f"{path} {why}." for path in unclaimed if "/" not in path and (why := submission.unread.get(path))][
        :2
    ]
    if wanted != ANY_NOTEBOOK and any(map(names.is_script, unclaimed)):
        sentences.append(f"If one of them is meant to be {wanted}, give it that name.")
    return " ".join(sentences)


def listed(paths: Sequence[str]) -> str:
    shown = (
        list(paths) if len(paths) <= MOST_NAMES else [*paths[: MOST_NAMES - 1], f"{len(paths) - MOST_NAMES + 1} more"]
    )
    return series(shown)


def title_of(wanted: str) -> str:
    return "the notebook" if wanted == ANY_NOTEBOOK else wanted
