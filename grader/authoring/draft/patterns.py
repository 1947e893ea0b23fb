"""The plain texts among those that a solution's regular expression matches: no stray signs, and no leading zeros."""

import re
import sys
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from grader.authoring.draft.rubric import Entry

if sys.version_info >= (3, 11):
    from re import _parser as parser  # type: ignore[attr-defined]
else:
    import sre_parse as parser

Node = tuple[Any, Any]
_CLASSES = {"CATEGORY_DIGIT": "0-9", "CATEGORY_WORD": "A-Za-z0-9", "CATEGORY_SPACE": " "}
_MOST_EXTRA = 3  # repeats beyond the fewest


def entry_of_pattern(pattern: str, highest: int) -> Entry | None:
    """Its runs of digits become numbers up to `highest`, so that their edges are met."""
    try:
        nodes = _flat(parser.parse(pattern))
    except re.error:
        return None
    parts: list[Any] = []
    for is_number, run in groupby(nodes, _is_number):
        if is_number:
            parts += [{"int": [0, min(highest, 10 ** min(value[1], 9) - 1)]} for _, value in run]
        elif text := _plain(list(run)):
            fixed = re.sub(r"\\(.)", r"\1", text)
            parts.append(fixed if escaped(fixed) == text else {"pattern": text})
    # A search for a tag stands for the whole element.
    if (tag := re.match(r"(?:\(\?i\))?\^?<(\w+)", pattern)) and "</" not in (plain := _plain(nodes)):
        parts.append(f"{'' if plain.endswith('>') else '>'}</{tag[1]}>")
    if all(isinstance(part, str) for part in parts):
        return {"choice": ["".join(parts)]} if parts else None
    return parts[0] if len(parts) == 1 else {"parts": parts}


def is_fragment(pattern: str) -> bool:
    """Whether it looks for a quoted value, in a text of which it says nothing."""
    return '"' in pattern and "<" not in pattern


def has_leading_zero(text: str) -> bool:
    """Patterns often let one pass by accident. In a time or a date it is meant."""
    return bool(re.search(r"(?<![\w:/-])0\d+(?![:/-])", text))


def escaped(text: str) -> str:
    return re.sub(r"[\\.^$*+?{}\[\]|()]", r"\\\g<0>", text)


def _flat(nodes: Sequence[Node]) -> list[Node]:
    """Without the groups and fixed repeats that only hold things together."""
    found: list[Node] = []
    for kind, value in nodes:
        if kind.name == "SUBPATTERN" and not _plain(value[3]):  # what a group takes out is never empty
            found += parser.parse("[a-z]+")
        elif kind.name == "SUBPATTERN":
            found += _flat(value[3])
        elif kind.name.endswith("_REPEAT") and value[0] == value[1] < 9 and any(map(_is_number, _flat(value[2]))):
            found += _flat(value[2]) * value[0]
        else:
            found.append((kind, value))
    return found


def _is_number(node: Node) -> bool:
    kind, value = node
    return kind.name.endswith("_REPEAT") and value[0] <= 1 < value[1] and _plain(value[2]) == "[0-9]"


def _plain(nodes: Sequence[Node]) -> str:
    texts = list(map(_plain_node, nodes))
    for at in (at for at, node in enumerate(nodes) if _is_gap(node)):
        around = [chr(value) for kind, value in nodes[max(at - 1, 0) : at + 2] if kind.name == "LITERAL"]
        is_between_words = len(around) == 2 and "".join(around).isalpha()
        texts[at] = " " if is_between_words else texts[at] * bool(nodes[at][1][0])
    return "".join(texts)


def _is_gap(node: Node) -> bool:
    """Whether it passes over any run of words and spaces."""
    kind, value = node
    if not (kind.name.endswith("_REPEAT") and value[1] > 99 and len(value[2]) == 1):
        return False
    inner = str(value[2][0])
    return bool(re.search(r"ANY|NOT_LITERAL|NEGATE", inner)) or ("CATEGORY_SPACE" in inner and "LITERAL" in inner)


def _plain_node(node: Node) -> str:
    kind, value = node
    if kind.name == "LITERAL":
        return escaped(chr(value))
    if kind.name == "SUBPATTERN":
        return _plain(value[3])
    if kind.name == "BRANCH":
        return f"({'|'.join(map(_plain, value[1]))})"
    if kind.name in ("ANY", "NOT_LITERAL", "IN"):
        return _one_of(value) if kind.name == "IN" else "[a-z]"
    if not kind.name.endswith("_REPEAT"):
        return ""
    least, most, inner = int(value[0]), int(value[1]), _plain(value[2])
    is_any = len(value[2]) == 1 and (value[2][0][0].name in ("ANY", "NOT_LITERAL") or "NEGATE" in str(value[2][0]))
    if _is_number(node):
        return "[1-9][0-9]?"
    if inner in (" ", "0") or (is_any and not least):
        return inner * least
    least = max(least, int(most > 9))
    most = min(most, least + _MOST_EXTRA)
    inner = inner if re.fullmatch(r"\\?.|\[[^]]*\]", inner) else f"({inner})"
    return inner + ("?" if (least, most) == (0, 1) else f"{{{least}}}" if least == most else f"{{{least},{most}}}")


def _one_of(members: Sequence[Node]) -> str:
    if members[0][0].name == "NEGATE":
        return "[a-z]"
    wide = [
        f"{chr(value[0])}-{chr(value[1])}" if kind.name == "RANGE" else _CLASSES.get(value.name, "a-z")
        for kind, value in members
        if kind.name != "LITERAL"
    ]
    single = [re.escape(chr(value)) for kind, value in members if kind.name == "LITERAL"]
    return " " if wide == [" "] else f"[{''.join(wide or single)}]"
