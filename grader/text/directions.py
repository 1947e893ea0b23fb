"""Which way words such as "higher" point. The same word can describe the guess, the secret or the next move."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from grader.basis import SEEN, Basis, inferred, unknown
from grader.text.normal import has_letters
from grader.text.phrases import SENTENCE_END, sentences
from grader.text.vocabulary import Cue, Vocabulary

Way = Literal["too_high", "too_low"]  # said of the guess
Speaker = Literal["host", "guesser"]
TOO_HIGH: Way = "too_high"
TOO_LOW: Way = "too_low"
OPPOSITE: dict[str, Way] = {TOO_HIGH: TOO_LOW, TOO_LOW: TOO_HIGH}

BY_CUSTOM = inferred("Those words can be read either way.")
UNREAD = unknown("The grader cannot tell which way that points.")

# A phrase on two lists counts for the first, so what an assignment adds to too_low outranks the custom for "higher".
_SIZES: dict[str, Way] = {TOO_HIGH: TOO_HIGH, TOO_LOW: TOO_LOW}
_SIZES |= dict.fromkeys(("higher", "high", "go_up", "up_sign"), TOO_HIGH)
_SIZES |= dict.fromkeys(("lower", "low", "go_down", "down_sign"), TOO_LOW)
# Whom each list names. "Your number" is the guess when a host says it, and the secret when a guesser does.
_NAMES = {"guess": "guess", "secret": "secret", "move": "move", "must": "move"}
_ROLES = {
    "host": {"your_number": "guess", "my_number": "secret", "you": "guess", "order": "move", "typing": "move"} | _NAMES,
    "guesser": {"your_number": "secret", "me": "guess", "my_number": "guess", "typing": ""} | _NAMES,
}
_CLAUSE_END = re.compile(r"[,:()…—–、]| -+ ")
_INSERTED_NUMBER = re.compile(r" ?\(#\)|, #,")
_KEY = re.compile(r"\b[a-z]\b|\w+\W*=")  # as a guesser offers one
_MENU_KEY = re.compile(r"(?<!\w)\w ?[-.:)\]=]+ *$")
_NEAR = 24  # characters from a comparative to its "than", as in "higher or lower than"
_WINDOW = 120


class Direction(NamedTuple):
    way: Way
    basis: Basis
    start: int  # in the plain text, with any "too"
    end: int
    word: str  # without it
    is_bare: bool = False  # nothing says whom it describes

    @property
    def is_sign(self) -> bool:
        return not has_letters(self.word)


def clauses(text: str, words: Vocabulary) -> tuple[str, ...]:
    """The masked parts of a host's reply, each of which may point one way."""
    return tuple(clause for sentence in sentences(text) for clause in _clauses_of(sentence, words))


@lru_cache(4096)
def _clauses_of(sentence: str, words: Vocabulary) -> list[str]:
    found: list[str] = []
    for part in filter(None, map(str.strip, _CLAUSE_END.split(_INSERTED_NUMBER.sub("", sentence)))):
        goes_on = found and (words.starts("than", part) or words.starts("relative", part))
        found.append(f"{found.pop()} {part}" if goes_on else part)
    return found


def direction_of(clause: str, words: Vocabulary) -> Direction | None:
    """The one way in which a host's clause points. Words outrank arrows, and plain words outrank custom."""
    found = directions(clause, words, "host")
    if any(each.basis == UNREAD for each in found):
        mended = directions(words.respelt(clause), words, "host")
        found = tuple(each._replace(basis=each.basis & BY_CUSTOM) for each in mended)
    worded = [each for each in found if not each.is_sign] or found
    best = [each for each in worded if each.basis.is_seen] or worded
    return best[0] if len({each.way for each in best}) == 1 else None


@lru_cache(4096)
def directions(text: str, words: Vocabulary, speaker: Speaker) -> tuple[Direction, ...]:
    """Each word of the plain text that names a size, with what it says of the guess."""
    cues = words.scan(("idiom", *_SIZES, *_ROLES[speaker]), text)
    sizes = [cue for cue in cues if cue.kind in _SIZES and not _is_a_degree(text, cue, cues, words)]
    return tuple(_Sentence(text, size, cues, words, speaker).direction() for size in sizes)


def _is_a_degree(text: str, cue: Cue, cues: list[Cue], words: Vocabulary) -> bool:
    """Whether a word such as "more" only strengthens the size after it, as in "more lower"."""
    is_followed = any(other.kind in _SIZES and text[cue.end : other.start] == " " for other in cues)
    return is_followed and words.is_a("filler", text[cue.start : cue.end])


class _Sentence:
    """The words around one size."""

    def __init__(self, text: str, size: Cue, cues: list[Cue], words: Vocabulary, speaker: Speaker) -> None:
        self.text, self.size, self.words, self.speaker = text, size, words, speaker
        self.word, self.roles = text[size.start : size.end], _ROLES[speaker]
        self.before = SENTENCE_END.split(text[max(size.start - _WINDOW, 0) : size.start])[-1]
        self.after = SENTENCE_END.split(text[size.end : size.end + _WINDOW])[0]
        self.first = size.start - len(self.before)
        self.cues = [cue for cue in cues if self.first <= cue.start < size.end + len(self.after)]
        self.named = [cue for cue in self.cues if cue.kind in self.roles]

    def direction(self) -> Direction:
        way, size, words = _SIZES[self.size.kind], self.size, self.words
        is_adjective = size.kind in ("high", "low")
        too = [cue for cue in words.scan(("too",), self.before) if not self.before[cue.end :].strip(" _-")]
        is_excess = size.kind in OPPOSITE or (is_adjective and (bool(too) or words.starts("too_after", self.after)))
        standard = self._standard()
        subject = self._subject(standard)
        role, other = (self.roles[cue.kind] if cue else "" for cue in (subject, standard))
        role = "move" if size.kind in ("go_up", "go_down") else role
        is_negated = self._is_negated()
        if words.starts("enough", self.after) or words.ends("enough", self.before):
            of_guess, basis = False, SEEN if is_negated and role != "secret" else BY_CUSTOM
        elif is_negated and not is_excess:
            # "Not so high" is said to a guess that is too high.
            is_turned = not words.ends("so", self.before)
            of_guess, basis = self._described(subject, role, other, is_adjective)[0] != is_turned, BY_CUSTOM
        elif size.kind in OPPOSITE or (is_excess and not (other and words.phrases["than_before"])):
            # The words around an added phrase may be those for "not" or "my number".
            may_turn = size.kind in OPPOSITE and words.is_only_added(size.kind, self.word) and self._has_unread_words()
            of_guess, basis = True, BY_CUSTOM if is_negated or role == "secret" or may_turn else SEEN
        else:
            of_guess, basis = self._described(subject, role, other, is_adjective)
        start = self.first + too[0].start if too and is_adjective else size.start
        is_bare = not (is_excess or role or other)
        return Direction(way if of_guess else OPPOSITE[way], basis, start, size.end, self.word, is_bare)

    def _described(self, subject: Cue | None, role: str, other: str, is_adjective: bool) -> tuple[bool, Basis]:
        """Whether the size is that of the guess, going by who is named, and how sure that is."""
        is_understood = self.speaker == "guesser" or not self._has_unread_words()
        sure = SEEN if is_understood and has_letters(self.word) else BY_CUSTOM
        if role == "move":
            return False, BY_CUSTOM if is_adjective else sure
        if other and other != role:
            return other == "secret", sure
        if subject and subject.kind == "my_number" and self.speaker == "guesser":
            # After a menu's key, it is the player who says "my number".
            return not _MENU_KEY.search(self.text, max(subject.start - 8, 0), subject.start), BY_CUSTOM
        if subject and role:
            is_loose = other or (is_adjective and role == "secret") or self._is_loose(subject, is_adjective)
            return role == "guess", BY_CUSTOM if is_loose else sure
        # By custom, "high" alone describes the guess, and "higher" the secret.
        return is_adjective, BY_CUSTOM if is_understood and not self._has_than() else UNREAD

    def _is_loose(self, subject: Cue, is_adjective: bool) -> bool:
        """Whether a guesser may mean the next move, as in "is my guess right, higher or lower?"."""
        if self.speaker == "host" or self.roles[subject.kind] != "guess":
            return False
        is_stated = self.words.occurs("link", self.before[-30:]) and self.words.ends("stating", self.before)
        return not (is_adjective or is_stated)

    def _has_than(self) -> bool:
        return self.words.starts("than", self.after) or bool(self._marks())

    def _marks(self) -> list[Cue]:
        """The words before the size that say "than", in languages that put it there."""
        cues = self.words.scan(("filler", "than_before", "than_after"), self.text[: self.size.start])
        return [cue for cue in cues if cue.kind != "filler" and cue.start >= self.first]

    def _standard(self) -> Cue | None:
        """Who the size is measured against: "my guess" in "higher than my guess", in each language's word order."""
        text, words, size = self.text, self.words, self.size
        parties = [cue for cue in self.named if self.roles[cue.kind] in ("guess", "secret")]
        for mark in self._marks()[-1:]:
            if mark.kind == "than_before":
                return next((cue for cue in parties if mark.end <= cue.start < size.start), None)
            last = next((cue for cue in reversed(parties) if cue.start < mark.end), None)
            return last if last and self._is_filler(text[last.end : mark.start]) else None
        following = next((cue for cue in parties if cue.start >= size.end), None)
        gap = text[size.end : following.start] if following else ""
        than = words.scan(("than",), gap)
        if not than:
            return following if words.is_a("beyond", self.word) and self._is_filler(gap) and "," not in gap else None
        is_its_own = than[0].start <= _NEAR and not words.occurs("link", gap[: than[0].start])
        return following if is_its_own and not re.search(r"[(:]", gap[than[-1].end :]) else None

    def _subject(self, standard: Cue | None) -> Cue | None:
        """The last who is named before the size, or an order that follows it where a language puts verbs last."""
        text, size = self.text, self.size
        named = [cue for cue in self.named if cue.end <= size.start and cue != standard and not self._is_a_key(cue)]
        named = [cue for cue in named if not self.words.ends("than", text[self.first : cue.start])]
        later = [cue for cue in self.named if cue.start >= size.end and self.roles[cue.kind] == "move"]
        if later and self.words.occurs("verb_last", text[later[0].start : later[0].end]):
            return later[0]
        if [cue.kind for cue in named[-2:]] == ["must", "you"] and not text[named[-2].end : named[-1].start].strip():
            return named[-2]  # "must you", where a language puts the verb first
        if not named or self.speaker == "host":
            return named[-1] if named else None
        # A menu's digit or a bracket ends the subject, and "is my guess your number, or higher?" has none.
        *others, last = named
        is_mixed = others and last.end - others[-1].end < 16 and self._are_opposed(last, others[-1])
        return None if is_mixed or re.search(r"[\d:(]", text[last.end : size.start]) else last

    def _is_a_key(self, cue: Cue) -> bool:
        """Whether it is a guesser's number, which is more often a menu's digit than the guess."""
        return self.speaker == "guesser" and self.text[cue.start].isdigit()

    def _are_opposed(self, one: Cue, other: Cue) -> bool:
        return {self.roles[one.kind], self.roles[other.kind]} == {"guess", "secret"}

    def _is_negated(self) -> bool:
        nots = self.words.scan(("not",), self.before)
        between = self.before[nots[-1].end :] if nots else ","
        return ("," not in between and self._is_filler(between)) or self.words.occurs("not_after", self.after[:12])

    def _has_unread_words(self) -> bool:
        """One unknown word may turn a sentence round, so nobody is failed for a sentence that holds one."""
        whole = not has_letters(self.word) or self.words.phrases["than_after"]
        end = self.size.end + len(self.after) if whole else self.size.start
        unread = list(self.text[:end])
        for cue in self.cues:
            unread[cue.start : cue.end] = " " * len(unread[cue.start : cue.end])
        rest = "".join(unread[self.first :])
        return not self._is_filler(_KEY.sub("", rest) if self.speaker == "guesser" else rest)

    def _is_filler(self, text: str) -> bool:
        """Whether the text holds only words that change no sense."""
        kinds = ("filler", "too", "so", "enough", "than", "than_before", "than_after", "relative")
        for start, end, _ in self.words.scan(kinds, text) if has_letters(text) else ():
            text = text[:start] + " " * (end - start) + text[end:]
        return not has_letters(text)
