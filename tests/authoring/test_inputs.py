import re

import pytest

from grader.assignment.inputs import Shape
from grader.assignment.validate import convert
from grader.assignment.yaml_file import Origin
from grader.errors import UserError
from grader.play.compare.drawing import draw_inputs
from grader.play.compare.shrink import shrink

TIME = {"parts": [{"int": [0, 23]}, ":", {"int": [0, 59], "digits": 2}]}
PRICE = {"parts": ["$", {"float": [0, 99]}]}


def shape(entry):
    return convert(entry, Shape, Origin())


def drawn(entry, count=40, constants=()):
    return [value for (value,) in draw_inputs([shape(entry)], count, constants)]


@pytest.mark.parametrize(
    ("entry", "form"),
    [
        (TIME, r"\d\d?:[0-5]\d"),
        (PRICE, r"\$\d+\.\d\d"),
        ({"pattern": r"\w+ \d."}, r"[A-Za-z0-9_]+ [0-9][ -~]"),
        ({"pattern": "caf[eé]"}, "caf[eé]"),
        ({"parts": [{"pattern": "[a-c]+"}, {"either": [{"choice": ["!"]}, {"int": [-3, 3]}]}]}, r"[a-c]+(!|-?\d)"),
    ],
)
def test_every_drawn_value_has_its_form_and_fits(entry, form):
    values = drawn(entry)
    assert len(values) > 1
    assert [value for value in values if not re.fullmatch(form, value) or not shape(entry).fits(value)] == []


def test_each_part_visits_its_edges_and_each_choice_is_met():
    assert {"0", "6", "7", "8", "23"} <= {value.split(":")[0] for value in drawn(TIME, 3, [7])}
    assert set(drawn({"choice": list("abcdefghij")}, 2)) == set("abcdefghij")


@pytest.mark.parametrize(
    ("entry", "start", "fails", "smallest"),
    [
        (TIME, "17:42", lambda text: int(text[-2:]) >= 30, "0:30"),
        (PRICE, "$57.31", lambda text: float(text[1:]) >= 10, "$10.00"),
        ({"pattern": "[a-z]+( [a-z]+)*"}, "some quiet words", lambda text: "q" in text, "q"),
    ],
)
def test_a_failure_shrinks_within_the_form(entry, start, fails, smallest):
    assert shrink([shape(entry)], (start,), lambda tried: next((v for v in tried if fails(v[0])), None)) == (smallest,)


@pytest.mark.parametrize("item", [{"tuple": [{"int": [1, 3]}, {"int": [0, 99]}]}, {"parts": [{"int": [1, 3]}, TIME]}])
def test_a_list_can_be_distinct_by_one_field(item):
    lists = drawn({"list": item, "length": [2, 3], "distinct_by": 1})
    assert lists
    assert [items for items in lists if len({each[0] for each in items}) < len(items)] == []


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"pattern": "[a-"}, "no regular expression"),
        ({"parts": [{"list": {"int": [0, 1]}}]}, "cannot be one of the parts"),
        ({"list": {"int": [0, 1]}, "distinct_by": 1}, "distinct_by needs"),
    ],
)
def test_a_wrong_entry_names_its_cause(entry, cause):
    with pytest.raises(UserError, match=cause):
        shape(entry)
