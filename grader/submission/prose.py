"""What a notebook says, apart from what it does: comments, pictures and prose."""

import io
import re
import tokenize
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from typing import NamedTuple
from urllib.parse import unquote

from grader.syntax.problem import Problem
from grader.syntax.query import is_docstring, last_line
from grader.syntax.source import Source, TextCell

# A Markdown parser would not take `![](my plan.jpg)` for a picture, and is slow on a cell full of brackets.
# No part of these patterns can match a bracket that starts another try, so each takes linear time.
_TARGET = r"\(((?:[^()\n]|\([^()\n]*\))*)\)"
_IMAGE = re.compile(rf"!\[[^\[\]\n]{{0,300}}\]{_TARGET}")
_IMAGE_BY_REFERENCE = re.compile(r"!\[([^\[\]\n]{0,300})\](?:\[([^\[\]\n]{0,300})\])?(?!\()")
_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]\n]{1,300})\]:\s*<?([^\s>]+)", re.MULTILINE)
_HTML_IMAGE = re.compile(
    r"""<(?:img|embed|iframe|object)\b[^<>]{0,500}?\b(?:src|data)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.I
)
_LINK = re.compile(rf"(?<!!)\[([^\[\]\n]{{0,300}})\]{_TARGET}")
_BARE_ADDRESS = re.compile(r"""https?://[^\s<>"')\]]+""")
_PICTURE_ADDRESS = re.compile(
    r"\.(?:png|jpe?g|gif|webp|bmp|svg|heic|tiff?|pdf)\b|drive\.google|photos\.|imgur|ibb\.co|dropbox|1drv|icloud", re.I
)
_PICTURE_WORD = re.compile("pseudo|photo|picture|image|scan", re.IGNORECASE)
_BADGE = re.compile(r"colab-badge|shields\.io|/badge(?:_logo)?\.svg")
_TITLE = re.compile(r"""\s(?:["'].*|=\d*x\d*)$""")
# A photo is millions of characters long, so it is set aside before any pattern has to walk through it.
_DATA = re.compile(r"data:[\w/+.-]+;base64,[A-Za-z0-9+/=]*(?:\n[A-Za-z0-9+/=]{4,}(?=[\n\"')]))*")
_HELD = re.compile(r"held:(\d+)")
_NOT_PROSE = re.compile(
    r"```.*?```|<!--.*?(?:-->|\Z)|<[^<>\n]{1,500}>|^ {0,3}#{1,6} [^\n]{0,60}$", re.DOTALL | re.MULTILINE
)
_WORD = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]|[^\W_]+(?:['’.][^\W_]+)*")
_COLAB_SETUP = re.compile(r"(?:from|import) google\.colab\b|drive\.mount\(")
# Any long string. The first group matches only if it starts its line, as a docstring does.
_DOCSTRING = re.compile(r"""(^[ \t]*)?("{3}|'{3}).*?\2""", re.DOTALL | re.MULTILINE)
_COPIED_RUN = 6  # words in a row that the handout also has


class CommentCount(NamedTuple):
    comments: int
    code: int


def count_comments(source: Source) -> CommentCount:
    """How many lines hold a comment or a docstring, and how many hold code. A line may be both."""
    docstrings = {
        number
        for node in source.nodes
        if is_docstring(node)
        for number in range(node.lineno, last_line(node) + 1)
        if source.lines[number - 1].strip()
    }
    docstrings |= _docstrings_of_unread_cells(source)
    spans = [(cell.first_line, cell.last_line) for cell in source.cells or ()] or [(1, len(source.lines))]
    commented = {first - 1 + n for first, last in spans for n in _commented_lines(source.lines[first - 1 : last])}
    written = {number: line.strip() for number, line in enumerate(source.lines, 1) if line.strip()}
    code = {number for number, line in written.items() if not (number in commented and line.startswith("#"))}
    free = {number for number in code if _COLAB_SETUP.match(written[number])}
    return CommentCount(len(commented | docstrings), len(code - docstrings - free))


def _docstrings_of_unread_cells(source: Source) -> set[int]:
    """A missing colon must not also cost the check on comments."""
    lines: set[int] = set()
    for cell, unit, text in zip(source.cells or (), source.units, source.unit_texts, strict=False):
        for found in _DOCSTRING.finditer(text) if isinstance(unit, Problem) else ():
            first = cell.first_line + text.count("\n", 0, found.start())
            lines.update(
                number
                for number, line in enumerate(found[0].split("\n"), first)
                if line.strip() and found[1] is not None
            )
    return lines


def _commented_lines(lines: list[str]) -> set[int]:
    found, reached = set(), 0
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO("\n".join(lines)).readline):
            reached = token.end[0]
            if token.type == tokenize.COMMENT:
                found.add(token.start[0])
    # A cell that does not compile still has its comments.
    return found | {number for number, line in enumerate(lines, 1) if number > reached and "#" in line}


def pictures(cell: TextCell) -> list[str]:
    """The address of each picture that a text cell embeds or links: a data: URI, a link or a file's name."""
    held: list[str] = []

    def hold(data: re.Match[str]) -> str:
        held.append(data[0].replace("\n", ""))
        return f"held:{len(held) - 1}"

    found = []
    for address in _addresses(_DATA.sub(hold, cell.markdown)):
        number = _HELD.fullmatch(address)
        if number and int(number[1]) < len(held):
            found.append(held[int(number[1])])
        elif address and not _BADGE.search(address) and not (address.startswith("attachment:") and cell.attachments):
            found.append(address if "://" in address else unquote(address))
    return list(dict.fromkeys([*(data for _, data in cell.attachments), *found]))


def _addresses(text: str) -> Iterator[str]:
    defined = {label.casefold(): address for label, address in _DEFINITION.findall(text)}
    yield from map(_bare, _IMAGE.findall(text))
    yield from (defined.get((label or alt).casefold(), "") for alt, label in _IMAGE_BY_REFERENCE.findall(text))
    yield from (unescape("".join(quoted)).strip() for quoted in _HTML_IMAGE.findall(text))
    for words, target in _LINK.findall(text):
        address = _bare(target)
        if not address.startswith("#") and (_PICTURE_ADDRESS.search(address) or _PICTURE_WORD.search(words)):
            yield address
    yield from (unescape(address) for address in _BARE_ADDRESS.findall(text) if _PICTURE_ADDRESS.search(address))
    if "<svg" in text.lower():
        yield "data:image/svg+xml,"


def _bare(target: str) -> str:
    return _TITLE.sub("", target).strip().strip("<>")


def without_pictures(markdown: str) -> str:
    return _IMAGE.sub("", _DATA.sub("", markdown))


def own_words(markdown: str, given: str) -> int:
    """How many words are left without headings, code, pictures, and passages that stand in the `given` text too."""
    theirs = _WORD.findall(given.casefold())
    runs = {tuple(theirs[start : start + _COPIED_RUN]) for start in range(len(theirs))}
    words = _WORD.findall(_BARE_ADDRESS.sub(" ", _NOT_PROSE.sub(" ", without_pictures(markdown))).casefold())
    copied = {
        start + offset
        for start in range(len(words) - _COPIED_RUN + 1)
        if tuple(words[start : start + _COPIED_RUN]) in runs
        for offset in range(_COPIED_RUN)
    }
    return len(words) - len(copied)
