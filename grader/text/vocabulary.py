"""The words that the players know, one language at a time: those of words/*.yaml, and any that an assignment adds."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import yaml

from grader.text.accents import without_accents
from grader.text.normal import is_unspaced, plain
from grader.text.phrases import follows, phrase_pattern

Lists = Mapping[str, tuple[str, ...]]

ENGLISH = "en"
LANGUAGES = (ENGLISH, "es", "pt", "fr", "de", "it", "ru", "pl", "tr", "id", "zh", "ja", "ko")
_FOLDER = Path(__file__).with_name("words")
_INCLUDES = {"agree": ("yes",), "decline": ("no", "quit")}
# Format 1 names a list after the player that reads it. Most such names are a list's own, behind hint_ or answer_.
_RENAMED = {
    "hint_guess": "you",
    "hint_secret": "my_number",
    "hint_mine": "my_number",
    "hint_move": "order",
    "answer_big": "high",
    "answer_small": "low",
    "answer_bigger": "higher",
    "answer_smaller": "lower",
    "answer_too_big": "too_high",
    "answer_too_small": "too_low",
    "answer_about_secret": "your_number",
    "answer_about_guess": "me",
    "answer_negation": "not",
}
_WORD = re.compile(r"[^\W\d_]+")
_STEM = 5  # letters by which a word is recognised as one of a language's
_ONE_SLIP = 0.85


class Cue(NamedTuple):
    """A phrase of some list, where it stands in a text."""

    start: int
    end: int
    kind: str


class Vocabulary:
    """The word lists of one language."""

    def __init__(self, language: str, added: tuple[tuple[str, tuple[str, ...]], ...]) -> None:
        self.language = language
        self._added = added
        shared, own = _lists("shared"), _lists(language)
        self.phrases = {kind: (*own.get(kind, ()), *shared[kind]) for kind in shared}
        for name, phrases in added:
            self.phrases[list_named(name) or name] += phrases
        for kind, others in _INCLUDES.items():
            self.phrases[kind] += tuple(phrase for other in others for phrase in self.phrases[other])
        self._patterns: dict[str, re.Pattern[str]] = {}

    def pattern(self, kind: str) -> re.Pattern[str]:
        if kind not in self._patterns:
            self._patterns[kind] = phrase_pattern(self.phrases[kind], any_accents=True)
        return self._patterns[kind]

    def occurs(self, kind: str, text: str) -> bool:
        return self.pattern(kind).search(plain(text)) is not None

    def is_a(self, kind: str, text: str) -> bool:
        """Whether the whole text is one such phrase."""
        return self.pattern(kind).fullmatch(plain(text).strip()) is not None

    def is_only_added(self, kind: str, text: str) -> bool:
        """Whether the text holds such a phrase that the assignment added, and none of the language's own."""
        return self.occurs(kind, text) and not _vocabulary(self.language, ()).occurs(kind, text)

    def is_yes_or_no(self, text: str) -> bool:
        return self.is_a("yes", text) or self.is_a("no", text)

    def starts(self, kind: str, text: str) -> bool:
        """Whether the plain text starts with such a phrase."""
        return self.pattern(kind).match(text.lstrip()) is not None

    def ends(self, kind: str, text: str) -> bool:
        return follows(self.pattern(kind), text)

    def scan(self, kinds: Iterable[str], text: str) -> list[Cue]:
        """The phrases of these lists in the plain text, in order. Of two that overlap, the longer one is kept."""
        found = [Cue(*match.span(), kind) for kind in kinds for match in self.pattern(kind).finditer(text)]
        taken: set[int] = set()
        kept = []
        for cue in sorted(found, key=lambda cue: cue.start - cue.end):
            if taken.isdisjoint(span := range(cue.start, cue.end)):
                taken.update(span)
                kept.append(cue)
        return sorted(kept)

    def respelt(self, text: str) -> str:
        """The plain text with each word that is one slip away from a known one put right."""
        known = {word for phrases in self.phrases.values() for phrase in phrases for word in _WORD.findall(phrase)}
        return _WORD.sub(lambda word: (get_close_matches(word[0], known, 1, _ONE_SLIP) or [word[0]])[0], text)

    def for_text(self, text: str) -> "Vocabulary":
        """The lists of the language that knows most of the text's words. A tie keeps this one."""
        return _vocabulary(_language_of(text, self.language), self._added)


def vocabulary(added: Lists | None = None, language: str = ENGLISH) -> Vocabulary:
    return _vocabulary(language, tuple(sorted((added or {}).items())))


_vocabulary = cache(Vocabulary)


def list_names() -> list[str]:
    return list(_lists("shared"))


def list_named(name: str) -> str | None:
    """The list that a key under `words:` adds to, if there is one."""
    kind = _RENAMED.get(name) or name.removeprefix("hint_").removeprefix("answer_")
    return kind if kind in _lists("shared") else None


@cache
def _lists(name: str) -> Lists:
    # The base loader keeps `yes` and `no` as words.
    lists = yaml.load((_FOLDER / f"{name}.yaml").read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return {kind: tuple(words) for kind, words in lists.items()}


def _stems(text: str) -> frozenset[str]:
    """The start of each word without its accents, and each character of an unspaced script."""
    stems: set[str] = set()
    for word in set(_WORD.findall(plain(text))):
        if is_unspaced(word[0]):
            stems.update(word)
        elif len(word) > 1:
            stems.add("".join(filter(str.isalpha, without_accents(word)))[:_STEM])
    return frozenset(stems)


@cache
def _known_stems(language: str) -> frozenset[str]:
    return _stems(" ".join(phrase for phrases in _lists(language).values() for phrase in phrases))


@lru_cache(256)
def _language_of(text: str, likeliest: str) -> str:
    stems = _stems(text)
    # Most programs stop here, and so never load the other languages.
    if 3 * len(stems & _known_stems(likeliest)) >= 2 * len(stems):
        return likeliest
    return max((likeliest, *LANGUAGES), key=lambda language: len(stems & _known_stems(language)))
