"""A reused worker must be indistinguishable from a fresh one."""

from pathlib import Path

import pytest

from grader.run.program import Program
from grader.run.request import Draws, Request
from grader.run.reuse import can_reuse_worker
from grader.run.session import Session
from grader.submission.pick import read_source
from tests.run.running import LIMITS, everything, program

ROOT = Path(__file__).resolve().parents[2]
GAMES = [
    Request(("5", "3", "8", "abc", "1", "2", "9"), Draws((0.37, 0.81), 1), probe=True),
    Request(("", "no", "higher", "h", "n", "lower", "yes"), Draws((0.93,), 2), trace=True),
]
ORDINARY = [
    "import random, sys, time\nsys.stdout.write('x')\nsys.exit()",
    "from random import *\nprint(randint(1, 2))",
    "import os\nos.system('cls')",
    "import matplotlib.pyplot as plt\nfrom pandas import DataFrame\nprint(1)",
    "guess = eval(input())",
    "open('scores', 'a')",
    "import random\nclass Game:\n    def __init__(self):\n        self.n = random.random()\ng = Game()\ng.tries = 1",
    "def main():\n    global n\n    n = 1\nif __name__ == '__main__':\n    main()",
]
STATEFUL = [
    "import random\nrandom.games = 1",
    "import random\nself = random\nself.games = 1",
    "import random\ndef mark(self):\n    self.games = 1\nmark(random)",
    "from random import randint\nrandint.games = 1",
    "from random import *\nf = randint\nf.games = 1",
    "print.games = 1",
    "import random\nrandom._os.environ['games'] = '1'",
    "import typing\ntyping.sys.path.append('x')",
    "from statistics import sys",
    "import random\nrandom.setstate(random.getstate())",
    "import sys\nsys.setrecursionlimit(50)",
    "import sys as s\nx = s",
    "import builtins\nprint(builtins)",
    "import this",
    "from pylab import *",
    "import matplotlib.pyplot as plt\nplt.plot([1])",
    "setattr(print, 'games', 1)",
    "().__class__",
    "class Late:\n    def __del__(self):\n        print('late')",
    "def late():\n    try:\n        yield\n    finally:\n        print('late')",
]


@pytest.mark.parametrize("code", ORDINARY)
def test_ordinary_programs_take_the_fast_path(code):
    assert can_reuse_worker(program(code))


@pytest.mark.parametrize("code", STATEFUL)
def test_programs_that_could_carry_state_get_fresh_workers(code):
    assert not can_reuse_worker(program(code))
    assert not can_reuse_worker(program("import helper", helper=code))


def test_a_helper_module_starts_afresh_in_each_game():
    built = program("import helper\nhelper.seen.append(input())\nprint(helper.seen)", helper="seen = []")
    with Session(built) as session:
        assert [each.text for each in session.run_many([Request(("a",)), Request(("b",))])] == ["['a']\n", "['b']\n"]


def test_reused_and_fresh_workers_agree_on_every_script_sample():
    scripts = {path.read_bytes(): path for path in sorted(ROOT.glob("assignments/*/samples/**/*.py"))}
    programs = [Program(read_source(path.name, content)) for content, path in scripts.items()]
    reusable = [each for each in programs if can_reuse_worker(each) and not each.source.problem]
    assert len(reusable) > 40
    for each in reusable:
        with Session(each, LIMITS) as reused, Session(each, LIMITS, reuse=False) as fresh:
            reused.run(Request(("7", "y", "2"), Draws((0.1,), 3)))
            assert list(map(everything, reused.run_many(GAMES))) == list(map(everything, fresh.run_many(GAMES)))


def test_a_notebook_that_mounts_colabs_drive_takes_the_fast_path():
    path = ROOT / "assignments/tutorial0/samples/s01/Tutorial_0.ipynb"
    source = read_source(path.name, path.read_bytes())
    assert "drive.mount" in source.text
    assert can_reuse_worker(Program(source))
