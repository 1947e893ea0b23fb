"""Right-to-left text set apart, so that it cannot reorder what stands beside it: 54 / 100 would read 100 / 54."""

import re
from collections.abc import Iterator

_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_ANY_RTL = re.compile(f"[{_RTL}]")
_OTHER_LETTER = re.compile(rf"[^\W\d_{_RTL}]")
# A quotation, or else words up to a letter of another script. A quote ends them, unless it stands within a word.
_PHRASE = re.compile(rf""" "([^"\n]*)" | ([{_RTL}] (?: (?: ['"] | (?:[^\w'"\n{_RTL}]|[0-9_])* ) [{_RTL}] )*) """, re.X)
_START, _END = "\u2068", "\u2069"  # Unicode's own <bdi> and </bdi>


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and bool(_ANY_RTL.search(text))


def pieces(text: str, *, whole: bool = False) -> Iterator[tuple[str, bool]]:
    """The text in pieces, each with whether it must be set apart.

    A `whole` text is one person's, and keeps one direction. Any other may be a sentence of ours around their words.
    """
    if not has_right_to_left(text):
        yield text, False
    elif whole or (text.lstrip()[0].isalnum() and not _OTHER_LETTER.search(text)):
        start = len(text) - len(text.lstrip())
        end = len(text.rstrip())
        yield from ((text[:start], False), (text[start:end], True), (text[end:], False))
    else:
        done = 0
        for found in _PHRASE.finditer(text):
            start, end = found.span(found.lastindex or 0)
            if has_right_to_left(text[start:end]):
                yield from ((text[done:start], False), (text[start:end], True))
                done = end
        yield text[done:], False


def isolated(text: str, *, whole: bool = False) -> str:
    """The text for a terminal, with Unicode's isolates around its right-to-left pieces. Make it `visible` first."""
    if not has_right_to_left(text):
        return text
    return "\n".join(
        "".join(f"{_START}{piece}{_END}" if is_apart else piece for piece, is_apart in pieces(line, whole=whole))
        for line in text.split("\n")
    )
