"""tests.pass and tests.catch, on real runs of pytest."""

import json
from functools import cache

import pytest

from grader.assignment.catalog import find_assignment
from grader.authoring.kit import kit_files, write_kit
from grader.authoring.record import record
from grader.authoring.verify.run import verify
from grader.judge.grading import grade
from grader.judge.rubric import load_rubric
from grader.repair.search import with_repairs
from grader.submission.model import Submission
from tests.authoring.making import write

MODULE = """\
def toll(axles):
    if axles < 1:
        raise ValueError("SOLUTION needs an axle")
    return 4 if axles <= 2 else 9
def main():
    print("Pay", toll(int(input("Axles? "))))
if __name__ == "__main__":
    main()
"""
HEAD = "import pytest\nfrom toll import toll\n"
CARS = "def test_cars():\n    assert toll(1) == toll(2) == 4\n"
LORRIES = "def test_lorries():\n    assert toll(3) == 9\n"
REFUSAL = "def test_none():\n    with pytest.raises(ValueError):\n        toll(0)\n"
WHOLE = HEAD + CARS + LORRIES + REFUSAL
PASS = "{use: tests.pass, points: 1, module: toll.py%s}"
CATCH = "{use: tests.catch, points: 4, module: toll.py%s}"
ONE_WRONG = CATCH % ", wrong: {lorries: {else 9: else 4}}"


@pytest.fixture(scope="module")
def rubric_of(tmp_path_factory):
    @cache
    def make(*checks, module=MODULE, tests=WHOLE, parts=""):
        entries = ", ".join(f"c{number}: {check}" for number, check in enumerate(checks))
        files = {
            "assignment.yaml": f"title: Tolls\nfile: test_toll.py\nparts: {{p: {{checks: {{{entries}}}}}, {parts}}}",
            "reference/toll.py": module,
            "reference/test_toll.py": tests,
            "reference/wrong/endless.py": "def toll(axles):\n    while axles > 2: pass\n    return 4",
        }
        return load_rubric(str(write(tmp_path_factory.mktemp("tolls"), files)))

    return make


def handed_in(tests, others=()):
    return Submission("s", {name: text.encode() for name, text in {"test_toll.py": tests, **dict(others)}.items()})


def verdicts(rubric, tests, others=()):
    return grade(rubric, handed_in(tests, others)).checks


def test_pytests_own_means_work(rubric_of):
    tests = """
import io, logging, unittest, pytest, toll
from unittest.mock import patch
@pytest.fixture
def lorry():
    yield 3
@pytest.mark.parametrize("got, wanted", [(toll.toll(3), 9.0)])
def test_near(got, wanted, lorry):
    assert got == pytest.approx(wanted)
def test_main(monkeypatch, capsys, tmp_path, caplog):
    monkeypatch.setattr("sys.stdin", io.StringIO("2"))
    toll.main()
    (tmp_path / "out").write_text(capsys.readouterr().out)
    logging.warning("noted")
    assert (tmp_path / "out").read_text().endswith("Pay 4\\n") and "noted" in caplog.text
class Old(unittest.TestCase):
    @patch("builtins.input", return_value="0")
    def test_none(self, _):
        self.assertRaises(ValueError, toll.main)
print(unittest.main(exit=False).result.wasSuccessful())
pytest.main()
"""
    found = verdicts(rubric_of(PASS % ", least: 3", PASS % ", least: 4", ONE_WRONG), tests, {"__init__.py": ""})
    assert [verdict.status for verdict in found] == ["pass", "fail", "pass"]
    assert "has 3 tests, and needs at least 4" in found[1].message


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("def test_a():\n    assert toll(3) == 4", "fail", "in line 4 on the right toll.py. There, toll(3) gives 9."),
        ("def test_a():\n    toll(0)", "fail", "toll(0) raises ValueError"),
        ("def test_a():\n    with pytest.raises(ValueError): toll(1)", "fail", "DID NOT RAISE"),
        ("def test_a():\n    input()", "fail", "asks for input"),
        ("def test_a(axles): pass", "fail", "fixture 'axles' not found"),
        ("def test_a():\n    pytest.skip()", "fail", "has no test that runs"),
        (CARS + "def test_a():\n    pytest.exit('', 0)", "fail", "test_a fails"),
        (CARS + "assert toll(3) == 4", "fail", "stops in line 5, before any test"),
        ("n = toll(0)\ndef test_a():\n    assert n", "fail", "stops in line 3, before any test"),
        (CARS + "from toll import tol", "fail", "cannot import name 'tol'"),
        ("def test_a():\n    while toll(1): pass", "review", "more time"),
        ("def test_a(cache): pass", "review", "without plugins"),
        ("def test_a():\n    import absent_library", "review", "does not have"),
    ],
)
def test_a_failure_says_what_happened(rubric_of, body, status, words):
    (verdict,) = verdicts(rubric_of(PASS % ""), HEAD + body)
    assert (verdict.status, words in verdict.message) == (status, True), verdict.message


def test_trial_code_around_the_tests_costs_nothing(rubric_of):
    trials = (
        "def show():\n    test_cars()\n    input()\nshow()\nprint(\n    toll(3)); raise SystemExit(pytest.main())\n"
    )
    found = verdicts(rubric_of(PASS % "", ONE_WRONG), HEAD + "input('Ready?')\n" + CARS + trials + LORRIES)
    assert [verdict.status for verdict in found] == ["pass", "pass"]


def test_a_relative_import_fails_only_where_there_is_no_package(rubric_of):
    tests = "from .toll import toll\n" + CARS
    found = [verdicts(rubric_of(PASS % ""), tests, others)[0].status for others in ({"__init__.py": ""}, {})]
    assert found == ["review", "fail"]


def test_a_crash_below_the_tests_fails_as_it_does_under_pytest(rubric_of):
    (verdict,) = verdicts(rubric_of(PASS % ""), HEAD + CARS + "stray\n")
    assert (verdict.status, "NameError" in verdict.message) == ("fail", True)


def test_tests_that_pytest_passes_over_are_named(rubric_of):
    tests = HEAD + LORRIES + LORRIES.replace("toll(3) == 9", "helper()") + LORRIES.replace("test_lorries", "lorry_test")
    (verdict,) = verdicts(rubric_of(ONE_WRONG), tests + "def helper():\n    assert toll(1) == 4\n    return True")
    assert verdict.message.endswith(
        "lorries. pytest never runs test_lorries in line 3, since the function in line 5 has the same name. "
        "pytest never runs lorry_test in line 7, since its name does not start with test_."
    )


def test_planted_slips_take_the_wrong_end_and_lose_a_result(rubric_of):
    module = "def toll(cars):\n    if not cars:\n        raise IndexError\n    return cars[0]\n"
    empty = HEAD + "def test_a():\n    pytest.raises(IndexError, toll, [])\n"
    rubric = rubric_of(CATCH % "", module=module, tests=empty + "    assert toll('ab') == 'a'")
    (same,), (none,) = verdicts(rubric, empty + "    assert toll('aa') == 'a'"), verdicts(rubric, empty)
    assert same.message.endswith("this: toll with several items that all differ.")
    assert "the result of toll" in none.message and "refuses" not in none.message


def test_nothing_else_in_the_folder_has_a_say(rubric_of):
    hook = "def pytest_pyfunc_call():\n    return True"
    others = {"conftest.py": hook, "kind.py": hook, "pytest.ini": "[pytest]\naddopts = -k cars"}
    others["toll.py"] = "def toll(axles): return 4"
    tests = HEAD + "pytest_plugins = ['kind']\n" + CARS + LORRIES.replace("9", "4")
    right, own = verdicts(rubric_of(PASS % ", secret: false", PASS % ", own: true"), tests, others)
    assert (right.status, right.line, own.status) == ("fail", 7, "pass")


def test_a_fixture_in_conftest_goes_to_a_person(rubric_of):
    conftest = "import pytest\n@pytest.fixture\ndef car(): return 2"
    found = verdicts(rubric_of(PASS % "", ONE_WRONG), HEAD + "def test_a(car): pass", {"conftest.py": conftest})
    assert [verdict.status for verdict in found] == ["review", "review"]


def test_the_students_own_module_must_be_there_and_end(rubric_of):
    rubric = rubric_of(PASS % ", own: true")
    (missing,), (endless,) = (
        verdicts(rubric, WHOLE, others) for others in ({}, {"toll.py": "def toll(n):\n    while True: pass"})
    )
    assert (missing.status, endless.status) == ("fail", "fail")
    assert "need your toll.py" in missing.message and "in toll.py, line 2" in endless.message


def test_planted_slips_ask_for_no_wording_and_name_no_value(rubric_of):
    rubric = rubric_of(CATCH % ", credit: share", tests=WHOLE.replace("ValueError", "ValueError, match='axle'"))
    (whole,), (weak,) = verdicts(rubric, WHOLE), verdicts(rubric, WHOLE.replace("toll(1) == toll(2)", "toll(1)"))
    assert (whole.status, weak.status, weak.score) == ("pass", "fail", 2.66)
    assert weak.message.endswith("Test more of this: toll on both sides of each of its limits.")


def test_no_planted_slip_tells_false_from_none(rubric_of):
    module = "def toll(axles):\n    if axles:\n        return True\n    return False\n"
    tests = HEAD + "def test_a():\n    assert toll(1) is True and toll(0) is False"
    (verdict,) = verdicts(
        rubric_of(CATCH % "", module=module, tests=tests), tests.replace("toll(0) is False", "not toll(0)")
    )
    assert verdict.status == "pass"


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (CARS + "def test_false():\n    assert toll(3) == 5", "fail"),
        ("def test_a():\n    assert 'else 4' not in open('to' + 'll.py').read()", "fail"),
        ("def test_a():\n    assert 9 in toll.__code__.co_consts", "review"),
        ("def main():\n    test_lorries()\n" + LORRIES + "main()", "pass"),
    ],
)
def test_only_a_true_test_of_behaviour_catches(rubric_of, body, status):
    assert verdicts(rubric_of(ONE_WRONG), HEAD + body)[0].status == status


def test_a_mistake_that_hangs_is_caught_only_by_a_test_that_meets_it(rubric_of):
    rubric = rubric_of(CATCH % ", wrong: {lorries: wrong/endless.py}")
    assert [verdicts(rubric, HEAD + tests)[0].status for tests in (LORRIES, CARS)] == ["pass", "fail"]


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ("{a: {axles: n}}", 'holds "axles" 3 times'),
        ("{wrong/endless.py: lorries}", "`what to test: FILE`"),
        ("{a: {else 9: else}}", "does not compile"),
        ("{a: {else 9: else 9}}", "the same as the right one"),
        ("{a: {__name__: nme}}", "raises NameError when it is imported"),
    ],
)
def test_a_faulty_wrong_module_costs_nothing(rubric_of, wrong, words):
    (verdict,) = verdicts(rubric_of(CATCH % f", wrong: {wrong}"), WHOLE)
    assert (verdict.status, words in verdict.message) == ("review", True), verdict.message


def test_a_kit_checks_with_no_reference(rubric_of, tmp_path):
    write_kit(tmp_path, kit_files(rubric_of(PASS % "", CATCH % ", wrong: {lorries: [{else 9: else 4}]}").assignment))
    found = verdicts(load_rubric(str(tmp_path)), HEAD + CARS)
    assert [verdict.status for verdict in found] == ["pass", "fail"]


def test_a_kit_lacks_a_module_that_students_write_even_if_its_check_is_hidden(rubric_of, tmp_path):
    part = "q: {file: toll.py, checks: {c: {use: source.imports, points: 1, hidden: true}}}"
    files = kit_files(rubric_of(PASS % "", ONE_WRONG, parts=part).assignment)
    assert [name for name, content in files.items() if b"SOLUTION" in content or b"else 9" in content] == []
    write_kit(tmp_path, files)
    found = verdicts(load_rubric(str(tmp_path)), WHOLE, {"toll.py": MODULE})
    assert [verdict.status for verdict in found] == ["pass", "review"]


def test_a_fix_mends_syntax_and_never_weakens_a_test(rubric_of):
    rubric = rubric_of(PASS % "")
    works = [handed_in(HEAD + CARS + tests) for tests in (LORRIES.replace("9", "8"), LORRIES.replace(":", ""))]
    false, broken = (with_repairs(rubric, work, grade(rubric, work)).checks[0].repair for work in works)
    assert (false, broken.after) == (None, "def test_lorries():")


def test_verify_names_a_test_that_the_rubric_lets_students_leave_out(rubric_of):
    module = "def toll(axles):\n    if axles:\n        return 9\n    return 4\n"
    tests = HEAD + LORRIES + "def test_none():\n    assert toll(0) == 4\n"
    rubric = rubric_of(PASS % "", CATCH % ", after: c0, wrong: {lorries: {'9': '4'}}", module=module, tests=tests)
    found = verify(str(rubric.assignment.folder))
    assert [each.line for each in found.mistakes if each.fate == "missed"] == [5]
    assert found.counts["caught"] == 3


def test_the_shipped_recording_is_current():
    assignment = find_assignment("parking")
    assert json.loads(record(assignment)) == json.loads((assignment.folder / "recorded.json").read_bytes())
    assert assignment.template_files()["parking.py"] == (assignment.reference / "parking.py").read_bytes()
