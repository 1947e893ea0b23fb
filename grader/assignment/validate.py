"""Plain data turned into annotated types, or a message that says what was found and what is allowed.

msgspec judges single values. The walk is our own, since msgspec's errors name neither a line nor a mapping's key.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec import Meta, Struct

from grader.assignment.yaml_file import Origin, plain_value
from grader.errors import suggestion
from grader.text.phrasing import shortened

MAX_SHOWN = 60
_NOUNS: dict[object, str] = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    NoneType: "null",
}
_BOUNDS = {"ge": "{} or more", "gt": "above {}", "le": "at most {}", "lt": "below {}"}
_SWITCHES = {"yes": True, "on": True, "no": False, "off": False}


def convert(value: Any, kind: Any, at: Origin) -> Any:
    """`value` as a `kind`. Raises UserError. A single value may stand for a list of one."""
    members = _members(kind)
    if Any in members:
        return value
    if isinstance(value, dict | list | tuple):
        wanted = _is_mapping if isinstance(value, dict) else _is_list
        if member := next(filter(wanted, members), None):
            return _mapping(value, member, at) if isinstance(value, dict) else _list(value, member, at)
    else:
        for candidate in _readings(value, at):
            for member in (each for each in members if not _is_mapping(each) and not _is_list(each)):
                try:
                    return msgspec.convert(candidate, member)
                except msgspec.ValidationError:
                    continue
    first, *others = [member for member in members if member is not NoneType] or members
    if not others and _is_list(first) and not _fixed_items(first) and value is not None:
        return _list([value], first, at, single=True)
    choices = [str(choice) for member in members if get_origin(member) is Literal for choice in get_args(member)]
    advice = suggestion(value, choices) if isinstance(value, str) else ""
    raise at.error(f"found {shown(value)}; use {describe(kind)}.{advice}")


def check_keys(data: Collection[str], allowed: Collection[str], required: Mapping[str, Any], at: Origin) -> None:
    for key in data:
        if key not in allowed:
            raise (at / key).error(f"found the unknown key {key}; use {', '.join(allowed)}.{suggestion(key, allowed)}")
    for key, kind in required.items():
        if key not in data:
            raise at.error(f"{key} is missing; give {describe(kind)}.")


def shown(value: object) -> str:
    text = "nothing" if value is None else json.dumps(value, ensure_ascii=False)
    return shortened(text, MAX_SHOWN)


def describe(kind: Any) -> str:
    members = _members(kind)
    if len(members) > 1:
        return ", or ".join(dict.fromkeys(map(describe, members)))
    base, meta = _bare(kind), _meta(kind)
    if meta.description:
        return meta.description
    if get_origin(base) is Literal:
        return "one of " + ", ".join(map(str, get_args(base)))
    if _is_struct(base):
        return "a mapping with the keys " + ", ".join(_fields(base))
    if _is_mapping(base):
        return "a mapping of names to values"
    if _is_list(base):
        items = _fixed_items(base)
        return (
            f"a list of {len(items)} values" if items else "a list that is not empty" if meta.min_length else "a list"
        )
    bounds = [words.format(getattr(meta, name)) for name, words in _BOUNDS.items() if getattr(meta, name) is not None]
    return ", ".join([_NOUNS.get(base, getattr(base, "__name__", "a value")), *bounds])


def _readings(value: object, at: Origin) -> list[object]:
    """The values that a scalar may stand for: "5" may be a number, yes may be true, and 2.50 may be that text."""
    if isinstance(value, str):
        return [value, _SWITCHES.get(value.lower(), plain_value(value))] if value else [value]
    return [value] if value is None else [value, at.spelling(value)]


def _list(value: Sequence[Any], kind: Any, at: Origin, *, single: bool = False) -> Any:
    base, meta = _bare(kind), _meta(kind)
    items = _fixed_items(base) or (get_args(base) or (Any,))[:1] * len(value)
    if len(items) != len(value) or not (meta.min_length or 0) <= len(value) <= (meta.max_length or len(value)):
        raise at.error(f"found {shown(value)}; use {describe(kind)}.")
    converted = [convert(item, items[index], at if single else at / index) for index, item in enumerate(value)]
    container = get_origin(base) or base
    return tuple(converted) if container is Sequence else container(converted)


def _mapping(value: dict[str, Any], kind: Any, at: Origin) -> Any:
    base = _bare(kind)
    try:
        if is_dataclass(base):
            return msgspec.convert(value, base)
        if _is_struct(base):
            fields = _fields(base)
            check_keys(value, fields, {key: field.type for key, field in fields.items() if field.required}, at)
            return base(**{fields[key].name: convert(item, fields[key].type, at / key) for key, item in value.items()})
    except (ValueError, msgspec.ValidationError) as error:  # from the type's own __post_init__
        raise at.error(str(error)) from None
    if _meta(kind).min_length and not value:
        raise at.error("found nothing; give at least one entry.")
    keys, items = get_args(base) or (Any, Any)
    return {
        convert(int(key) if keys is int and key.removeprefix("-").isdecimal() else key, keys, at / key): convert(
            item, items, at / key
        )
        for key, item in value.items()
    }


@cache
def _fields(struct: type[Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(struct)}


def _members(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


def _bare(kind: Any) -> Any:
    return get_args(kind)[0] if get_origin(kind) is Annotated else kind


def _meta(kind: Any) -> Meta:
    extras = get_args(kind)[1:] if get_origin(kind) is Annotated else ()
    return next((extra for extra in extras if isinstance(extra, Meta)), Meta())


def _is_struct(kind: Any) -> bool:
    return get_origin(kind) is None and isinstance(kind, type) and issubclass(kind, Struct)


def _is_mapping(kind: Any) -> bool:
    base = _bare(kind)
    return _is_struct(base) or is_dataclass(base) or (get_origin(base) or base) in (dict, Mapping)


def _is_list(kind: Any) -> bool:
    base = _bare(kind)
    return (get_origin(base) or base) in (tuple, list, set, frozenset, Sequence)


def _fixed_items(kind: Any) -> tuple[Any, ...]:
    base = _bare(kind)
    return get_args(base) if get_origin(base) is tuple and ... not in get_args(base) else ()
