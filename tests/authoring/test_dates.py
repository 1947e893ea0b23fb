"""Dates that `today` cannot set."""

import pytest

from tests.authoring.making import one_check

CHECK = {"use": "compare.program", "today": "2001-03-01", "examples": ["1", "2"]}
PLAIN = "from datetime import date\nprint(date.today().year + int(input()))"
NUMPY = "import numpy\nprint(numpy.datetime64('today').item().year + int(input()))"
SQLITE = """
import sqlite3
(day,) = sqlite3.connect(":memory:").execute("select date('now')").fetchone()
print(int(day[:4]) + int(input()))
"""


@pytest.mark.parametrize(
    ("code", "status"),
    [(NUMPY, "review"), (SQLITE, "review"), (f"import sqlite3\n{PLAIN.replace('+', '-')}", "fail")],
    ids=["numpy", "sqlite", "another mistake"],
)
def test_the_date_of_compiled_code_costs_nothing(tmp_path, code, status):
    assert one_check(tmp_path, CHECK, PLAIN)(code).status == status


def test_a_reference_with_the_machines_date_is_refused(tmp_path):
    verdict = one_check(tmp_path, CHECK, SQLITE)(PLAIN)
    assert (verdict.status, "asks sqlite3 for the date" in verdict.message) == ("review", True)
