"""Short descriptions of inputs, such as `{list: {int: [0, 9]}, sorted: true}`."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct, field

MAX_LENGTH = 200

Bound = Annotated[float, Meta(ge=-1e15, le=1e15)]
Values = tuple[Any, ...]  # one for each input


class Shape(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One input. It has exactly one of int, float, text, choice, list, tuple and either."""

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

    def __post_init__(self) -> None:
        kinds = (self.whole, self.decimal, self.text, self.choice, self.list_of, self.tuple_of, self.either)
        if sum(map(bool, kinds)) != 1:
            raise ValueError("give exactly one of int, float, text, choice, list, tuple and either.")
        for low, high in filter(None, (self.whole, self.decimal, self.lengths)):
            if low > high:
                raise ValueError(f"found [{low:g}, {high:g}]; give the smaller number first.")
        if self.lengths[0] < 0 or self.lengths[1] > MAX_LENGTH:
            raise ValueError(f"found a length outside 0 to {MAX_LENGTH}.")
        if (self.in_order or self.distinct) and not (self.item or self.text):
            raise ValueError("sorted and distinct belong beside list, tuple or text.")
        if self.decimal and self.units[0] > self.units[1]:
            raise ValueError(f"no number with {self.places} decimals lies in this range; raise places.")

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
        return "".join(items) if self.text else list(items) if self.list_of else tuple(items)

    def fits(self, value: Any) -> bool:
        if self.either:
            return any(shape.fits(value) for shape in self.either)
        if self.choice:
            return any(type(choice) is type(value) and choice == value for choice in self.choice)
        if self.whole or self.decimal:
            low, high = self.units
            return type(value) is type(self.number(0)) and low <= round(value * self.scale) <= high
        if type(value) is not type(self.sequence(())):
            return False
        if self.members:
            return len(value) == len(self.members) and all(map(Shape.fits, self.members, value))
        return (
            self.lengths[0] <= len(value) <= self.lengths[1]
            and all(self.item.fits(item) if self.item else item in (self.text or "") for item in value)
            and (not self.in_order or list(value) == sorted(value))
            and (not self.distinct or all(item not in value[:index] for index, item in enumerate(value)))
        )

    def typed(self, value: Any) -> list[str]:
        """The lines that give this value to a program."""
        if self.either:
            return next(shape for shape in self.either if shape.fits(value)).typed(value)
        if not isinstance(value, list | tuple):
            return [f"{value:.{self.places}f}" if self.decimal else str(value)]
        shapes = [self.item] * len(value) if self.item else self.members
        lines = [line for shape, item in zip(shapes, value, strict=True) for line in shape.typed(item)]
        return [str(len(value))] * self.counted + (lines if self.join is None else [self.join.join(lines)])


def size(value: Any) -> tuple[int, float]:
    """The key that puts values with fewer items first, and then plainer ones."""
    if isinstance(value, list | tuple):
        sizes = [size(item) for item in value]
        return len(sizes) + sum(items for items, _ in sizes), sum(weight for _, weight in sizes)
    if isinstance(value, str):
        return len(value), 0
    return 0, abs(value or 0) + ((value or 0) < 0) / 2
