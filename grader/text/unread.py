"""Wordings that the grader could not read, what each can be said to mean, and the word lists that follow from that."""

import json
import re
from collections.abc import Iterable, Mapping

from grader.basis import Unread, UnreadKind
from grader.text.directions import BY_CUSTOM, OPPOSITE, directions
from grader.text.normal import has_letters, plain
from grader.text.numbers import masked
from grader.text.phrases import phrase_pattern
from grader.text.vocabulary import Lists, vocabulary

Meanings = tuple[tuple[str, str], ...]  # each phrase with the list that it belongs to, sorted

# For each kind of wording: the lists that its words can belong to, and what words on that list say.
SAYS: Mapping[UnreadKind, Mapping[str, str]] = {
    "hint": {"too_high": "the guess is too high", "too_low": "the guess is too low"},
    "ending": {"won": "the game is won", "lost": "the game is lost", "game_over": "only that the game is over"},
    "greeting": {"greeting": "a welcome"},
    "question": {
        "too_high": "the program's guess is too high",
        "too_low": "the program's guess is too low",
        "correct": "the program's guess is right",
        "yes": "yes",
        "no": "no",
    },
    "marking": {"correct": "the answer is right", "wrong": "the answer is wrong"},
    "sum": {"plus": "plus", "minus": "minus", "times": "times", "divided_by": "divided by"},
}
_MOST_PHRASES, _LONGEST, _MOST_AROUND = 12, 300, 5000
_WORD = re.compile(r"[^\W\d_]+")
_DECORATION = re.compile(r"^[ -\"$-/:-@\[-`{-~]+|[ -\"$-/:-@\[-`{-~]+$")  # ASCII signs, except the # of a number


def unread(
    kind: UnreadKind, phrases: Iterable[str], seen: Iterable[str] = (), context: Iterable[str] = (), opening: str = ""
) -> Unread | None:
    """The wording, in a form that is the same for all who use it. None if it is too much to teach, or nothing."""
    kept = tuple(dict.fromkeys(phrases)) if kind == "question" else tuple(sorted(set(filter(None, map(bare, phrases)))))
    around, opening = tuple(sorted(set(map(_one_line, context)))), _one_line(opening)
    if not 0 < len(kept) <= _MOST_PHRASES or max(map(len, kept)) > _LONGEST:
        return None
    if sum(map(len, (*around, opening))) > _MOST_AROUND:
        return None
    return Unread(kind, kept, around, tuple(sorted(set(seen))), opening)


def _one_line(text: str) -> str:
    return " ".join(masked(text).split())


def bare(text: str) -> str:
    """The text as a phrase of a word list: without its numbers' values, and without decoration around words."""
    text = _one_line(text)
    return _DECORATION.sub("", text) if has_letters(text) else text


def holds(text: str, phrase: str) -> bool:
    return phrase_pattern([phrase], any_accents=True).search(plain(text)) is not None


def lists_from(wording: Unread, meanings: Meanings) -> Lists:
    """What these meanings add under `words:`."""
    taught = dict(meanings)
    if wording.kind == "hint":  # a remark that holds a hint's words must not be read as that hint
        remarks = (phrase for phrase in wording.phrases if phrase not in taught)
        taught |= {remark: "idiom" for remark in remarks if any(holds(remark, phrase) for phrase, _ in meanings)}
    if wording.kind == "question":  # its teacher has read the other words too
        others = (word for line in wording.phrases for word in _WORD.findall(line))
        taught |= {word: "filler" for word in others if not any(holds(phrase, word) for phrase, _ in meanings)}
    return {name: tuple(phrase for phrase in taught if taught[phrase] == name) for name in sorted({*taught.values()})}


def joined_lists(*several: Lists) -> Lists:
    names = sorted({name for lists in several for name in lists})
    return {name: tuple(dict.fromkeys(each for lists in several for each in lists.get(name, ()))) for name in names}


def is_general(wording: Unread, phrase: str, name: str) -> bool:
    """Whether the phrase can be taken to mean this in any program. A lone word such as "higher" cannot."""
    if name not in OPPOSITE:
        return True
    found = directions(phrase, vocabulary().for_text(phrase), "host")
    return not wording.context and " " in phrase and all(each.basis != BY_CUSTOM for each in found)


def yaml_lines(lists: Lists) -> list[str]:
    """The lines to stand under `words:`."""
    keys = {name: json.dumps(name) if name in ("yes", "no") else name for name in lists}
    return [f"  {keys[name]}: {json.dumps(phrases, ensure_ascii=False)}" for name, phrases in lists.items() if phrases]


def told(wording: Unread, meanings: Meanings) -> str:
    """Such as: "liian iso" says the guess is too high."""
    return (
        "; ".join(f'"{phrase}" says {SAYS[wording.kind].get(name, name)}' for phrase, name in meanings) or "withdrew it"
    )
