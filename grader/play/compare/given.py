"""What a program is given in each run: typed lines, a command line, files, a date and replies from the web."""

import ast
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from grader.assignment.inputs import Shape, Values
from grader.play.questions import Lines
from grader.run.program import Program
from grader.run.request import Reply, Request

# How a program asks compiled code for the date. That reads the machine's clock, which `today` cannot set.
_OWN_CLOCKS = {
    "numpy": r"\A(today|now)\Z",
    "sqlite3": r"\Anow\Z|['\"]now['\"]|current_(date|time)|\b(date|datetime|julianday)\(\)",
}
_NAME = r"\.?\w(?:[\w .+-]*\w)?"
FilePath = Annotated[
    str, Meta(pattern=rf"^{_NAME}(?:/{_NAME})*$", description="a plain name or path, such as data/in.csv")
]
Day = Annotated[
    str,
    Meta(
        pattern=r"^(19[7-9]\d|2\d{3})-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$",
        description="a date from 1970 on, such as 2024-03-01",
    ),
]


class Answer(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What a web address answers. With the status 0, the connection fails."""

    text: str = ""
    data: Any = field(name="json", default=None)
    status: int = 200

    def __post_init__(self) -> None:
        if self.status and not 200 <= self.status <= 599:
            raise ValueError(f"found the status {self.status}; use 200 to 599, or 0 for a connection that fails.")


Web = dict[str, Answer]  # by a piece of the address, or * for any


class Example(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One listed run. What it leaves out is as in the check's other runs."""

    type: Lines | None = None
    args: Lines | None = None
    files: dict[FilePath, str] = {}
    today: Day | None = None
    web: Web = {}


class Given(Struct, frozen=True, omit_defaults=True):
    """All that a check gives a program, apart from the lines."""

    args: tuple[Shape | str, ...] = ()
    files: dict[str, Shape | str] = {}
    eof: bool = False
    today: str = ""
    web: Web = {}


class Setting(Struct, frozen=True, omit_defaults=True):
    """The same for one run, as it is recorded. The fields are those of a Request."""

    eof: bool = False
    args: Lines = ()
    collect: bool = False
    files: tuple[tuple[str, str | None], ...] = ()
    today: str = ""
    web: tuple[Reply, ...] = ()

    @classmethod
    def of(cls, request: Request) -> "Setting":
        return cls(*(getattr(request, name) for name in cls.__struct_fields__))

    def request(self, lines: Lines = ()) -> Request:
        return Request(lines, **asdict(self))


@dataclass(frozen=True)
class Inputs:
    typed: tuple[Shape, ...]
    given: Given

    @cached_property
    def shapes(self) -> tuple[Shape, ...]:
        """Everything that is drawn."""
        entries = (*self.typed, *self.given.args, *self.given.files.values())
        return tuple(entry for entry in entries if isinstance(entry, Shape))

    def request(self, values: Values) -> Request:
        """The run that has one value for each of `shapes`."""
        given, left = self.given, iter(values)
        lines, args = _texts(self.typed, left), _texts(given.args, left)
        files = tuple((name, _content(entry, left)) for name, entry in given.files.items())
        return Request(lines, eof=given.eof, args=args, files=files, today=given.today, web=_replies(given.web))


def request_of(example: Example | Lines, usual: Request) -> Request:
    if not isinstance(example, Example):
        return replace(usual, lines=example)
    return replace(
        usual,
        lines=usual.lines if example.type is None else example.type,
        args=usual.args if example.args is None else example.args,
        files=tuple((dict(usual.files) | example.files).items()),
        today=example.today or usual.today,
        web=(*_replies(example.web), *(reply for reply in usual.web if (reply.address or "*") not in example.web)),
    )


def own_clock_of(program: Program) -> str | None:
    """The library that it may ask for the date, and that would tell the machine's."""
    for library, asking in _OWN_CLOCKS.items():
        constants = (node.value for node in program.nodes if isinstance(node, ast.Constant))
        if library in program.imports and any(
            isinstance(each, str) and re.search(asking, each, re.IGNORECASE) for each in constants
        ):
            return library
    return None


def absent_keys(program: Program, request: Request) -> list[str]:
    """The keys that a program looks up, and that neither it nor this run's web replies and files define."""
    read, own = list[ast.expr](), list[ast.expr | None]()
    for node in program.nodes:
        match node:
            case ast.Subscript(slice=key, ctx=context):
                (read if isinstance(context, ast.Load) else own).append(key)
            case ast.Call(func=ast.Attribute(attr="get", value=owner), args=[key, *_]):
                read += [key] * (ast.unparse(owner) != "requests")
            case ast.Dict(keys=keys):
                own += keys
    given = "".join([*(reply.body for reply in request.web), *(text or "" for _, text in request.files)])
    names = {each.value for each in read if isinstance(each, ast.Constant) and isinstance(each.value, str)}
    names -= {each.value for each in own if isinstance(each, ast.Constant)}
    return sorted(name for name in names if f"{json.dumps(name)}:" not in given)


def _texts(entries: Sequence[Shape | str], values: Iterator[Any]) -> Lines:
    return tuple(text for each in entries for text in ([each] if isinstance(each, str) else each.typed(next(values))))


def _content(entry: Shape | str, values: Iterator[Any]) -> str:
    return entry if isinstance(entry, str) else "".join(f"{line}\n" for line in entry.typed(next(values)))


def _replies(web: Web) -> tuple[Reply, ...]:
    return tuple(
        Reply(address.strip("*"), answer.status, answer.text if answer.data is None else json.dumps(answer.data))
        for address, answer in web.items()
    )
