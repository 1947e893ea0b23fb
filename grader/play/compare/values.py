"""Comparing two values, each known only by its repr."""

import ast
import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from grader.errors import Undecided
from grader.run.worker.names import OBJECT
from grader.text.phrasing import shortened

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
_FACTORY = re.compile(r"defaultdict\((<[^{}]*>|None), ")
_NAMES = {"inf": math.inf, "nan": math.nan, "True_": True, "False_": False}
# Library types that equal a plain one.
_PLAIN_FORMS: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("Counter", "OrderedDict", "defaultdict"), dict),
    **dict.fromkeys(("set", "frozenset"), set),
    **dict.fromkeys(("Decimal", "float32", "float64"), float),
    **dict.fromkeys(("int32", "int64"), int),
    "str_": str,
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
    attributes: dict[str, Any] = field(hash=False)
    offered: dict[str, Any] = field(hash=False)  # by its class, as properties or variables

    def __repr__(self) -> str:
        return f"{self.name}({', '.join(f'{name}={value!r}' for name, value in self.attributes.items())})"


def parsed(text: str) -> Any:
    try:
        return _value(ast.parse(_FACTORY.sub("defaultdict(", text) if text[:1] == "d" else text, mode="eval").body)
    except (SyntaxError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError, MemoryError):
        return Opaque(without_addresses(text))


def without_addresses(text: str) -> str:
    return _ADDRESS.sub("", text)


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
        return expected.keys() == found.keys() and all(same(expected[key], found[key], tolerance) for key in expected)
    if not isinstance(expected, list | tuple):
        return bool(expected == found)
    if len(expected) != len(found):
        return False
    if not any_order:
        return all(same(one, other, tolerance) for one, other in zip(expected, found, strict=True))
    left = list(found)
    for item in expected:
        index = next((index for index, other in enumerate(left) if same(item, other, tolerance)), None)
        if index is None:
            return False
        del left[index]
    return True


def _same_object(expected: Instance, found: Instance, tolerance: float, any_order: bool) -> bool:
    """Whether it has each of the expected attributes, with the same value. It may have more."""
    wanted, held = expected.attributes, found.offered | found.attributes
    shared = [name for name in wanted if name in held]
    unequal = [name for name in shared if not same(wanted[name], held[name], tolerance, any_order)]
    containers = (list, tuple, set, dict)
    kinds = [{type(wanted[name]), type(held[name])} for name in unequal]
    if any(len(pair) == 1 or not pair <= {*containers} for pair in kinds):
        return False
    if unequal or len(shared) < len(wanted) or expected.name != found.name:
        both = f"{shortened(repr(found), 200)} where the reference has {shortened(repr(expected), 200)}"
        raise Undecided(f"Your code gives {both}. They are built differently, so a person has to compare them.")
    return True


def _close(one: float | Fraction, other: float | Fraction, tolerance: float) -> bool:
    try:
        return math.isclose(one, other, rel_tol=tolerance, abs_tol=tolerance) or (math.isnan(one) and math.isnan(other))
    except OverflowError:
        return False
