"""Lines that might be answers, besides those that the program compares its input with."""

import re

from grader.play.guesser.guesses import NO_KEY
from grader.play.guesser.wording import mentions
from grader.play.questions import listed_keys
from grader.text.normal import plain
from grader.text.vocabulary import Vocabulary

LONE_CHARACTER = re.compile(
    r"(?<![\w-])-1(?!\w)|(?<![^\W_])(?<!\w')[^\W_](?![^\W_]|'\w)|(?<![<>=+-])[<>=+-](?![<>=+-])"
)
_QUOTED = re.compile(r"""(?<!\w)['"(\[<]([^\W_][\w ]{0,14})['")\]>]""")
_RUN_TOGETHER = re.compile(r"\btoo\w+")
_MARKED_INITIAL = re.compile(r"[(\[](\w)[)\]](?!\1)(?=[^\W\d_]{1,12})")
_TEXT_READ = 3000


def shape(key: str) -> str:
    if key.lstrip("-").isdigit():
        return "digit"
    if not any(map(str.isalnum, key)):
        return "sign"
    return "letter" if len(key) == 1 else "word"


def offered_keys(words: Vocabulary, text: str) -> list[str]:
    """Whatever the text may be offering as something to type, the last shown first."""
    raw = plain(text[-_TEXT_READ:])
    found = (_QUOTED.findall(raw), listed_keys(raw), _RUN_TOGETHER.findall(raw), LONE_CHARACTER.findall(raw))
    keys = [key.strip() for each in found for key in reversed(each)]
    keys += [mention.phrase for mention in mentions(words, readable(text))[::-1]]
    return [key for key in dict.fromkeys(keys) if key != NO_KEY]


def readable(text: str) -> str:
    """Plain text, with "too (b)ig" as "too big"."""
    return _MARKED_INITIAL.sub(r"\1", plain(text[-_TEXT_READ:]))


def partners_of(words: Vocabulary, keys: list[str]) -> list[str]:
    """The usual opposite of each key, for a program that takes it in an `else`."""
    lowered = set(map(plain, keys))
    pairs = [pair.split() for pair in words.phrases["pairs"]]
    return [key for pair in pairs if len(lowered.intersection(pair)) == 1 for key in pair if key not in lowered]
