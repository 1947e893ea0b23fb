"""Pieces of English that the messages of every step share."""

from collections.abc import Iterable


def series(items: Iterable[object], word: str = "and") -> str:
    """Such as "1, 2 and 3"."""
    texts = list(map(str, items))
    return f"{', '.join(texts[:-1])} {word} {texts[-1]}" if len(texts) > 1 else "".join(texts)


def guesses(count: int, adjective: str = "") -> str:
    """Such as "1 guess" or "3 wrong guesses"."""
    return " ".join(filter(None, (str(count), adjective, "guess" if count == 1 else "guesses")))
