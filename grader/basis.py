"""What an observation rests on. Only what was seen can cost a point."""

from typing import Literal

from msgspec import Struct

_WEAKEST_FIRST = ("unknown", "inferred", "seen")

UnreadKind = Literal["hint", "ending", "greeting", "question", "marking", "sum"]


class Unread(Struct, frozen=True, omit_defaults=True):
    """A program's words that a doubt hangs on, and that an entry under `words:` could settle."""

    kind: UnreadKind
    phrases: tuple[str, ...]  # plain, with # for a number. Those of a guesser's question are whole lines
    context: tuple[str, ...] = ()  # other words of the program's, which may change what these mean
    seen: tuple[str, ...] = ()  # sentences on how this program uses them
    opening: str = ""  # what it says before any hint, which may tell whom its hints describe

    @property
    def wording(self) -> "Unread":
        """What programs that use the same words share, whether they use them rightly or not."""
        return Unread(self.kind, self.phrases, self.context)

    @property
    def with_opening(self) -> "Unread":
        """The narrower wording of those programs that also open alike."""
        return Unread(self.kind, self.phrases, (*self.context, self.opening), self.seen)


class Basis(Struct, frozen=True):
    kind: Literal["seen", "inferred", "unknown"] = "seen"
    why: str = ""  # a sentence for the student and the person who decides
    unread: Unread | None = None

    def __and__(self, other: "Basis") -> "Basis":
        """The weaker of the two, which is the basis of whatever rests on both."""
        return min(self, other, key=lambda basis: _WEAKEST_FIRST.index(basis.kind))

    def about(self, unread: Unread | None) -> "Basis":
        """The same doubt, with the words that it hangs on."""
        return self if self.is_seen else Basis(self.kind, self.why, unread)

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
