"""Text as people type it on a keyboard without accents."""

import unicodedata

_STROKED = str.maketrans("ıłŁøØđĐ", "ilLoOdD")  # Unicode does not take these apart


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_STROKED))
    return "".join(letter for letter in letters if not unicodedata.category(letter).startswith("M"))
