"""Which way a hint points. The same comparative can describe the guess, the secret or the next move."""

import re
from functools import lru_cache
from typing import NamedTuple

from grader.play.text import sentences
from grader.play.vocabulary import Vocabulary

TOO_HIGH, TOO_LOW = 1, -1

_CLAUSE_END = re.compile(r",(?! (?:than|чем|als) )|[:()…—–]| - | -- | (?:but|and) |(?<!not)(?<!go) so ")
_WAYS = {"hint_higher": 1, "hint_lower": -1, "hint_high": 1, "hint_low": -1}


class Reading(NamedTuple):
    way: int  # what it says of the guess: TOO_HIGH or TOO_LOW
    sure: bool  # False where it rests on custom alone, as a bare "Higher!" does


def clauses(text: str) -> tuple[str, ...]:
    return tuple(clause for sentence in sentences(text) for clause in _clauses_of(sentence))


@lru_cache(4096)
def _clauses_of(sentence: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, _CLAUSE_END.split(sentence))))


@lru_cache(4096)
def read_clause(clause: str, words: Vocabulary) -> Reading | None:
    for kind, way in (("hint_too_high", TOO_HIGH), ("hint_too_low", TOO_LOW)):
        if words.occurs(kind, clause):
            return Reading(way, sure=True)
    clause = words.pattern("hint_idiom").sub("_", clause)
    found = [(kind, match) for kind in _WAYS for match in words.pattern(kind).finditer(clause)]
    if len({_WAYS[kind] for kind, _ in found}) != 1:
        return None
    kind, match = found[0]
    way, before, after = _WAYS[kind], clause[: match.start()], clause[match.end() :]
    if kind in ("hint_high", "hint_low"):
        return _read_adjective(way, before, after, words)
    if words.occurs("hint_not", " ".join(before.split()[-1:])):
        return Reading(way, sure=False)
    reading = _read_comparative(way, before, after, words)
    return reading if _is_understood(before, words) else reading._replace(sure=False)


def _read_adjective(way: int, before: str, after: str, words: Vocabulary) -> Reading:
    """`way` is that of "high" or "low", which nearly always describe the guess."""
    subject = _last_cue(before, words, ("hint_move", "hint_guess", "hint_secret"))
    is_negated = words.occurs("hint_not", " ".join(before.split()[-3:]))
    if words.occurs("hint_enough", after):
        return Reading(-way, sure=is_negated and subject != "hint_secret")
    if words.occurs("hint_too", " ".join(before.split()[-1:])):
        return Reading(way, sure=not is_negated and not words.occurs("hint_mine", before))
    if is_negated:  # "not so high" is said to a guess that is too high
        return Reading(way if words.occurs("hint_so", before) else -way, sure=False)
    if subject == "hint_move" or words.occurs("hint_must", before):
        return Reading(-way, sure=False)
    against = _last_cue(after, words, ("hint_secret",))
    return Reading(way, sure=subject != "hint_secret" and bool(subject or against) and _is_understood(before, words))


def _read_comparative(way: int, before: str, after: str, words: Vocabulary) -> Reading:
    subject = _last_cue(before, words, ("hint_move", "hint_guess", "hint_secret"))
    if words.occurs("hint_too", " ".join(before.split()[-1:])) and subject != "hint_move":
        return Reading(way, sure=False)
    if words.occurs("hint_must", before) or subject == "hint_move":
        return Reading(-way, sure=True)
    against = _last_cue(after, words, ("hint_guess", "hint_secret"))
    # In "the number is higher than mine", only the second half tells who is who.
    if against and (against != subject or against == "hint_secret"):
        return Reading(way if against == "hint_secret" else -way, sure=True)
    # With no subject, "higher" names the next move by custom.
    return Reading(way if subject == "hint_guess" else -way, sure=subject is not None)


def _is_understood(text: str, words: Vocabulary) -> bool:
    """One unknown word may turn a sentence round, so nobody is failed for a sentence that holds one."""
    for kind in ("hint_must", "hint_secret", "hint_guess", "hint_move", "hint_filler"):
        text = words.pattern(kind).sub(" ", text)
    return not any(map(str.isalpha, text))


def _last_cue(text: str, words: Vocabulary, kinds: tuple[str, ...]) -> str | None:
    """The kind of the phrase that ends last, and the longest where two end together."""
    starts = [word.start() for word in re.finditer(r"\S+", text)]
    matches = ((kind, words.pattern(kind).search(text, start)) for kind in kinds for start in starts)
    cues = [(match.end(), -match.start(), kind) for kind, match in matches if match]
    return max(cues)[-1] if cues else None
