"""The path of systems without fork, and the core of a worker without what a browser lacks."""

import json
import marshal
import os
import subprocess
import sys

import pytest
from msgspec import to_builtins

from grader.errors import Undecided
from grader.run import watchdog
from grader.run.backends import spawn
from grader.run.instrument import compile_program
from grader.run.request import Draws, Limits, Request
from tests.run.running import everything, program, run

GAME = "import random\nsecret = random.randint(1, 10)\nprint(int(input('? ')) == secret)"


@pytest.fixture
def spawning(monkeypatch):
    monkeypatch.setenv("PLAYGRADE_WORKERS", "spawn")


def test_spawned_and_forked_workers_agree(monkeypatch):
    forked = run(GAME, "4", draws=Draws((0.35,)))
    monkeypatch.setenv("PLAYGRADE_WORKERS", "spawn")
    assert everything(run(GAME, "4", draws=Draws((0.35,)))) == everything(forked)
    assert forked.text == "? True\n"


def test_a_spawned_worker_is_a_child_of_the_grader(spawning):
    assert run("import os\nprint(os.getppid())").text == f"{os.getpid()}\n"


def test_the_death_of_a_spawned_worker_is_explained(spawning):
    ending = run("import ctypes\nctypes.string_at(0)").ending
    assert (ending.error, ending.line) == ("died", 2)


def test_where_only_the_wall_clock_can_be_seen_a_time_out_is_undecided(spawning, monkeypatch):
    monkeypatch.setattr(spawn, "usage_of", lambda pid: None)
    monkeypatch.setattr(watchdog, "BLIND_WALL_SECONDS", -0.7)
    with pytest.raises(Undecided, match="stood still"):
        run("import select\nselect.select([], [], [], 5)")


def test_the_core_needs_nothing_that_a_browser_lacks():
    script = """
import json, marshal, os, signal, sys
sys.modules.update(dict.fromkeys(["ctypes", "faulthandler", "fcntl", "resource", "socket", "subprocess", "threading"]))
del os.fork, signal.setitimer, signal.SIGPROF
out = sys.stdout
program, limits, batch = marshal.load(sys.stdin.buffer)
from grader.run.worker.executor import Executor
executor = Executor()
executor.load(program, limits, -1)
json.dump(executor.run_batch(*batch), out)
out.flush()
"""
    batch = json.loads(json.dumps(to_builtins([[Request(("4",), Draws((0.35,)))], [[], 2000, [], 0]])))
    given = marshal.dumps(
        (compile_program(program(GAME)) | {"is_isolated": True}, to_builtins(Limits()) | {"quota": (1, 1)}, batch)
    )
    done = subprocess.run([sys.executable, "-c", script], input=given, capture_output=True, check=True)
    assert json.loads(done.stdout)[0][-1][0] == [["True\n", 3]]
