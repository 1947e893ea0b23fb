"""No worker, fork server or scratch folder outlives the grader."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from grader.errors import Undecided
from grader.run import scratch, workers
from grader.run.backends.choice import backend_for
from grader.run.backends.fork import ForkBackend
from tests.run.running import run

GRADER = """
from grader.syntax.source import Source
from grader.run.session import Limits, Program, Request, Session
code = "import os; open(f'{os.getpid()} {os.getppid()}', 'w').close(); sum(range(5 * 10**8))"
try:
    with Session(Program(Source("game.py", code)), Limits(cpu_seconds=60)) as session:
        session.run(Request())
except KeyboardInterrupt:
    print("interrupted")
"""


def eventually(condition):
    for _ in range(1000):
        if found := condition():
            return found
        time.sleep(0.01)
    pytest.fail("it did not happen")


def is_gone(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


def start_grader(folder, workers="fork"):
    """A grader whose worker is deep in C code, with the ids of that worker and of its parent."""
    environment = os.environ | {"TMPDIR": str(folder), "PLAYGRADE_WORKERS": workers}
    grader = subprocess.Popen(
        [sys.executable, "-c", GRADER],
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    )
    return grader, list(map(int, eventually(lambda: next(folder.rglob("* *"), None)).name.split()))


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_nothing_outlives_the_grader(how, tmp_path):
    grader, helpers = start_grader(tmp_path)
    os.killpg(grader.pid, how)
    assert grader.communicate()[0] == (b"interrupted\n" if how == signal.SIGINT else b"")
    eventually(lambda: all(map(is_gone, helpers)))
    assert list(tmp_path.iterdir()) == []


def test_a_folder_left_by_a_spawned_worker_is_swept_by_the_next_run(tmp_path, monkeypatch):
    monkeypatch.setattr(scratch.tempfile, "tempdir", str(tmp_path))
    grader, helpers = start_grader(tmp_path, "spawn")
    scratch.sweep()
    assert list(tmp_path.iterdir()), "a folder in use must stay"
    grader.kill()
    grader.communicate()
    eventually(lambda: all(map(is_gone, helpers)))
    scratch.sweep()
    assert list(tmp_path.iterdir()) == []


def test_a_worker_dies_with_its_fork_server_and_the_student_is_not_blamed(tmp_path):
    grader, (worker, fork_server) = start_grader(tmp_path)
    os.kill(fork_server, signal.SIGKILL)
    assert b"Unlucky: The grader lost the process" in grader.communicate()[0]
    eventually(lambda: is_gone(worker))
    assert list(tmp_path.iterdir()) == []


def test_a_lost_fork_server_is_replaced():
    run("pass")
    fork_server = backend_for().process
    fork_server.kill()
    fork_server.wait()
    assert run("print(1)").text == "1\n"


def test_a_stalled_run_is_tried_again_and_then_left_to_a_person(monkeypatch):
    started, connect = [], workers.Workers._connect
    monkeypatch.setattr(
        workers.Workers, "_connect", lambda *given, **named: started.append(1) or connect(*given, **named)
    )
    monkeypatch.setattr(workers, "ASLEEP_SECONDS", 0.1)
    with pytest.raises(Undecided, match="stood still"):
        run("import select\nselect.select([], [], [], 5)")
    assert len(started) == 2


def test_a_worker_that_is_killed_from_outside_gets_another_try(monkeypatch):
    """As by the kernel, when some other program has filled the machine's memory."""
    victims, start = [], ForkBackend.start

    def start_and_kill_the_first(*given, **named):
        victims.append(worker := start(*given, **named))
        if len(victims) == 1:
            os.kill(worker.pid, signal.SIGKILL)
        return worker

    monkeypatch.setattr(ForkBackend, "start", start_and_kill_the_first)
    assert run("print(1)").text == "1\n"
