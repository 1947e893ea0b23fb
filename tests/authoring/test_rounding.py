"""Thresholds that right programs work out in different orders."""

import json
import shutil

import pytest

from grader.assignment.catalog import find_assignment
from grader.authoring.record import keep_recording
from grader.play.compare.calls import run_calls
from grader.play.compare.rounding import unrounded
from grader.run.program import Program
from grader.run.session import Session
from grader.syntax.source import Cell, Source
from tests.authoring.making import one_check

CODE = """
class Lot:
    def __init__(self, n): self.n = n
    def takes(self, bid): return enough(self.n, bid)
def enough(n, bid):
    return {}
if __name__ == "__main__":
    print("sold" if enough(int(input()), int(input())) else "kept")
"""
PRICE, BID = {"int": [99, 101]}, {"int": [109, 112]}
CHECKS = [
    {"use": "compare.class", "name": "Lot", "inputs": [PRICE], "methods": {"takes": [BID]}, "count": 4},
    {"use": "compare.function", "name": "enough", "inputs": [PRICE, BID]},
    {"use": "compare.program", "inputs": [PRICE, BID], "phrases": ["sold", "kept"]},
]
ROUNDED, EXACT, WHOLE = "bid >= n * 1.1", "bid >= n + n / 10", "10 * bid >= 11 * n"


@pytest.mark.parametrize("check", CHECKS, ids=["class", "function", "program"])
@pytest.mark.parametrize(
    ("reference", "statuses"),
    [
        (ROUNDED, {ROUNDED: "pass", EXACT: "pass", WHOLE: "pass", "bid >= n * 1.11": "fail"}),
        (EXACT, {ROUNDED: "review", WHOLE: "pass", "bid > n + n / 10": "fail", "bid > n * 1.1": "fail"}),
    ],
)
def test_the_last_place_of_a_float_costs_nothing(tmp_path, check, reference, statuses):
    judge = one_check(tmp_path, check, CODE.format(reference))
    assert {test: judge(CODE.format(test)).status for test in statuses} == statuses


def test_the_copy_keeps_a_notebooks_cells_and_the_programs_own_names():
    text = "abs = 0.1\n\ndef f(n):\n    n += abs\n    return n, sum([abs] * 3), 1 / 3 * 3"
    source = Source("a.ipynb", text, (Cell(1, 1, 2), Cell(2, 3, 5)))
    with Session(Program(source)) as session, unrounded(session, []) as copy:
        assert run_calls(copy, "f", ["(0.2,)"]).outcomes[-1].value == "(0.3, 0.3, 1.0)"


@pytest.mark.parametrize(
    ("code", "meant"),
    [
        ("r = 0.3 // 0.1, 0.3 % 0.1, divmod(1, 0.1), -0.35 // 0.1", (3.0, 0.0, (10.0, 0.0), -4.0)),
        ("r = [0.7]; r[0] %= 0.1; same = r; r += [5000 - 4999.99]; r = same", [0.0, 0.01]),
        ("import math; r = int(math.log(1000, 10)), 0.05 * 5 / 9 == 0.05 / 9 * 5, 1 / 3 < 0.3333334", (3, True, True)),
        ("r = '%s!' % 1.5 + 'a', 7 // 2, 10**20 % 7, {1, 2} - {2}, 1e-20 + 1e-20", ("1.5!a", 3, 2, {1}, 2e-20)),
    ],
)
def test_the_copy_works_out_what_is_meant(code, meant):
    source = Source("a.py", f"def f():\n    {code}\n    return r")
    with Session(Program(source)) as session, unrounded(session, []) as copy:
        assert run_calls(copy, "f", ["()"]).outcomes[-1].value == repr(meant)


COINS = "c = float(input())\nfor coin in (0.25, 0.1, 0.01):\n    print(int(c // coin))\n    c %= coin"
CENTS = "c = round(float(input()) * 100)\nfor coin in (25, 10, 1):\n    print(c // coin)\n    c %= coin"
ASKS = "name = input('Name? ')\n"
SHOWN = "x = float(input())\nprint({})".format
UP = "c = (round(float(input()) * 100) + 1) // 2\nprint(f'{c // 100}.{c % 100:02}')"


@pytest.mark.parametrize(
    ("compare", "reference", "statuses"),
    [
        ("answers", COINS, {ASKS + CENTS: "pass", CENTS.replace("10,", "5,"): "fail"}),
        ("answers", CENTS, {ASKS + COINS: "review", COINS.replace("0.1,", "0.05,"): "fail"}),
        ("answers", SHOWN("round(x * 50)"), {SHOWN("(round(x * 100) + 1) // 2"): "pass", SHOWN("int(x * 50)"): "fail"}),
        ("text", SHOWN("f'{x / 2:.2f}'"), {UP: "pass", SHOWN("f'{x / 2:.1f}'"): "fail"}),
        ("text", UP, {SHOWN("f'{x / 2:.2f}'"): "review"}),
        ("text", SHOWN("'%.2f' % (x / 2)"), {UP: "pass"}),
        ("text", SHOWN("x * 5 / 9"), {SHOWN("x / 9 * 5"): "review", SHOWN("x * 0.5556"): "fail"}),
    ],
    ids=["the reference's coins", "the student's coins", "whole ties", "cents", "exact cents", "a % format", "ninths"],
)
def test_a_program_loses_nothing_by_rounding(tmp_path, compare, reference, statuses):
    check = {"use": "compare.program", "inputs": [{"float": [0, 2]}], "count": 30, "compare": [compare]}
    judge = one_check(tmp_path, check, reference)
    assert {code: judge(code).status for code in statuses} == statuses


def test_the_failure_that_is_shown_does_not_rest_on_rounding(tmp_path):
    judge = one_check(tmp_path, CHECKS[2], CODE.format(EXACT))
    assert "101 and 112" in judge(CODE.format(f"{ROUNDED} and n < 101")).message


def test_a_kit_knows_the_references_rounding_and_an_older_one_still_works(tmp_path):
    one_check(tmp_path, CHECKS[2], CODE.format(ROUNDED))
    keep_recording(find_assignment(str(tmp_path)))
    shutil.rmtree(tmp_path / "reference")
    assert one_check(tmp_path, CHECKS[2])(CODE.format(WHOLE)).status == "pass"
    recorded = json.loads((tmp_path / "recorded.json").read_bytes())
    recorded["answers"] = {key: each for key, each in recorded["answers"].items() if key.startswith("expected_")}
    (tmp_path / "recorded.json").write_text(json.dumps(recorded))
    judge = one_check(tmp_path, CHECKS[2])
    assert [judge(CODE.format(test)).status for test in (ROUNDED, "bid > n")] == ["pass", "fail"]


@pytest.mark.parametrize(
    "check",
    [
        {"use": "compare.class", "name": "Lot", "examples": ["a = Lot(100)", "a.takes(5)", "a.takes(110)"]},
        {"use": "compare.function", "name": "enough", "examples": [[100, 110], [100, 5]]},
        {**CHECKS[2], "inputs": [], "examples": [["100", "110"], ["100", "5"], ["100", "500"]]},
    ],
    ids=["class", "function", "program"],
)
def test_a_listed_example_on_the_references_rounding_goes_to_a_person(tmp_path, check):
    judge = one_check(tmp_path, check, CODE.format(ROUNDED))
    assert [judge(CODE.format(test)).status for test in (ROUNDED, WHOLE, "True")] == ["pass", "review", "fail"]


@pytest.mark.parametrize(("check", "status"), [(CHECKS[0], "review"), (CHECKS[1], "pass")], ids=["class", "function"])
def test_a_tie_may_be_rounded_up_but_not_cut_off(tmp_path, check, status):
    judge = one_check(tmp_path, check, CODE.format("round((n + bid) / 2)"))
    assert [judge(CODE.format(code)).status for code in ("(n + bid + 1) // 2", "(n + bid) // 2")] == [status, "fail"]


@pytest.mark.parametrize("check", CHECKS[:2], ids=["class", "function"])
def test_round_goes_to_a_person_where_the_reference_rounds_ties_up(tmp_path, check):
    judge = one_check(tmp_path, check, CODE.format("(n + bid + 1) // 2"))
    assert judge(CODE.format("round((n + bid) / 2)")).status == "review"


@pytest.mark.parametrize("check", CHECKS[1:], ids=["function", "program"])
@pytest.mark.parametrize(
    ("student", "status"),
    [
        ("bool(bid >= np.sum([n]) * 1.1)", "review"),
        ("bool((np.array([bid]) >= np.array([n]) * 1.1).all())", "review"),
        ("bool((np.array([bid]) >= np.array([n]) * 1.11).all())", "fail"),
    ],
)
def test_numpy_rounds_as_plain_floats_do(tmp_path, check, student, status):
    judge = one_check(tmp_path, check, CODE.format(EXACT))
    assert judge("import numpy as np" + CODE.format(student)).status == status
