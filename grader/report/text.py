"""Students' text and numbers, made fit to show."""

import json
import re

import msgspec

# Control codes, the marks that reverse the direction of text, and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# A spreadsheet takes a cell that starts with one of these for a formula.
FORMULA_STARTS = tuple("=+-@\t\r\n＝＋－＠")


def visible(text: str) -> str:
    """The text with each code that a terminal or a browser would obey spelled out, as in \\x1b."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return visible(" ".join(text.split()))


def inert_json(value: object) -> str:
    """JSON in plain ASCII, which reads the same in any encoding and holds no code that a terminal would obey."""
    return json.dumps(msgspec.to_builtins(value))


def points(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def counted(number: float, noun: str) -> str:
    return f"{points(number)} {noun}{'' if number == 1 else 's'}"
