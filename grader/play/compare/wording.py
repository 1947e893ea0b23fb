"""Telling a student's own label from the answer that it stands around."""

import re
from collections.abc import Collection, Iterable, Iterator

from grader.play.compare.labels import CLOSERS, OPENERS
from grader.play.compare.printed import echoes, literals
from grader.play.playable import Playable
from grader.run.transcript import Transcript
from grader.text.normal import plain
from grader.text.phrases import follows

_WORD = re.compile(r"[^\W\d_]+")
_LIST_NUMBER = re.compile(r"^\s*(?:#\d+|\d+(?:st|nd|rd|th|[.)]))[:.]?(?=\s)")
_CLOSING = re.compile(r"""["')\]]*[.!?,]?["')\]]*(?:\s|$)""")
_OF_A_REPR = "'\""


class Wording:
    def __init__(self, playable: Playable, allowed: Iterable[str], answers: Collection[str]) -> None:
        """A label is made of what the program's source holds, and of the `allowed` pieces."""
        written = " ".join((*literals(playable.session.program), *allowed))
        self._denial = playable.words.pattern("denial")
        self._words, self._signs = words_in(written), set(written + _OF_A_REPR)
        self._numbers = set(re.findall(r"\d+", written))
        self._of_answers = set("".join(answers))
        self._are_numbers_free = not any(map(str.isdigit, self._of_answers))

    def has(self, words: Iterable[str]) -> bool:
        return self._words.issuperset(words)

    def holds(self, line: str, text: str, run: Transcript) -> bool:
        """Whether the line is this text, with no more than a label."""
        return any(self._is_label(line[:at], line[at + len(text) :], run) for at in self.places(line, text))

    def places(self, said: str, text: str, start: int = 0) -> Iterator[int]:
        """Where the text stands whole, and is not denied."""
        while (at := said.find(text, start)) >= 0:
            start, end = at + 1, at + len(text)
            before, after = said[at - 1 : at], said[end : end + 1]
            is_number = (before == "-" and text[0].isdigit()) or bool(re.match(r"\d[.,]\d", said[end - 1 : end + 2]))
            is_open = before in OPENERS or self._sets_off(before)
            is_closed = _CLOSING.match(said, end) or (after not in CLOSERS and self._sets_off(after))
            if is_open and is_closed and not is_number and not follows(self._denial, plain(said[:at])):
                yield at

    def _sets_off(self, letter: str) -> bool:
        """A sign that no answer holds cannot be taken for a part of one."""
        return letter.isspace() or not (letter.isalnum() or letter in self._of_answers)

    def _is_label(self, before: str, after: str, run: Transcript) -> bool:
        before, after = _LIST_NUMBER.sub("", before), after.replace("\0", "")
        before, _, after = without_echoes(f"{before}\0{after}", run).rpartition("\0")
        rest = f"{before} {after}"
        # A number that touches the answer may be a part of it that should not be there.
        near = (*re.findall(r"(\d+)\s*$", before), *re.findall(r"^\s*(\d+)", after))
        numbers = near if self._are_numbers_free else re.findall(r"\d+", rest)
        signs = (letter for letter in rest if not letter.isalnum() and not letter.isspace())
        return self.has(words_in(rest)) and self._numbers.issuperset(numbers) and self._signs.issuperset(signs)


def without_echoes(text: str, run: Transcript, mark: str = " ") -> str:
    for echo in sorted(filter(None, echoes(run)), key=len, reverse=True):
        said, typed, at = _lower(text), _lower(echo), -1
        while (at := said.find(typed, at + 1)) >= 0:
            before, after = text[:at], text[at + len(echo) :]
            if not (before[-1:].isalnum() or after[:1].isalnum()):
                text = before + mark + after
                break
    return text


def _lower(text: str) -> str:
    """The text in lower case, with each character in its place."""
    return text.replace("İ", "i").lower().replace("ς", "σ")


def fixed_words(text: str, run: Transcript) -> set[str]:
    return words_in(without_echoes(text, run))


def words_in(text: str) -> set[str]:
    return set(_WORD.findall(plain(text)))
