"""Students' text and numbers, made fit to show."""

import json
import re

import msgspec

# Control codes, the marks that reverse the direction of text, and halves of surrogate pairs.
_UNSAFE = "\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff"
_INVISIBLE = "\xad\u115f\u1160\u200b\u2028\u2029\u2060-\u2064\u206a-\u206f\u3164\ufeff\uffa0\ufff9-\ufffb"
# Joiners, direction marks, variation selectors and tags belong in emoji and in the scripts from Hebrew onwards.
_JOINERS = "\u034f\u061c\u180e\u200c-\u200f\ufe00-\ufe0f\U000e0000-\U000e01ef"
# Any character that may stand beside one. The class is negated, since its complement is slow to compile.
_JOINABLE = "[^\x00-\xa8\xaa-\xad\xaf-\u034e\u0350-\u058f\u1e00-\u200b\u2010-\u203b]"
_HIDDEN = re.compile(f"[{_UNSAFE}{_INVISIBLE}]|(?<!{_JOINABLE})[{_JOINERS}]+(?!{_JOINABLE})")
# A spreadsheet takes a cell that starts with one of these for a formula.
FORMULA_STARTS = tuple("=+-@\t\r\n＝＋－＠")


def visible(text: str) -> str:
    """The text with control codes and invisible characters spelled out, as in \\x1b and \\u200b."""
    return _HIDDEN.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return visible(" ".join(text.split()))


def inert_json(value: object) -> str:
    """JSON in plain ASCII, which reads the same in any encoding and holds no code that a terminal would obey."""
    return json.dumps(msgspec.to_builtins(value))
