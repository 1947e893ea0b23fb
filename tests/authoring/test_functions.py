import msgspec
import pytest

from grader.assignment.inputs import Shape, size
from grader.play.compare.drawing import draw_inputs
from grader.play.compare.shrink import shrink
from grader.play.compare.values import parsed, same
from tests.authoring.making import one_check

NUMBERS = {"list": {"int": [-50, 50]}}


def function(folder, reference, **options):
    return one_check(folder, {"use": "compare.function", "name": "f", "count": 40, **options}, reference)


@pytest.fixture(scope="module")
def positives(tmp_path_factory):
    return function(tmp_path_factory.mktemp("a"), "def f(xs): return [x for x in xs if x > 0]", inputs=[NUMBERS])


@pytest.mark.parametrize(
    "code",
    [
        "f = lambda xs: list(filter(lambda x: x >= 1, xs))",
        "def f(xs):\n print('hi')\n return [x * 1.0 for x in xs if x > 0]\nprint(f([1]))\ninput()",
        "def f(xs): return [x for x in xs if x > 0]\nf(None)",
        "def f(xs): return [x for x in xs if x > 0]\nif __name__ == '__main__':\n while True: pass",
    ],
)
def test_a_right_function_passes_whatever_surrounds_it(positives, code):
    assert positives(code).status == "pass"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def f(xs): return [x for x in xs if x >= 0]", "f([0]) returned [0], but it should return []."),
        ("def f(xs): return [x for x in xs[:3] if x > 0]", "f([0, 0, 0, 1]) returned [], but it should return [1]."),
        ("def f(xs): return [x for x in xs if 0 < x < 17]", "f([17]) returned []"),
        ("def f(xs): return (x for x in xs if x > 0)", "f([]) returned <generator object"),
        ("def f(xs): return tuple(x for x in xs if x > 0)", "f([]) returned (), but"),
        ("def f(xs): print([x for x in xs if x > 0])", "Printing a value does not return it."),
        ("def f(xs): return input()", "asked for input"),
        ("def f(xs): exit()", "ended the program"),
        ("def f(): return []", "TypeError"),
        ("def F(xs): return []", "no function named f. Did you mean to give that name to F?"),
        ("1 / 0\ndef f(xs): return []", "before f was defined"),
        ("kept = []\ndef f(xs):\n kept.extend(x for x in xs if x > 0)\n return kept", "kept from one call"),
    ],
)
def test_a_wrong_function_fails_on_the_smallest_input(positives, code, message):
    verdict = positives(code)
    assert verdict.status == "fail"
    assert message in verdict.message


def test_an_endless_loop_is_entered_once_for_all_inputs(tmp_path):
    from grader.play.compare.calls import run_calls
    from grader.run.program import Program
    from grader.run.session import Session
    from grader.syntax.source import Source

    with Session(Program(Source("a.py", "def f(n):\n while n: pass"))) as session:
        run = run_calls(session, "f", [f"({n},)" for n in range(100)])
    assert [outcome.ending.kind for outcome in run.outcomes[1:]] == ["exited", "limit"]


def test_a_threshold_of_the_reference_is_always_tried(tmp_path):
    judge = function(tmp_path, "def f(a, n): return n >= 7341", inputs=[{"int": [0, 9]}, {"int": [0, 100_000]}])
    assert "f(0, 7341) returned False" in judge("def f(a, n): return n > 7341").message


def test_exceptions_count_only_when_compared(tmp_path):
    reference, careless = "def f(n): return 6 // n", "def f(n): return 6 // n if n else 0"
    inputs = [{"int": [0, 3]}]
    assert function(tmp_path / "a", reference, inputs=inputs)(careless).status == "pass"
    judge = function(tmp_path / "b", reference, inputs=inputs, compare=["result", "exceptions"])
    assert judge(careless).message == "f(0) returned 0, but it should raise ZeroDivisionError."
    assert judge("def f(n): return 6 // n + (n == 3)").message.startswith("f(3) returned 3")


def test_changes_in_place_and_printed_output(tmp_path):
    judge = function(tmp_path / "a", "def f(xs): xs.reverse()", inputs=[NUMBERS], compare="arguments")
    assert judge("def f(xs):\n xs[:] = xs[::-1]\n return xs").status == "pass"
    assert "they should become" in judge("def f(xs): xs = xs[::-1]").message
    judge = function(tmp_path / "b", "def f(n): print('Row', '*' * n)", inputs=[{"int": [1, 4]}], compare="output")
    assert judge("def f(n): print('row  ' + '*' * n)").status == "pass"
    assert judge("def f(n): print('Row *')").message == 'f(2) printed "Row *", but it should print "Row **".'


@pytest.mark.parametrize("prelude", ["1 / 0", "import nowhere", "while True: pass"])
def test_a_prelude_that_breaks_costs_the_student_nothing(tmp_path, prelude):
    verdict = one_check(tmp_path, {"use": "dialogue.script", "expect": "hi"}, prelude=prelude)("print('hi')")
    assert verdict.status == "review" and "prelude" in verdict.message


def test_listed_examples_a_prelude_and_support_files(tmp_path):
    check = {"use": "compare.function", "name": "f", "examples": ["(1, 2), {'a': 1}", [[5], {}]]}
    code = "import tools\ndef f(a, b): return tools.twice(len(a)) + BASE + int(open('n.txt').read())"
    files = {"tools.py": "def twice(n): return 2 * n", "data/n.txt": "100"}
    judge = one_check(tmp_path, check, code, files, prelude="BASE = 10", support=list(files))
    assert judge(code, tools="def twice(n): return 0").status == "pass"
    assert judge("def f(a, b): return 112").message == "f((1, 2), {'a': 1}) returned 112, but it should return 114."


@pytest.mark.parametrize(
    ("reference", "words"),
    [
        ("def g(n): pass", "NameError"),
        ("def f(): pass", "TypeError"),
        ("import random\ndef f(n): return random.random()", "use chance.returns"),
        (None, "no reference solution"),
    ],
)
def test_a_faulty_assignment_costs_the_student_nothing(tmp_path, reference, words):
    verdict = function(tmp_path, reference, inputs=[{"int": [0, 3]}])("def f(n): return n")
    assert verdict.status == "review"
    assert words in verdict.message


def test_inputs_that_nothing_fits_are_reported(tmp_path):
    inputs = [{"list": {"int": [0, 1]}, "distinct": True, "length": 3}]
    assert "no value fits inputs" in function(tmp_path, "def f(xs): return 1", inputs=inputs)("f = len").message


@pytest.mark.parametrize(
    ("expected", "found", "equal"),
    [
        ("[0.3]", repr([0.1 + 0.2]), True),
        ("0.3", "0.3001", False),
        ("10000000000000", "10000000000001", False),
        ("{'a': 1, 'b': 2}", "Counter({'b': 2, 'a': 1})", True),
        ("{'a': [1]}", "defaultdict(<class 'list'>, {'a': [1]})", True),
        ("2.5", "np.float64(2.5)", True),
        ("(nan, -inf)", "(nan, -inf)", True),
        ("set()", "[]", False),
        ("'1'", "1", False),
        ("1", "__import__('os')", False),
    ],
)
def test_values_are_compared_as_python_would(expected, found, equal):
    assert same(parsed(expected), parsed(found), 1e-9) is equal


def test_any_order_still_counts_repeats():
    assert same([1, 2, 2], [2, 1, 2], 0, any_order=True)
    assert not same([1, 2, 2], [2, 1, 1], 0, any_order=True)


def test_drawn_and_shrunk_inputs_keep_to_their_description():
    described = [
        {"tuple": {"int": [3, 9]}, "sorted": True, "distinct": True, "length": [2, 4]},
        {"tuple": [{"text": "ab", "length": [1, 3]}, {"float": [0.25, 2], "places": 1}]},
        {"either": [{"choice": ["x", None]}, {"list": {"int": [-5, -2]}}]},
    ]
    shapes = msgspec.convert(described, tuple[Shape, ...])
    drawn = draw_inputs(shapes, 25, ())
    assert len(drawn) > 15
    assert drawn == sorted(drawn, key=size) == draw_inputs(shapes, 25, ())
    tried = list(drawn)

    def first(candidates):
        tried.extend(candidates)
        return candidates[0]

    numbers, (text, decimal), _ = shrink(shapes, drawn[-1], first)
    assert (numbers, len(text), decimal) == ((3, 4), 1, 0.3)
    for numbers, (text, decimal), last in tried:
        assert numbers == tuple(sorted(set(numbers))) and 2 <= len(numbers) <= 4 and set(numbers) <= set(range(3, 10))
        assert set(text) <= set("ab") and text and 0.25 <= decimal <= 2
        assert last in ("x", None) or set(last) <= {-5, -4, -3, -2}
