"""Where a browser's Python differs from an installed one, so that a failure there proves nothing."""

import re

from grader.run.program import Program
from grader.run.transcript import Ending
from grader.run.worker.names import IN_BROWSER

TRY_INSTALLED = "Try the installed `playgrade check`."
# Its integers have 32 bits, its errors have other numbers, and it knows no locales.
_WORK_OTHERWISE = frozenset({"maxsize", "errno", "setlocale"})
# What makes or multiplies NumPy's whole numbers, which wrap round there with no error.
_MAY_WRAP = frozenset({"array", "asarray", "arange", "sum", "cumsum", "prod", "cumprod", "power", "square", "dot"})
_TOO_WIDE = re.compile(r"to C \w+|index-sized|out of bounds for int32")
_INCOMPLETE = re.compile(r"(?:module|from) '(hashlib|os|select|signal|socket|ssl)'")


def why_code_differs(program: Program) -> str | None:
    if IN_BROWSER and (used := program.names & _WORK_OTHERWISE):
        return f"Your program uses `{min(used)}`, which works otherwise in a browser. {TRY_INSTALLED}"
    if IN_BROWSER and "numpy" in program.imports and not program.names.isdisjoint(_MAY_WRAP):
        return f"In a browser NumPy's whole numbers go wrong past two billion. If yours get that big: {TRY_INSTALLED}"
    return None


def why_ending_differs(ending: Ending) -> str | None:
    if not IN_BROWSER:
        return None
    if ending.error == "OverflowError" and _TOO_WIDE.search(ending.message):
        return f"Your program needs a size or an index of over two billion, which a browser lacks. {TRY_INSTALLED}"
    if ending.error == "ZoneInfoNotFoundError":
        return f"Your program uses a time zone, and this page has none. {TRY_INSTALLED}"
    if ending.error in ("AttributeError", "ImportError") and (module := _INCOMPLETE.search(ending.message)):
        return f"{ending.message}. Check the spelling, though a browser has only part of {module[1]}. {TRY_INSTALLED}"
    return None
