"""Which way a hint points. The same comparative can describe the guess, the secret or the next move."""

import re
from functools import lru_cache
from typing import NamedTuple

from grader.play.text import sentences
from grader.play.vocabulary import Vocabulary

TOO_HIGH, TOO_LOW = 1, -1

_CLAUSE_END = re.compile(r"[,:()…—–]| - | -- | (?:but|so|and) ")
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
    subject = _last_cue(before, words, ("hint_move", "hint_guess", "hint_secret", "hint_it"))
    is_comparative = kind in ("hint_higher", "hint_lower")
    nearest = " ".join(before.split()[-2:])
    if words.occurs("hint_too", nearest):
        return Reading(way, sure=subject not in ("hint_secret", "hint_move") or not words.occurs("hint_mine", before))
    if words.occurs("hint_not", nearest) and not is_comparative:
        return Reading(-way, sure=subject not in ("hint_secret", "hint_it"))
    if words.occurs("hint_must", before) or subject == "hint_move":
        return Reading(-way, sure=is_comparative)
    against = _last_cue(after, words, ("hint_guess", "hint_secret"))
    # In "the number is higher than mine", only the second half tells who is who.
    if against and (against != subject or against == "hint_secret"):
        return Reading(way if against == "hint_secret" else -way, sure=True)
    if subject == "hint_guess" or (subject == "hint_secret" and is_comparative):
        return Reading(way if subject == "hint_guess" else -way, sure=True)
    # With no more to go on, "high" describes the guess and "higher" names the next move.
    return Reading(-way if is_comparative else way, sure=False)


def _last_cue(text: str, words: Vocabulary, kinds: tuple[str, ...]) -> str | None:
    """The kind of the phrase that ends last, the longest where two end together. "It" counts only when alone."""
    cues = [
        (kind != "hint_it", match.end(), -match.start(), kind)
        for kind in kinds
        for match in words.pattern(kind).finditer(text)
    ]
    return max(cues)[-1] if cues else None
