"""Joining, narrowing and drawing from the entries that describe inputs."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import msgspec

from grader.assignment.inputs import Shape
from grader.authoring.draft.patterns import escaped
from grader.authoring.draft.rubric import Entry
from grader.play.compare.drawing import draw_inputs


def shape_of(entry: Entry) -> Shape:
    return msgspec.convert(entry, Shape)


@cache
def values_of(shape: Shape, count: int = 12, constants: tuple[float, ...] = ()) -> list[Any]:
    if shape.choice:
        return list(shape.choice)
    return [values[0] for values in draw_inputs([shape], count, constants)]


def either(entries: Sequence[Entry]) -> Entry:
    flat = [each for entry in entries for each in entry.get("either", [entry])]
    words = unique(word for each in flat for word in each.get("choice", ()))
    forms = unique([*(each for each in flat if "choice" not in each), *[{"choice": words}] * bool(words)])
    return forms[0] if len(forms) == 1 else {"either": forms}


def unique(values: Iterable[Any]) -> list[Any]:
    return list({repr(value): value for value in values}.values())


def as_text(entry: Entry) -> Entry:
    """The entry for a function's argument, which gets as one text what a program gets as a line."""
    if "either" in entry:
        return either([as_text(each) for each in entry["either"]])
    if "join" in entry:
        item = f"({'|'.join(escaped(str(each)) for each in values_of(shape_of(entry['list']))[:14])})"
        return {"pattern": f"{item}({escaped(entry['join'])}{item}){{0,4}}"}
    if "choice" in entry:
        return {"choice": list(map(str, entry["choice"]))}
    return {"parts": [entry]} if "int" in entry or "float" in entry else entry


def narrowed(shape: Shape, values: Sequence[Any], *, is_piece: bool = False) -> Shape | None:
    """The shape without the alternatives and the ends of ranges in which none of these values lies."""
    values = [value for value in values if shape.fits(value)]
    if not values:
        return None
    if shape.either:
        kept = tuple(filter(None, (narrowed(each, values, is_piece=is_piece) for each in shape.either)))
        return kept[0] if len(kept) == 1 else msgspec.structs.replace(shape, either=kept)
    if shape.choice and not is_piece:
        return Shape(choice=tuple(each for each in shape.choice if each in values))
    if len(set(map(repr, values))) == 1 and shape.is_single and not is_piece:
        # A right program may compare the text of a -1 that ends a list.
        return Shape(choice=(int(values[0]) if shape.decimal and not values[0] % 1 else values[0],))
    if shape.whole or shape.decimal:
        return msgspec.structs.replace(shape, **{"whole" if shape.whole else "decimal": (min(values), max(values))})
    if shape.parts:
        columns = zip(*(shape.fields_of(value) or () for value in values), strict=True)
        fields = (narrowed(field, column, is_piece=True) for field, column in zip(shape.fields, columns, strict=True))
        return Shape(parts=tuple(part if isinstance(part, str) else next(fields) or part for part in shape.parts))
    return shape


def without(entry: Entry, ends: Sequence[Any]) -> Entry:
    """A range of numbers, cut in two around the one that ends a list of them."""
    kind = next((each for each in ("int", "float") if each in entry), "")
    if not kind or len(ends) != 1 or isinstance(ends[0], str) or not entry[kind][0] <= ends[0] <= entry[kind][1]:
        return entry
    sides = [entry[kind][0], ends[0] - 1], [ends[0] + 1, entry[kind][1]]
    return either([entry | {kind: side} for side in sides if side[0] <= side[1]] or [entry])


def entry_of(shape: Shape) -> Entry:
    entry: Entry = msgspec.json.decode(msgspec.json.encode(shape))
    return entry
