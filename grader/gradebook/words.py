"""The words for yes, no, late and on time in a roster's cells, in the languages that sites use."""

import re
from functools import cache

from grader.text.vocabulary import LANGUAGES, vocabulary

# Beyond the languages that the players know.
_MORE = {
    "yes": re.compile(r"x|✓|✔|wahr|vrai|verdadero|ano|áno|igen|kyllä|da|так|ναι|כן|نعم|ใช่|có"),
    "no": re.compile(r"falsch|faux|falso|nee|nej|nei|ne|nem|ei|nu|ez|ні|όχι|לא|لا|ไม่|ไม่ใช่|không"),
}
LATE = re.compile(
    r"\b(?:late|tarde|tard[ií][oa]|con retraso|en retard|zu spät|verspätet|te laat|in ritardo|atrasad[oa]|sent)\b",
    re.IGNORECASE,
)
ON_TIME = re.compile(
    r"on[ -]?time|not late|none|a tiempo|en plazo|à temps|à l['’]heure|pünktlich|rechtzeitig|op tijd|no prazo|i tid",
    re.IGNORECASE,
)


@cache
def yes_or_no(cell: str) -> bool | None:
    """True for a yes and False for a no. None for any other cell, and for a letter that languages disagree on."""
    said = {kind for kind, more in _MORE.items() if more.fullmatch(cell.casefold())}
    # English and what all languages share settle most cells, and the other lists are then not loaded.
    for languages in (LANGUAGES[:1], LANGUAGES[1:]):
        said = said or {kind for kind in _MORE for each in languages if vocabulary(language=each).is_a(kind, cell)}
    return said == {"yes"} if len(said) == 1 else None
