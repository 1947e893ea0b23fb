import json
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
from pytest import approx

from grader.errors import UserError
from grader.strategies import table, views
from grader.strategies.histogram import histograms
from grader.strategies.lab import Question, answer
from grader.strategies.searches import Bisection, RandomSearch

SECRETS = (1, 43, 50, 76, 89)


@pytest.fixture(scope="module")
def lesson():
    found = answer(Question(secrets=SECRETS, tries=7, firsts=((50,), (25, 50, 75), ()), trials=2000))
    return {(row.strategy, comparison.secret): row for comparison in found.comparisons for row in comparison.rows}


@pytest.mark.parametrize(
    ("strategy", "means", "overall", "most"),
    [
        ("bisection", (7, 4, 1, 6, 6), 587 / 101, 7),
        ("random", (5.6874, 8.0190, 8.0376, 7.7435, 7.1858), 7.4975, 101),
        ("sequential", (2, 44, 51, 77, 90), 51, 101),
    ],
)
def test_the_known_values_on_0_to_100(lesson, strategy, means, overall, most):
    assert [lesson[strategy, secret].mean for secret in SECRETS] == approx(means, abs=5e-5)
    assert lesson[strategy, None].mean == approx(overall, abs=5e-5)
    assert lesson[strategy, None].exact.most == most


@pytest.mark.parametrize(
    ("first", "figures"),
    [("50", (5.8119, 7, 7)), ("25, 50 or 75", (5.9307, 7.3333, 8)), ("random", (6.0773, 6.7426, 8))],
)
def test_the_known_values_of_a_first_guess(lesson, first, figures):
    row = lesson[f"bisection, first guess {first}", None]
    assert (row.mean, row.hardest_mean, row.exact.most) == approx(figures, abs=5e-5)


def test_the_simulation_agrees_with_the_exact_figures(lesson):
    for row in lesson.values():
        assert row.simulated_mean == approx(row.mean, rel=0.04)
        assert row.simulated_win == approx(row.win, abs=0.04)


@cache
def every_game(low, high, secret, guesses, then):
    """The distribution in fractions, from trying every guess."""
    chances = Counter()
    for guess in guesses:
        rest = {0: 1}
        if guess != secret:
            bounds = (guess + 1, high) if guess < secret else (low, guess - 1)
            rest = every_game(*bounds, secret, then(*bounds), then)
        for count, chance in rest.items():
            chances[count + 1] += Fraction(chance, len(guesses))
    return chances


def anywhere(low, high):
    return range(low, high + 1)


def halfway(low, high):
    return ((low + high) // 2,)


@pytest.mark.parametrize("size", [1, 2, 3, 8, 13])
def test_distributions_equal_those_of_trying_every_game(size):
    cases = [(RandomSearch(size), range(size), anywhere)]
    cases += [(Bisection(size, firsts), firsts, halfway) for firsts in (range(size), (0,), (size // 3, size - 1))]
    for search, firsts, then in cases:
        expected = [every_game(0, size - 1, secret, firsts, then) for secret in range(size)]
        for secret, chances in enumerate(expected):
            assert search.on_secret(secret).chances == approx(dict(chances))
            assert search.on_secret(secret).most == max(chances)
        overall = sum(expected, Counter())
        assert search.on_all_secrets().chances == approx({count: total / size for count, total in overall.items()})
        assert list(search.means()) == approx([sum(k * p for k, p in chances.items()) for chances in expected])


def test_a_large_range_keeps_its_precision_and_its_worst_case():
    (comparison,) = answer(Question(1, 3000, tries=60, trials=10)).comparisons
    random = comparison.rows[1]
    harmonic = sum(1 / k for k in range(1, 3001))
    assert random.mean == approx(2 * (1 + 1 / 3000) * harmonic - 3, abs=1e-9)
    assert random.exact.most == 3000
    assert table.chance_to_win(random.exact, 60) == ">99.99%"
    for histogram in histograms(comparison):
        assert len(histogram.bars) <= 50
        assert sum(bar.exact for bar in histogram.bars) + histogram.beyond == approx(1)


@pytest.mark.parametrize("secret", [0, 1, 700, 1999])
def test_random_search_on_one_secret_of_a_large_range(secret):
    search = RandomSearch(2000)
    found = search.on_secret(secret)
    assert found.chances[1] == approx(1 / 2000, rel=1e-12)
    assert found.mean == approx(search.means()[secret], rel=1e-12)


@pytest.mark.parametrize("low", [1, -7])
def test_three_tries_reach_seven_of_ten_numbers(low):
    rows = answer(Question(low, low + 9, tries=3, trials=1)).comparisons[0].rows
    assert (rows[0].win, rows[2].win) == approx((0.3, 0.7))
    assert rows[0].hardest_secret == low + 9


def test_the_seed_alone_decides_the_simulation():
    first, again, other = (answer(Question(trials=50, seed=seed)).comparisons for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (Question(high=10**30), "limit is 20,000"),
        (Question(5, 4), "empty"),
        (Question(secrets=(101,)), "secret 101 is outside"),
        (Question(firsts=((-1,),)), "first guess -1 is outside"),
        (Question(secrets=tuple(range(13))), "at most 12"),
        (Question(trials=10**9), "--trials 200000"),
    ],
)
def test_a_wrong_question_is_refused(question, cause):
    with pytest.raises(UserError, match=cause):
        answer(question)


def test_the_command_prints_tables_and_writes_a_page(playgrade, page, tmp_path):
    file = tmp_path / "lecture" / "lab.html"
    done = playgrade("strategies", "--secret", "1,43", "--tries", 7, "--trials", 99, "--distribution", "--html", file)
    assert all(figure in done.stdout for figure in ("5.8119", "8.0190", "6.7426", "37.62%"))
    page.goto(file.as_uri())
    assert page.locator("figure").count() == 15
    heights = page.locator("figure").nth(1).locator("rect").evaluate_all("all => all.map(r => r.getBBox().height)")
    assert [height / heights[5] * 32 for height in heights] == approx([1, 2, 4, 8, 16, 32, 38], abs=0.1)


def test_charts_side_by_side_share_their_scales_and_bands_are_named(page):
    page.set_content(views.page(answer(Question(low=1, high=1000, trials=50))))
    labels = page.locator(".charts:not(.apart) svg").evaluate_all(
        "all => all.map(svg => [...svg.querySelectorAll('text')].map(t => t.textContent).filter(t => /^\\d/.test(t)))"
    )
    assert len(labels) == 4
    assert all(each == labels[0] for each in labels)
    assert "guesses, in bands of 20" in page.locator(".apart svg").text_content()
    assert "On scales of its own" in page.locator(".apart p").inner_text()


def test_a_list_that_is_no_numbers_is_a_wrong_call(playgrade):
    done = playgrade("strategies", "--first", "half")
    assert done.returncode == 2
    assert 'Found "half"' in done.stderr


def test_it_needs_neither_numpy_nor_matplotlib(tmp_path):
    script = "import sys; sys.modules.update(numpy=None, matplotlib=None); from grader.cli.main import main; main()"
    arguments = ["strategies", "--json", "--trials", "9", "--html", tmp_path / "lab.html"]
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, check=True)
    assert json.loads(done.stdout)["comparisons"][0]["rows"][2]["exact"]["chances"]["7"] == approx(38 / 101)
