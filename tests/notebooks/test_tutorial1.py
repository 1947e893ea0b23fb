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


def test_a_try_that_needs_a_name_from_further_down_does_not_count(grade_cells):
    code, experiment = pair(USUAL.replace("0, 100, 0", "0, TOP, 0")), analysis_styles.PLAYED
    verdicts = grade_cells(code, "lucky(50)", "halve(50)", "TOP = 100", experiment)
    assert verdicts["tests.fifty"].status == "fail" and on_functions(verdicts) == {}, explain(verdicts)
    assert "never gets through lucky(50) and halve(50)" in verdicts["tests.fifty"].message
    assert "NameError" in verdicts["tests.fifty"].message
    assert grade_cells(code, TESTS, "TOP = 100", TESTS, experiment)["tests.fifty"].status == "pass"


def test_a_name_that_is_missing_for_good_is_charged_to_the_function_alone(grade_cells):
    code = pair(USUAL.replace("return n", "return m if secret == 50 else n"))
    verdicts = grade_cells(code, "lucky(50)", "halve(50)")
    assert verdicts["tests.fifty"].status == "pass" and on_functions(verdicts), explain(verdicts)
