"""What a solution does with each thing that it is given, as far as its source shows."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Possible = list[Any]  # all that an expression may be: constants, and the classes below


@dataclass(eq=False)
class Uses:
    """Of one line, argument or file name, or of a piece of one."""

    names: list[str] = field(default_factory=list)  # its prompt, and the variables that hold it
    calls: set[str] = field(default_factory=set)  # the functions and methods that it is put through
    # The constants that it meets, by how: equals, starts, ends, holds, limit, derived, length, before, after, date...
    met: dict[str, list[Any]] = field(default_factory=lambda: defaultdict(list))
    splits: dict[str, "Pieces"] = field(default_factory=dict)  # by separator
    inner: dict[str, "Uses"] = field(default_factory=dict)  # "item" for each letter or item, "file" for what it names
    keys: dict[str | int, "Uses"] = field(default_factory=dict)  # what is looked up in it
    compared: set["Uses"] = field(default_factory=set)  # the given things that it is compared with

    def meet(self, how: str, values: Possible) -> None:
        known = self.met[how]
        known += [value for value in dict.fromkeys(values) if value not in known]

    def within(self, name: str) -> "Uses":
        return self.inner.setdefault(name, Uses())

    def split(self, separator: str) -> "Pieces":
        return self.splits.setdefault(separator, Pieces())

    def words(self, how: str = "equals") -> list[str]:
        return [value for value in self.met.get(how, ()) if isinstance(value, str)]

    def numbers(self, *hows: str) -> list[float]:
        return [value for how in hows for value in self.met.get(how, ()) if type(value) in (int, float)]


@dataclass(eq=False)
class Pieces:
    """A text that was split, the command line, or a row of a table."""

    fields: dict[int | str, Uses] = field(default_factory=dict)
    each: Uses | None = None  # if they are gone through
    count: int = 0  # if they are unpacked or counted
    whole: "Pieces | None" = None  # if these are all but its first few
    skipped: int = 0

    def at(self, key: int | str) -> Uses:
        if self.whole:
            return self.whole.at(key + self.skipped if isinstance(key, int) and key >= 0 else key)
        return self.fields.setdefault(key, Uses(names=[key] if isinstance(key, str) else []))

    def every(self) -> Uses:
        self.each = self.whole.every() if self.whole else self.each or Uses()
        return self.each


class View(NamedTuple):
    """Something made from a given thing: its number, length, starts, ends, slice, a derived number, or its file."""

    kind: str
    of: Any
    cut: tuple[int, int] = (0, 0)  # the characters that a slice leaves out, in front and behind


@dataclass(eq=False)
class Group:
    """A list, tuple, set or dictionary of the solution's own."""

    items: list[Possible]
    keys: list[Possible] | None = None
    is_range: bool = False
