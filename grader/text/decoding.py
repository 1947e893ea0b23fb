"""Reading bytes as text, however an editor or a spreadsheet saved them."""

import codecs
import re

# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
)
_CODING_LINE = re.compile(rb"(?:[ \t\f]*(?:#[^\r\n]*)?\r?\n)??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)")
# Bytes that are not UTF-8 decode to these surrogates. Windows-1252 leaves five of them without a meaning.
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}


def decode(content: bytes) -> tuple[str, str]:
    """The text, with `\\n` line ends and no byte-order mark, and a sentence if it was not plain UTF-8. Never fails."""
    text, saved_as = _decode(content)
    # Old Windows tools end a file with Ctrl-Z, and an interrupted save pads it with zeros.
    text = text.lstrip("\ufeff").rstrip("\x00\x1a").replace("\r\n", "\n").replace("\r", "\n")
    return text, f"The file is saved as {saved_as}, not as plain UTF-8." if saved_as else ""


def _decode(content: bytes) -> tuple[str, str]:
    for mark, encoding in _WIDE_MARKS:
        if content.startswith(mark):
            return content.decode(encoding, "replace"), encoding
    if encoding := _unmarked_utf16(content[:400].rstrip(b"\x00")):
        return content.decode(encoding, "replace"), "UTF-16"
    try:
        return content.decode(), "UTF-8 with a byte-order mark" if content.startswith(codecs.BOM_UTF8) else ""
    except UnicodeDecodeError:
        if (declared := _as_declared(content)) is not None:
            return declared, ""
        # Byte by byte, so that a UTF-8 file with one pasted Windows quote keeps its other accents.
        return content.decode("utf-8", "surrogateescape").translate(_STRAY_BYTES), "Windows-1252"


def _unmarked_utf16(start: bytes) -> str:
    """Mostly Latin text in UTF-16 has a zero in every other byte."""
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) * 3 <= len(start) or min(even, odd) * 10 > max(even, odd):
        return ""
    return "utf-16-le" if odd > even else "utf-16-be"


def _as_declared(content: bytes) -> str | None:
    """The text in the encoding that a Python file names in its first two lines."""
    declaration = _CODING_LINE.match(content[:400])
    if not declaration:
        return None
    try:
        text = content.decode(declaration[1].decode())
        text.encode()  # escape codecs can give lone surrogates, which no report could hold
    except (LookupError, ValueError):
        return None
    return text
