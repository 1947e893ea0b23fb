"""The promises of release 0.1.0, and the ways to compare today's output with them."""

from pathlib import Path

import yaml

PROMISED = yaml.safe_load(Path(__file__).with_name("promises.yaml").read_bytes())
TYPES = {
    "text": [str],
    "integer": [int],
    "number": [int, float],
    "boolean": [bool],
    "null": [type(None)],
    "list": [list],
}


def assert_shape(values, shape, at="$"):
    """`values` are all that stand at one place in the JSON. An optional field must occur in at least one."""
    assert values, f"{at} never occurs"
    if isinstance(shape, str):
        allowed = [kind for name in shape.split(" or ") for kind in TYPES[name]]
        assert [value for value in values if type(value) not in allowed] == [], f"{at} was {shape}"
        return
    assert {type(value) for value in values} == {type(shape)}, at
    if isinstance(shape, list):
        assert_shape([item for value in values for item in value], shape[0], f"{at}[]")
        return
    for field, inner in shape.items():
        name = field.removesuffix("?")
        found = [item for value in values for key, item in value.items() if name in (key, "*")]
        assert field[-1] in "?*" or len(found) == len(values), f"{at}.{name} is missing"
        assert_shape(found, inner, f"{at}.{name}")


def assert_holds(new, old, at="$"):
    """All of the old JSON is in the new, which may have more fields."""
    if isinstance(old, dict):
        assert old.keys() <= new.keys(), at
        for key in old:
            assert_holds(new[key], old[key], f"{at}.{key}")
    elif isinstance(old, list):
        assert len(new) == len(old), at
        for index, item in enumerate(old):
            assert_holds(new[index], item, f"{at}[{index}]")
    else:
        assert new == old, at


def by_id(result, field):
    return {check["id"]: check.get(field) for check in result["checks"]}
