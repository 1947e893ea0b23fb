import pytest

from tests.notebooks import analysis_styles, search_styles
from tests.notebooks.making import explain, not_passed, notebook
from tests.notebooks.search_styles import IMPORTS, QUIET, TESTS, USUAL, pair


def on_functions(verdicts):
    return {id: status for id, status in not_passed(verdicts).items() if id.startswith(("random.", "bisect."))}


@pytest.fixture
def grade_cells(graded):
    return lambda *cells: graded("tutorial1", {"any name.ipynb": notebook(IMPORTS, *cells)})


@pytest.mark.parametrize("style", [*search_styles.RIGHT, *search_styles.RIGHT_WITH_CALLS])
def test_right_functions_pass(grade_cells, style):
    cells = (
        [search_styles.RIGHT[style], TESTS] if style in search_styles.RIGHT else [search_styles.RIGHT_WITH_CALLS[style]]
    )
    verdicts = grade_cells(*cells)
    assert on_functions(verdicts) == {}, explain(verdicts)
    assert verdicts["tests.fifty"].status == "pass"


@pytest.mark.parametrize("mistake", search_styles.WRONG)
def test_a_mistake_in_a_function_costs_its_own_check(grade_cells, mistake):
    code, expected = search_styles.WRONG[mistake]
    verdicts = grade_cells(code, TESTS)
    assert on_functions(verdicts) == expected, explain(verdicts)


@pytest.mark.parametrize("style", analysis_styles.RIGHT)
def test_right_experiments_pass(grade_cells, style):
    verdicts = grade_cells(pair(USUAL), TESTS, analysis_styles.RIGHT[style])
    assert not_passed(verdicts) == {}, explain(verdicts)


@pytest.mark.parametrize("mistake", analysis_styles.WRONG)
def test_a_mistake_in_the_experiment_costs_its_own_check(grade_cells, mistake):
    code, expected = analysis_styles.WRONG[mistake]
    verdicts = grade_cells(pair(USUAL), TESTS, code)
    assert not_passed(verdicts) == expected, explain(verdicts)


def test_a_function_that_breaks_only_when_silenced_costs_the_experiment(grade_cells):
    code = pair(QUIET.replace("if guess == secret", "if verbose and guess == secret"), "secret, verbose=True")
    verdicts = grade_cells(code, TESTS, analysis_styles.PLAYED.replace("lucky(s)", "lucky(s, False)"))
    assert on_functions(verdicts) == {}, explain(verdicts)
    assert verdicts["analysis.trials"].status == "fail"
    assert "was passed over" in verdicts["analysis.trials"].message
