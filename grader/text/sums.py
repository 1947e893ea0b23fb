"""The sums that a text poses, such as "3 + 4 =", "What is 6 times 7?" or "Add 3 and 4"."""

import re
from itertools import pairwise
from typing import NamedTuple

from grader.text.normal import has_letters, plain
from grader.text.numbers import Number, Style, numbers
from grader.text.vocabulary import Vocabulary

_SIGNS = {"+": "+ ➕", "-": "- – — ➖", "*": "* x × · ⋅ ∙ ✕ ✖", "/": "/ // ÷ ➗"}
_WORDS = {"+": "plus", "-": "minus", "*": "times", "/": "divided_by"}
_LEADS = {"+": "sum_of", "*": "product_of", "/": "divide"}
_SOLVED = re.compile(r"\)?[ \t]*=[ \t]*-?\d")
_POSED = re.compile(r"\)?[ \t]*[=?]")


class Sum(NamedTuple):
    left: int
    sign: str
    right: int

    def __str__(self) -> str:
        return f"{self.left} {self.sign} {self.right}"

    @property
    def answer(self) -> int | None:
        """None for a division that does not come out even."""
        left, sign, right = self
        if sign == "/":
            return left // right if right and not left % right else None
        return {"+": left + right, "-": left - right, "*": left * right}[sign]


class Posed(NamedTuple):
    sum: Sum
    may_be_wording: bool  # as "3/10" and "1-3" may
    place: tuple[int, bool, int]  # its line, whether = or ? follows, and where it ends


def sums_in(text: str, words: Vocabulary, labels: tuple[str, ...] = ()) -> list[Posed]:
    """Each sum of two whole numbers that stands without its result. `labels` are those of a `Style`."""
    style = Style(labels=tuple(label for label in labels if label.strip(" -")))  # a bare dash may be a minus sign
    found, text = [], plain(text)
    for left, right in pairwise(numbers(text, style)):
        if not (isinstance(left.value, int) and isinstance(right.value, int)) or _SOLVED.match(text, right.end):
            continue
        gap = text[left.end : right.start]
        place = text.count("\n", 0, right.end), bool(_POSED.match(text, right.end)), right.end
        link, before = gap.strip("() \t\n"), text[: left.start].rstrip("(")
        if words.is_a("subtract_from", link) and words.ends("subtract", before):
            found.append(Posed(Sum(right.value, "-", left.value), not place[1], place))
        elif sign := _sign(link, before, words):
            found.append(Posed(Sum(left.value, sign, right.value), sign in "-/" and not place[1], place))
        elif not gap.strip() and right.value < 0:
            found.append(Posed(Sum(left.value, "-", -right.value), not place[1], place))
    return found


def links_in(text: str) -> list[str]:
    """The words between the last two numbers of a line, where an unread sum may have its sign."""
    lines = ((line, numbers(line, Style())) for line in plain(text).splitlines())
    gaps = (line[found[-2].end : found[-1].start] for line, found in lines if len(found) > 1)
    return [gap for gap in gaps if has_letters(gap)]


def _sign(gap: str, before: str, words: Vocabulary) -> str | None:
    if sign := next((sign for sign, forms in _SIGNS.items() if gap in forms.split()), None):
        return sign
    if sign := next((sign for sign, kind in _WORDS.items() if words.is_a(kind, gap)), None):
        return sign
    leads = (sign for sign, kind in _LEADS.items() if words.ends(kind, before))
    return next(leads, None) if words.is_a("sum_link", gap) else None


def without_totals(text: str, found: tuple[Number, ...], total: int, words: Vocabulary) -> list[Number]:
    """The numbers of a text, less each total that follows a part of it, as in "8/10" or "8 out of 10"."""
    text = plain(text)
    gaps = {right: text[left.end : right.start].strip() for left, right in pairwise(found) if right.value == total}
    return [each for each in found if each not in gaps or not words.is_a("out_of", gaps[each])]
