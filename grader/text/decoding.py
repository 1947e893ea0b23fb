"""Reading bytes as text, however an editor or a spreadsheet saved them."""

import re
from contextlib import suppress
from importlib.util import decode_source

_WESTERN = "Windows-1252"
# Given more choices, chardet takes many short Western files for Central European, Cyrillic or Japanese.
_LIKELY = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252")
# What Excel saves as "CSV" around the world.
_CODE_PAGES = (*(f"cp{page}" for page in (874, 932, 949, *range(1250, 1257))), "gb18030", "big5hkscs")
_WESTERN_WEIGHT = 1.5  # a few accents say little, and most such rosters are Western


def decode(content: bytes) -> tuple[str, str]:
    """The text, with `\\n` line ends and no byte-order mark, and a sentence if it was not plain UTF-8. Never fails."""
    text, saved_as = _decode(content)
    # Old Windows tools end a file with Ctrl-Z, and an interrupted save pads it with zeros.
    text = text.lstrip("\ufeff").rstrip("\x00\x1a").replace("\r\n", "\n").replace("\r", "\n")
    return text, f"The file is saved as {saved_as}, not as plain UTF-8." if saved_as else ""


def decode_names(content: bytes) -> tuple[str, str]:
    """A table of names as `decode` gives it, in any alphabet, and the encoding if that is a guess."""
    text, note = decode(content)
    if _WESTERN not in note:
        return text, ""
    import chardet

    # English headers and ids would outweigh the names.
    names = b" ".join(cell for cell in re.split(rb'[,;\t\r\n"]', content) if not cell.isascii())
    guesses = chardet.detect_all(names, ignore_threshold=True, include_encodings=_CODE_PAGES)
    best = max(guesses, key=lambda one: one["confidence"] * (_WESTERN_WEIGHT if one["encoding"] == _WESTERN else 1))
    encoding = best["encoding"] or _WESTERN
    return decode(content.decode(encoding, "replace").encode())[0], encoding


def _decode(content: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding unless that is plain UTF-8 or declared in the file."""
    if content.rstrip(b"\x00").count(0) * 10 <= len(content):  # UTF-16 can be valid UTF-8, but is full of zeros
        with suppress(UnicodeDecodeError):
            text = content.decode()
            return text, "UTF-8 with a byte-order mark" if text.startswith("\ufeff") else ""
        with suppress(SyntaxError, LookupError, ValueError):
            # Python's own reading of a `# coding:` line. Encoding it refuses the lone surrogates of escape codecs.
            return decode_source(content).encode().decode(), ""
    import chardet

    encoding = chardet.detect(content, include_encodings=_LIKELY)["encoding"] or _WESTERN
    return content.decode(encoding, "replace"), encoding.replace("utf", "UTF")
