"""An assignment as its assignment.yaml describes it."""

import sys
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from grader.assignment.levels import End, Levels
from grader.assignment.quiz import QuizRules
from grader.assignment.yaml_file import Origin
from grader.text.decoding import decode
from grader.text.vocabulary import ENGLISH

FORMAT = 1
OWN_FILE = "checks.py"  # the assignment's own checks
WIDE = 5  # numbers that a range needs for a whole game

Points = Annotated[float, Meta(ge=0, le=1_000_000, description="a number, 0 or more")]
Positive = Annotated[int, Meta(ge=1)]


class Band(Struct, frozen=True, forbid_unknown_fields=True):
    """A phrase for wrong guesses at a distance from the secret. `to: null` has no upper end."""

    say: Annotated[str, Meta(pattern=r"\S", description="a phrase")]
    start: Positive = msgspec.field(name="from", default=1)
    to: Positive | None = None


class GameEntry(Struct, frozen=True, forbid_unknown_fields=True):
    """What the handout asks of a guessing game."""

    range: tuple[End, End] | None = None
    # msgspec 0.23 crashes on a union of a bounded int and a fixed tuple, so the loader bounds the plain int.
    tries: int | tuple[Positive, Positive] | None = None  # a number, the fewest and most allowed, or no limit
    bands: tuple[Band, ...] = ()
    levels: Levels = ()


class GameRules(Struct, frozen=True):
    """A game's rules at one level. A part holds those of its widest level, and they hold all the levels."""

    range: tuple[int, int]
    tries: int | tuple[int, int] | None = None
    bands: tuple[Band, ...] = ()
    level: str = ""  # as it is typed
    levels: tuple["GameRules", ...] = ()

    @property
    def size(self) -> int:
        return self.range[1] - self.range[0] + 1

    @property
    def is_wide(self) -> bool:
        return self.size >= WIDE

    @property
    def allowed_tries(self) -> tuple[int, int] | None:
        return (self.tries, self.tries) if isinstance(self.tries, int) else self.tries


@dataclass(frozen=True)
class CheckSpec:
    id: str  # the part's name, a dot and the check's name
    use: str  # the check function, such as host.win
    points: float
    after: tuple[str, ...] = ()  # ids of the checks that must pass first
    title: str = ""
    hint: str = ""
    hidden: bool = False
    options: Mapping[str, Any] = field(default_factory=dict)
    origin: Origin = field(default_factory=Origin, compare=False, repr=False)
    hints: Mapping[str, str] = field(default_factory=dict)  # by words in a mistake's name; `hint` is for any other

    def hint_for(self, mistake: str) -> str:
        fitting = (hint for words, hint in self.hints.items() if words.casefold() in mistake.casefold())
        return next(fitting, self.hint)


@dataclass(frozen=True)
class Part:
    name: str
    file: str  # a file name, or *.ipynb for a notebook of any name
    checks: tuple[CheckSpec, ...]
    game: GameRules | None = None
    quiz: QuizRules | None = None

    def describes(self, need: str) -> bool:
        has_levels = (self.game and self.game.levels) or (self.quiz and self.quiz.levels[0].typed)
        return bool({"quiz": self.quiz, "levels": has_levels}[need])


@dataclass(frozen=True)
class Assignment:
    id: str
    title: str
    folder: Path  # holds assignment.yaml and handout.md, and may hold checks.py and samples/
    reference: Path  # absent from an installed wheel and from a student kit
    template: Path
    parts: tuple[Part, ...]
    words: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # added to the players' vocabulary
    support: Mapping[str, bytes] = field(default_factory=dict)  # files laid beside every submission
    prelude: str = ""  # code that runs before the student's, in the same namespace
    repairs: Literal["nudge", "show"] = "nudge"  # what a student sees of a proven fix
    language: str = ENGLISH  # in which students' programs are read first
    python: str = ""  # the version that the course uses, such as 3.12
    requires: tuple[str, ...] = ()  # third-party libraries, as pip names them

    @property
    def checks(self) -> tuple[CheckSpec, ...]:
        return tuple(check for part in self.parts for check in part.checks)

    @property
    def files(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(part.file for part in self.parts))

    @property
    def python_warning(self) -> str:
        """One line, or nothing unless the course uses another Python than this one."""
        running = "{}.{}".format(*sys.version_info)
        if self.python in ("", running):
            return ""
        return (
            f"This assignment is for Python {self.python}, and Playgrade runs on Python {running} here. Code that "
            f"needs a newer one goes to a person. To grade as the course does, install it under Python {self.python}."
        )

    @property
    def handout(self) -> str:
        path = self.folder / "handout.md"
        return decode(path.read_bytes())[0] if path.is_file() else ""

    def template_files(self) -> dict[str, bytes]:
        paths = {path.relative_to(self.template): path for path in sorted(self.template.rglob("*")) if path.is_file()}
        return {
            name.as_posix(): path.read_bytes()
            for name, path in paths.items()
            if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
        }

    @cached_property
    def memo(self) -> dict[Hashable, Any]:
        """What checks work out once for the whole class, such as the reference's answers."""
        return {}
