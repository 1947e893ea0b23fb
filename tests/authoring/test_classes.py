"""compare.class, through real workers."""

import subprocess
import sys
from dataclasses import replace

import pytest

from grader.authoring.record import keep_recording
from grader.errors import UserError
from grader.judge.grading import grade
from grader.judge.rubric import bind, load_rubric
from grader.submission.model import Submission
from tests.authoring.making import one_check
from tests.conftest import ROOT

CARD = """
class Card:
    def __init__(self, credit=500):
        if credit < 0:
            raise ValueError("negative")
        self._credit = credit
        self.trips = 0

    def top_up(self, amount):
        self._credit += amount

    def ride(self, fare):
        if fare + 7 > self._credit:
            raise ValueError("too little")
        self._credit -= fare + 7
        self.trips += 1

    def __str__(self):
        return f"{self.trips} trips"
"""
AMOUNT = {"int": [1, 100_000]}
CARD_CHECK = {
    "inputs": ["optional", {"int": [-5, 100_000]}],
    "methods": {"top_up": [AMOUNT], "ride": [AMOUNT], "__str__": []},
    "attributes": ["trips"],
    "credit": "share",
}
BAG = """
class Bag:
    def __init__(self, items=()):
        self.items = list(items)

    def add(self, item):
        self.items.append(item)

    def first(self):
        return self.items[0] if self.items else None

    def __add__(self, other):
        return Bag(self.items + other.items)

    def __eq__(self, other):
        return self.items == other.items
"""
BAG_CHECK = {
    "inputs": ["optional", {"list": {"int": [0, 9]}, "length": [0, 2]}],
    "methods": {"add": [{"int": [0, 9]}], "first": [], "__add__": ["other"], "__eq__": ["other"]},
    "attributes": ["items"],
}


def judge_of(folder, name, reference, **options):
    return one_check(folder, {"use": "compare.class", "name": name, "count": 8, **options}, reference)


def edited(code, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in code
        code = code.replace(old, new)
    return code


def script(verdict):
    return verdict.transcript[0].text.splitlines()[2:]


@pytest.fixture(scope="module")
def card(tmp_path_factory):
    return judge_of(tmp_path_factory.mktemp("card"), "Card", CARD, **CARD_CHECK)


@pytest.fixture(scope="module")
def bag(tmp_path_factory):
    return judge_of(tmp_path_factory.mktemp("bag"), "Bag", BAG, **BAG_CHECK)


@pytest.mark.parametrize(
    "code",
    [
        edited(CARD, "_credit", "left", "+= amount", "+= amount; print('Thanks'); return self", "too little", "No"),
        "class Poor(ValueError): pass" + edited(CARD, 'ValueError("too little")', "Poor"),
        edited(CARD, "self.trips", "self._n") + "    trips = property(lambda self: self._n)",
        edited(CARD, "__str__", "__repr__") + "a = str = Card(1)\nprint(a)\nprint(input('?'))",
        "a = 7" + edited(CARD, "+ 7", "+ a") + "Card(0).ride(5)",
    ],
)
def test_what_the_handout_leaves_free_costs_nothing(card, code):
    assert card(code).status == "pass"


def test_a_file_that_needs_fresh_processes_has_its_sequences_run_together(tmp_path):
    judge = judge_of(tmp_path, "Card", CARD, **CARD_CHECK)
    code = f"import unittest{CARD}class Trial(unittest.TestCase): pass\n"
    rubric = load_rubric(str(tmp_path))
    plain, joined = (grade(rubric, Submission("s", {"main.py": each.encode()})) for each in (CARD, code))
    assert joined.checks[0].status == "pass"
    assert joined.games < plain.games / 5
    found, usual = (judge(edited(each, "7 >", "7 >=")) for each in (code, CARD))
    assert (found.status, found.message, found.score) == ("fail", usual.message, usual.score)


def test_a_private_threshold_is_met_exactly_in_a_wide_range(card):
    verdict = card(edited(CARD, "7 >", "7 >="))
    namespace = {}
    exec(CARD + "\n".join(script(verdict)), namespace)
    assert (len(script(verdict)), namespace["a"]._credit) == (2, 0)
    assert "should be allowed" in verdict.message
    assert "right in 5 of the 6 kinds" in verdict.message
    assert "should raise ValueError" in card(edited(CARD, "7 >", "6 >")).message


def test_a_used_object_meets_a_new_one_that_equals_it(tmp_path):
    lock = """
class Lock:
    def __init__(self, left, right):
        if not (0 <= left < 30 and 0 <= right < 50):
            raise ValueError
        self._clicks = left * 50 + right

    def click(self):
        self._clicks = (self._clicks + 1) % 1500

    def __eq__(self, other):
        return self._clicks == other._clicks
"""
    inputs = [{"int": [-3, 40]}, {"int": [-3, 70]}]
    judge = judge_of(tmp_path, "Lock", lock, inputs=inputs, methods={"click": [], "__eq__": ["other"]})
    unwrapped = edited(lock, " % 1500", "")
    right = edited(unwrapped, "self._clicks == other._clicks", "not (self._clicks - other._clicks) % 1500")
    assert judge(right).status == "pass"
    assert script(judge(unwrapped))[:3] == ["a = Lock(29, 49)", "a.click()", "d = Lock(0, 0)"]


def test_a_threshold_that_only_many_calls_reach(tmp_path):
    options = {"inputs": [{"int": [150, 200]}], "methods": {"ride": [{"int": [1, 9]}]}}
    judge = judge_of(tmp_path, "Card", CARD, **options)
    assert judge(edited(CARD, "7 >", "7 >=")).status == "fail"


@pytest.mark.parametrize(
    ("code", "said"),
    [
        (
            edited(CARD, "        self.trips += 1\n", "", "if fare", "self.trips += 1\n        if fare"),
            "but then a.trips",
        ),
        (edited(CARD, "=500", "=501"), "raised nothing, but it should raise ValueError"),
        (edited(CARD, 'raise ValueError("negative")', "exit()"), "Card(-1) ended the program"),
        (edited(CARD, 'ValueError("negative")', "TypeError"), "Card(-1) raised TypeError, but it should raise"),
        (edited(CARD, "class Card", "class card"), "no class named Card. Did you mean to give that name to card?"),
        (edited(CARD, "top_up", "topup"), "no method named top_up, which a.top_up(1) needs. Did you mean"),
        (edited(CARD, "self.trips", "self.trip"), "no attribute named trips, which a.trips needs. Did you mean"),
        (edited(CARD, "__str__", "_str_"), "no method named __str__"),
        (edited(CARD, "__init__", "__int__"), "no method named __init__"),
        (edited(CARD, "self._credit += amount", "while amount: pass"), "never finished in top_up"),
        (edited(CARD, "self._credit += amount", "_credit += amount"), "crashed in top_up, with UnboundLocalError"),
        (edited(CARD, "self._credit += amount", "input()"), "a.top_up(1) asked for input"),
    ],
)
def test_a_mistake_is_told_plainly(card, code, said):
    verdict = card(code)
    assert verdict.status == "fail"
    assert said in verdict.message


def test_the_lines_can_be_pasted_into_python(card, tmp_path):
    (tmp_path / "main.py").write_text(code := edited(CARD, "< 0", "<= 0"))
    lines = card(code).transcript[0].text
    assert lines.endswith("from main import Card\na = Card(0)")
    done = subprocess.run([sys.executable, "-c", lines], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "ValueError: negative" in done.stderr


def test_a_shared_default_is_shown_on_two_objects(bag):
    verdict = bag(edited(BAG, "items=()", "items=[]", "list(items)", "items"))
    assert script(verdict) == ["a = Bag()", "b = Bag()", "a.add(0)", "b.items"]
    assert "two objects share something" in verdict.message


def test_objects_that_methods_take_and_give(bag):
    assert bag(edited(BAG, "= list(items)", "= list(items); self._born = id(self)")).status == "pass"
    assert "should return an object" in bag(edited(BAG, "Bag(self.items + other.items)", "[]")).message
    changing = edited(BAG, "return Bag(self.items + other.items)", "self.items += other.items; return self")
    assert script(bag(changing))[-2:] == ["result = a + b", "a.items"]
    assert "no method named __eq__" in bag(edited(BAG, "__eq__", "equals")).message


def test_none_counts_where_the_method_also_gives_values(bag):
    assert bag(edited(BAG, "else None", "else -1")).message == "a.first() gave -1, but it should give None."


def test_any_right_way_of_adding_decimals_passes(tmp_path):
    money = {"float": [0, 3]}
    judge = judge_of(
        tmp_path, "Card", CARD.replace(" + 7", ""), inputs=[money], methods={"top_up": [money], "ride": [money]}
    )
    cents = edited(CARD, "fare + 7", "round(100 * fare)", "= amount", "= round(100 * amount)")
    cents = edited(cents, "= credit", "= round(100 * credit)")
    assert judge(cents).status == "pass"
    assert judge(edited(cents, ") >", ") >=")).status == "fail"


@pytest.mark.parametrize(
    "examples", [["c = Card(9)", "c.ride(2)"], [["c = Card(9)", "c.ride(2)"]], "c = Card(9)\nc.ride(2)"]
)
def test_listed_lines(tmp_path, examples):
    judge = judge_of(tmp_path, "Card", CARD, examples=examples, attributes=["trips"])
    assert judge(edited(CARD, "=500", "")).status == "pass"
    assert judge(edited(CARD, "+= 1", "+= 2")).message == "After c.ride(2), c.trips is 2, but it should be 1."


def test_trial_code_that_uses_up_serial_numbers_goes_to_a_person(tmp_path):
    code = (
        "class Pass:\n    made = 0\n    def __init__(self):\n        Pass.made += 1\n        self.number = Pass.made\n"
    )
    judge = judge_of(tmp_path, "Pass", code, attributes=["number"])
    assert judge(code + "Pass()").status == "review"
    assert script(judge(edited(code, "Pass.made", "self.made"))) == ["a = Pass()", "b = Pass()", "b.number"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"name": "Cart"}, "no class named Cart"),
        ({"methods": {"walk": []}}, "a.walk() raises AttributeError"),
        ({"methods": {"ride": []}}, "Does the rubric describe ride rightly?"),
        ({"methods": {"__lt__": []}}, "__lt__ takes 1 argument, but is given 0"),
        ({"inputs": [{"int": [-3, -1]}]}, "Do the inputs fit"),
        ({"attributes": ["trip"]}, "has the attribute trip"),
        ({"examples": ["c = Card("]}, "use lines of Python"),
        ({"examples": [["c.ride(1)"]]}, "name 'c' is not defined"),
    ],
)
def test_a_wrong_rubric_names_its_fault_and_costs_nothing(tmp_path, options, said):
    verdict = judge_of(tmp_path, **{"name": "Card", **options}, reference=CARD)(CARD)
    assert verdict.status == "review"
    assert said in verdict.message


def test_the_constructor_is_no_method(tmp_path):
    with pytest.raises(UserError, match="__init__ is described by inputs"):
        judge_of(tmp_path, "Card", CARD, methods={"__init__": []})


def test_a_kit_needs_no_reference(tmp_path):
    judge_of(tmp_path, "Card", CARD, **CARD_CHECK)
    keep_recording(assignment := load_rubric(str(tmp_path)).assignment)
    kit = bind(replace(assignment, reference=tmp_path / "none"))
    (verdict,) = grade(kit, Submission("s", {"main.py": edited(CARD, "7 >", "7 >=").encode()})).checks
    assert (verdict.status, verdict.score, len(script(verdict))) == ("fail", 0.83, 2)


def test_a_sequence_is_replayed_as_at_the_prompt(playgrade):
    sample = ROOT / "assignments/backpack/samples/s06"
    done = playgrade("check", "backpack", "--replay", "backpack.packing", cwd=sample, input="")
    assert ">>> a.pack('map', 2)\nValueError: too heavy\n>>> a.weight\n2\n" in done.stdout
