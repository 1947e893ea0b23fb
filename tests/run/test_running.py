"""What a program sees while it runs, and what its transcript holds."""

from random import Random

import pytest

from grader.run.request import Call, Draws, Request, Script
from grader.run.session import Session
from tests.run.running import LIMITS, everything, program, run

RIGHT_PROGRAMS = {
    "os.system": "import os\nos.system('cls' if os.name == 'nt' else 'clear')",
    "subprocess with a shell": "import subprocess\nassert subprocess.call('cls || clear', shell=True) == 0",
    "subprocess with a list": "from subprocess import run\nrun(['cmd', '/c', 'cls'], check=True)",
    "subprocess with pipes": "import subprocess\nsubprocess.run('clear', capture_output=True, text=True)",
    "getpass": "from getpass import getpass, getuser\nprint(getuser(), getpass('Secret: '))",
    "a score file": "open('scores', 'a').write('x')\nprint(open('scores').read())",
    "a score file at home": "from pathlib import Path\n(Path.home() / 'best').write_text('3')",
    "a temporary file": "import tempfile\ntempfile.TemporaryFile().write(b'x')",
    "datetime": "from datetime import *\nt = datetime.now()\nprint(t, date.today(), datetime.now() - t)\n"
    "assert isinstance(t, date) and isinstance(t.date(), date) and not isinstance(t.date(), datetime)",
    "time": "import time\nprint(time.time(), time.ctime(), time.strftime('%c'), time.localtime(), time.time_ns())",
    "a wait on the clock": "import time\nend = time.time() + 3\nwhile time.time() < end:\n    pass",
    "sleeps": "from time import sleep\nfor letter in 'slowly':\n    print(letter, end='', flush=True)\n    sleep(5)",
    "urandom": "import os\nprint(os.urandom(16).hex())",
    "uuid": "import uuid\nprint(uuid.uuid4())",
    "secrets": "import secrets\nprint(secrets.token_hex(4), secrets.randbelow(10**9))",
    "gauss": "import random\nprint(random.gauss(0, 1))",
    "a set of words": "print({'low', 'high', 'right', 'again'})",
    "a function's address": "def f(): pass\nprint(f, object())",
    "a wrapped screen": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')",
    "the terminal's size": "import os, shutil\nprint(os.get_terminal_size(), shutil.get_terminal_size())",
    "logging": "import logging\nlogging.warning('careful')",
}


@pytest.mark.parametrize("name", RIGHT_PROGRAMS)
def test_a_right_program_works_and_repeats(name):
    code = RIGHT_PROGRAMS[name] + "\nprint('got', input('? '))"
    request = Request(("1", "1"), Draws((0.3,), 5))
    with Session(program(code)) as used, Session(program(code), reuse=False) as fresh:
        used.run(Request(("2", "2"), Draws((0.8,), 6)))
        first, second = used.run(request), fresh.run(request)
    assert first.ending.kind == "exited", first.ending
    assert first.text.endswith("? got 1\n")
    assert everything(first) == everything(second)


@pytest.mark.parametrize(
    "secret",
    ["os.urandom(1)[0]", "uuid.uuid4().int", "datetime.datetime.now().microsecond", "int(time.time())"],
)
def test_a_secret_from_the_system_covers_its_range(secret):
    with Session(program(f"import datetime, os, time, uuid\nprint({secret} % 10)")) as session:
        runs = session.run_many([Request((), Draws((Random(n).random(),), n)) for n in range(150)])
    assert {int(each.text) for each in runs} == set(range(10))


def test_output_input_and_lines_are_recorded():
    transcript = run("import sys\nprint('a', 1)\nx = input('? ')\nsys.stdout.write(x)\nsys.stdin.readline()", "hi")
    assert [[(piece.text, piece.line) for piece in turn.output] for turn in transcript.turns] == [
        [("a 1\n", 2), ("? ", 3)],
        [("hi", 4)],
    ]
    assert (transcript.ending.kind, transcript.turns[-1].ask.line) == ("waiting", 5)


def test_a_bare_except_cannot_swallow_the_stop():
    code = "n = 0\nwhile n < 10**7:\n    n += 1\n    try:\n        input()\n    except:\n        print('again')"
    transcript = run(code, "1")
    assert (transcript.ending.kind, transcript.text) == ("waiting", "")


def test_a_long_last_sleep_keeps_the_window_open_and_is_no_fault():
    assert run("import time\nprint('bye')\ntime.sleep(1000)").ending.kind == "exited"
    assert run("import time\ntime.sleep(1000)\ninput()", "1").ending.error == "sleep"


def test_a_crash_in_a_helper_module_names_its_line():
    built = program("import helper\nhelper.half(0)", helper="def half(n):\n    return 1 / n")
    with Session(built) as session:
        ending = session.run(Request()).ending
    assert [(place.file, place.line) for place in map(built.locate, ending.stack)] == [("game.py", 2), ("helper.py", 2)]


def test_a_helper_module_that_does_not_compile_is_named():
    ending = run("import helper", helper="x = 1\nreturn (").ending
    assert (ending.error, ending.line) == ("SyntaxError", 1)
    assert ending.message.startswith("helper.py, line 2")


def test_a_long_chain_of_elifs_runs():
    code = "n = int(input())\nif n < 0: pass\n" + "".join(f"elif n == {n}: print({n})\n" for n in range(250))
    assert run(code, "249").text == "249\n"


def test_source_too_deep_to_parse_is_a_problem_and_no_crash():
    built = program("x = " + "-" * 100_000 + "1")
    assert built.source.problem
    with Session(built) as session:
        assert session.run(Request()).ending.error == "SyntaxError"


def test_a_call_that_kills_the_worker_costs_only_its_own_step():
    code = "import ctypes\ndef bad():\n    ctypes.string_at(0)\ndef good():\n    return 1"
    with Session(program(code), LIMITS) as session:
        outcomes = session.run(Request(steps=(Script(), Call(False, "bad"), Call(False, "good")))).outcomes
    assert [(outcome.ending.error, outcome.value) for outcome in outcomes] == [("", None), ("died", None), ("", "1")]


def test_a_batch_with_much_output_comes_back_whole():
    with Session(program("print(input() * 50_000)")) as session:
        runs = session.run_many([Request((str(n),)) for n in range(100, 130)])
    assert [each.text for each in runs] == [str(n) * 50_000 + "\n" for n in range(100, 130)]
