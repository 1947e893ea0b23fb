"""Comparing two values, each known only by its repr."""

import ast
import math
import re
from collections import deque
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from grader.errors import Undecided
from grader.run.worker.names import OBJECT
from grader.text.numbers import masked, values
from grader.text.phrasing import shortened

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
_FACTORY = re.compile(r"defaultdict\((<[^{}]*>|None), ")
_NAMES = {"inf": math.inf, "nan": math.nan, "True_": True, "False_": False}
# Library types that equal a plain one, or are compared item by item.
_PLAIN_FORMS: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("Counter", "OrderedDict", "defaultdict"), dict),
    **dict.fromkeys(("set", "frozenset"), set),
    **dict.fromkeys(("Decimal", "float32", "float64"), float),
    **dict.fromkeys(("int32", "int64"), int),
    "str_": str,
    "deque": deque,
    "Fraction": lambda top, bottom: Fraction(int(top), int(bottom)),
}


@dataclass(frozen=True)
class Opaque:
    """A value that is no literal, such as a generator or an object of the student's own class."""

    text: str


@dataclass(frozen=True)
class Instance:
    """An object of the program's own, or an iterator, known by its attributes."""

    name: str
    attributes: dict[str, Any] = field(hash=False)  # a private one starts with one underscore
    variables: dict[str, Any] = field(hash=False)  # of its class
    readings: dict[str, Any] = field(hash=False, default_factory=dict)  # of properties and getters: `size`, `size()`

    @property
    def public(self) -> dict[str, Any]:
        return {name: value for name, value in self.attributes.items() if not name.startswith("_")}

    def __repr__(self) -> str:
        shown = self.attributes | (self.readings if len(self.public) < len(self.attributes) else {})
        return f"{self.name}({', '.join(f'{name}={value!r}' for name, value in shown.items())})"


def parsed(text: str) -> Any:
    try:
        return _value(ast.parse(_FACTORY.sub("defaultdict(", text) if text[:1] == "d" else text, mode="eval").body)
    except (SyntaxError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError, MemoryError):
        return Opaque(without_addresses(text))


def without_addresses(text: str) -> str:
    return _ADDRESS.sub("", text)


def usual_form(text: str) -> str:
    """A repr spelled as those of equal values are: 2.0 as 2, floats without their noise, and keys in order."""

    def spelled(value: Any) -> str:
        if isinstance(value, float):
            return f"{value:.12g}"
        if isinstance(value, dict):
            return f"{{{', '.join(sorted(f'{spelled(key)}: {spelled(item)}' for key, item in value.items()))}}}"
        if isinstance(value, set) and value:
            return f"{{{', '.join(sorted(map(spelled, value)))}}}"
        if isinstance(value, list | tuple):
            items = ", ".join(map(spelled, value))
            return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
        return value.text.replace(OBJECT, "") if isinstance(value, Opaque) else repr(value)

    return spelled(parsed(text))


def _value(node: Any) -> Any:
    match node:
        case ast.List(items):
            return list(map(_value, items))
        case ast.Tuple(items):
            return tuple(map(_value, items))
        case ast.Set(items):
            return set(map(_value, items))
        case ast.Dict(keys, items):
            return dict(zip(map(_value, keys), map(_value, items), strict=True))
        case ast.Name(name) | ast.Attribute(attr=name):
            return _NAMES[name]
        case ast.UnaryOp(ast.USub(), operand):
            return -_value(operand)
        case ast.Call(ast.Name(name), parts, []) if name == OBJECT:
            return Instance(*map(_value, parts))
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments, []):
            return _PLAIN_FORMS[name](*map(_value, arguments))
        case ast.Call(ast.Name(), [], fields):  # a named tuple
            return tuple(_value(each.value) for each in fields)
    return ast.literal_eval(node)


def same(expected: Any, found: Any, tolerance: float, any_order: bool = False) -> bool:
    """Python's ==, with a tolerance, relative or absolute, wherever a float is involved."""
    numbers = (int, float, Fraction)
    if isinstance(expected, numbers) and isinstance(found, numbers):
        return expected == found or (float in (type(expected), type(found)) and _close(expected, found, tolerance))
    if type(expected) is not type(found):
        return False
    if isinstance(expected, Instance):
        return _same_object(expected, found, tolerance, any_order)
    if isinstance(expected, dict):
        if expected.keys() != found.keys():
            return _holds_objects(expected) and _paired(expected.items(), found.items(), tolerance)
        return _all_same(((expected[key], found[key]) for key in expected), tolerance)
    if isinstance(expected, set) and _holds_objects(expected):
        return _paired(expected, found, tolerance)
    if not isinstance(expected, list | tuple | deque):
        return bool(expected == found)
    if any_order:
        return _paired(expected, found, tolerance)
    return len(expected) == len(found) and _all_same(zip(expected, found, strict=True), tolerance)


def _holds_objects(items: Iterable[Any]) -> bool:
    return any(isinstance(each, Instance) or (isinstance(each, tuple) and _holds_objects(each)) for each in items)


def _verdict(expected: Any, found: Any, tolerance: float, any_order: bool = False) -> bool | Undecided:
    try:
        return same(expected, found, tolerance, any_order)
    except Undecided as doubt:
        return doubt


def _all_same(pairs: Iterable[tuple[Any, Any]], tolerance: float, any_order: bool = False) -> bool:
    """A pair that plainly differs outweighs one that is in doubt."""
    doubt = None
    for pair in pairs:
        if (verdict := _verdict(*pair, tolerance, any_order)) is False:
            return False
        if isinstance(verdict, Undecided):
            doubt = doubt or verdict
    if doubt:
        raise doubt
    return True


def _paired(expected: Collection[Any], found: Collection[Any], tolerance: float) -> bool:
    """Whether they have the same items in some order."""
    if len(expected) != len(found):
        return False
    left, doubt = list(found), None
    for item in expected:
        index = next((index for index, other in enumerate(left) if _verdict(item, other, tolerance) is True), None)
        if index is not None:
            del left[index]
        elif not (doubt := next(filter(None, (_verdict(item, other, tolerance) for other in left)), None)):
            return False
    if isinstance(doubt, Undecided):
        raise doubt
    return True


def _same_object(expected: Instance, found: Instance, tolerance: float, any_order: bool) -> bool:
    """Whether it has each of the expected attributes, with the same value. It may have more.

    Private data that are alike count for it. Where they are not, only what properties and getters give can decide.
    """
    public = found.variables | found.readings | found.public
    held = {name.lstrip("_"): value for name, value in found.attributes.items()} | public

    def verdict(wanted: Any, name: str, among: dict[str, Any]) -> bool | Undecided | None:
        """None, if the value is absent, or in another kind of container."""
        if name not in among:
            return None
        kinds = {type(wanted), type(among[name])}
        is_recast = len(kinds) > 1 and kinds <= {list, tuple, deque, set, dict}
        return None if is_recast else _verdict(wanted, among[name], tolerance, any_order)

    unsettled = {}
    for name, wanted in expected.attributes.items():
        kept = verdict(wanted, name, found.attributes) if name.startswith("_") else None
        if (kept := kept is True or verdict(wanted, name.lstrip("_"), held)) is not True:
            if kept is False and name in expected.public and name in public:
                return False
            unsettled[name] = wanted
    shown: list[Any] = []  # by the readings in which both agree
    for name, wanted in expected.readings.items() if unsettled else ():
        if (read := verdict(wanted, name, public)) is True:
            shown += [wanted, *(values(wanted) if isinstance(wanted, str) else ())]
        elif read is False and not _is_reworded(wanted, public[name], expected):
            return False
    is_hidden = any(name in expected.public or value not in shown for name, value in unsettled.items())
    if is_hidden or expected.name != found.name:
        both = f"{shortened(repr(found), 200)} where the reference has {shortened(repr(expected), 200)}"
        raise Undecided(f"Your code gives {both}. They are built differently, so a person has to compare them.")
    return True


def _is_reworded(wanted: Any, found: Any, owner: Instance) -> bool:
    """Whether two readings may differ only in their wording, which is free. A text that the object holds is data."""
    if not (isinstance(wanted, str) and isinstance(found, str)) or wanted in owner.attributes.values():
        return False
    return masked(wanted) != masked(found) or values(wanted) == values(found)


def _close(one: float | Fraction, other: float | Fraction, tolerance: float) -> bool:
    try:
        return math.isclose(one, other, rel_tol=tolerance, abs_tol=tolerance) or (math.isnan(one) and math.isnan(other))
    except OverflowError:
        return False
