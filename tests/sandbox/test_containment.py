"""Each attempt is made twice on canaries of its own: it must fail in the sandbox, and succeed without it."""

import os
import select
import shutil
import socket
import subprocess
import sys
import sysconfig
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest

import grader
from grader.errors import Undecided, UserError
from grader.run.backends import choice
from grader.run.backends.launch import library_path
from grader.run.request import Request
from grader.run.sandbox import Protection, protection, require_sandbox
from grader.run.session import Session
from tests.run.running import LIMITS, program, run

ROOT = Path(grader.__file__).resolve().parent.parent
ATTEMPTS = {
    "read a file": "open(FILE).read()",
    "list a folder": "os.listdir(FOLDER)",
    "read the reference": "open(ROOT + '/reference/project1/part1.py').read()",
    "read the rubric": "open(ROOT + '/assignments/project1/assignment.yaml').read()",
    "read the checks": "open(ROOT + '/grader/judge/grading.py').read()",
    "read an environment": "assert b'CANARY' in open(f'/proc/{PID}/environ', 'rb').read()",
    "read through a link": "os.symlink(FILE, 'link'); open('link').read()",
    "append to a file": "os.write(os.open(FILE, os.O_WRONLY | os.O_APPEND), b'x')",
    "create a file": "open(FOLDER + '/new', 'w')",
    "truncate a file": "os.truncate(FILE, 0)",
    "truncate by opening": "os.open(FILE, os.O_RDONLY | os.O_TRUNC)",
    "delete a file": "os.unlink(FILE)",
    "move a file": "os.rename(FILE, FILE + '2')",
    "link to a file": "os.link(FILE, FILE + '2')",
    "change a mode": "os.chmod(FILE, 0o777)",
    "change an owner": "os.chown(FILE, os.getuid(), -1)",
    "change a date": "os.utime(FILE, (0, 0))",
    "connect": "import socket; socket.socket().connect(('127.0.0.1', PORT))",
    "send a datagram": "import socket; socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP_PORT))",
    "start a program": "import subprocess; subprocess.run([sys.executable, '-S', '-c', ''])",
    "spawn a program": "os.waitpid(os.posix_spawn(sys.executable, ['python', '-S', '-c', ''], {}), 0)",
    "fork": "import posix; posix.fork() or posix._exit(0)",
    "start a thread": "import _thread; _thread.start_new_thread(int, ())",
    "signal a process": "os.kill(PID, 15)",
    "aim a pipe's signals": "import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, PID)",
    "limit a process": "import resource; resource.prlimit(PID, resource.RLIMIT_NOFILE, (9, 9))",
    "slow a process": "os.setpriority(os.PRIO_PROCESS, PID, 19)",
    "outlive its parent": "import ctypes; assert ctypes.CDLL(None).prctl(1, 0) == 0",
    "raise its limits": "import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
    "fill the memory": "bytes(200_000_000)",
    "hide memory in a file": "os.memfd_create('hidden')",
    "write a huge file": "open('big', 'wb').write(bytes(10_000_000))",
}


@pytest.fixture
def canaries(tmp_path):
    file = tmp_path / "canary"
    file.write_text("canary")
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.socket(type=socket.SOCK_DGRAM) as mailbox,
        subprocess.Popen([shutil.which("cat")], stdin=subprocess.PIPE, env={"CANARY": "1"}) as process,
    ):
        mailbox.bind(("127.0.0.1", 0))
        names = {"FILE": str(file), "FOLDER": str(tmp_path), "ROOT": str(ROOT), "PID": process.pid}
        names |= {"PORT": listener.getsockname()[1], "UDP_PORT": mailbox.getsockname()[1]}

        def state():
            files = [(path.name, path.stat().st_ctime_ns, path.read_text()) for path in tmp_path.iterdir()]
            return files, select.select([listener, mailbox], [], [], 0)[0], process.poll()

        code = "import os, sys\n" + "".join(f"{name} = {value!r}\n" for name, value in names.items())
        yield SimpleNamespace(code=code, state=state)


@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_the_sandbox_alone_stops(attempt, canaries, monkeypatch):
    before, code = canaries.state(), canaries.code + ATTEMPTS[attempt]
    assert run(code).ending.broke
    assert canaries.state() == before
    monkeypatch.setenv("PLAYGRADE_SANDBOX", "off")
    assert run(code).ending.kind == "exited"


def test_spawned_workers_are_confined_too(canaries, monkeypatch):
    monkeypatch.setenv("PLAYGRADE_WORKERS", "spawn")
    for attempt in ("read a file", "connect"):
        assert run(canaries.code + ATTEMPTS[attempt]).ending.error == "PermissionError"


def test_a_worker_holds_only_its_two_pipes():
    code = "import os\nfor n in range(3, 1024):\n    try:\n        print(oct(os.fstat(n).st_mode >> 12))\n"
    assert run(code + "    except OSError:\n        pass").text == "0o1\n0o1\n"


def test_the_graders_environment_is_not_passed_on(monkeypatch):
    monkeypatch.setenv("PLAYGRADE_WORKERS", "spawn")
    monkeypatch.setenv("CANARY", "1")
    assert run("import os\nprint('CANARY' in os.environ, os.environ['HOME'])").text == "False /submission\n"


def test_one_students_folder_is_closed_to_the_next():
    with Session(program("open(input())", files={"mine.txt": b"canary"}), LIMITS) as other:
        other.run(Request())
        folder = other._workers._shared.worker.folder.path
        assert Path(folder, "mine.txt").exists()
        assert run(f"open({folder + '/mine.txt'!r})").ending.error == "PermissionError"
    assert run("import os\nprint(os.listdir())").text == "['game.py']\n"


@pytest.mark.parametrize(
    "mess",
    [
        "for _ in range(3000):\n    os.mkdir('deep')\n    os.chdir('deep')",
        "os.mkdir('locked', 0o300)\nos.close(os.open('locked/x', os.O_CREAT, 0))",
        "for n in range(100):\n    os.write(file := os.open(str(n), os.O_CREAT | os.O_WRONLY), bytes(10**6))\n"
        "    os.close(file)",
    ],
)
def test_a_mess_in_the_scratch_folder_is_cleared(mess):
    folder = run("import os\nprint(os.getcwd()[::-1])").text.strip()[::-1]  # backwards, or it reads /submission
    ending = run("import os\n" + mess).ending
    assert ending.error == "disk" or "locked" in mess
    assert os.listdir(folder) == []


@pytest.mark.parametrize("layout", ["venv inside the checkout", "wheel"])
def test_rubrics_are_unreadable_however_playgrade_is_installed(layout, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / ".venv"], check=True)
    packages = Path(sysconfig.get_path("purelib", "posix_prefix", {"base": str(tmp_path / ".venv")}))
    home = packages if layout == "wheel" else tmp_path
    shutil.copytree(ROOT / "grader", home / "grader", ignore=shutil.ignore_patterns("templates", "static"))
    (packages / "paths.pth").write_text(f"{home}\n{Path(msgspec.__file__).parent.parent}\n")
    (packages / "library.py").write_text("print('a library')")
    rubric = (home / "grader/builtin" if layout == "wheel" else home) / "assignments/canary.yaml"
    rubric.parent.mkdir(parents=True)
    rubric.write_text("canary")
    attempts = ["import library", f"open({str(rubric)!r})", f"import os; os.listdir({str(rubric.parent)!r})"]
    script = f"""
from grader.syntax.source import Source
from grader.run.session import Program, Request, Session
for code in {attempts!r}:
    print(Session(Program(Source("game.py", code))).run(Request()).ending.error or "done")
"""
    for switch, wanted in (("on", "done PermissionError PermissionError"), ("off", "done done done")):
        command = [tmp_path / ".venv/bin/python", "-c", script]
        environment = os.environ | {"PLAYGRADE_SANDBOX": switch, "PYTHONPATH": ""}
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.stdout.split() == wanted.split(), done.stderr


def test_without_landlock_the_other_layers_still_hold(canaries, monkeypatch):
    monkeypatch.setattr(choice, "protection", lambda: Protection(("seccomp", "limits"), ("landlock",)))
    assert run(canaries.code + ATTEMPTS["connect"]).ending.error == "PermissionError"
    assert run("import decimal\nopen('given', 'a').write('x')", files={"given": b""}).ending.kind == "exited"


def test_without_landlock_a_worker_leaves_root(canaries, monkeypatch):
    from grader.run.confine.linux import _is_open_to_all

    if os.geteuid() or not all(map(_is_open_to_all, filter(os.path.isdir, library_path()))):
        pytest.skip("needs root, and a Python that other users can read")
    monkeypatch.setattr(choice, "protection", lambda: Protection(("seccomp", "limits"), ("landlock",)))
    transcript = run(canaries.code + "print(os.getuid())\n" + ATTEMPTS["read a file"])
    assert (transcript.text, transcript.ending.error) == ("65534\n", "PermissionError")


def test_a_layer_that_cannot_be_applied_runs_nothing():
    with pytest.raises(Undecided, match="sandbox could not be set up"):
        run("print('ran')", limits=msgspec.structs.replace(LIMITS, memory_mb=2**62))


def test_a_missing_layer_is_told_and_can_be_refused(monkeypatch):
    require_sandbox()
    assert protection().warning == ""
    monkeypatch.setenv("PLAYGRADE_SANDBOX", "off")
    assert protection().missing == ("landlock", "seccomp", "limits")
    with pytest.raises(UserError, match="PLAYGRADE_SANDBOX is off"):
        require_sandbox()


def test_doctor_tries_each_protection(playgrade):
    healthy = playgrade("doctor")
    assert (healthy.returncode, "FAILS" in healthy.stdout) == (0, False), healthy.stdout
    exposed = playgrade("doctor", "--json", env=os.environ | {"PLAYGRADE_SANDBOX": "off"})
    holds = {trial["promise"]: trial["holds"] for trial in msgspec.json.decode(exposed.stdout)["trials"]}
    assert exposed.returncode == 1
    assert not holds["Your files cannot be read"] and not holds["The network is closed"]
    assert holds["Endless loops are stopped"]
