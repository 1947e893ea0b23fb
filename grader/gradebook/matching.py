"""Whose a submission is. Where it could be one student's or another's, it is nobody's."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from grader.gradebook.roster import Roster, Student
from grader.gradebook.table import fold
from grader.report.graded import label
from grader.submission.platforms.claim import Origin
from grader.submission.platforms.moodle import ANONYMOUS
from grader.text.accents import without_accents

_Index = dict[str, list[Student]]
_ALIKE = 0.75  # two spellings of one name, where an id already points to it


@dataclass(frozen=True)
class Match:
    owners: tuple[Student, ...] = ()  # a student, or a group's members
    group: bool = False
    by_name: bool = False  # no id confirms it
    suspects: tuple[Student, ...] = ()  # whose it may be, where there are no owners
    doubt: str = ""


class Matcher:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self._ids = self._index(str, lambda student: [student.id])
        self._aliases = self._index(str, lambda student: student.aliases)
        self._loose_ids = self._index(_loosely, lambda student: [student.id])
        self._any_ids = self._index(_loosely, lambda student: [student.id, *student.aliases])
        self._names = self._index(_any_order, lambda student: [student.name])
        self._groups = self._index(_as_folder, lambda student: student.groups)
        self._loose_groups = self._index(fold, lambda student: student.groups)

    def find(self, origin: Origin) -> Match:
        with_id = self._with_id(origin)
        if origin.platform == "gradescope" and (match := self._typed_id(origin)):
            return match
        if origin.platform == "blackboard" and not with_id:
            return self._group(origin.id) or Match()
        # A group's number may be a stranger's too, so its name comes first.
        grouped = origin.platform in ("moodle", "brightspace") or self.roster.platform == "moodle"
        if grouped and (group := self._group(origin.name)):
            return group
        if theirs := [student for student in with_id if self._id_counts(origin, student)]:
            return _only(theirs)
        if origin.platform == "brightspace":
            return self._by_words(origin.name.split())
        if self.roster.platform not in ("canvas", "moodle", origin.platform) and (named := self._named(origin.name)):
            return _only(named, by_name=True)
        return _misnamed(with_id) if with_id else Match()

    def name_of(self, origin: Origin, shown: str) -> str:
        """The roster's name for a submission that the download shows under this one."""
        match = self.find(origin)
        own = "" if self._is_anonymous(origin) else shown
        return own if match.group or not match.owners else match.owners[0].name or own

    def with_own_id(self, id: str) -> Student | None:
        return self._ids[id][0] if id in self._ids else None

    def _with_id(self, origin: Origin) -> list[Student]:
        id, loose = origin.id, _loosely(origin.id)
        # Within one platform, another kind of id is the same only by chance. Sakai's folders may have either of two.
        if origin.platform == self.roster.platform != "sakai":
            return [] if origin.platform == "brightspace" else self._ids.get(id) or self._loose_ids.get(loose, [])
        return self._ids.get(id) or self._aliases.get(id) or self._any_ids.get(loose, [])

    def _typed_id(self, origin: Origin) -> Match | None:
        """The student of a Gradescope id, if the name speaks against its first match. Students type these ids."""
        holders = self._any_ids.get(_loosely(origin.id), [])
        if not holders or "@" in origin.id or not _words(origin.name) or not all(_words(s.name) for s in holders):
            return None
        if named := self._named(origin.name):
            theirs = [student for student in named if student in holders]
            return _only(theirs) if theirs else _only(list(dict.fromkeys([*holders, *named])))
        words = _words(without_accents(origin.name))
        alike = [s for s in holders if is_one_name(origin.name, s.name) or words & _words(without_accents(s.name))]
        return _only(alike) if alike else _misnamed(holders)

    def _id_counts(self, origin: Origin, student: Student) -> bool:
        """Whether the same id means the same person. Moodle and Brightspace have numbers of their own."""
        if origin.platform not in ("moodle", "brightspace") or self._is_anonymous(origin):
            return True
        if _words(student.name):
            return is_one_name(origin.name, student.name)
        return not student.groups

    def _is_anonymous(self, origin: Origin) -> bool:
        return origin.platform == "moodle" and fold(origin.name) in ("", fold(ANONYMOUS), fold(self.roster.anonymous))

    def _group(self, name: str) -> Match | None:
        for key, index in ((_as_folder, self._groups), (fold, self._loose_groups)):
            if members := index.get(key(name)):
                titles = sorted({title for member in members for title in member.groups if key(title) == key(name)})
                if len(titles) > 1:
                    return Match(suspects=tuple(members), doubt=f"could be from the group {' or '.join(titles)}")
                return Match(tuple(members), group=True)
        return None

    def _by_words(self, words: Sequence[str]) -> Match:
        """The student of a Brightspace name. Some sites put a username or a student number before or after it."""
        splits = [(words[0], words[1:]), (words[-1], words[:-1])] if words else []
        ends = [(end.strip("()[],"), " ".join(rest)) for end, rest in splits]
        ends = [(end, rest) for end, rest in ends if end.islower() or end.isupper() or re.search(r"\d", end)]
        with_id = {
            student.id: student
            for end, rest in ends
            for student in self._any_ids.get(_loosely(end), [])
            # A word without digits may be a first name that is also somebody's username.
            if re.search(r"\d", end)
            or (_any_order(rest) == _any_order(student.name) if student.name else end.islower())
            if not student.name or not _words(rest) or _words(rest) & _words(student.name)
        }
        if with_id:
            return _only(list(with_id.values()))
        named = self._named(" ".join(words))
        for end, rest in ends if not named else ():
            # The roster may lack that kind of id. If it has it, this one is a namesake's.
            if (end.islower() or re.search(r"\d", end)) and _loosely(end) not in self._any_ids:
                named += [student for student in self._named(rest) if _lacks_such_an_id(student, end)]
        return _only(named, by_name=True) if named else Match()

    def _named(self, name: str) -> list[Student]:
        return list(self._names.get(_any_order(name), []))

    def _index(self, key: Callable[[str], str], values: Callable[[Student], Iterable[str]]) -> _Index:
        index = defaultdict(list)
        for student in self.roster.students:
            for value in {key(value) for value in values(student)} - {""}:
                index[value].append(student)
        return dict(index)


def is_one_name(one: str, other: str) -> bool:
    """Whether two names may be one person's, with a word added, in another order or with letters garbled."""
    these, those = _words(one), _words(other)
    if these and those and (these <= those or those <= these):
        return True
    return SequenceMatcher(None, " ".join(sorted(these)), " ".join(sorted(those))).ratio() >= _ALIKE


def _only(students: Sequence[Student], *, by_name: bool = False) -> Match:
    if len(students) == 1:
        return Match(tuple(students), by_name=by_name)
    return Match(suspects=tuple(students), doubt=f"could be from {' or '.join(map(label, students))}")


def _misnamed(holders: Sequence[Student]) -> Match:
    return Match(suspects=tuple(holders), doubt=f"has the number of {label(holders[0])}, but another name")


def _lacks_such_an_id(student: Student, id: str) -> bool:
    return all(own.isdecimal() != id.isdecimal() for own in (student.id, *student.aliases))


def _loosely(id: str) -> str:
    """An id without case, leading zeros (which spreadsheets drop) or the # that Brightspace puts before it."""
    id = unicodedata.normalize("NFC", id).casefold().lstrip("#'")
    return id.lstrip("0") or "0" if id.isdecimal() else id


def _words(name: str) -> set[str]:
    return set(map(fold, re.split(r"[\s,_-]+", name))) - {""}


def _any_order(name: str) -> str:
    return " ".join(sorted(filter(None, map(fold, name.replace(",", " ").split()))))


def _as_folder(group: str) -> str:
    """A group's name as a download spells it: without what a file's name cannot hold."""
    return " ".join(re.sub(r"""[&<>"`|':\\/*?]""", "", group).replace("_", " ").split())
