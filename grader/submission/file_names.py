"""What a file's name says: its kind, and how near it is to a name that the handout asks for."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from enum import IntEnum
from functools import lru_cache
from typing import Literal

ANY_NOTEBOOK = "*.ipynb"

Kind = Literal["script", "notebook", "zip", "archive", "document", "picture", "other"]
_ENDINGS: dict[Kind, tuple[str, ...]] = {
    "zip": (".zip",),
    "archive": (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz"),  # these are never opened
    "document": (".pdf", ".html", ".htm", ".doc", ".docx", ".rtf", ".odt", ".pages"),
    "picture": (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".heic"),
}

# Browsers and editors add an ending of their own, and a copy's number may stand between two endings.
_CODE = re.compile(r"(.+?)\.(py|pyw|py3|ipynb)(?: ?\(\d+\)|-\d+)?(?:\.(?:py|ipynb|txt|json))*", re.IGNORECASE)
_COPY_MARK = re.compile(r"^copy of |(?: ?\(\d+\)|[- ]\d+|-[0-9a-f-]{36}|[-_ ]+copy)$")
_RESERVED = re.compile(
    r'^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)|[<>:"\\|?*\x00-\x1f]|[. ]$', re.IGNORECASE
)
_NUMBER_WORDS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}


class Likeness(IntEnum):
    EXACT = 0
    SAME = 1  # but for case, spacing, a copy's number or an added ending: Part_1 (2).py.txt
    NEAR = 2  # with more words or a slip: okafor_part1_final.py, prat1.py
    NONE = 3


def base_name(path: str) -> str:
    return path.rpartition("/")[2]


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def has_ending(path: str, *endings: str) -> bool:
    return path.lower().endswith(endings)


def kind_of(path: str) -> Kind:
    """What a file is, going by its name alone."""
    if not is_code(path):
        return next((kind for kind, endings in _ENDINGS.items() if has_ending(path, *endings)), "other")
    return "notebook" if ".ipynb" in path.lower() and not has_ending(path, ".py") else "script"


def is_notebook(path: str) -> bool:
    return kind_of(path) == "notebook"


def is_script(path: str) -> bool:
    return kind_of(path) == "script"


def is_code(path: str) -> bool:
    return bool(_CODE.fullmatch(base_name(path)))


def stem_of(path: str) -> str:
    name = base_name(path)
    return match[1] if (match := _CODE.fullmatch(name)) else name.rpartition(".")[0] or name


def likeness(path: str, wanted: str) -> Likeness:
    """How near a file's name is to the wanted one. Only code of the same kind, or bare text, can be near."""
    name = base_name(path)
    if wanted == ANY_NOTEBOOK:
        return Likeness.EXACT if is_notebook(name) else Likeness.NONE
    if name == base_name(wanted):
        return Likeness.EXACT
    if is_code(name):
        return stem_likeness(name, wanted) if is_notebook(name) == is_notebook(wanted) else Likeness.NONE
    bare_text = "." not in name or has_ending(name, ".txt")
    return Likeness.SAME if bare_text and stem_likeness(name, wanted) == Likeness.SAME else Likeness.NONE


def best_likeness(path: str, wanted: Iterable[str]) -> Likeness:
    return min((likeness(path, name) for name in wanted), default=Likeness.NONE)


@lru_cache(maxsize=4096)
def stem_likeness(path: str, wanted: str) -> Likeness:
    """How near two names are, whatever their endings."""
    wanted_words = _words(stem_of(wanted))
    target = "".join(wanted_words)
    spellings = ["".join(_words(stem)) for stem in _without_copy_marks(stem_of(path).casefold())]
    if target in spellings:
        return Likeness.SAME
    words = _words(stem_of(path))
    if not target or "test" in words or "tests" in words:
        return Likeness.NONE
    if any(words[at : at + len(wanted_words)] == wanted_words for at in range(len(words))):
        return Likeness.NEAR
    return Likeness.NEAR if any(_is_slip(spelling, target) for spelling in spellings) else Likeness.NONE


def _is_slip(found: str, target: str) -> bool:
    """Whether `found` is a mistyped `target`. Their numbers must agree, and a short name must be exact."""
    same_numbers = re.findall(r"\d+", found) == re.findall(r"\d+", target)
    return same_numbers and len(target) > 4 and SequenceMatcher(None, found, target).ratio() >= 0.8


def _without_copy_marks(stem: str) -> Iterator[str]:
    yield stem
    while (shorter := _COPY_MARK.sub("", stem, count=1)) != stem:
        yield (stem := shorter)


def _words(stem: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", stem))
    words = re.findall(r"\d+|[^\W\d_]+", spaced.casefold())
    return [_NUMBER_WORDS.get(word, word.lstrip("0") or "0") for word in words]


def mentions(code: bytes, path: str) -> bool:
    """Whether this code imports the file, or has its name in quotes."""
    name = base_name(path)
    if not name.endswith(".py"):
        return any(f"{quote}{name}{quote}".encode() in code for quote in "'\"")
    module = name.removesuffix(".py").encode()
    statement = rb"\b(?:from[ \t]+|import[ \t]+(?:[\w. ]{1,80},[ \t]*){0,20})" + re.escape(module) + rb"\b"
    return module in code and re.search(statement, code) is not None


def may_use(code: bytes, name: str, is_folder: bool) -> bool:
    """Whether this code could need the file or the folder beside it. It may put a name together from parts."""
    if (is_folder or name.endswith(".py")) and mentions(code, f"{name.removesuffix('.py')}.py"):
        return True
    if is_folder or is_code(name):
        part = rb"""['"/\\ ]%b['"/\\]""" % re.escape(name.encode())
    else:
        part = rb"""%b\\?['"]""" % re.escape(name[max(name.rfind("."), 0) :].encode())
    return re.search(part, code) is not None


def is_reserved(name: str) -> bool:
    """Whether Windows cannot give a file this name, as with aux.py or what?.txt."""
    return _RESERVED.search(name) is not None
