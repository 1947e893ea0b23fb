"""Spelling out the objects in a value by their attributes, since a repr may show only an address."""

import dis
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from types import CodeType, FunctionType
from typing import Any

from grader.run.worker.names import OBJECT, TICK

MAX_ITEMS = 100  # taken from an iterator
_MAX_DEPTH = 40
_PLAIN = (type(None), bool, int, float, str, bytes)
_BRACKETS: dict[type, str] = {list: "[{}]", tuple: "({})", set: "{{{}}}", frozenset: "{{{}}}"}
_HARMLESS_FUNCTIONS = {TICK, "abs", "len", "max", "min", "round", "sorted", "sum"}
_HARMLESS_FUNCTIONS |= {"bool", "dict", "float", "int", "list", "set", "str", "tuple"}
_HARMLESS_METHODS = {"copy", "format"}


def spelt_out(value: Any, own_names: frozenset[str], room: int) -> str | None:
    """The value as a Python expression, or None if it holds no iterator and no object of the program's own."""
    if type(value) in _PLAIN:
        return None
    speller = _Speller(own_names | {"__main__", "submission", "abc", "typing"}, room)
    text = speller.spell(value, ())
    return text[:room] if speller.found else None


class _Speller:
    def __init__(self, modules: frozenset[str], room: int) -> None:
        self._modules = modules
        self._room = room
        self.found = False

    def spell(self, value: Any, above: tuple[int, ...]) -> str:
        self._room -= 1
        kind = type(value)
        if kind in _PLAIN:
            return repr(value)
        if id(value) in above or len(above) > _MAX_DEPTH or self._room < 0:
            return "..."
        above = (*above, id(value))
        if kind is dict:
            return "{" + ", ".join(f"{self.spell(k, above)}: {self.spell(v, above)}" for k, v in value.items()) + "}"
        if kind in _BRACKETS and value:
            items = [self.spell(item, above) for item in value]
            items = items if kind in (list, tuple) else sorted(items)  # a set of objects is in the order of addresses
            return _BRACKETS[kind].format(", ".join(items) + "," * (kind is tuple and len(items) == 1))
        if isinstance(value, Iterator) and " at 0x" in repr(value):
            return self._object(above, "iterator", {"items": _first_items(value)}, {}, {})
        # What derives from a library's type, as an enum or a named tuple does, is known by that type's repr.
        if {base.__module__.partition(".")[0] for base in kind.__mro__[:-1] or [object]} <= self._modules:
            return self._object(above, kind.__name__, *_described(value))
        return repr(value)

    def _object(self, above: tuple[int, ...], *parts: object) -> str:
        self.found = True
        return f"{OBJECT}({', '.join(self.spell(part, above) for part in parts)})"


def _first_items(iterator: Iterator[Any]) -> list[Any]:
    items: list[Any] = []
    try:
        items.extend(islice(iterator, MAX_ITEMS))
    except Exception as error:
        items.append(f"raises {type(error).__name__}")
    return items


def _described(value: Any) -> tuple[dict[str, Any], ...]:
    """Its attributes, its class's variables, and what its properties and getters give, as in values.Instance."""
    members = dict(sorted({k: v for base in type(value).__mro__[-2::-1] for k, v in vars(base).items()}.items()))
    slots = {name: getattr(value, name) for name, each in members.items() if _is_slot(each) and hasattr(value, name)}
    held = {**getattr(value, "__dict__", {}), **slots}
    variables, readings = {}, {}
    for name, member in members.items():
        if name in held or (name.startswith("_") and name != "__str__"):
            continue
        with suppress(Exception):
            if type(member) is FunctionType:
                if _is_getter(member.__code__, held) and _is_data(given := member(value)):
                    readings[f"{name}()"] = given
            elif _is_data(given := getattr(value, name)):
                if hasattr(member, "__get__"):
                    readings[name] = given
                elif type(given) in _PLAIN:
                    variables[name] = given
    # Python writes `self.__x` as `_Point__x`.
    plain = {name: f"_{name.rpartition('__')[2].lstrip('_')}" if name.startswith("_") else name for name in held}
    named = {plain[name]: held[name] for name in held} if len(set(plain.values())) == len(held) else held
    # A property stands for the private attribute behind it.
    for name in [name for name in readings if f"_{name}" in named]:
        del named[f"_{name}"]
        named[name] = readings.pop(name)
    return dict(sorted(named.items())), variables, readings


def _is_getter(code: CodeType, held: dict[str, Any]) -> bool:
    """Whether a method can be called unasked: it only works out a value from plain data that the object holds."""
    used = _attributes_read(code)
    return used is not None and all(name in held and _is_data(held[name]) for name in used)


@lru_cache(maxsize=1000)
def _attributes_read(code: CodeType) -> frozenset[str] | None:
    """None, if the code takes arguments, sets anything, may loop, or calls what is not known to be harmless."""
    if code.co_argcount != 1 or any(isinstance(each, CodeType) for each in code.co_consts):
        return None
    read = set()
    for step in dis.get_instructions(code):
        is_loop = step.opcode in (*dis.hasjabs, *dis.hasjrel) and step.argval <= step.offset
        if is_loop or step.opname.startswith(("STORE", "DELETE", "IMPORT", "YIELD", "LOAD_DEREF")):
            return None
        if step.opname == "LOAD_GLOBAL":
            if step.argval not in _HARMLESS_FUNCTIONS:
                return None
        elif step.opcode in dis.hasname:
            read.add(step.argval)
    return frozenset(read - _HARMLESS_METHODS)


def _is_data(value: Any, depth: int = 3) -> bool:
    """Whether it holds nothing but plain values."""
    if type(value) in (dict, deque, *_BRACKETS):
        items = (*value, *value.values()) if type(value) is dict else value
        return depth > 0 and all(_is_data(item, depth - 1) for item in items)
    return type(value) in _PLAIN


def _is_slot(member: object) -> bool:
    return type(member).__name__ == "member_descriptor"
