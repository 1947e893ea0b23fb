"""A loop that keeps coming back to the same state is stopped early, and no loop that would end is."""

import pytest

from grader.run import workers
from grader.run.request import Limits, Request, Script, Watch
from grader.run.session import Session
from tests.run.running import program

START = "import io, sys, time, random\nsecret, guess, tries, tried = 5, 3, 0, [1, 2, 3]\n"
ENDLESS = [
    "while guess != secret: pass",
    "while guess != secret:\n    tries += 1\n    print(f'Try {tries}', 'of ' + str(tries))\n    time.sleep(1)",
    "while True:\n    gap = abs(guess - secret)\n    if gap == 0:\n        break\n    tries = tries + 1",
    "while tries < 3:\n    if guess == 3:\n        print('found')\n    else:\n        guess = int(input())",
    "while True:\n    try:\n        guess = int('x')\n        break\n    except ValueError:\n        pass",
    "while guess != secret:\n    guess = -guess",
    "while guess in tried:\n    guess = random.randint(1, 3)",
    "while guess != 0:\n    guess = int(random.random() * 100) + 1",
    "while True:\n    guess = random.choice(tried)\n    if guess > 3:\n        tried.append(guess)\n        break",
    "def play(low):\n    while low != secret:\n        print(low)\nplay(1)",
]
LONG = [
    "while tries < 20_000:\n    tries += 1",
    "for _ in range(9_000):\n    guess = 0\n    while guess != 6:\n        guess = random.randint(1, 6)",
    "def once():\n    left = 1\n    while left:\n        left = 0\nlist(map(lambda _: once(), range(9_000)))",
    "items = iter([1] * 9_000 + [0])\nwhile next(items): pass",
    "items = [0] + [1] * 9_000\nwhile items.pop(): pass",
    "items = [1] * 9_000\ntry:\n    while True:\n        items[tries]\n        tries += 1\nexcept IndexError: pass",
    "sys.stdin = io.StringIO('a\\n' * 9_000 + 'end')\nwhile input() != 'end': pass",
    "input = iter('a' * 9_000 + 'z').__next__\nwhile input() != 'z': pass",
    "end = time.time() + 20\nwhile time.time() < end: pass",
    "while random.randint(1, 30_000) != 7: pass",
    "while guess != 7:\n    guess = random.randint(1, 30_000)",
    "won = False\nwhile not won:\n    won = random.random() < 0.00003",
    "bag = [1] * 30_000 + [0]\nwhile guess:\n    guess = random.choice(bag)",
    "import numpy as np\nwhile np.random.randint(9_000) != 7: pass",
    "while tries < 3:\n    guess = random.randint(1, 30)\n    tries += 1\n    if guess != 1:\n        tries = 0",
    "while guess != 35:\n    guess = sum([random.randint(1, 6) for _ in range(6)])",
    "class Count:\n    n = 9_000\nwhile Count.n:\n    Count.n -= 1",
    "def more():\n    global tries\n    tries += 1\n    return tries < 9_000\nwhile more(): pass",
]


@pytest.mark.parametrize("loop", ENDLESS)
def test_a_loop_that_repeats_itself_needs_neither_all_its_steps_nor_plain_python(loop, monkeypatch):
    monkeypatch.setattr(workers.Workers, "run_plainly", lambda *_: pytest.fail("waited for plain Python"))
    with Session(program(START + loop), Limits(steps=10**12, output=10**7)) as session:
        first, later = session.run_many([Request(), Request(("1",))])
        assert (first.ending.kind, first.outcomes[-1].repeats) == ("limit", True)
        assert later.ending == first.ending
        assert session.confirms(later) and not session.plain_python_differs(later)


@pytest.mark.parametrize("loop", LONG)
def test_a_long_loop_that_seems_to_stand_still_runs_to_its_end(loop):
    with Session(program(f"{START}{loop}\nprint('done')"), Limits(cpu_seconds=20)) as session:
        assert session.run(Request()).text == "done\n"


def test_no_loop_is_cut_short_while_a_notebook_is_watched():
    loops = "n = 0\nwhile n < 2_500: n += 1\n"
    steps = (Watch(False), Script())
    for shift in (0, 1):  # so that some loop stands on the line of the watcher's own hook
        with Session(program("\n" * shift + loops * 150), reuse=False) as session:
            assert session.run(Request(steps=steps)).ending.kind == "exited"
