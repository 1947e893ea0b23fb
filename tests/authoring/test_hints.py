"""A hint is shown only for the mistake that it fits."""

import pytest

from grader.errors import UserError
from tests.authoring.making import one_check
from tests.conftest import ROOT


def failure(graded, sample):
    code = (ROOT / "assignments/bill/samples" / sample / "bill.py").read_bytes()
    (found,) = (verdict for verdict in graded("bill", {"bill.py": code}).values() if verdict.status == "fail")
    return found


def test_bill_tells_only_floor_division_about_it(graded):
    assert "//" in failure(graded, "s04").hint
    brackets = failure(graded, "s06")
    assert "//" not in brackets.hint
    assert brackets.message == "On the input 3, 4 and 2, your program should show 1.56. It shows 0.12, 3.12 and 3.06."


def test_a_valid_decimal_is_not_to_be_caught(graded):
    message = failure(graded, "s05").message
    assert "`float`" in message
    assert "except" not in message


def test_numbers_are_told_as_they_were_printed(graded):
    assert failure(graded, "s09").message.endswith("should show 0.12. It shows 2.12 and 0.19.")


def test_other_mistakes_get_the_hint_for_them_or_none(tmp_path):
    check = {"use": "compare.function", "name": "twice", "examples": [[2], [3]]}
    hints = {"otherwise": "Double it.", "Return nothing": "Use return."}
    judge = one_check(tmp_path / "a", check | {"hint": hints}, "def twice(n): return 2 * n")
    printing, crashing = judge("def twice(n): print(2 * n)"), judge("def twice(n): return n / 0")
    assert (printing.mistake, printing.hint) == ("return nothing from twice", "Use return.")
    assert (crashing.mistake, crashing.hint) == ("crash with ZeroDivisionError in twice", "Double it.")
    judge = one_check(tmp_path / "b", check | {"hint": {"crash": "Mind zero."}}, "def twice(n): return 2 * n")
    assert judge("def twice(n): return n").hint == ""
    with pytest.raises(UserError, match="use text, or a mapping from words"):
        one_check(tmp_path / "c", check | {"hint": ["Double it."]})
