"""What works under plain Python gets its points or goes to a person, and what is wrong there still fails."""

import json
import sys

import pytest

from grader.judge.grading import grade
from grader.judge.rubric import load_rubric
from grader.submission.model import read_submission
from tests.authoring.making import write
from tests.conftest import ROOT
from tests.notebooks.making import notebook

ASKS = "bill, percent, people = float(input('Bill? ')), int(input('Tip? ')), int(input('People? '))\n"
WORKS = "tip = bill * percent / 100\n"
SHOWS = "print(f'Tip {tip:.2f}, total {bill + tip:.2f}, each {(bill + tip) / people:.2f}')\n"
BILL = ASKS + WORKS + SHOWS
TIP = "def tip_of(bill, percent): return bill * percent / 100"
BY_HELPER = ASKS + "tip = tip_of(bill, percent)\n" + SHOWS
GAME = (ROOT / "reference/highlow/game.py").read_text()
NOTEBOOK_RUBRIC = "title: T\nfile: bill.ipynb\nparts: {p: {checks: {c: {use: checks.last_words, points: 1}}}}"
NOTEBOOK_CHECK = """
from grader.api import Request, RunCell, check, passed

@check("Runs every cell")
def last_words(work):
    cells = tuple(RunCell(index=index) for index in range(len(work.source.cells)))
    return passed(work.session.run(Request(("80", "15", "4"), steps=cells)).turns[-1].text)
"""

RIGHT = {
    "a package": {
        "bill.py": "from calc.money import tip_of\n" + BY_HELPER,
        "calc/__init__.py": "",
        "calc/money.py": "from .rates import CENT\ndef tip_of(bill, percent): return bill * percent / CENT",
        "calc/rates.py": "CENT = 100",
    },
    "a folder without __init__.py": {"bill.py": "from lib.money import tip_of\n" + BY_HELPER, "lib/money.py": TIP},
    "a folder on the search path": {
        "bill.py": "import sys\nsys.path.append('lib')\nfrom money import tip_of\n" + BY_HELPER,
        "lib/money.py": TIP,
    },
    "a helper with a library's name": {"bill.py": "from tokenize import tip_of\n" + BY_HELPER, "tokenize.py": TIP},
    "data in a folder": {
        "bill.py": ASKS + "tip = bill * percent / int(open('data/cent.dat').read())\n" + SHOWS,
        "data/cent.dat": "100",
    },
    "pickle": {"bill.py": "import pickle\nclass Bill: pass\npickle.dump(Bill(), open('bill', 'wb'))\n" + BILL},
    "sqlite3": {"bill.py": "import sqlite3\nsqlite3.connect('log.db').execute('create table log(n)')\n" + BILL},
    "shutil": {"bill.py": "import shutil\nshutil.copy2(__file__, 'copy.py')\n" + BILL},
    "bytes": {"bill.py": "import sys\nbill, percent, people = map(float, sys.stdin.buffer.read().split())\n"},
    "lines to the end": {"bill.py": "bill, percent, people = [float(line) for line in open(0)]\n"},
    "atexit": {"bill.py": f"import atexit\n{ASKS}{WORKS}atexit.register(lambda: {SHOWS})"},
    "asyncio": {"bill.py": "import asyncio\nasyncio.run(asyncio.sleep(30))\n" + BILL},
}
for name in ("bytes", "lines to the end"):
    RIGHT[name]["bill.py"] += WORKS + SHOWS


def newer_than(version, *case):
    return pytest.param(*case, marks=pytest.mark.skipif(sys.version_info >= version, reason="this Python runs it"))


def judged(folder, files, assignment="bill"):
    """The verdicts that are no pass, for these files on a disk."""
    result = grade(load_rubric(assignment), read_submission([write(folder, files)]))
    return [verdict for verdict in result.checks if verdict.status != "pass"]


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_program_gets_every_point(name, tmp_path):
    assert judged(tmp_path, RIGHT[name]) == []


@pytest.mark.parametrize("name", ["a package", "sqlite3", "lines to the end", "atexit"])
def test_the_same_with_a_wrong_share_fails(name, tmp_path):
    files = RIGHT[name] | {"bill.py": RIGHT[name]["bill.py"].replace("/ people", "// people")}
    assert {each.id: each.status for each in judged(tmp_path, files)}["bill.share"] == "fail"


@pytest.mark.parametrize(
    ("start", "words"),
    [
        newer_than((3, 12), "type Money = float", "needs Python 3.12 or later"),
        newer_than((3, 12), "d = {'a': 1}\nf'{d['a']}'", "install Playgrade under Python 3.12"),
        newer_than((3, 12), "from itertools import batched", "needs Python 3.12"),
        newer_than((3, 12), "int('3').is_integer()", "needs Python 3.12"),
        newer_than((3, 13), "str(1).strip().replace('1', '', count=1)", "needs Python 3.13"),
        newer_than((3, 14), "import annotationlib", "needs Python 3.14"),
        newer_than((3, 14), "t'{1}'", "needs Python 3.14"),
        newer_than((3, 14), "class Node:\n    def copy(self) -> Node: pass", "needs Python 3.14"),
        newer_than((3, 12), "import new", "needs Python 3.12"),
        newer_than((3, 12), "from fractions import Fraction\nf'{Fraction(1):.2f}'", "needs Python 3.12"),
        ("try:\n    import pygame\nexcept ImportError:\n    exit('Install it')", "imports pygame"),
        ("try:\n    import pygame\nexcept ImportError:\n    print('Install it')\npygame.init()", "imports pygame"),
        ("import os\nif not os.path.exists('parts/NOTE.md'):\n    exit()", "handed in is parts/note.md"),
        ("try:\n    open('old.csv').read()\nexcept ValueError:\n    exit()", "old.csv, which is not saved as UTF-8"),
        ("import pygame", "imports pygame, which the grading machine does not have"),
        ("import helpers", "If helpers.py is a file of your own"),
        ("import times\ntimes.table()", "imports times"),
        ("import times\ntime = times.table()", "imports times"),
        ("from parts import forgotten", "parts/forgotten.py"),
        ("open('words.txt')", "words.txt, which is too large: it has 2 MB, and the limit is 1 MB"),
        ("open('Parts\\\\Note.md')", "the file that you handed in is parts/note.md"),
        ("open('C:/Users/sample/scores.txt')", "outside its own folder"),
        ("import os\nos.symlink('bill.py', 'link')", "makes a link"),
        ("import os\nos.system('python3 parts/note.py')\nraise SystemExit", "starts another program"),
        ("try:\n    open('.settings')\nexcept OSError:\n    exit()", ".settings, which the grader was not given"),
        ("import socket\nsocket.socket()", "uses the network"),
        ("import threading\nthreading.Thread().start()", "starts a thread"),
        ("import locale\nlocale.setlocale(locale.LC_ALL, 'English_United States')", "sets a locale"),
        ("x = 1\n" * 400_000, "the limit is 300,000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_what_may_work_elsewhere_goes_to_a_person_with_the_reason(start, words, tmp_path):
    others = {"new.py": "type Money = float", "parts/note.md": "x", "words.txt": "a" * 2_000_000}
    (tmp_path / "old.csv").write_bytes("café".encode("cp1252"))
    verdicts = judged(tmp_path, {"bill.py": f"{start}\n{BILL}", **others})
    assert {each.status for each in verdicts} == {"review"}
    assert words in verdicts[0].message


@pytest.mark.parametrize(
    ("start", "words"),
    [
        ("import randon\nrandon.randint(1, 2)", "Did you mean `import random`?"),
        ("import Math\nmath.pi", "Did you mean `import math`?"),
        ("import random.randint", "from random import randint"),
        ("type Money = float\nif True\n    pass", "Python cannot read"),
        ("try:\n    pass\nexcept ValueError, error:\n    error\nprint 1", "Python cannot read"),
        ("import math\nmath.square_root(4)", "AttributeError"),
        ("try:\n    import pygame\nexcept ImportError:\n    pygame = None\n1 / 0", "ZeroDivisionError"),
        ("open('scores.txt')", "That file is not there"),
    ],
)
def test_what_works_nowhere_fails(start, words, tmp_path):
    first, *_ = judged(tmp_path, {"bill.py": f"{start}\n{BILL}"})
    assert (first.status, words in first.message) == ("fail", True)


@pytest.mark.parametrize(
    "code",
    [
        ASKS + WORKS + SHOWS.replace("print(f", "__import__('posix').write(1, f").replace("')\n", "'.encode())\n"),
        "import sys\nsys.stdin.newlines.__class__, sys.stdout.buffer.raw.closefd\n" + BILL,
        "n = 0\nwhile n < 1_200_000:\n    n += 1\n" + BILL,
    ],
    ids=["output past the hooks", "a crash that only the hooks cause", "a long loop that ends"],
)
def test_plain_python_gives_a_second_opinion(code, tmp_path):
    verdicts = judged(tmp_path, {"bill.py": code})
    assert {each.status for each in verdicts} == {"review"}
    assert "under plain Python" in verdicts[0].message


@pytest.mark.parametrize(
    "cells",
    [
        [f"%%writefile game.py\n{BILL}", "%run game.py"],
        [f"%%writefile game.py\n{BILL}", "!python game.py"],
        ["%%writefile top.py\nTOP = 50", "%%writefile -a top.py\nTOP *= 2", "import top\nassert top.TOP == 100", BILL],
        ["%%writefile hello.txt\nHello", f"open('hello.txt').read()\n{BILL}"],
        ["import os\nos.mkdir('a b')\n%cd 'a b'", f"%%file game.py\n{BILL}", "%cd ..", '%run "a b/game.py"'],
        ["%%writefile top.py\nassert __name__ == 'top'\nTOP = 100", "%run -n top", f"TOP\n{BILL}"],
        [f"%cd /content/drive/sample's work\n{BILL}"],
        [f"import asyncio\nawait asyncio.sleep(1)\n{BILL}"],
    ],
    ids=["run", "python", "append", "data", "cd", "run -n", "cd elsewhere", "await"],
)
def test_a_notebook_may_write_run_and_await(cells, graded, tmp_path):
    folder = write(tmp_path, {"assignment.yaml": NOTEBOOK_RUBRIC, "checks.py": NOTEBOOK_CHECK})
    assert graded(folder, {"bill.ipynb": notebook(*cells)})["p.c"].message == "Tip 12.00, total 92.00, each 23.00\n"


@pytest.mark.parametrize(
    ("magic", "use"), [("%env TOP=100", "import os\nos.environ['TOP']"), ("top = !echo 100", "top[0]")]
)
def test_a_game_that_relies_on_a_magic_that_was_not_run_goes_to_a_person(magic, use, graded):
    verdicts = graded("tutorial0", {"work.ipynb": notebook(magic, f"{use}\n{GAME}")})
    assert verdicts["game.runs"].status == "review"


def test_magics_with_options_get_no_note(playgrade, tmp_path):
    cells = ("%timeit -p 4 abs(3)", "%prun -s cumulative abs(3)", "%%timeit x = 3\nabs(x)", "ls -la", GAME)
    (tmp_path / "work.ipynb").write_bytes(notebook(*cells))
    notes = json.loads(playgrade("check", "tutorial0", tmp_path, "--json").stdout)["notes"]
    assert [note for note in notes if "Cell" in note] == []
