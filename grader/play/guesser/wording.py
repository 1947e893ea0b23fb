"""The phrases with which a program names the three answers, and how firmly each says which one it is."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from grader.text.directions import TOO_HIGH, TOO_LOW, Direction, directions
from grader.text.vocabulary import Vocabulary

Meaning = Literal["too_high", "too_low", "correct"]
CORRECT: Meaning = "correct"
DIRECTIONS = (TOO_HIGH, TOO_LOW)
MEANINGS = (*DIRECTIONS, CORRECT)


class PossibleMeanings(Struct, frozen=True):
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


class Mention(Struct, frozen=True):
    start: int
    end: int
    phrase: str  # such as "too big"
    word: str  # such as "big"
    kind: str  # size, correct, wrong, yes or no
    sense: PossibleMeanings  # for yes and no, as the answer to "is it 5?"

    @property
    def is_size(self) -> bool:
        return self.kind == "size"


def meanings_of(direction: Direction) -> PossibleMeanings:
    return PossibleMeanings(frozenset({direction.way}), direction.basis.is_seen)


@lru_cache(2048)
def mentions(words: Vocabulary, text: str) -> tuple[Mention, ...]:
    """Each phrase of the plain text that names an answer."""
    sizes = [each for each in directions(text, words, "guesser") if not each.is_sign]
    found = [Mention(d.start, d.end, text[d.start : d.end], d.word, "size", meanings_of(d)) for d in sizes]
    for start, end, kind in words.scan(("wrong", "correct", "yes", "no"), text):
        word, sense = text[start:end], IS_CORRECT if kind in ("correct", "yes") else IS_CORRECT.negated()
        # A lone letter is a key, and the Spanish for "yes" is also that for "if".
        if kind in ("correct", "wrong") or (len(word) > 1 and not words.is_a("link", word)):
            found.append(Mention(start, end, word, word, kind, sense))
    return tuple(sorted(found, key=lambda mention: mention.start))
