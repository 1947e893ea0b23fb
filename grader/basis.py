"""What an observation rests on. Only what was seen can cost a point."""

from typing import Literal

from msgspec import Struct

_WEAKEST_FIRST = ("unknown", "inferred", "seen")


class Basis(Struct, frozen=True):
    kind: Literal["seen", "inferred", "unknown"] = "seen"
    why: str = ""  # a sentence for the student and the person who decides

    def __and__(self, other: "Basis") -> "Basis":
        """The weaker of the two, which is the basis of whatever rests on both."""
        return min(self, other, key=lambda basis: _WEAKEST_FIRST.index(basis.kind))

    @property
    def is_seen(self) -> bool:
        return self.kind == "seen"


SEEN = Basis()


def inferred(why: str) -> Basis:
    """The likeliest reading: enough to pass a check, but not to fail it."""
    return Basis("inferred", why)


def unknown(why: str) -> Basis:
    """No reading that can be trusted: a person decides either way."""
    return Basis("unknown", why)
