import numpy as np
import pytest

from grader.run.program import Program
from grader.run.request import Draws, Request
from grader.run.session import Session
from grader.syntax.source import Source


def printed(code, *draws):
    with Session(Program(Source("a.py", f"import numpy as np\n{code}"))) as session:
        runs = [session.run(Request(draws=each)) for each in draws]
    assert [run.ending.message for run in runs if run.ending.broke] == []
    return [run.text.strip() for run in runs]


@pytest.mark.parametrize(
    "expression",
    [
        "np.random.randint(101)",
        "np.random.randint(low=0, high=101, size=3)[0]",
        "int(np.random.rand() * 101)",
        "int(np.random.uniform(0, 101))",
        "np.random.choice(101)",
        "np.random.choice(np.arange(101), 1)[0]",
        "np.random.permutation(101)[0]",
        "np.random.RandomState().randint(0, 101)",
        "np.random.default_rng().integers(100, endpoint=True)",
        "int(np.random.default_rng().random() * 101)",
        "np.random.Generator(np.random.PCG64()).choice(range(101))",
        "(np.random.shuffle(numbers := list(range(101))), numbers[0])[1]",
    ],
)
def test_the_first_draw_lands_on_the_requested_point(expression):
    assert printed(f"print({expression})", *(Draws((point,)) for point in (0, 0.5, 0.9999))) == ["0", "50", "100"]


def test_a_constant_seed_gives_numpys_own_numbers():
    code = "np.random.seed(3)\nprint(np.random.randint(1000), np.random.default_rng(4).integers(1000))"
    expected = f"{np.random.RandomState(3).randint(1000)} {np.random.default_rng(4).integers(1000)}"
    assert printed(code, Draws((0.1, 0.1)), Draws((0.9, 0.9), 5)) == [expected, expected]
    assert printed(code, Draws((0.5, 0.25), obey_seed=False)) == ["500 250"]


def test_later_draws_repeat_with_the_request_and_differ_with_its_seed():
    code = "print(np.random.normal(size=3), np.random.default_rng().integers(1000, size=5))"
    first, other = printed(code, Draws(seed=1), Draws(seed=2))
    assert first != other
    assert printed(code, Draws(seed=2)) == [other]
