"""The words that the players know: those of words/*.yaml, and any that an assignment adds."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

import yaml

from grader.play.text import plain


def phrase_pattern(phrases: Iterable[str]) -> re.Pattern[str]:
    """Matches any of the phrases as whole words in plain text, the longest first. A final * stands for any ending."""
    alternatives = []
    for phrase in sorted(map(plain, phrases), key=len, reverse=True):
        words = [re.escape(word).replace(r"\*", r"\w*") for word in phrase.split()]
        start = r"(?<![^\W\d_])" if phrase[:1].isalpha() else ""
        end = r"(?![^\W\d_])" if phrase[-1:].isalpha() else ""
        alternatives.append(start + r"[\W_]+".join(words) + end)
    return re.compile("|".join(alternatives) or "(?!)")


class Vocabulary:
    def __init__(self, phrases: Mapping[str, tuple[str, ...]]) -> None:
        self.phrases = phrases
        self._patterns: dict[str, re.Pattern[str]] = {}

    def pattern(self, kind: str) -> re.Pattern[str]:
        if kind not in self._patterns:
            self._patterns[kind] = phrase_pattern(self.phrases[kind])
        return self._patterns[kind]

    def occurs(self, kind: str, text: str) -> bool:
        return self.pattern(kind).search(plain(text)) is not None

    def is_a(self, kind: str, text: str) -> bool:
        """Whether the whole text is one such phrase."""
        return self.pattern(kind).fullmatch(plain(text).strip()) is not None


@cache
def known_words() -> dict[str, tuple[str, ...]]:
    # The base loader keeps `yes` and `no` as words.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    files = sorted(Path(__file__).with_name("words").glob("*.yaml"))
    return {kind: tuple(words) for file in files for kind, words in yaml.load(file.read_bytes(), loader).items()}


def vocabulary(added: Mapping[str, tuple[str, ...]] | None = None) -> Vocabulary:
    return _extended(tuple(sorted((added or {}).items())))


@cache
def _extended(added: tuple[tuple[str, tuple[str, ...]], ...]) -> Vocabulary:
    known = known_words()
    return Vocabulary(known | {kind: known.get(kind, ()) + phrases for kind, phrases in added})
