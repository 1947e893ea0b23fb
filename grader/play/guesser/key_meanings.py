"""What a program's own text says about its keys: which it offers, and what each one means."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from grader.play.guesser.keys import LONE_CHARACTER, offered_keys, readable, shape
from grader.play.guesser.wording import IS_CORRECT, UNKNOWN, Mention, PossibleMeanings, meanings_of, mentions
from grader.text.directions import directions
from grader.text.normal import plain
from grader.text.vocabulary import Vocabulary

_LIST_MARKS = " \t,/|'\"()[]、"
_PAIR_WORTH = 4.0


class _Key(Struct, frozen=True):
    start: int
    end: int
    key: str


class KeyMeanings:
    """The meanings that a question and the text before it give to keys."""

    def __init__(self, words: Vocabulary, texts: Sequence[str], keys: Collection[str]) -> None:
        """`texts` are the question, then more and more of the screen. The program is known to look for `keys`."""
        self._words = words
        self._texts = [readable(text) for text in dict.fromkeys(texts)]
        self._shown = set(offered_keys(words, texts[-1]))
        self._phrases = {mention.phrase for mention in mentions(words, self._texts[-1])}
        self._keys = frozenset(plain(key).strip() for key in keys) - {""}
        self._shapes = set(map(shape, self._keys))

    def shows(self, key: str) -> bool:
        return re.search(rf"(?<!\w){re.escape(plain(key))}(?!\w)", self._texts[-1]) is not None

    def is_like_a_key(self, key: str) -> bool:
        return bool(key) and (shape(key) in self._shapes or not self._shapes or self._explains(key))

    def fit(self, key: str) -> int:
        """Higher for the line that a person would type, among those that do the same."""
        key = plain(key)
        offered = 2 * (key in self._shown) + (key in self._phrases)
        return 5 * self._explains(key) + 3 * (bool(key) and shape(key) in self._shapes) + offered + (len(key) > 1)

    def is_described(self, key: str) -> bool:
        """Whether words give the key a meaning: its own, its neighbours, one that it begins, or a yes-no question."""
        key, text = plain(key), self._texts[-1]
        alone, listed = _lone_and_listed(self._words, text, self._keys)
        is_word = shape(key) == "word" and len(key) > 2 and self.shows(key)
        initials = {word[0] for word in re.findall(r"[^\W\d_]{3,}", self._texts[0])}
        is_initial = key in initials and len(listed) > 2 and all(each.key in initials for each in listed)
        return is_word or is_initial or self._words.is_yes_or_no(key) or any(each.key == key for each in alone)

    def _explains(self, key: str) -> bool:
        return any(plain(key) in _pairs(self._words, text, self._keys) for text in self._texts)

    def sense(self, key: str) -> PossibleMeanings:
        key = plain(key).strip()
        own = mentions(self._words, re.sub(r"^too(?=\w)", "too ", key))
        if len(own) == 1 and own[0].is_size and own[0].sense.firm:
            # "Too high" speaks for itself, except in "is your number too high?"
            used = [m for m in mentions(self._words, self._texts[-1]) if m.phrase == own[0].phrase]
            return used[0].sense if used and not any(m.sense.firm for m in used) else own[0].sense
        found = [sense for text in self._texts if (sense := self._sense_in(text, key)) != UNKNOWN]
        if found:
            return next((sense for sense in found if sense.firm), found[0])
        if self._words.is_yes_or_no(key):
            return self._polar(self._words.is_a("yes", key))
        return own[0].sense if len(own) == 1 else UNKNOWN

    def _sense_in(self, text: str, key: str) -> PossibleMeanings:
        if paired := _pairs(self._words, text, self._keys).get(key):
            return self._polar(paired.kind == "yes") if paired.kind in ("yes", "no") else paired.sense
        named = [mention for mention in mentions(self._words, text) if _stands_for(key, mention)]
        if not named:
            signs = (each for each in directions(text, self._words, "guesser") if each.word == key and not each.is_bare)
            return next(map(meanings_of, signs), None) or self._by_place(text, key)
        senses = {mention.sense.meanings for mention in named}
        firm = any(mention.sense.firm for mention in named) and len(senses) == 1
        if named[-1].is_size and key not in (named[-1].word, named[-1].phrase):
            firm = firm and self._offers_initials(text)
        return PossibleMeanings(named[-1].sense.meanings, firm)

    def _by_place(self, text: str, key: str) -> PossibleMeanings:
        """The meaning that a key has by custom in "too big, too small or correct? (1/2/3)"."""
        listed = [each.key for each in _lone_and_listed(self._words, text, self._keys)[1]]
        named = [mention.sense.meanings for mention in mentions(self._words, text)]
        fits = key in listed and shape(key) == "digit" and len(listed) == len(named) == len(set(named))
        return PossibleMeanings(named[listed.index(key)]) if fits else UNKNOWN

    def _offers_initials(self, text: str) -> bool:
        """Whether both directions are offered by their initials. One alone may be chance, as in "b) too small"."""
        sizes = [mention for mention in mentions(self._words, text) if mention.is_size]
        return len({m.sense.meanings for m in sizes if any(len(k) < 3 and _stands_for(k, m) for k in self._shown)}) > 1

    def _gives_rule_for_no(self) -> bool:
        """Whether the size belongs to a rule for no, as in "if it was too big, say no", and is no question."""
        text = self._texts[0]
        polar = [key for key in re.findall(r"\w+", text) if self._words.is_yes_or_no(key)]
        return self._words.occurs("link", text) and bool(polar) and self._words.is_a("no", polar[0])

    def _polar(self, yes: bool) -> PossibleMeanings:
        """The meaning of yes, which agrees with the one thing that the question asks, or of no."""
        named = [mention for mention in mentions(self._words, self._texts[0]) if mention.kind not in ("yes", "no")]
        if [(mention.kind, mention.end) for mention in named] == [("wrong", self._texts[0].rfind("?"))]:
            return IS_CORRECT.negated() if yes else IS_CORRECT  # "Is 5 wrong?"
        asked = {mention.sense for mention in named if mention.is_size}
        has_own_key = any(mention.is_size for key in self._keys for mention in mentions(self._words, key))
        sense = asked.pop() if len(asked) == 1 and not has_own_key else IS_CORRECT
        if sense.is_direction and self._gives_rule_for_no():
            sense = PossibleMeanings(sense.meanings, firm=False)
        return sense if yes else sense.negated()


def _stands_for(key: str, mention: Mention) -> bool:
    if mention.kind in ("yes", "no"):
        return False
    initials = "".join(word[0] for word in mention.phrase.split())
    return key in (mention.word, mention.phrase, mention.word[0], mention.word.split()[-1][0], initials)


@lru_cache(1024)
def _pairs(words: Vocabulary, text: str, known: frozenset[str]) -> dict[str, Mention]:
    """The keys that the text explains, whether each stands before its meaning or after it."""
    keys, _ = _lone_and_listed(words, text, known)
    meanings = [m for m in mentions(words, text) if not any(k.start < m.end and m.start < k.end for k in keys)]
    items: list[_Key | Mention] = sorted([*keys, *meanings], key=lambda item: item.start)
    key_first: list[tuple[float, str, Mention]] = []
    key_last: list[tuple[float, str, Mention]] = []
    for one, other in pairwise(items):
        worth = _PAIR_WORTH - _distance(words, text[one.end : other.start])
        if isinstance(one, _Key) and isinstance(other, Mention) and worth > 0:
            key_first.append((worth, one.key, other))
        elif isinstance(one, Mention) and isinstance(other, _Key) and worth > 0:
            key_last.append((worth, other.key, one))
    (lesser, _), (greater, pairs) = sorted(map(_strongest, (key_first, key_last)), key=lambda reading: reading[0])
    explains_keys = len({mention.sense.meanings for mention in pairs.values()}) > 1
    return pairs if explains_keys and greater - lesser >= 1 else {}


def _strongest(pairs: list[tuple[float, str, Mention]]) -> tuple[float, dict[str, Mention]]:
    """The worth of a reading, and its pairs, less those that reach across the end of a sentence."""
    best = {key: (worth, mention) for worth, key, mention in sorted(pairs, key=lambda pair: pair[0])}
    return sum(worth for worth, _ in best.values()), {
        key: mention for key, (worth, mention) in best.items() if worth > 1
    }


def _distance(words: Vocabulary, gap: str) -> float:
    """How much the text between a key and a phrase sets them apart."""
    gap = re.sub(r"^[.)]+(?=[ \t]*$)|^\.(?= \w+ \w+ (?:is|was) $)", "", gap)  # the dot of "1. too big"
    if words.is_a("than", gap):
        return _PAIR_WORTH
    if gap.startswith("?") and _only_offers_key(words, gap[1:]):
        return 1.0
    if re.search(r"[\n.!?;|]", gap):
        return 3.5 if len(gap) < 30 else _PAIR_WORTH
    return (
        1.5 * bool(re.search(r"[,/、]|\band\b|\s\s", gap) or words.occurs("either", gap))
        + (len(gap) > 45) * _PAIR_WORTH
    )


def _only_offers_key(words: Vocabulary, gap: str) -> bool:
    """What stands between a question and its own key, in "too big? (1)" and "too big? press 1"."""
    rest = gap.strip(" '\"")
    return rest in ("(", "[") or (words.is_a("typing", rest) and "\n" not in gap)


def _keys_in(words: Vocabulary, text: str, known: frozenset[str]) -> Iterator[_Key]:
    """The known keys where the text offers them, and others of their shape, which an `else` may stand for."""
    shapes = set(map(shape, known)) or {"digit", "letter"}
    longer = sorted((re.escape(key) for key in known if len(key) > 1), key=len, reverse=True)
    signs = [rf"(?<!\S){re.escape(key)}" for key in sorted(known) if shape(key) == "sign"]
    pattern = "|".join([*(rf"(?<!\w){key}(?!\w)" for key in longer), LONE_CHARACTER.pattern, *signs])
    inside_phrases = {
        at for m in mentions(words, text) if m.phrase != m.word or " " in m.word for at in range(m.start, m.end)
    }
    last_end = None
    for match in re.finditer(pattern, text):
        key, before, after = match[0], text[: match.start()], text[match.end() :]
        if (key not in known and shape(key) not in shapes) or match.start() in inside_phrases:
            continue
        if key in "=->" and last_end is not None and not before[last_end:].strip("'\")] "):
            last_end = None
            continue  # the sign of "h = too high"
        if (shape(key) == "word" or key in ("a", "i")) and not _is_set_off(words, before, after):
            continue
        last_end = match.end()
        yield _Key(match.start(), match.end(), key)


def _is_set_off(words: Vocabulary, before: str, after: str) -> bool:
    """Whether a word is offered as a key, and is not just a part of the sentence."""
    last_word = "".join(before.split()[-1:])
    return bool(
        re.match(r"""['"]?\s*(?:=|-\s)|['")\]:]| ?\(""", after)
        or (after.startswith(".") and not before.rpartition("\n")[2].strip())
        or words.starts("link", after)
        or (words.is_a("typing", last_word) and not re.match(r" (?:number|guess)", after))
    )


@lru_cache(1024)
def _lone_and_listed(words: Vocabulary, text: str, known: frozenset[str]) -> tuple[list[_Key], list[_Key]]:
    """The keys that their neighbours may explain, and those that only stand in a row, as in "(b/s/c)"."""
    keys = list(_keys_in(words, text, known))
    gaps = {pair: text[pair[0].end : pair[1].start] for pair in pairwise(keys)}
    joined = [pair for pair, gap in gaps.items() if not (rest := gap.strip(_LIST_MARKS)) or words.is_a("either", rest)]
    # Two keys with only a comma between them end one explanation and start the next: "too high: l, c if correct".
    is_a_list = len(joined) > 1 or any("," not in gaps[pair] for pair in joined)
    listed = {key for pair in joined for key in pair if is_a_list}
    return [key for key in keys if key not in listed], [key for key in keys if key in listed]
