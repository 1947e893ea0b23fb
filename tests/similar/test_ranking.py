from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.disguises import INDEPENDENT, USUAL, planted_in_top, samples
from grader.judge.result import Listing
from grader.similar import views
from grader.similar.likeness import Index, Rarity
from grader.similar.marks import Marker
from grader.similar.ranking import Ranking
from grader.similar.traits import MOST_CHARACTERS, Kind, traits_of
from grader.similar.works import Cohort, Given, Work
from tests.similar import programs


def script(text):
    return (Listing("main.py", text),)


def ranked(*texts, given=None):
    return Ranking(Cohort("Test", [Work(f"s{n}", (script(text),)) for n, text in enumerate(texts)], given or Given()))


def ids(pairs):
    return [tuple(work.id for work in pair.works) for pair in pairs]


@pytest.fixture(scope="module")
def games():
    return samples(["project1"])


@pytest.mark.parametrize("seed", range(2))
def test_eleven_of_twelve_disguised_copies_are_in_the_top_twelve(seed):
    cohort = samples(INDEPENDENT)
    assert len(cohort.works) >= 60
    assert planted_in_top(cohort, USUAL, seed) >= 11


def test_one_copied_file_among_other_work_leads(games):
    source, others = games.works[4], games.works[-3:]
    mixed = Work("mixed", (source.files[1], *(file for work in others for file in work.files)))
    (pair,) = Ranking(replace(games, works=[*games.works[:-3], mixed])).top(1)
    assert ids([pair]) == [(source.id, "mixed")] and pair.score > 0.9 > 0.5 > max(pair.next_closest)


def test_many_copies_of_one_program_hide_no_other_pair(games):
    ring = [Work(f"ring{n}", games.works[8].files) for n in range(9)]
    pairs = Ranking(replace(games, works=[*games.works, *ring, Work("lone", games.works[0].files[:1])])).top(10)
    assert (games.works[0].id, "lone") in ids(pairs)
    assert sorted(pair.group for pair in pairs) == [0] + [10] * 9


def test_the_template_and_the_handout_make_nobody_alike():
    handed = Given()
    handed.add({"fare.py": programs.TEMPLATE.encode(), "handout.md": programs.HANDOUT.encode()})
    start = programs.TEMPLATE + programs.HANDOUT.split("```")[1].removeprefix("python")
    texts = (start + '[1, "Welcome aboard the harbour ferry"]', start + "del x  # Welcome aboard the harbour ferry")
    assert ranked(*texts).top(1)[0].score > 0.8
    assert ranked(*texts, given=handed).top(1) == []


def test_what_everybody_writes_counts_for_less_than_what_two_do():
    usual = "text = input('Say something: ')\nprint(text.strip().lower())\n"
    odd = "for c in input('Speak up! '):\n    print(chr(ord(c) | 32), end='')\n"
    first, second = ranked(*[usual] * 30, odd, odd).top(2)
    assert ids([first]) == [("s30", "s31")] and first.score > 2 * second.score


def test_names_comments_docstrings_quotes_and_layout_do_not_change_the_code():
    plain = 'class A:\n    def f(self, n):\n        return max(n + 1, len("a"), g("b"))\n'
    changed = "\n\n# why\nclass Big :\n  '''Says.'''\n  def go(self,k):\r\n\n"
    changed += "    return max(k+1, len(f'{k}\\n'),\n h('''c''')) # so"
    code = [[id for id in traits_of(script(text)).ids if id % len(Kind) == Kind.CODE] for text in (plain, changed)]
    assert code[0] == code[1] != []


def test_marks_lie_on_the_shared_code_and_words():
    shared = "class Boat:\n    def fare(self, n):\n        return min(n * 37 + 5, 99), 'a wet crossing'"
    ranking = ranked(f"\n\n# mine\nimport os\n{shared}", shared.replace("wet", "dry") + "\nwhile 0: pass")
    ((left, _),) = Marker(ranking).compare(ranking.top(1)[0]).rows
    lines = left.parts[0].lines
    marked = ["".join(run.text for phrase in line for run in phrase.runs if run.mark == "rare") for line in lines]
    assert marked == ["", "", "", "", *(line.strip().replace(" wet ", "") for line in shared.split("\n"))]


@given(st.lists(st.sets(st.integers(-20, 20), min_size=1), min_size=1, max_size=6))
def test_the_index_agrees_with_comparing_pair_by_pair(sets):
    documents = [np.array(sorted(each)) for each in sets]
    rarity = Rarity(documents)
    pairwise = [Index([other], rarity).shares(documents[0])[0] for other in documents]
    assert np.allclose(Index(documents, rarity).shares(documents[0]), pairwise)
    assert np.allclose([Index(documents[:1], rarity).shares(other)[0] for other in documents], pairwise)


PIECES = [
    "'",
    '"',
    '"""',
    "\\",
    "#",
    "\n",
    "\r",
    "\t",
    " ",
    "f",
    "class ",
    "(",
    "İ",
    "数字",
    "אב",
    "\ufeff",
    "x = 1 + y",
]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), min_size=1, max_size=3))
def test_any_text_is_shown_whole(cells):
    cells = [f"{cell}." for cell in [*cells, "print(one + two * 3)"]]
    file = tuple(Listing("a.ipynb", text, number) for number, text in enumerate(cells))
    ranking = Ranking(Cohort("Test", [Work("a", (file,)), Work("b", (script("print(one + two * 3)."),))], Given()))
    ((left, _),) = Marker(ranking).compare(ranking.top(1)[0]).rows
    shown = [
        ["".join(run.text for phrase in line for run in phrase.runs) for line in part.lines] for part in left.parts
    ]
    assert shown == [cell.replace("\r\n", "\n").split("\n") for cell in cells]


@pytest.mark.parametrize("texts", [(), ("print(1 + 2 + 3 + 4)",), ("", "pass")])
def test_a_class_with_no_pair_says_so(texts):
    ranking = ranked(*texts)
    assert ranking.top(5) == []
    assert "No two submissions" in views.page(ranking, []) and "No two submissions" in views.summary(ranking, [])


def test_a_huge_file_is_cut_and_the_page_says_so():
    ranking = ranked(*[programs.HELPER + "#" + "." * MOST_CHARACTERS + "\nthe_end = 1"] * 2)
    page = views.page(ranking, ranking.top(1))
    assert "neither compared nor shown" in page and "the_end" not in page
