"""Making sure that what a check gives can be shown, stored and read again."""

import reprlib

import msgspec

from grader.judge.finding import Finding
from grader.judge.result import Exhibit
from grader.run.transcript import Transcript


def require_text(value: object, what: str) -> None:
    _require(isinstance(value, str), value, what, "text (a str)")
    try:
        msgspec.json.encode(value)
    except UnicodeEncodeError:
        raise ValueError(f"{what} holds half of a surrogate pair, which is no character: {value!a:.200}") from None


def require_finding(found: object) -> None:
    """Raises an error that names the part at fault."""
    _require(isinstance(found, Finding), found, "What the check returns", "passed(), failed(...) or another finding")
    assert isinstance(found, Finding)
    require_text(found.message, "A finding's message")
    require_text(found.mistake, "A finding's mistake")
    require_text("" if found.caption is None else found.caption, "A finding's caption")
    _require(isinstance(found.line, int | None), found.line, "A finding's line", "a whole number or None")
    _require(isinstance(found.game, Transcript | None), found.game, "A finding's game", "a Transcript or None")
    for exhibit in found.exhibits:
        _require(isinstance(exhibit, Exhibit), exhibit, "Each of a finding's exhibits", "an Exhibit")
        require_text(exhibit.content, "An exhibit's content")
        require_text(exhibit.caption, "An exhibit's caption")


def require_storable(record: msgspec.Struct) -> None:
    """Raises an error unless it can be read back from its JSON. A Struct checks no types when it is made."""
    msgspec.json.decode(msgspec.json.encode(record), type=type(record))


def storable_text(text: str) -> str:
    """The text with halves of surrogate pairs spelled out."""
    return text.encode(errors="backslashreplace").decode()


def _require(holds: bool, value: object, what: str, wanted: str) -> None:
    if not holds:
        raise TypeError(f"{what} must be {wanted}, but it is {reprlib.repr(value)} ({type(value).__name__}).")
