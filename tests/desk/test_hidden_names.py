import unicodedata

import pytest

from grader.desk.masking import masked
from grader.judge.result import Listing, Result


def shown(text, name, file="lab.py", files=()):
    result = Result(1, "sample", 0, 0, 0, 0, (), listings=(Listing(file, text),))
    return masked(result, [name], ["004217", "zx9q@example.test"], files).listings[0]


def test_a_name_is_hidden_and_the_code_is_left():
    listing = shown("# MAX Sample, 004217\nprint(max(1, 2), 'Maximum é')", "Max Sample", "samplemax_004217_lab.py")
    assert listing == Listing("▒▒▒_▒▒▒_lab.py", "# ▒▒▒, ▒▒▒\nprint(max(1, 2), 'Maximum é')")


@pytest.mark.parametrize(
    ("name", "text", "wanted"),
    [
        ("José Sämple", "# Jose Saemple (jose/JOSÉ)", "# ▒▒▒ (▒▒▒/▒▒▒)"),
        ("Jose Sample", unicodedata.normalize("NFD", "é by José!"), unicodedata.normalize("NFD", "é by ▒▒▒!")),
        ("Łucja Sample", "LucjaSampleLab2 lsample23 samplel", "▒▒▒Lab2 ▒▒▒23 ▒▒▒"),
        ("Ann B. Sample", "annual(a, b, b) for ann_2", "annual(a, b, b) for ▒▒▒_2"),
        ("样本", "# 作者样本同学", "# 作者▒▒▒同学"),
        ("Bo Sample", "ZX9Q wrote a@b to kit7@example.test", "▒▒▒ wrote a@b to ▒▒▒"),
        (
            "Bo Sample",
            r"C:\Users\kit 7\x 'C:\\Users\\kit7\\x' /home/kit7/x",
            r"C:\Users\▒▒▒\x 'C:\\Users\\▒▒▒\\x' /home/▒▒▒/x",
        ),
        ("Bo Sample", "@author: kit7\nx = 1", "@author: ▒▒▒\nx = 1"),
    ],
)
def test_a_name_or_a_login_is_hidden_however_it_is_written(name, text, wanted):
    assert shown(text, name).text == wanted


def test_a_file_name_of_the_students_own_is_hidden_whatever_it_says():
    files = ["kíttens lab.ipynb", "tools.py"]
    listing = shown("Graded kíttens lab.ipynb with tools.py.", "Bo Sample", files[0], files)
    assert listing == Listing("▒▒▒.ipynb", "Graded ▒▒▒.ipynb with ▒▒▒1.py.")
