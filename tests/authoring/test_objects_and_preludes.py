import pytest

from tests.authoring.making import one_check

POINT = "class Point:\n    def __init__(self, x): self.x = x\n"
F = {"use": "compare.function", "name": "f", "inputs": [{"int": [1, 9]}], "count": 9}


@pytest.fixture(scope="module")
def points(tmp_path_factory):
    return one_check(tmp_path_factory.mktemp("a"), F, POINT + "def f(n): return [Point(2 * n)]")


@pytest.mark.parametrize(
    ("kind", "value", "status"),
    [
        (POINT, "n + n", "pass"),
        (POINT + "    def __repr__(self): return 'a point'\n", "n + n", "pass"),
        (POINT + "    __slots__ = ('x',)\n", "2.0 * n", "pass"),
        (POINT.replace("self.x = x", "self._x, self.moves = x, []"), "n + n", "pass"),
        ("from dataclasses import dataclass\n@dataclass\nclass Point:\n    x: int\n", "n + n", "pass"),
        (POINT.replace("self.x", "self.across"), "n + n", "review"),
        (POINT.replace("self.x = x", "self._a = x") + "    x = property(lambda self: self._a)\n", "n + n", "pass"),
        (POINT.replace("self.x", "self._x") + "    x = property(lambda self: -self._x)\n", "n + n", "fail"),
        (POINT, "n * n", "fail"),
        (POINT + "    def __repr__(self): return 'a point'\n", "-n", "fail"),
    ],
)
def test_objects_compare_by_their_attributes(points, kind, value, status):
    assert points(f"{kind}def f(n): return [Point({value})]").status == status


def test_a_wrong_object_is_shown_by_its_attributes(points):
    message = points(POINT + "def f(n): return [Point(-n)]").message
    assert message == "f(1) returned [Point(x=-1)], but it should return [Point(x=2)]."


def test_an_object_that_holds_more_than_literals_is_not_failed_for_an_extra_attribute(tmp_path):
    code = "from datetime import date\n" + POINT + "def f(n): return Point(date(2020, 1, n))"
    judge = one_check(tmp_path, F, code)
    assert [judge(each).status for each in (code, code.replace("= x", "= self.y = x"))] == ["pass", "review"]


JAR = """
class Jar:
    def __init__(self, n): self._v = n
    def get(self): return self._v
    def take(self):
        self._v -= 1
        return self._v
    def __str__(self): return f"{self._v} sweets"
class Shelf:
    def __init__(self, n): self.n = n
    def jar(self): return Jar(self.n)
def f(n): return [Jar(n), Jar(n + 1)]
"""
BOXED = JAR.replace("self._v", "self._v[0]").replace("self._v[0] = n", "self._v = [n]")
SHELF = {"use": "compare.class", "name": "Shelf", "inputs": F["inputs"], "methods": {"jar": []}, "count": 2}


@pytest.fixture(scope="module", params=[F, SHELF], ids=["function", "class"])
def jars(request, tmp_path_factory):
    return one_check(tmp_path_factory.mktemp("c"), request.param, JAR)


@pytest.mark.parametrize(
    ("code", "status"),
    [
        (BOXED, "pass"),
        ("from collections import deque" + BOXED.replace("[n]", "deque([n])"), "pass"),
        (BOXED.replace("_v", "v").replace("sweets", "left"), "pass"),
        (BOXED.replace("_v", "__other").replace("def get", "def count"), "pass"),
        (BOXED.replace("return self._v[0]", "return self._v.pop()").replace("sweets", "left"), "review"),
        (BOXED.replace("[n]", "[n + 1]").replace("__str__", "tell"), "fail"),
        (JAR.replace("= n\n    def get", "= -n\n    def count"), "fail"),
    ],
)
def test_private_data_is_judged_by_what_getters_give(jars, code, status):
    assert jars(code).status == status


@pytest.mark.parametrize("value", ["[Jar(n), Jar(0)]", "{Jar(n), Jar(0)}", "{Jar(n): 1}"])
def test_private_data_is_free_in_any_order_and_in_keys(tmp_path, value):
    function = f"def f(n): return {value}"
    judge = one_check(tmp_path, F | {"order": "any"}, JAR + function)
    assert judge(BOXED + function.replace("Jar(n), Jar(0)", "Jar(0), Jar(n)")).status == "pass"
    assert judge(BOXED + function.replace("Jar(n)", "Jar(-n)")).status == "fail"


def test_private_data_that_nothing_shows_goes_to_a_person(tmp_path):
    code = POINT.replace("self.x", "self._x") + "def f(n): return Point(n)"
    assert one_check(tmp_path, F, code)(code.replace("= x", "= 100 * x")).status == "review"


def test_an_object_in_place_of_a_named_tuple_is_not_failed(tmp_path):
    named, function = (
        "from collections import namedtuple\nPoint = namedtuple('Point', 'x')\n",
        "def f(n): return [Point(n)]",
    )
    for index, (reference, student) in enumerate([(named, POINT), (POINT, named)]):
        assert one_check(tmp_path / str(index), F, reference + function)(student + function).status == "review"


def test_the_value_behind_an_enums_member_is_not_failed(tmp_path):
    code = "from enum import Enum\nclass Size(Enum): S, L = 1, 2\ndef f(n): return Size.L if n > 4 else Size.S"
    judge = one_check(tmp_path, F, code)
    assert [judge(code.replace(*pair)).status for pair in (("1, 2", "'s', 'l'"), (">", "<"))] == ["review", "fail"]


def test_a_deque_compares_item_by_item(tmp_path):
    code = "from collections import deque\ndef f(n): return deque([n / 7])"
    judge = one_check(tmp_path, F, code)
    assert [judge(code.replace("n / 7", each)).status for each in ("n * (1 / 7)", "n / 8")] == ["pass", "fail"]


@pytest.mark.parametrize(
    ("rest", "status"),
    [("def same(n): return n", "review"), ("from math import floor as same", "review"), ("", "fail")],
)
def test_a_name_that_is_defined_below_a_question_is_not_failed(jars, rest, status):
    assert jars(JAR.replace("_v = n", "_v = same(n)") + f"name = input('Name? ')\n{rest}").status == status


def test_generators_compare_by_what_they_give(tmp_path):
    judge = one_check(tmp_path, F, "def f(n): return (i for i in range(n))")
    codes = ("def f(n): yield from range(n)", "def f(n): return (i for i in range(1, n))")
    assert [judge(code).status for code in codes] == ["pass", "fail"]


@pytest.fixture(scope="module")
def with_prelude(tmp_path_factory):
    prelude = "from course import SCALE\ncalls = []\ndef f(n):\n    calls.append(n)\n    return SCALE * g(n)\n"
    top = {"prelude": prelude, "support": ["course.py"]}
    return one_check(tmp_path_factory.mktemp("b"), F, "def g(n): return n", {"course.py": "SCALE = 3"}, **top)


@pytest.mark.parametrize(
    ("code", "status", "words"),
    [
        ("def g(n): return n + 0", "pass", ""),
        ("def g(n): return -n", "fail", "returned -3"),
        ("def g(n): return n / 0", "fail", "ZeroDivisionError"),
        ("import pygame\ndef g(n): return n", "review", "imports pygame"),
        ("calls = 0\ndef g(n): return n", "review", "a meaning of its own to calls"),
    ],
)
def test_a_prelude_imports_a_support_file_and_is_not_blamed_on_the_student(with_prelude, code, status, words):
    verdict = with_prelude(code)
    assert (verdict.status, words in verdict.message) == (status, True)


def test_a_prelude_that_breaks_costs_nothing(tmp_path):
    verdict = one_check(tmp_path, {"use": "dialogue.script", "expect": "1"}, prelude="1 / 0")("print(1)")
    assert (verdict.status, "prelude breaks" in verdict.message) == ("review", True)


def test_a_prelude_leaks_no_state_between_runs(tmp_path):
    prelude = "import sys\nsys.runs = getattr(sys, 'runs', 0) + 1"
    check = {"use": "compare.program", "inputs": [{"int": [1, 9]}], "count": 5}
    judge = one_check(tmp_path, check, "print(int(input()) * 7 * sys.runs)", prelude=prelude)
    assert judge("print(int(input()) * 7)").status == "pass"
