"""The phrases with which a program names the three answers, and how firmly each says which one it is."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from grader.play.vocabulary import Vocabulary

Meaning = Literal["too_high", "too_low", "correct"]
TOO_HIGH: Meaning = "too_high"
TOO_LOW: Meaning = "too_low"
CORRECT: Meaning = "correct"
DIRECTIONS = (TOO_HIGH, TOO_LOW)
MEANINGS = (*DIRECTIONS, CORRECT)
OPPOSITE = {TOO_HIGH: TOO_LOW, TOO_LOW: TOO_HIGH}

# What each size means when it is said of the guess.
_SIZES = dict.fromkeys(("too_big", "bigger", "big"), TOO_HIGH) | dict.fromkeys(
    ("too_small", "smaller", "small"), TOO_LOW
)
_KINDS = ("wrong", "too_big", "too_small", "bigger", "smaller", "big", "small", "correct", "yes", "no")
_CLAUSE_START = re.compile(r"[\n.!?;|]|\d")
# The rest of the list in "bigger than, smaller than or equal to your number".
_FURTHER_COMPARISONS = re.compile(r"^(?:(?:,\s*or|,|\s+or)\s+\w+ (?:than|to)\b)+")
_SENTENCE_END = re.compile(r"[\n.!?;|]")


@dataclass(frozen=True)
class PossibleMeanings:
    """What an answer can mean. Where it is not firm, the words also bear the opposite direction."""

    meanings: frozenset[Meaning] = frozenset(MEANINGS)
    firm: bool = False

    @property
    def is_direction(self) -> bool:
        return len(self.meanings) == 1 and CORRECT not in self.meanings

    def says(self, meaning: Meaning) -> bool:
        return self.firm and meaning in self.meanings

    def denies(self, meaning: Meaning) -> bool:
        return self.firm and meaning not in self.meanings

    def negated(self) -> "PossibleMeanings":
        return PossibleMeanings(frozenset(MEANINGS) - self.meanings, self.firm)

    def then(self, other: "PossibleMeanings") -> "PossibleMeanings":
        """The sense of this answer, followed by another to a further question."""
        if self == UNKNOWN:
            return other
        both = self.meanings & other.meanings
        return PossibleMeanings(both, self.firm and other.firm) if both else UNKNOWN


UNKNOWN = PossibleMeanings()
IS_CORRECT = PossibleMeanings(frozenset({CORRECT}), firm=True)


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    phrase: str  # such as "too big"
    word: str  # such as "big"
    kind: str  # one of _KINDS
    sense: PossibleMeanings  # for yes and no, as the answer to "is it 5?"

    @property
    def is_size(self) -> bool:
        return self.kind in _SIZES


@lru_cache(16)
def _pattern(words: Vocabulary) -> re.Pattern[str]:
    kinds = "|".join(f"(?P<{kind}>{words.pattern(f'answer_{kind}').pattern})" for kind in _KINDS)
    return re.compile(rf"(?P<too>(?:{words.pattern('answer_too').pattern})[ _-]+)?(?:{kinds})")


@lru_cache(2048)
def mentions(words: Vocabulary, text: str) -> tuple[Mention, ...]:
    """Each phrase of the plain text that names an answer."""
    found = []
    for match in _pattern(words).finditer(text):
        kind = match.lastgroup or ""
        word = match[kind]
        if kind in ("yes", "no") and len(word) == 1:
            continue  # a lone letter is a key, and explains nothing
        excess = bool(match["too"]) and kind in ("big", "small")
        start = match.start() if excess else match.start(kind)
        if kind in _SIZES:
            sense = _size_sense(words, kind, word, excess, text[:start], text[match.end() :])
        else:
            sense = IS_CORRECT if kind in ("correct", "yes") else IS_CORRECT.negated()
        found.append(Mention(start, match.end(), text[start : match.end()], word, kind, sense))
    return tuple(found)


def _size_sense(words: Vocabulary, kind: str, word: str, excess: bool, before: str, after: str) -> PossibleMeanings:
    clause, rest = _CLAUSE_START.split(before[-120:])[-1], _SENTENCE_END.split(after[:120])[0]
    subject = _subject(words, clause)
    of_guess, is_beyond = _SIZES[kind], words.is_a("answer_beyond", word)
    if excess or kind in ("too_big", "too_small"):
        about_guess, firm = True, subject != "answer_about_secret"
    elif compared := (_named_first(words, rest) if is_beyond else None) or _compared_with(words, rest):
        about_guess = compared == "answer_about_secret"
        firm = subject != compared
    elif kind in ("big", "small"):
        about_guess, firm = subject in (None, "answer_about_guess"), subject == "answer_about_guess"
    else:
        # "Is my guess right, higher or lower?" often means the next move, so only "if my guess is higher" is firm.
        about_guess = subject == "answer_about_guess"
        is_stated = words.occurs("answer_link", clause[-30:]) and _ends_in_statement(words, clause)
        firm = subject is not None and (not about_guess or is_stated)
        firm = firm and not (is_beyond and subject == "answer_move")  # to "go over" is also to overshoot
    firm = firm and not words.occurs("answer_negation", clause[-10:])
    return PossibleMeanings(frozenset({of_guess if about_guess else OPPOSITE[of_guess]}), firm)


def _ends_in_statement(words: Vocabulary, clause: str) -> bool:
    """True of "if my guess is", but not of "if you want my guess" or "if my guess ought to be"."""
    return any(words.is_a("answer_stating", word) for word in clause.split()[-1:])


def _subject(words: Vocabulary, clause: str) -> str | None:
    """The list that holds the clause's last word on who is big or small."""
    found = [
        (match.end(), len(match[0]), kind)
        for kind in ("answer_about_secret", "answer_about_guess", "answer_move")
        for match in words.pattern(kind).finditer(clause)
        if not words.occurs("answer_than", clause[max(0, match.start() - 6) : match.start()])
    ]
    if not found:
        return None
    end, _, kind = max(found)  # "did I go" outranks the "go" within it
    # In "is my guess your number, or higher?" and "I am going to guess, say higher" it is no longer the subject.
    others = {other for at, _, other in found if other != kind and end - at < 16}
    is_mixed = kind != "answer_move" and bool(others - {"answer_move"})
    return None if is_mixed or _turns_to_typing(words, clause[end:]) else kind


def _turns_to_typing(words: Vocabulary, text: str) -> bool:
    return words.occurs("answer_typing", text) or ":" in text or "(" in text


def _compared_with(words: Vocabulary, rest: str) -> str | None:
    """Who stands after "than", in "higher than my guess" and "higher or lower than 5"."""
    than = words.pattern("answer_than").search(rest)
    if than is None or words.occurs("answer_link", rest[: than.start()]) or than.start() > 24:
        return None
    other = _FURTHER_COMPARISONS.sub("", rest[than.end() :]).lstrip()
    return "answer_about_guess" if other[:1].isdigit() else _named_first(words, other)


def _named_first(words: Vocabulary, text: str) -> str | None:
    """The list that holds the text's first words, if they name the guess or the secret."""
    kinds = ("answer_about_guess", "answer_about_secret")
    return next((kind for kind in kinds if words.pattern(kind).match(text.lstrip())), None)
