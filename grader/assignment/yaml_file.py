"""A YAML file as plain data that remembers where each value was written."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml
from msgspec import Struct

from grader.errors import UserError
from grader.text.decoding import decode

MAX_BYTES = 500_000
MAX_VALUES = 50_000  # with aliases expanded
MAX_DEPTH = 40

Key = str | int
KeyPath = tuple[Key, ...]

# YAML 1.2's plain values. PyYAML's older rules would read `no` as false, `1:30` as 90 and `1e-6` as text.
_CONSTANTS = {"": None, "~": None, "null": None, "true": True, "false": False}
_WHOLE = re.compile(r"[-+]?[0-9]{1,100}")
_DECIMAL = re.compile(r"[-+]?([0-9]{1,100}\.[0-9]*|\.[0-9]+|[0-9]{1,100})([eE][-+]?[0-9]{1,2})?")


class Origin(Struct, frozen=True):
    """The place of a value. `origin / "points"` is the place of one of its entries."""

    file: str = "assignment.yaml"
    path: KeyPath = ()
    lines: Mapping[KeyPath, int] = {}
    spellings: Mapping[KeyPath, str] = {}

    def __truediv__(self, key: Key) -> "Origin":
        return Origin(self.file, (*self.path, key), self.lines, self.spellings)

    def spelling(self, value: object) -> str:
        """A single value as it was written, such as 2.50 or 007."""
        written = self.spellings.get(self.path)
        return written if written is not None and plain_value(written) == value else json.dumps(value)

    def error(self, problem: str) -> UserError:
        parents = (self.path[:length] for length in range(len(self.path), -1, -1))
        line = next((self.lines[path] for path in parents if path in self.lines), 1)
        name = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in self.path).lstrip(".")
        return UserError(f"{self.file}, line {line}{', ' if name else ''}{name}: {problem}")


def _short_name(path: Path) -> str:
    """The path from the current folder if it lies within it, and else the whole path."""
    try:
        return str(path.relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)


def read_yaml(path: Path) -> tuple[Any, Origin]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise UserError(f"{path} is larger than the limit of {MAX_BYTES // 1000} kB.")
    # Text pasted from a web page often has no-break spaces in its indents and after its keys.
    text = re.sub(r"(?m)^[ \xa0]+|(?<=:)\xa0+", lambda gap: " " * len(gap[0]), decode(content)[0])
    reader = _Reader(name := _short_name(path))
    root = _compose(text, name)
    return (reader.read(root, reader.origin, root) if root else None), reader.origin


def yaml_text(data: Any, at: Origin) -> str:
    """Text that `read_yaml` reads back as `data`, with numbers spelled as they were. Comments and aliases are gone."""
    return str(yaml.serialize(_node(data, at), Dumper=yaml.BaseDumper, allow_unicode=True, width=120))


def _node(value: Any, at: Origin) -> yaml.Node:
    tag = "tag:yaml.org,2002:"
    if isinstance(value, dict):
        pairs = [(_node(key, at), _node(item, at / key)) for key, item in value.items()]
        return yaml.MappingNode(tag + "map", pairs, flow_style=len(at.path) > 4 or len(str(value)) < 80)
    if isinstance(value, list | tuple):
        items = [_node(item, at / index) for index, item in enumerate(value)]
        is_flat = not any(isinstance(item, dict) for item in value)
        return yaml.SequenceNode(tag + "seq", items, flow_style=is_flat or len(str(value)) < 80)
    if isinstance(value, str):
        return yaml.ScalarNode(
            tag + "str", value, style=None if plain_value(value) == value and "\n" not in value else '"'
        )
    return yaml.ScalarNode(tag + "str", at.spelling(value) or "null")


def _compose(text: str, file: str) -> yaml.Node | None:
    # The C parser is ten times faster, but deep nesting overflows its stack.
    shallow = sum(map(text.count, ("[", "{", "- ", "? "))) < 2_000
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader) if shallow else yaml.BaseLoader
    try:
        node: yaml.Node | None = yaml.compose(text, loader)
    except yaml.MarkedYAMLError as error:
        raise UserError(_syntax_message(error, text.split("\n"), file)) from None
    except yaml.YAMLError:
        control = re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]", text)
        line = text.count("\n", 0, control.start() if control else 0) + 1
        raise UserError(f"{file}, line {line}: found a control character; save the file as plain text.") from None
    except RecursionError:
        raise UserError(f"{file} is nested more than {MAX_DEPTH} levels deep.") from None
    return node


def _syntax_message(error: yaml.MarkedYAMLError, lines: list[str], file: str) -> str:
    index = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
    advice = "Check the indentation, and put quotes around text that holds any of : # , [ ] { }."
    if "\t" in lines[index]:
        advice = "Indent with spaces, not tabs."
    elif error.context_mark and re.search("flow|quoted", error.context or ""):
        advice = f"Check that the bracket or quote opened on line {error.context_mark.line + 1} is closed."
    return f"{file}, line {index + 1}: this is not valid YAML ({error.problem}). {advice}"


def plain_value(text: str) -> object:
    if text.lower() in _CONSTANTS:
        return _CONSTANTS[text.lower()]
    if _WHOLE.fullmatch(text):
        return int(text)
    return float(text) if _DECIMAL.fullmatch(text) else text


class _Reader:
    def __init__(self, file: str) -> None:
        self.lines: dict[KeyPath, int] = {}
        self.spellings: dict[KeyPath, str] = {}
        self.origin = Origin(file, (), self.lines, self.spellings)
        self.count = 0

    def read(self, node: yaml.Node, at: Origin, lead: yaml.Node) -> Any:
        """A node as plain data. Errors give the line of `lead`, which is its key if it has one."""
        self.lines[at.path] = lead.start_mark.line + 1
        self.count += 1
        if self.count > MAX_VALUES or len(at.path) > MAX_DEPTH:
            raise self.origin.error(f"the file holds more than {MAX_VALUES} values, or more than {MAX_DEPTH} levels.")
        if isinstance(node, yaml.SequenceNode):
            return [self.read(item, at / index, item) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, at)
        self.spellings[at.path] = node.value
        return node.value if getattr(node, "style", None) else plain_value(node.value)

    def _mapping(self, node: yaml.MappingNode, at: Origin) -> dict[str, Any]:
        inherited: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key, value in sorted(node.value, key=lambda pair: pair[0].value != "<<"):
            if not isinstance(key, yaml.ScalarNode):
                raise at.error("found a list or a mapping as a key; use a plain name.")
            if key.value == "<<":
                inherited = self._merged(value, at)
                continue
            earlier = self.lines.get((*at.path, key.value)) if key.value in own else None
            own[key.value] = self.read(value, at / key.value, key)
            if earlier:
                raise (at / key.value).error(f"{key.value} is already given on line {earlier}; keep one of the two.")
        return inherited | own

    def _merged(self, node: yaml.Node, at: Origin) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        for source in reversed(node.value if isinstance(node, yaml.SequenceNode) else [node]):
            if not isinstance(source, yaml.MappingNode) or any(value is node for _, value in source.value):
                raise at.error("<< takes the alias of another mapping, such as <<: *common.")
            merged |= self.read(source, at, source)
        return merged
