"""Saying once what a wording means, for everybody who waits on it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from grader.basis import Unread
from grader.classroom.decision_entries import Lesson
from grader.classroom.lessons import Reading
from grader.desk.author import Author
from grader.desk.desk import Desk
from grader.desk.member import Member, verdict_of
from grader.desk.queues import Queue, short_hash
from grader.desk.typed import Typed
from grader.errors import UserError
from grader.judge.result import Verdict
from grader.text.directions import OPPOSITE
from grader.text.normal import has_letters
from grader.text.phrases import phrase_pattern
from grader.text.phrasing import counted, quoted
from grader.text.unread import SAYS, Meanings, bare, holds, is_general, joined_lists, told, yaml_lines
from grader.text.vocabulary import Lists

_MOST_EXAMPLES = 6
_MOST_OPENINGS = 8
_URGENCY = {"fail": 0, "skipped": 1, "review": 2, "pass": 3}
_FATES = {"pass": "passed", "fail": "failed", "skipped": "skipped", "review": "still waiting", "": "decided by hand"}


class Row(NamedTuple):
    """One check of one student that waits on a wording, or did."""

    member: Member
    seen: tuple[str, ...]  # how the program uses the words
    opening: str
    automatic: Verdict  # as the grader now has it
    decided: Verdict


class Example(NamedTuple):
    """One game that stands for all who use the words alike and fare alike."""

    row: Row
    students: int
    seen: list[str]
    verdict: Verdict  # with its game
    openings: dict[str, str]  # the first few different ones, each as it is shown


class Paste(NamedTuple):
    lines: list[str]  # to stand under `words:`
    particular: list[str]  # phrases that are left out, since another program may mean something else by them
    hides_some: bool  # others are left out while names are hidden
    within: list[str]  # untaught phrases that hold one of the lines' own, and may turn it round


def teach(desk: Desk, queue: Queue, fields: Mapping[str, str], typed: Typed) -> None:
    wording, author = desk.book.wordings[queue], desk.author
    meanings = _typed_words(wording, fields) if wording.kind == "question" else _chosen(wording, fields)
    if not meanings:
        raise UserError("Say what some of these words mean. If they mean none of this, give each check its points.")
    marks = fields.get("openings", "").split()
    openings = sorted({row.opening for row in rows_of(desk, queue) if short_hash(row.opening) in marks})
    author.record([], typed, lesson=Lesson(wording, meanings, author.known_lessons(wording, typed), tuple(openings)))


def withdraw(author: Author, wording: Unread, typed: Typed) -> None:
    if not any(said.lesson.meanings for said in author.book.decisions.lessons.reading(wording).said):
        raise UserError("Nothing is taught about this wording.")
    author.record([], typed, lesson=Lesson(wording, (), author.known_lessons(wording, typed)))


def _chosen(wording: Unread, fields: Mapping[str, str]) -> Meanings:
    """The meaning that was picked for each phrase."""
    chosen = {phrase: name for at, phrase in enumerate(wording.phrases) if (name := fields.get(f"phrase{at}"))}
    if not set(chosen.values()) <= SAYS[wording.kind].keys():
        raise UserError("Choose among the meanings on the page.")
    return tuple(sorted(chosen.items()))


def _typed_words(wording: Unread, fields: Mapping[str, str]) -> Meanings:
    """The words of a question that were typed for each meaning."""
    chosen: dict[str, str] = {}
    for name in SAYS[wording.kind]:
        for text in filter(str.strip, re.split("[,，、]", fields.get(f"words_{name}", ""))):
            phrase = bare(text.strip(" “”„‘’«»"))
            if not has_letters(phrase) or "*" in phrase or not any(holds(line, phrase) for line in wording.phrases):
                raise UserError(f"Give whole words from the question, not {quoted(text, 40)}.")
            if chosen.setdefault(phrase, name) != name:
                raise UserError(f"{quoted(text, 40)} can have only one meaning.")
    return tuple(sorted(chosen.items()))


def rows_of(desk: Desk, queue: Queue) -> list[Row]:
    """Those who lose points first, since a wrong lesson harms them."""
    rows, wording = [], desk.book.wordings[queue]
    for student, check in desk.items(queue):
        member = desk.book.members[student]
        automatic, decided = verdict_of(member.automatic, check), verdict_of(member.decided, check)
        waited = _waited(member.waited, wording, check)
        assert automatic and decided and waited.unread
        rows.append(Row(member, waited.unread.seen, waited.unread.opening, automatic, decided))
    return sorted(rows, key=lambda row: _URGENCY[row.automatic.status])


def examples_of(desk: Desk, queue: Queue, rows: Iterable[Row]) -> list[Example]:
    alike: dict[object, list[Row]] = {}
    for row in rows:
        alike.setdefault((row.seen, row.automatic.id, row.automatic.status, row.automatic.mistake), []).append(row)
    examples = []
    for row, *others in sorted(alike.values(), key=lambda same: (_URGENCY[same[0].automatic.status], -len(same))):
        verdict = verdict_of(desk.full_result(row.member), row.automatic.id)
        if not (verdict and verdict.transcript):  # a pass shows no game
            at = row.member.waited.index(_waited(row.member.waited, desk.book.wordings[queue], row.automatic.id))
            verdict = desk.full_result(row.member, as_waited=True).checks[at]
        if verdict.transcript:
            openings = _openings(desk, queue, [row, *others])
            examples.append(Example(row, 1 + len(others), desk.shown(queue, row.seen), verdict, openings))
        if len(examples) == _MOST_EXAMPLES:
            break
    return examples


def shown_openings(examples: Iterable[Example]) -> str:
    """For the form, so that a lesson knows which openings its teacher saw."""
    return " ".join(short_hash(opening) for example in examples for opening in example.openings)


def _openings(desk: Desk, queue: Queue, rows: Iterable[Row]) -> dict[str, str]:
    authors = {row.opening: row.member.id for row in rows if row.opening}
    return {text: desk.shown(queue, [text], [author])[0] for text, author in islice(authors.items(), _MOST_OPENINGS)}


def failure_of(desk: Desk, row: Row) -> str:
    """What the student is told, which quotes their own program."""
    verdict = verdict_of(desk.full_result(row.member), row.automatic.id)
    return verdict.message if verdict else ""


def _waited(waited: Iterable[Verdict], wording: Unread, check_id: str) -> Verdict:
    return next(each for each in waited if each.id == check_id and each.unread and each.unread.wording == wording)


def effect_of(rows: Iterable[Row]) -> list[str]:
    """What has become of the checks, such as "12 checks passed"."""
    counts = Counter(row.automatic.status if row.decided.score == row.automatic.score else "" for row in rows)
    return [f"{counted(counts[status], 'check')} {words}" for status, words in _FATES.items() if counts[status]]


def sides_of(desk: Desk, queue: Queue, reading: Reading) -> list[str]:
    """What each standing lesson says, in words."""
    wording = desk.book.wordings[queue]
    return desk.shown(queue, [told(wording, said.lesson.meanings) for said in reading.said])


def to_paste(desk: Desk) -> Paste:
    """The lines for all that was taught in this class."""
    names: dict[str, set[str]] = {}  # the lists of each phrase. It is offered only if it has one, wherever it stands
    hidden = set()
    for queue, wording in desk.book.wordings.items():
        meanings = desk.book.decisions.lessons.reading(wording).meanings if desk.book.queues[queue] else ()
        for (phrase, name), shown in zip(meanings, desk.shown(queue, [each for each, _ in meanings]), strict=True):
            names.setdefault(phrase, set()).update([name] if is_general(wording, phrase, name) else [name, ""])
            hidden.update([phrase] if shown != phrase else [])
    shown_names = sorted((phrase, lists) for phrase, lists in names.items() if phrase not in hidden)
    general = joined_lists(*({min(lists): (phrase,)} for phrase, lists in shown_names if len(lists) == 1))
    particular = [phrase for phrase, lists in shown_names if len(lists) > 1]
    return Paste(yaml_lines(general), particular, bool(hidden), _holding(desk, general, names.keys()))


def _holding(desk: Desk, lists: Lists, taught: Collection[str]) -> list[str]:
    """The first few untaught hints in the class that hold a phrase of these lists."""
    pattern = phrase_pattern((phrase for name in OPPOSITE for phrase in lists.get(name, ())), any_accents=True)
    found = (
        desk.shown(queue, [phrase])[0]
        for queue, wording in desk.book.wordings.items()
        for phrase in wording.phrases
        if wording.kind == "hint" and desk.book.queues[queue] and phrase not in taught and pattern.search(phrase)
    )
    return list(islice(found, _MOST_EXAMPLES))
