"""Edits of code that does not compile. There is no tree to go by, so they work on the lines around the error."""

import keyword
import re
from collections.abc import Iterator
from difflib import get_close_matches

from grader.edits.code import indent_of, reindented
from grader.edits.edit import Edit, Splice, spliced
from grader.syntax.parsing import parse
from grader.syntax.problem import Problem

MAX_ERRORS = 6  # mended one after another
MAX_PARSES = 1500

_TOKEN = re.compile(r"""[a-zA-Z]{0,2}"(?:\\.|[^"\\])*"|[a-zA-Z]{0,2}'(?:\\.|[^'\\])*'|#.*|\w+(?:\.\d+)?|[=!<>]=|\S""")
_COMPARE = "How does Python spell this comparison?"
_BRANCH = "How does Python spell a branch that has a test of its own, and one that has none?"
_BRACKETS = "Pair up the brackets on this line. Does each have its partner?"
_QUOTES = "Where does each piece of text on this line begin and end?"
_INDENT = "Which block does this line belong to, and does it line up with that block?"
_HEADER = "Compare the end of this line with another line that opens a block."
_REWRITES = (
    (r"(?<![=!<>+\-*/%])=(?!=)", "==", "Does this line set a value or compare two?"),
    (r"=>|> =", ">=", _COMPARE),
    (r"=<|< =", "<=", _COMPARE),
    (r"<>|=!|! =|!==|\bnot ?=+", "!=", _COMPARE),
    (r"===|= =", "==", _COMPARE),
    (r"\b(?:else ?if|elsif)\b", "elif", _BRANCH),
    (r"\belse\b(?=\s*[^:\s])", "elif", _BRANCH),
    (r"\belif\s*:", "else:", _BRANCH),
    (r"\belse\b[^:]+:", "else:", _BRANCH),
    (r"&&", "and", "How does Python join two conditions?"),
    (r"\|\|", "or", "How does Python join two conditions?"),
    (r"\+\+", " += 1", "How does Python change a variable by one?"),
    (r"--", " -= 1", "How does Python change a variable by one?"),
    (r"\s*(?:;|\bthen|\{)\s*$", ":", _HEADER),
    (r"(?<=\bdef )(\w+)\s*:", r"\1():", "What follows a function's name where it is defined?"),
    (r"\b(?:break|return)\s*$", "exit()", "What is this line inside of, and so what can it leave?"),
    (r"\breturn\s*$", "break", "What is this line inside of, and so what can it leave?"),
    (r"'(.*\w'\w.*)'", r'"\1"', _QUOTES),
    (r"//", "#", "How does a comment begin in Python?"),
)
_PYTHON_2 = (
    (r"(?m)\bprint[ \t]+(?![ \t(=])(.*?),?[ \t]*$", r"print(\1)"),
    (r"\braw_input\b", "input"),
    (r"\bxrange\b", "range"),
)
_PASTED = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "\xa0": " ", "–": "-", "−": "-", "\u200b": ""})


def mended(text: str) -> Iterator[tuple[str, tuple[Edit, ...]]]:
    """Versions of a script or a cell that compile, the likeliest first, with the edits that led to each."""
    paths: list[tuple[float, str, tuple[Edit, ...]]] = [(0, text, ())]
    seen = {text}
    for _ in range(MAX_ERRORS):
        advanced = []
        for cost, broken, edits in paths:
            problem = parse(broken)
            line = (problem.line or 1) if isinstance(problem, Problem) else 1
            for edit in sorted(_edits(broken, line), key=lambda edit: edit.cost):
                new = spliced(broken, edit.splices)
                if new in seen or len(seen) > MAX_PARSES:
                    continue
                seen.add(new)
                left = parse(new)
                if not isinstance(left, Problem):
                    yield new, (*edits, edit)
                elif (left.line or 0) > line or (left.line != line and edit.cost < 1.5):
                    advanced.append((cost + edit.cost, new, (*edits, edit)))
        paths = sorted(advanced, key=lambda path: path[0])[:2]


def _edits(text: str, line: int) -> Iterator[Edit]:
    lines = text.split("\n")
    line = min(line, len(lines))
    yield from _whole_text(text, line)
    # Python often notices a mistake only on the next line of code.
    above = [number for number in range(1, line) if lines[number - 1].strip()[:1] not in ("", "#")][-1:]
    for extra, number in enumerate((line, *above)):
        old = lines[number - 1]
        start = sum(len(earlier) + 1 for earlier in lines[: number - 1])
        if len(old) < 300:
            for cost, new, nudge in _line_rewrites(old):
                yield Edit("syntax", cost + extra / 2, number, (Splice(start, start + len(old), new),), nudge)
        yield from _indentations(lines, number, start, extra)


def _whole_text(text: str, line: int) -> Iterator[Edit]:
    """Edits of the whole text, for Python 2, pasted characters and tabs."""
    modern = text
    for pattern, replacement in _PYTHON_2:
        modern = re.sub(pattern, replacement, modern)
    versions = [
        (modern, "This is how Python 2 wrote it. How does Python 3 call a function?"),
        (text.translate(_PASTED), "Was this line pasted from a document? Look closely at each character."),
        *((text.expandtabs(width), "Are these lines all indented with the same characters?") for width in (4, 8)),
    ]
    old = text.split("\n")[max(line - 2, 0) : line]
    for new, nudge in versions:
        if new.split("\n")[max(line - 2, 0) : line] != old:
            yield Edit("syntax", 1.3, line, (Splice(0, len(text), new),), nudge)


def _line_rewrites(line: str) -> Iterator[tuple[float, str, str]]:
    tokens = [token for token in _TOKEN.finditer(line) if not token[0].startswith("#")]
    if not tokens:
        return

    def put(start: int, end: int, text: str) -> str:
        return line[:start] + text + line[end:]

    end = tokens[-1].end()
    yield 0.8, put(end, end, ":"), _HEADER
    for pattern, replacement, nudge in _REWRITES:
        for found in re.finditer(pattern, line):
            yield 1, put(*found.span(), found.expand(replacement)), nudge
    for word in get_close_matches(tokens[0][0].lower(), keyword.kwlist, 2):
        yield 1.2, put(*tokens[0].span(), word), "Look closely at the first word of this line. Does Python know it?"
    has_open_quote = any(token[0] in "\"'" for token in tokens)
    for rank, token in enumerate(reversed(tokens)):
        start, end, later = *token.span(), rank / 50
        for closer in (")", "]", "))"):
            yield 1.2 + later, put(end, end, closer), _BRACKETS
        for quote in "\"'" if has_open_quote else "":
            yield 1.3 + later + (token[0] != ")"), put(start, start, quote), _QUOTES
            yield 2.4 + later, put(end, end, quote), _QUOTES
            if token[0] in "\"'":
                yield 1.2, put(start, end, quote), _QUOTES
        for joint in (",", " +", " ==", " in", " *", "(", ":"):
            yield 1.8 + later, put(end, end, joint), "Read this line piece by piece. What joins each piece to the next?"
        if keyword.iskeyword(token[0].lower()):
            yield 1.4, put(start, end, token[0].lower()), "Do capital letters matter to Python?"
        if token[0] in "()[]{}":
            yield 1.4 + later, put(start, end, ""), _BRACKETS
            yield 1.6, put(start, end, ")" if token[0] in "]}" else "]"), _BRACKETS
        else:
            yield 2.6, put(start, end, ""), "Read this line piece by piece. What is each piece for?"
    yield 3, put(tokens[0].start(), tokens[0].start(), "# "), "Is this line meant for Python, or for a reader?"


def _indentations(lines: list[str], number: int, start: int, extra: int) -> Iterator[Edit]:
    own = indent_of(lines[number - 1])
    levels = list(dict.fromkeys(indent_of(line) for line in reversed(lines[: number + 3]) if line.strip()))
    step = min(filter(None, levels), key=len, default="    ")
    # The line may move alone, with the lines nested in it, or with those that line up below it too.
    below = lines[number:]
    nested = next((n for n, line in enumerate(below) if line.strip() and len(indent_of(line)) <= len(own)), len(below))
    level = next((n for n, line in enumerate(below) if line.strip() and len(indent_of(line)) < len(own)), len(below))
    for indent in dict.fromkeys([*levels, own + step, *(other + step for other in levels[:3])]):
        for count in dict.fromkeys((0, nested, level)):
            old = lines[number - 1 : number + count]
            splice = Splice(start, start + len("\n".join(old)), "\n".join(reindented(old, own, indent)))
            cost = 1.1 + extra / 2 + bool(count) / 2 + abs(len(indent) - len(own)) / 40
            yield Edit("syntax", cost, number, (splice,), _INDENT)
