"""The path of systems without fork, and the core of a worker without what a browser lacks."""

import os
import shutil
import subprocess
import sys

import pytest

from grader.errors import Undecided
from grader.run import watchdog
from grader.run.backends import spawn
from grader.run.backends.choice import backend_for, can_fork
from grader.run.program import Program
from grader.run.request import Draws, Limits, Request, RunCell
from grader.run.session import Session
from grader.submission.notebook import read_notebook
from tests.conftest import ROOT
from tests.notebooks.making import notebook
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


def test_a_class_gets_the_same_grades_with_no_fork_fcntl_or_resource_in_any_process(playgrade, tmp_path):
    (tmp_path / "stripped.py").write_text("""
import os, psutil, subprocess, sys
STRIP = "import os, sys; del os.fork, os.forkpty; sys.modules.update(fcntl=None, resource=None); "
exec(STRIP)
start = subprocess.Popen.__init__
def start_stripped(self, command, *rest, **options):
    start(self, [STRIP + word if "run.worker" in str(word) else word for word in command], *rest, **options)
subprocess.Popen.__init__ = start_stripped
from grader.classroom import jobs
jobs.START_METHOD = "spawn"  # and each job runs this file again
if __name__ == "__main__":
    from grader.cli.main import main
    main()
""")
    for name in ("s01", "s19", "s22"):
        shutil.copytree(ROOT / "assignments/project1/samples" / name, tmp_path / "class" / name)
    (tmp_path / "class/s01/part1.py").write_text("import os, sys\nassert sys.modules['fcntl'] is None\n10**10**10")
    command = [sys.executable, "stripped.py", "class", "project1", "class", "--out", "stripped"]
    # It cannot lock its scratch folders, so the graders of other tests would sweep them away.
    environment = os.environ | {"PYTHONPATH": str(ROOT), "TMPDIR": str(tmp_path)}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert b"never finished a computation" in (tmp_path / "stripped/comments.txt").read_bytes()
    assert playgrade("class", "project1", "class", "--out", "whole", cwd=tmp_path).returncode == 0
    assert (tmp_path / "stripped/grades.csv").read_bytes() == (tmp_path / "whole/grades.csv").read_bytes()


def test_without_confinement_a_worker_serves_the_next_program_and_keeps_nothing(spawning, monkeypatch):
    monkeypatch.setenv("PLAYGRADE_SANDBOX", "off")
    cells = Program(
        read_notebook("a.ipynb", notebook("import helper\nprint(helper.N)")), program("", helper="N = 1").modules
    )
    runs = [
        (cells, Request(steps=(RunCell(),)), "1\n"),
        (program("import helper\nprint(helper.N)", helper="N = 2"), Request(), "2\n"),
        (program("try:\n    display\nexcept NameError:\n    print('a script')"), Request(), "a script\n"),
    ]
    served_by = set()
    for built, request, text in runs:
        with Session(built) as session:
            assert session.run(request).text == text
            served_by.add(session._workers._shared.worker.pid)
    assert len(served_by) == 1


def test_spawning_goes_on_after_its_folder_is_removed(spawning):
    shutil.rmtree(backend_for()._root)
    assert run("print(1)").text == "1\n"


def test_a_confined_worker_serves_one_program(spawning):
    served_by = set()
    for code in ("print(1)", "print(2)"):
        with Session(program(code)) as session:
            session.run(Request())
            served_by.add(session._workers._shared.worker.pid)
    assert len(served_by) == 2


def test_where_the_system_limits_no_memory_the_watchdog_does_and_names_the_line(monkeypatch):
    monkeypatch.setenv("PLAYGRADE_SANDBOX", "off")
    ending = run(
        "pass\nkept = list(map(b'x'.__mul__, [10**6] * 1500))", limits=Limits(memory_mb=64, cpu_seconds=20)
    ).ending
    assert (ending.error, ending.line) == ("memory", 2)


def test_on_macos_nothing_is_forked_once_numpy_has_loaded(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert (can_fork(()), can_fork(("numpy",))) == (True, False)
