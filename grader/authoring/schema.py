"""The JSON Schema of assignment.yaml, for editors. It is made from the types that the loader itself validates.

`python -m grader.authoring.schema` renews the shipped copy.
"""

import inspect
import json
from pathlib import Path
from typing import Any

import msgspec

from grader.assignment.reading import NAME_PATTERN, AssignmentFile, CheckEntry
from grader.judge.check import Check
from grader.judge.library import OWN_MODULE, builtin_checks, options_of

SCHEMA_FILE = Path(__file__).with_name("assignment.schema.json")
Schema = dict[str, Any]


def schema_text() -> str:
    checks = dict(sorted(builtin_checks().items()))
    options = [
        (use, name, option) for use, check in checks.items() for name, option in options_of(check.function).items()
    ]
    (root, _, *kinds), definitions = msgspec.json.schema_components(
        [AssignmentFile, CheckEntry, *(option.kind for _, _, option in options)]
    )
    properties: dict[str, Schema] = {use: {} for use in checks}
    for (use, name, _), kind in zip(options, kinds, strict=True):
        properties[use][name] = _as_loaded(kind)
    definitions = _as_loaded(definitions)
    entry = definitions["CheckEntry"]
    entry["properties"]["use"] = {"anyOf": [{"enum": list(checks)}, {"type": "string", "pattern": rf"^{OWN_MODULE}\."}]}
    entry["allOf"] = [_rule(use, check, properties[use]) for use, check in checks.items()]
    named = {"propertyNames": {"pattern": NAME_PATTERN}}
    definitions["PartEntry"]["properties"]["checks"] |= {
        "additionalProperties": {"$ref": "#/$defs/CheckEntry"},
        **named,
    }
    definitions["AssignmentFile"]["properties"]["parts"] |= named
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": definitions}
    return json.dumps(schema, indent=1, sort_keys=True) + "\n"


def _rule(use: str, check: Check, properties: Schema) -> Schema:
    return {
        "if": {"properties": {"use": {"const": use}}, "required": ["use"]},
        "then": {
            "description": inspect.getdoc(check.function) or check.title,
            "properties": {**dict.fromkeys(CheckEntry.__struct_fields__, True), **properties},
            "required": [name for name, option in options_of(check.function).items() if option.required],
            "additionalProperties": False,
        },
    }


def _as_loaded(schema: Any) -> Any:
    """The loader also takes a number where text is wanted, and a single value for a list of one."""
    if isinstance(schema, list):
        return [_as_loaded(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    loose = {key: _as_loaded(value) for key, value in schema.items() if key != "title" or isinstance(value, dict)}
    if "anyOf" in loose:  # Python versions order a union's members differently
        loose["anyOf"].sort(key=lambda member: json.dumps(member, sort_keys=True))
    if loose.get("type") == "string" and "pattern" not in loose:
        loose["type"] = ["string", "number", "boolean"]
    if loose.get("type") == "array" and isinstance(loose.get("items"), dict):
        return {"anyOf": [loose, loose["items"]]}
    return loose


if __name__ == "__main__":
    SCHEMA_FILE.write_text(schema_text(), encoding="utf-8", newline="\n")
