"""Reading assignment.yaml."""

from pathlib import Path
from typing import Any

import msgspec
import yaml

from grader.load.assignment import Assignment, CheckSpec, GameRules, Part


def read_assignment(folder: Path, reference: Path, template: Path) -> Assignment:
    data = yaml.safe_load((folder / "assignment.yaml").read_bytes())
    parts = tuple(_part(name, {"file": data.get("file"), **part}) for name, part in data["parts"].items())
    words = {kind: tuple(phrases) for kind, phrases in data.get("words", {}).items()}
    return Assignment(folder.name, data["title"], folder, reference, template, parts, words)


def _part(name: str, data: dict[str, Any]) -> Part:
    checks = tuple(_check(name, key, dict(value)) for key, value in data["checks"].items())
    return Part(name, data["file"], checks, msgspec.convert(data.get("game"), GameRules | None))


def _check(part: str, name: str, data: dict[str, Any]) -> CheckSpec:
    after = data.pop("after", [])
    after = tuple(id if "." in id else f"{part}.{id}" for id in ([after] if isinstance(after, str) else after))
    common = {key: data.pop(key) for key in ("use", "points", "title", "hint", "hidden") if key in data}
    return CheckSpec(f"{part}.{name}", after=after, options=data, **common)
