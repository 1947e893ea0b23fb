"""Taking a student's name out of their own work, as far as it can be recognised."""

import builtins
import keyword
import re
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath
from typing import Any

import msgspec

from grader.judge.result import Result
from grader.text.accents import without_accents

MASK = "▒▒▒"
_MOST_PARTNERS = 20
_WORD = re.compile(r"[^\W_]{2,}")
_NOT_PROSE = frozenset(["id", "status", "kind", "assignment"])
_PYTHON_WORDS = frozenset([*dir(builtins), *keyword.kwlist])
_SPELT_OUT = str.maketrans(
    {"'": "", "’": "", "ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "æ": "ae", "ß": "ss"}
)
_START = r"(?:(?<![^\W\d_])|(?<=[a-z])(?=[A-Z]))"  # of a word, also within CamelCase
_END = r"(?:(?![^\W\d_])|(?<=[a-z])(?=[A-Z]))"
# Whoever they name: e-mail addresses, home folders, and the author's line that editors write.
_ANYBODY = (
    r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*\.[A-Za-z]{2,}",
    r"(?:(?<=[/\\]Users[/\\])|(?<=\\\\Users\\\\)|(?<=/home/))[^/\\\n\"']+",
    r"(?<=@author: ).+",
)


def masked(result: Result, names: Sequence[str], logins: Sequence[str], files: Sequence[str]) -> Result:
    """The result without these names and logins, however they are accented or joined, and without these file names."""
    # The files keep apart, since a page finds the code of a verdict by its file's name.
    renamed = {file: f"{MASK}{number or ''}{PurePosixPath(file).suffix}" for number, file in enumerate(sorted(files))}
    renamed = {without_accents(file): new for file, new in renamed.items()}
    forms = [
        *map(_whole_file, sorted(renamed, key=len, reverse=True)),
        *_ANYBODY,
        *_of_names(names),
        *_of_logins(logins),
    ]
    pattern = re.compile("|".join(forms))
    return msgspec.convert(_mask(msgspec.to_builtins(result), pattern, renamed), Result)


class People:
    """Everybody in a class, to find the partners whom a piece of work names."""

    def __init__(self, people: Iterable[tuple[str, Sequence[str]]]) -> None:
        """Each is a name and its logins."""
        self._people = [
            (name, logins, _words(name), {word for login in logins for word in _words(login) if not word.isalpha()})
            for name, logins in people
        ]

    def named_in(self, result: Result) -> list[tuple[str, Sequence[str]]]:
        """Those whose whole name it holds, or a login with a digit in it."""
        prose = (exhibit.content for check in result.checks for exhibit in check.exhibits if exhibit.kind == "markdown")
        words = _words(" ".join([*(listing.text for listing in result.listings), *prose]))
        telling = {word for word in words if len(word) >= (5 if word.isdigit() else 3)}
        return [
            (name, logins)
            for name, logins, names, marks in self._people
            if (sum(map(str.isalpha, names)) > 1 and names <= words) or not marks.isdisjoint(telling)
        ][:_MOST_PARTNERS]


def _words(text: str) -> set[str]:
    return {word for found in set(re.findall(r"\S+", text)) for word in _WORD.findall(without_accents(found).lower())}


def _whole_file(name: str) -> str:
    return rf"(?<!\w){re.escape(name)}(?!\w)"


def _of_names(names: Iterable[str]) -> list[str]:
    spellings = (without_accents(form) for name in names for form in (name, name.lower().translate(_SPELT_OUT)))
    words = sorted({word.lower() for name in spellings for word in re.findall(r"[^\W\d_]{2,}", name)}, key=len)[::-1]
    if not words:
        return []
    word, initial = f"(?:{'|'.join(words)})", f"[{''.join(word[0] for word in words)}]"
    long_word = "|".join(word for word in words if len(word) > 3) or "(?!)"
    forms = [f"(?i:{word}(?:[ ,._-]{{0,2}}{word}){{1,5}}|{initial}{{1,2}}(?:{long_word})|(?:{long_word}){initial})"]
    # A short word, or one of Python's, counts only with a capital, so that a student called Max keeps max().
    plain = [word for word in words if len(word) > 2 and word not in _PYTHON_WORDS]
    forms += [f"(?i:{word})" if word in plain else f"{word.title()}|{word.upper()}" for word in words]
    # A script without capitals may have no spaces between words either.
    unspaced = [word for word in words if word.upper() == word]
    return [f"{_START}(?:{'|'.join(forms)}){_END}", *unspaced]


def _of_logins(logins: Iterable[str]) -> list[str]:
    forms = {without_accents(login).lstrip("#").partition("@")[0] for login in logins}
    telling = [form for form in forms if len(form) >= (5 if form.isdigit() else 3) and form not in _PYTHON_WORDS]
    return [rf"(?<![^\W_])(?i:{re.escape(form)})(?![^\W_])" for form in sorted(telling, key=len, reverse=True)]


def _mask(value: Any, pattern: re.Pattern[str], renamed: dict[str, str]) -> Any:
    if isinstance(value, str):
        return value if value.startswith("data:") else _masked_text(value, pattern, renamed)
    if isinstance(value, dict):
        return {key: inner if key in _NOT_PROSE else _mask(inner, pattern, renamed) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_mask(inner, pattern, renamed) for inner in value]
    return value


def _masked_text(text: str, pattern: re.Pattern[str], renamed: dict[str, str]) -> str:
    """The text is searched without its accents, and keeps those outside the matches."""
    letters = text if text.isascii() else [without_accents(letter) for letter in text]
    origins = [at for at, plain in enumerate(letters) for _ in plain] + [len(text)] if letters is not text else None
    pieces, done = [], 0
    for match in pattern.finditer("".join(letters)):
        start, end = (origins[at] if origins else at for at in match.span())
        pieces += [text[done:start], renamed.get(match[0], MASK)]
        done = end
    return "".join([*pieces, text[done:]])
