"""What a solution is given besides typed lines: its command line, files, the date and replies from the web."""

import ast
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any
from urllib.parse import urlsplit

from grader.authoring.draft.entries import shape_of, unique
from grader.authoring.draft.flow import Flow
from grader.authoring.draft.forms import OTHER, WORDS, fields_of, form_of, is_named
from grader.authoring.draft.operations import CASE, constants
from grader.authoring.draft.rubric import Entry
from grader.authoring.draft.uses import Uses
from grader.run.program import Program
from grader.text.decoding import decode

TODAY = "2024-03-01"
ODD_SUFFIX = ".dat"
_NAMES = ("Maple", "Birch", "Willow", "Cedar", "Rowan")
_BLANKS = ("", "   ", "\t")


@dataclass
class Command:
    """`options` are those of compare.program."""

    program: Program
    flow: Flow
    data: Mapping[str, bytes]  # the files beside the solution
    options: Entry = field(default_factory=dict)
    support: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._files: dict[str, Entry | str] = {}
        self._suffix = ".txt"
        self._is_made_up = False
        self._written = {
            str(node.value).removeprefix("./") for node in self.program.nodes if isinstance(node, ast.Constant)
        }
        # A line may be a key of the data, or go into an address, where not every right program quotes a space.
        if self.flow.reply.met or self.flow.reply.keys or "json" in self.program.imports:
            for uses in self.flow.questions.values():
                uses.names.append("word")
        used = [key for key in self.flow.argv.fields if isinstance(key, int)]
        for key in used:
            self.flow.argv.at(key).meet("ends", (self.flow.argv.each or Uses()).words("ends"))
        args: list[Entry | str] = [self._argument(self.flow.argv.at(n)) for n in range(1, max(used, default=0) + 1)]
        if not args and self.flow.argv.each:
            args = [{"list": form_of(self.flow.argv.each, is_piece=True, is_item=True), "length": [1, 4]}]
        args += [self._option(*option) for option in self.flow.options]
        for name, uses in self.flow.files.items():
            if name.removeprefix("./") not in self.data and "file" in uses.inner:
                self._make_up(name.removeprefix("./"), uses.within("file"))
        for uses in self.flow.questions.values():
            if uses.calls & {"opened", "written"}:
                names = self._argument(uses)
                uses.meet("sample", [names] if isinstance(names, str) else names["choice"])
                uses.met["ends"].clear()
        self.support += [name for name in self.data if name in self._written]
        today = TODAY if self.program.names & {"today", "now"} else ""
        options = {"args": args, "files": self._files, "today": today, "web": self._web(), "made_up": self._is_made_up}
        if self._is_made_up:
            self.notes.append(
                "The JSON data is made up, so a program that fails and reads other keys goes to a person. "
                "Put real data in, and take `made_up` out."
            )
        self.options = {key: value for key, value in options.items() if value}

    @property
    def support_text(self) -> str:
        return "\n".join(decode(self.data[name])[0] for name in self.support if b"\0" not in self.data[name])

    def _make_up(self, name: str, line: Uses) -> None:
        self._files[name] = _content(line)
        self._is_made_up |= "load" in line.calls

    def _argument(self, uses: Uses) -> Entry | str:
        if not uses.calls & {"opened", "written"}:
            form = form_of(uses, is_piece=True)
            return {"parts": [form]} if "list" in form and shape_of(form).is_single else form
        endings = (
            *uses.words("ends"),
            *uses.words("holds"),
            *(w for p in uses.splits.values() for f in fields_of(p) for w in f.words()),
        )
        suffixes = [f".{each.lstrip('.')}" for each in endings]
        if "opened" not in uses.calls:
            return f"out{self._suffix}"
        line = uses.within("file")
        is_table = bool(line.calls & {"reader", "DictReader"})
        usual = (
            [".csv"] * is_table
            or [".json"] * ("load" in line.calls)
            or [".jpg", ".png"] * ("PIL" in self.program.imports)
        )
        suffixes = suffixes or usual or [".txt"]
        found = sorted(name for name in self.data.keys() - self._written if PurePath(name).suffix in suffixes)
        self._suffix = PurePath(found[0]).suffix if found else suffixes[0]
        found = [name for name in found if name.endswith(self._suffix)][:3]
        self.support += found
        if not found or (any(line.met.values()) and not line.splits):
            found.append(name := f"in{len(self._files) + 1}{self._suffix}".replace("in1", "in"))
            self._make_up(name, line)
        return found[-1] if len(found) == 1 or found[-1] in self._files else {"choice": found}

    def _option(self, flags: list[str], settings: Mapping[str, list[Any]], uses: Uses) -> Entry | str:
        """An argument of argparse. One with a flag may be left out."""
        value = self._argument(uses)
        entry = {"choice": [value]} if isinstance(value, str) else value
        if set(constants(settings.get("nargs", []))) & {"+", "*"}:
            entry = value = {"list": entry, "length": [1, 4]}
        if not flags[0].startswith("-"):
            return value
        flag: Entry = {"choice": flags}
        is_switch = set(constants(settings.get("action", []))) & {"store_true", "store_false", "count"}
        given = flag if is_switch else {"tuple": [flag, entry]}
        return given if settings.get("required") == [True] else {"list": given, "length": [0, 1]}

    def _web(self) -> Entry:
        addresses = self.flow.reply.words("address")
        if not addresses and not self.flow.reply.keys:
            return {}
        host = urlsplit(addresses[0]).hostname if addresses else None
        for name in (name for name in self.data if name.endswith(".json") and name not in self.support):
            try:
                return {host or "*": {"json": json.loads(self.data[name])}}
            except ValueError:
                continue
        self._is_made_up = True
        return {host or "*": {"json": _made_up(self.flow.reply)}}

    def misuses(self, args: Sequence[str]) -> Iterator[Entry]:
        """Command lines that a solution may refuse, as examples."""
        if not args:
            return
        yield from ({"args": each} for each in ([], args[:-1], [*args, args[-1]]))
        for index, argument in enumerate(args):
            path = PurePath(argument)
            is_read = argument in self.support or argument in self._files
            others = [f"absent{path.suffix}", f"{path.stem}{ODD_SUFFIX}"] if is_read else [OTHER]
            if argument.startswith("out."):
                suffixes = [each for uses in self.flow.argv.fields.values() for each in uses.words("ends")]
                others = [f"out{suffix}" for suffix in unique(suffixes[-1:]) if suffix != path.suffix]
            for other in others:
                files = {"files": {other: "1\n"}} if other.endswith(ODD_SUFFIX) else {}
                yield {"args": [*args[:index], other, *args[index + 1 :]], **files}


def _content(line: Uses) -> Entry | str:
    """A file of such lines, under a heading if the solution reads one."""
    if "load" in line.calls:
        return json.dumps(_made_up(line))
    if pieces := next((each for each in line.splits.values() if line.calls & {"reader", "DictReader"}), None):
        separator = next(iter(line.splits))
        # Texts come before numbers, as is the custom, for programs that go by a column's place.
        ordered = sorted(pieces.fields.items(), key=lambda each: bool(each[1].calls & {"int", "float"}))
        named = {key: uses for key, uses in ordered if isinstance(key, str)}
        columns = list(named.values()) or fields_of(pieces) or [Uses(), Uses()]
        cells = [form_of(each, is_piece=True, is_item=True) for each in columns]
        quoted = [['"', *cell["parts"], '"'] if "parts" in cell else [cell] for cell in cells]
        row = {"parts": [part for cell in quoted for part in (separator, *cell)][1:]}
        heading = separator.join(named) or separator.join(f"column{n}" for n in range(len(columns))) * (
            "next" in line.calls
        )
        rows = {"list": row, "length": [1, 6]}
        return {"tuple": [{"choice": [heading]}, rows]} if heading else rows
    form = form_of(line, is_alone=True, is_item=not line.splits)
    if "choice" in form and (line.calls & {"strip", "lstrip", "isspace"} or "" in line.words()):
        indented = [f"  {word}" for word in form["choice"][:2]] * bool(line.calls & {"strip", "lstrip"})
        has_blanks = bool(line.words("starts") or "" in line.words() or "bool" in line.calls)
        form = {"choice": [*form["choice"], *indented, *_BLANKS * has_blanks]}
    return {"list": form, "length": [1, 8]}


def _made_up(uses: Uses, place: int = 0) -> Any:
    """JSON that holds what the solution looks up. A list's items differ, and lie on both sides of a threshold."""
    if uses.keys:
        return {key: _made_up(inner, place) for key, inner in uses.keys.items()}
    if uses.words("key") or uses.calls & {"items", "values"}:
        spelt, item = getattr(str, [*uses.words("key"), "lower"][0]), uses.within("item")
        values = (_made_up(item, at) if item.keys else number for at, number in enumerate((3, 10, 7)))
        return dict(zip(map(spelt, WORDS), values, strict=False))
    if "item" in uses.inner:
        return [_made_up(uses.within("item"), each) for each in range(len(_NAMES))]
    if "append" in uses.calls:
        return []
    if limits := uses.numbers("limit"):
        return limits[place % len(limits)] + (-1, 0, 1, -3, 2)[place]
    if words := uses.words():
        return [*words, OTHER][place % (len(words) + 1)]
    is_text = uses.calls & {*CASE, "split"} or is_named(uses, r"\w*(name|title)|author|text|city|description")
    return _NAMES[place] if is_text else round(1234.5678 + (0, -310, 75, -42, 501)[place], 4)
