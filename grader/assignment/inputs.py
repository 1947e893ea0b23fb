"""Short descriptions of inputs, such as `{list: {int: [0, 9]}, sorted: true}`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any

from msgspec import Meta, Struct, field

MAX_LENGTH = 200

Bound = Annotated[float, Meta(ge=-1e15, le=1e15)]
Values = tuple[Any, ...]  # one for each input


class Shape(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One input. It has exactly one of int, float, text, pattern, parts, choice, list, tuple and either."""

    whole: tuple[int, int] | None = field(name="int", default=None)
    decimal: tuple[Bound, Bound] | None = field(name="float", default=None)
    text: Annotated[str, Meta(min_length=1, description="the characters to use")] | None = None
    choice: tuple[bool | int | float | str | None, ...] = ()
    list_of: "Shape | None" = field(name="list", default=None)
    tuple_of: "Shape | tuple[Shape, ...] | None" = field(name="tuple", default=None)
    either: "tuple[Shape, ...]" = ()
    places: Annotated[int, Meta(ge=0, le=9)] = 2
    length: int | tuple[int, int] = (0, 8)
    in_order: bool = field(name="sorted", default=False)
    distinct: bool = False
    join: str | None = None  # a program gets the items on one line, with this between them
    counted: bool = False  # a program gets the number of items first
    pattern: Annotated[str, Meta(min_length=1, description="a regular expression")] | None = None
    parts: "tuple[Shape | str, ...]" = ()  # text that is put together from values and fixed pieces
    digits: Annotated[int, Meta(ge=1, le=20)] = 1  # the fewest with which a whole number is written
    distinct_by: Annotated[int, Meta(ge=1)] | None = None  # the field of the items that never repeats, from 1

    def __post_init__(self) -> None:
        kinds = (self.whole, self.decimal, self.text, self.choice, self.list_of, self.tuple_of, self.either)
        if sum(map(bool, (*kinds, self.pattern, self.parts))) != 1:
            raise ValueError("give exactly one of int, float, text, pattern, parts, choice, list, tuple and either.")
        for low, high in filter(None, (self.whole, self.decimal, self.lengths)):
            if low > high:
                raise ValueError(f"found [{low:g}, {high:g}]; give the smaller number first.")
        if self.lengths[0] < 0 or self.lengths[1] > MAX_LENGTH:
            raise ValueError(f"found a length outside 0 to {MAX_LENGTH}.")
        if (self.in_order or self.distinct) and not (self.item or self.text):
            raise ValueError("sorted and distinct belong beside list, tuple or text.")
        if self.decimal and self.units[0] > self.units[1]:
            raise ValueError(f"no number with {self.places} decimals lies in this range; raise places.")
        try:
            re.compile(self.pattern or "", re.ASCII)
        except re.error as error:
            raise ValueError(f"the pattern is no regular expression: {error}.") from None
        if not all(field.is_single for field in self.fields if self.parts):
            raise ValueError("a list or a tuple cannot be one of the parts; describe it with a pattern.")
        if self.distinct_by and self.distinct_by > len(self.item.fields if self.item else ()):
            raise ValueError(f"distinct_by needs a list of tuples or parts with {self.distinct_by} or more values.")

    @property
    def is_single(self) -> bool:
        return not (self.list_of or self.tuple_of) and all(shape.is_single for shape in self.either)

    @property
    def fields(self) -> "tuple[Shape, ...]":
        """The values of which a tuple of fixed length, or text with parts, is made."""
        return self.members or tuple(part for part in self.parts if isinstance(part, Shape))

    def whole_of(self, values: Sequence[Any]) -> Any:
        """The value that has these fields."""
        if self.members:
            return tuple(values)
        texts = (shape.text_of(value) for shape, value in zip(self.fields, values, strict=True))
        return "".join(part if isinstance(part, str) else next(texts) for part in self.parts)

    def fields_of(self, value: Any) -> Values | None:
        """The fields of a value, or None if it is not made so."""
        return value if self.members else _split(self.parts, value)

    def identity(self, item: Any) -> str:
        """What must not repeat among the items."""
        fields = self.item.fields_of(item) if self.item and self.distinct_by else None
        return repr(fields[self.distinct_by - 1] if fields and self.distinct_by else item)

    @property
    def item(self) -> "Shape | None":
        """What a list, or a tuple of any length, holds."""
        return self.list_of or (self.tuple_of if isinstance(self.tuple_of, Shape) else None)

    @property
    def members(self) -> "tuple[Shape, ...]":
        """What a tuple of fixed length holds."""
        return self.tuple_of if isinstance(self.tuple_of, tuple) else ()

    @property
    def lengths(self) -> tuple[int, int]:
        return self.length if isinstance(self.length, tuple) else (self.length, self.length)

    @property
    def scale(self) -> int:
        return int(10**self.places) if self.decimal else 1

    @property
    def units(self) -> tuple[int, int]:
        """A number's bounds, counted in its last place."""
        if self.whole:
            return self.whole
        assert self.decimal
        low, high = (round(bound * self.scale, 3) for bound in self.decimal)
        return -int(-low // 1), int(high // 1)

    def number(self, units: int) -> float:
        return units / self.scale if self.decimal else units

    def sequence(self, items: Sequence[Any]) -> Any:
        return "".join(items) if self.text or self.pattern else list(items) if self.list_of else tuple(items)

    def fits(self, value: Any) -> bool:
        if self.either:
            return any(shape.fits(value) for shape in self.either)
        if self.choice:
            return any(type(choice) is type(value) and choice == value for choice in self.choice)
        if self.whole or self.decimal:
            low, high = self.units
            return type(value) is type(self.number(0)) and low <= round(value * self.scale) <= high
        if self.pattern:
            return isinstance(value, str) and bool(re.fullmatch(self.pattern, value, re.ASCII))
        if self.parts:
            return isinstance(value, str) and self.fields_of(value) is not None
        if type(value) is not type(self.sequence(())):
            return False
        if self.members:
            return len(value) == len(self.members) and all(map(Shape.fits, self.members, value))
        return (
            self.lengths[0] <= len(value) <= self.lengths[1]
            and all(self.item.fits(item) if self.item else item in (self.text or "") for item in value)
            and (not self.in_order or list(value) == sorted(value))
            and (not self.distinct or all(item not in value[:index] for index, item in enumerate(value)))
            and (not self.distinct_by or len(set(map(self.identity, value))) == len(value))
        )

    def typed(self, value: Any) -> list[str]:
        """The lines that give this value to a program."""
        if self.either:
            return next(shape for shape in self.either if shape.fits(value)).typed(value)
        if not isinstance(value, list | tuple):
            return self.text_of(value).split("\n") if self.pattern or self.parts else [self.text_of(value)]
        shapes = [self.item] * len(value) if self.item else self.members
        lines = [line for shape, item in zip(shapes, value, strict=True) for line in shape.typed(item)]
        return [str(len(value))] * self.counted + (lines if self.join is None else [self.join.join(lines)])

    def text_of(self, value: Any) -> str:
        """A single value as it is typed."""
        if self.either:
            return next(shape for shape in self.either if shape.fits(value)).text_of(value)
        return f"{value:.{self.places}f}" if self.decimal else f"{value:0{self.digits}}" if self.whole else str(value)

    def values_of(self, text: str) -> list[Any]:
        """The single values that are typed as this text."""
        if self.either:
            return [value for shape in self.either for value in shape.values_of(text)]
        values: Sequence[Any] = self.choice or [text]
        if self.whole or self.decimal:
            values = []
            with suppress(ValueError, OverflowError):
                values = [self.number(int(text) if self.whole else round(float(text) * self.scale))]
        return [value for value in values if self.fits(value) and self.text_of(value) == text]


def _split(parts: Sequence[Shape | str], text: str) -> Values | None:
    """The values from which these parts make the text."""
    ways: dict[int, Values] = {0: ()}  # by how much of the text they explain
    for part in parts:
        if isinstance(part, str):
            ways = {start + len(part): values for start, values in ways.items() if text.startswith(part, start)}
        else:
            ways = {
                end: (*values, value)
                for start, values in ways.items()
                for end in range(start, len(text) + 1)
                for value in part.values_of(text[start:end])[:1]
            }
    return ways.get(len(text))


def size(value: Any) -> tuple[int, float]:
    """The key that puts values with fewer items first, and then plainer ones."""
    if isinstance(value, list | tuple):
        sizes = [size(item) for item in value]
        return len(sizes) + sum(items for items, _ in sizes), sum(weight for _, weight in sizes)
    if isinstance(value, str):
        return len(value), sum(map(float, re.findall(r"[0-9]{1,15}(?:\.[0-9]+)?", value)))
    return 0, abs(value or 0) + ((value or 0) < 0) / 2
