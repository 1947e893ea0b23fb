"""Taking a student's name out of their own work, as far as it can be recognised."""

import re
from typing import Any

import msgspec

from grader.judge.result import Result

_MASK = "▒▒▒"
_NOT_PROSE = frozenset(["id", "status", "kind", "assignment"])


def masked(result: Result, name: str, student_id: str) -> Result:
    words = re.findall(r"[^\W\d_]{2,}", name)
    # A single word counts only with a capital, so that a student called Max keeps max().
    forms = [re.escape(form) for word in words for form in {word.title(), word.upper(), word[0].upper() + word[1:]}]
    if len(words) > 1:
        forms += [f"(?i:{'[ ,._-]*'.join(map(re.escape, order))})" for order in (words, words[::-1])]
    if len(student_id) >= 5 or not (student_id.isdigit() or student_id.isalpha()):
        forms.append(f"(?i:{re.escape(student_id)})")
    if not forms:
        return result
    pattern = re.compile(rf"(?<![^\W_])(?:{'|'.join(reversed(forms))})(?![^\W_])")
    return msgspec.convert(_mask(msgspec.to_builtins(result), pattern), Result)


def _mask(value: Any, pattern: re.Pattern[str]) -> Any:
    if isinstance(value, str):
        return value if value.startswith("data:") else pattern.sub(_MASK, value)
    if isinstance(value, dict):
        return {key: inner if key in _NOT_PROSE else _mask(inner, pattern) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_mask(inner, pattern) for inner in value]
    return value
