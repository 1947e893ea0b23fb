import unicodedata

import pytest
from msgspec.structs import replace

from grader.desk.masking import People, masked
from grader.judge.result import Listing, Result
from tests.desk.made_up import MadeUpClass, Seat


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
        ("Bo O'Sample", "OSample and O'Sample", "▒▒▒ and O'▒▒▒"),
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


def test_a_partner_is_found_by_the_whole_name_or_by_a_login():
    people = [("Zoë Sample", ["zs1"]), ("Kit Example", ["ke2@example.test"]), ("Will Sample", ["will"])]
    result = Result(1, "sample", 0, 0, 0, 0, (), listings=(Listing("a.py", "# With Zoe Sample and KE2"),))
    assert People(people).named_in(result) == people[:2]


def test_the_desk_masks_a_login_from_the_roster_and_a_classmate(tmp_path):
    course = MadeUpClass(tmp_path, a="right", b="right")
    (course.store.folder / "rosters/r.csv").write_text("id,name,login\na,Bo Sample,kitten\nb,Cy Example,ce7\n")
    stored = course.store.load("a")
    listing = Listing("game.py", "# kitten, with Cy Example (ce7), prints")
    course.store.save(replace(stored, result=replace(stored.result, listings=(listing,))))
    seat = Seat(tmp_path, "ta1")
    seat.desk.hide_names = True
    assert "# ▒▒▒, with ▒▒▒ (▒▒▒), prints" in seat.check("a", "runs").text
