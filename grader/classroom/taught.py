"""What the staff's lessons make of one student's automatic result.

The automatic result is never rewritten. Each grading with taught words is a record of its own, from which only the
checks that waited on those words are taken. So an undo needs no grading, and a check without such a record just waits.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from grader.classroom.lessons import Lessons
from grader.classroom.store import Store, Stored
from grader.judge.result import Verdict, tally
from grader.text.unread import joined_lists, lists_from
from grader.text.vocabulary import Lists

_NOT_YET = "That has not finished. If no desk is running, `playgrade review` or `playgrade class` goes on with it."

_OPENS_OTHERWISE = " What staff said of these words may not hold after this program's opening lines."


class Regraded(Struct, frozen=True):
    """One student's verdicts with some words added, or why there are none."""

    format: int
    checks: tuple[Verdict, ...] = ()
    problem: str = ""  # names no student


class Taught(NamedTuple):
    stored: Stored  # with the new verdicts in place
    waited: list[Verdict]  # each that waits on a wording, or did until that was taught
    used: dict[Path, Lists]  # the records that the lessons call for, each with its words
    due: dict[Path, str]  # those that hold no verdicts yet, each with any problem that was met


def with_lessons(store: Store, stored: Stored, lessons: Lessons) -> Taught:
    found, result = Taught(stored, [], {}, {}), stored.result
    checks = tuple(_followed(check, found, store, lessons) if check.unread else check for check in result.checks)
    if not any(check.taught_by for check in checks):
        return found
    totals = tally(checks)
    checks = tuple(_with_same_gain(check, totals["score"] - result.score, result.max_score) for check in checks)
    return found._replace(stored=replace(stored, result=replace(result, checks=checks, **totals)))


def why_not_regraded(problems: Iterable[str]) -> str:
    """The reasons for records that are due, in words."""
    return " ".join(dict.fromkeys(problem or _NOT_YET for problem in problems))


def _followed(check: Verdict, found: Taught, store: Store, lessons: Lessons) -> Verdict:
    """The verdict with the lesson on its wording, and with that on any other wording which it then waits on."""
    words: Lists = {}
    passed = set()
    while (unread := check.unread) and (wording := unread.wording) not in passed:
        passed.add(wording)
        found.waited.append(check)
        narrower = replace(check, unread=unread.with_opening, message=check.message + _OPENS_OTHERWISE)
        own = lessons.reading(unread.with_opening.wording)
        if unread.opening and (own.meanings or own.in_conflict):
            check = narrower
            continue
        if not (reading := lessons.reading(wording)).meanings:
            break
        more = joined_lists(words, lists_from(wording, reading.meanings))
        path = store.taught_path(found.stored, more)
        found.used[path], record = more, store.read(path, Regraded)
        new = next((each for each in record.checks if each.id == check.id), None) if record else None
        if new is None or new.max_score != check.max_score:
            found.due[path] = record.problem if record else ""
            break
        if new.status == "fail" and not reading.covers(unread.opening):
            check = narrower
        else:
            check, words = _credited(new, check, reading.by), more
    return check


def _credited(new: Verdict, old: Verdict, by: str) -> Verdict:
    """A student who loses points is told whose reading that rests on, and so can dispute it."""
    why = f" {by} told the grader what your program's words mean."
    people = ", ".join(dict.fromkeys(filter(None, (old.taught_by, by))))
    return replace(new, taught_by=people, message=new.message + why * (new.status == "fail"))


def _with_same_gain(check: Verdict, gain: float, most: float) -> Verdict:
    """A fix was scored while the taught checks still waited, so its score rises with them."""
    if check.repair is None or check.repair.score is None:
        return check
    return replace(check, repair=replace(check.repair, score=min(most, round(check.repair.score + gain, 6))))
