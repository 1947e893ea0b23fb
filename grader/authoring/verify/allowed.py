"""reference/allowed.yaml: changes to the reference that the handout allows, and so no check should catch."""

from pathlib import Path
from typing import Literal

import msgspec
import yaml

from grader.errors import UserError
from grader.text.decoding import decode

NAME = "allowed.yaml"
FORMAT = 1


class Allowance(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    line: str | tuple[str, ...]  # part of a reference line that the change replaces, or of any of several
    why: str
    to: str | tuple[str, ...] = ""  # part of the new code; with none, any change of that line is allowed

    def covers(self, before: list[str], after: str) -> bool:
        is_there = any(part in line for part in _each(self.line) for line in before)
        return is_there and any(part in after for part in _each(self.to))


class _File(msgspec.Struct, forbid_unknown_fields=True):
    format: Literal[1]
    allowed: tuple[Allowance, ...] = ()


def _each(value: str | tuple[str, ...]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else value


def read_allowances(reference: Path) -> tuple[Allowance, ...]:
    path = reference / NAME
    if not path.is_file():
        return ()
    try:
        data = yaml.safe_load(decode(path.read_bytes())[0])
        if isinstance(data, dict) and isinstance(version := data.get("format"), int) and version > FORMAT:
            raise UserError(f"{path} is in format {version}, and this Playgrade reads format {FORMAT}. Upgrade it.")
        return msgspec.convert(data, _File).allowed
    except (yaml.YAMLError, msgspec.ValidationError) as error:
        shape = "It should hold `format: 1` and a list `allowed`, whose entries have `line`, `why` and perhaps `to`."
        raise UserError(f"{path} cannot be read: {error}\n{shape}") from None
