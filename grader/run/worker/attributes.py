"""Spelling out the objects in a value by their attributes, since a repr may show only an address."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from grader.run.worker.names import OBJECT

MAX_ITEMS = 100  # taken from an iterator
_MAX_DEPTH = 40
_PLAIN = (type(None), bool, int, float, str, bytes)
_BRACKETS: dict[type, str] = {list: "[{}]", tuple: "({})", set: "{{{}}}", frozenset: "{{{}}}"}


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
            return self._object(above, "iterator", {"items": _first_items(value)}, {})
        # What derives from a library's type, as an enum or a named tuple does, is known by that type's repr.
        if {base.__module__.partition(".")[0] for base in kind.__mro__[:-1] or [object]} <= self._modules:
            held, offered = _attributes(value), _offered(value)
            # A property stands for the private attribute behind it.
            held |= {name: offered.pop(name) for name in held if name in offered}
            return self._object(above, kind.__name__, held, offered)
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


def _attributes(value: Any) -> dict[str, Any]:
    """Its attributes and slots. A private one has its plain name, so `self._x` behind a property equals `self.x`."""
    slots = [name for base in type(value).__mro__ for name, each in vars(base).items() if _is_slot(each)]
    held = {**getattr(value, "__dict__", {}), **{name: getattr(value, name) for name in slots if hasattr(value, name)}}
    plain = {name: name.rpartition("__")[2].lstrip("_") or name for name in held}
    names = plain if len(set(plain.values())) == len(held) else {name: name for name in held}
    return {names[name]: held[name] for name in sorted(held, key=names.__getitem__)}


def _offered(value: Any) -> dict[str, Any]:
    """The plain values of its class's public properties and variables."""
    offered = {}
    for name in sorted({name for base in type(value).__mro__ for name in vars(base) if not name.startswith("_")}):
        with suppress(Exception):
            if type(each := getattr(value, name)) in _PLAIN:
                offered[name] = each
    return offered


def _is_slot(member: object) -> bool:
    return type(member).__name__ == "member_descriptor"
