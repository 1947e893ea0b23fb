"""Sentences, and the phrases in them. Case and punctuation do not matter, and "not prime" does not say "prime"."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from grader.text.normal import CACHE_SIZE, is_unspaced, plain
from grader.text.numbers import masked

# Each is a phrase, or a group of phrases that mean the same. The first of a group names it.
Phrases = tuple[str | tuple[str, ...], ...]

SENTENCE_END = re.compile(r"[\n!?;|。¡¿]+|\.(?!\d)\.*")
_SPACED_OUT = re.compile(r"(?<!\S)(?:[a-z] +){2,}[a-z](?!\w)")  # c l o s e
_LETTER = r"[^\W\d_]"
_GAP = r"(?:[^\w\n.!?;|]|_|\.\.\.)"
# How letters are typed on a keyboard that lacks them, where that is not just the letter without its accent.
_STAND_INS = {"ß": "ss", "ä": "ae|a", "ö": "oe|o", "ü": "ue|u", "ı": "i", "ł": "l"}


@lru_cache(CACHE_SIZE)
def plain_sentences(text: str) -> tuple[str, ...]:
    """The plain text's sentences and lines, without their end marks."""
    parts = (
        _SPACED_OUT.sub(lambda found: found[0].replace("  ", "\t").replace(" ", ""), part)
        for part in SENTENCE_END.split(plain(text))
    )
    return tuple(filter(None, (" ".join(part.split()) for part in parts)))


@lru_cache(CACHE_SIZE)
def sentences(text: str) -> tuple[str, ...]:
    """The same with # for each number, so that one message is the same in every game."""
    return tuple(map(masked, plain_sentences(text)))


def word_bounds(first: str, last: str) -> tuple[str, str]:
    """What to put before and after a pattern with these end characters, so that it cuts no word or number."""

    def kind(character: str) -> str:
        return r"\d" if character.isdigit() else _LETTER if character.isalpha() and not is_unspaced(character) else ""

    return kind(first) and f"(?<!{kind(first)})", kind(last) and f"(?!{kind(last)})"


def phrase_pattern(phrases: Iterable[str], *, any_accents: bool = False) -> re.Pattern[str]:
    """Matches any of the phrases as whole words in plain text, the longest first.

    A * that touches a word stands for more letters, and # for any number.
    """
    longest_first = sorted((each for each in map(plain, phrases) if each.strip()), key=len, reverse=True)
    # Neighbours share their bounds, which are the slowest part to compile and to try.
    runs = groupby((_phrase(each, any_accents) for each in longest_first), key=lambda each: each[1])
    choices = (f"{before}(?:{'|'.join(pattern for pattern, _ in run)}){after}" for (before, after), run in runs)
    return re.compile("|".join(choices) or "(?!)")


def _phrase(phrase: str, any_accents: bool) -> tuple[str, tuple[str, str]]:
    written = [word for word in phrase.split() if word.strip("*.,!?;:")] or phrase.split()
    words = [word.strip(".,!?;:¡¿。") or word for word in written]
    pattern = ""
    for index, word in enumerate(words):
        if index and written[index - 1] != words[index - 1]:
            pattern += r"[\W_]+"
        elif index:
            pattern += _GAP + ("*" if is_unspaced(word[0]) or is_unspaced(words[index - 1][-1]) else "+")
        is_stem = bool(word.strip("*"))
        pattern += "".join(r"\w*" if each == "*" and is_stem else _character(each, any_accents) for each in word)
    return pattern, word_bounds(words[0][0], words[-1][-1])


def _character(character: str, any_accents: bool) -> str:
    if character == "#":
        return r"(?:#|\d+)"
    if not any_accents or character.isascii() or is_unspaced(character):
        return re.escape(character)
    return f"(?:{character}|{_STAND_INS.get(character) or unicodedata.normalize('NFD', character)[0]})"


@lru_cache(CACHE_SIZE)
def phrases_in(text: str, phrases: Phrases, denial: re.Pattern[str] | None = None) -> tuple[str, ...]:
    """The name of each phrase said. The longest wins, so "not close" hides "close". One after `denial` is left out."""
    everything, groups = _patterns(phrases)
    text = plain(text)
    return tuple(
        next(name for name, pattern in groups if pattern.fullmatch(match[0]))
        for match in everything.finditer(text)
        if not (denial and follows(denial, text[: match.start()]))
    )


@lru_cache(64)
def _patterns(phrases: Phrases) -> tuple[re.Pattern[str], list[tuple[str, re.Pattern[str]]]]:
    groups = [(group,) if isinstance(group, str) else group for group in phrases if group]
    everything = phrase_pattern(phrase for group in groups for phrase in group)
    return everything, [(group[0], phrase_pattern(group)) for group in groups]


def follows(pattern: re.Pattern[str], before: str) -> bool:
    """Whether the text `before` some place ends in a match, with only spaces after it."""
    before = before.rstrip(" ")
    return any(match.end() == len(before) for match in pattern.finditer(before, max(len(before) - 60, 0)))


def follows_value(said: Iterable[tuple[object, str]]) -> bool:
    """Whether different values never get the same words, which may then spell the value out, as "II" or "|||" do."""
    meanings: dict[str, set[object]] = {}
    for value, text in said:
        meanings.setdefault(masked(text), set()).add(value)
    return len(set().union(*meanings.values())) > 1 and all(len(each) == 1 for each in meanings.values())
