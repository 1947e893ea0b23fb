"""The installed wheel under Windows Python. `.ci/windows` sets wine up and runs these."""

import json
import os
import pty
import re
import select
import shutil
import subprocess
import urllib.request
from http.cookiejar import CookieJar

import psutil
import pytest

from tests.conftest import ROOT
from tests.sandbox.test_lifetime import eventually

PYTHON, VENV = (os.environ.get(f"PLAYGRADE_WINE_{name}") for name in ("PYTHON", "VENV"))
SAMPLES = ROOT / "assignments/project1/samples"
GAME = (ROOT / "reference/highlow/game.py").read_text()
# Excel lets others read a file that it has open, and no more.
HOLD = "import _winapi, sys; _winapi.CreateFile(sys.argv[1], 0xC0000000, 1, 0, 3, 0, 0); print('held'); input()"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}

pytestmark = pytest.mark.skipif(not PYTHON, reason="needs the wine of .ci/windows")
either_python = pytest.mark.parametrize("python", [PYTHON, VENV], ids=["plain", "virtual environment"])


def command(*arguments, python=PYTHON):
    return ["wine", python, "-m", "grader", *map(str, arguments)]


def windows(*arguments, cwd, python=PYTHON):
    options = {"stdin": subprocess.DEVNULL, "capture_output": True, "encoding": "utf-8", "timeout": 200}
    return subprocess.run(command(*arguments, python=python), cwd=cwd, **options)


def checked(folder, code, *options):
    (folder / "game.py").write_text(code)
    return json.loads(windows("check", "highlow", "--json", *options, cwd=folder).stdout)


def workers():
    lines = {process: " ".join(process.info["cmdline"] or ()) for process in psutil.process_iter(["cmdline"])}
    return [process for process, line in lines.items() if "python.exe" in line and "serve_standard_streams" in line]


@either_python
def test_the_reference_gets_full_marks(python, tmp_path):
    done = windows("check", "project1", ROOT / "reference/project1", cwd=tmp_path, python=python)
    assert (done.returncode, "Score: 100/100" in done.stdout) == (0, True), done.stdout + done.stderr


@either_python
def test_a_notebook_gets_the_verdicts_that_it_gets_on_linux(python, playgrade, tmp_path):
    arguments = ("check", "tutorial1", ROOT / "reference/tutorial1", "--json")
    results = windows(*arguments, cwd=tmp_path, python=python), playgrade(*arguments)
    there, here = ([(each["id"], each["status"]) for each in json.loads(done.stdout)["checks"]] for done in results)
    assert there == here


@either_python
def test_the_sample_class_gets_the_grades_that_it_gets_on_linux_and_the_desk_opens(python, playgrade, tmp_path):
    assert windows("class", "project1", SAMPLES, "--out", "wine", cwd=tmp_path, python=python).returncode == 0
    assert playgrade("class", "project1", SAMPLES, "--out", tmp_path / "linux").returncode == 0
    assert (tmp_path / "wine/grades.csv").read_bytes() == (tmp_path / "linux/grades.csv").read_bytes()
    with subprocess.Popen(command("review", "wine", "--no-browser", python=python), cwd=tmp_path, **PIPES) as desk:
        try:
            address = re.search(r"http://\S+", desk.stdout.readline().decode())[0]
            handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(CookieJar())
            assert b"waits for a person" in urllib.request.build_opener(*handlers).open(address, timeout=60).read()
        finally:
            desk.kill()


def test_a_csv_that_is_open_in_excel_gets_a_clear_message_and_loses_nothing(tmp_path):
    def grade(student):
        shutil.copytree(SAMPLES / student, tmp_path / "class" / student)
        return windows("class", "project1", "class", "--out", "out", cwd=tmp_path)

    grade("s01")
    before = (grades := tmp_path / "out/grades.csv").read_bytes()
    with subprocess.Popen(["wine", PYTHON, "-u", "-c", HOLD, "out/grades.csv"], cwd=tmp_path, **PIPES) as excel:
        assert excel.stdout.readline().strip() == b"held"
        refused = grade("s02")
    assert (refused.returncode, grades.read_bytes()) == (2, before)
    assert "grades.csv: it is open in another program, such as Excel" in refused.stderr
    assert grade("s03").returncode == 0
    assert re.findall(r"(?m)^s0\d", grades.read_text()) == ["s01", "s02", "s03"]
    assert not list(grades.parent.glob("*edited*"))


def test_names_that_windows_reserves_lose_no_student(tmp_path):
    for student, extra in (("con", "aux.py"), ("nul", "what?.txt")):
        (tmp_path / "class" / student).mkdir(parents=True)
        (tmp_path / "class" / student / "game.py").write_text(f"open('scores', 'w').close()\n{GAME}")
        (tmp_path / "class" / student / extra).write_text("x = 1")
    shutil.make_archive(tmp_path / "download", "zip", tmp_path / "class")
    assert windows("class", "highlow", "download.zip", "--out", "out", cwd=tmp_path).returncode == 0
    students = json.loads((tmp_path / "out/results.json").read_bytes())["submissions"]
    assert [(each["id"], each["score"]) for each in students] == [("con", 100), ("nul", 100)]
    assert all((tmp_path / "out" / each["report"]).is_file() for each in students)


@pytest.mark.parametrize(
    "statement", ["10**10**10", "while True: pass", "numbers = [0] * 10**9", "import os; os.abort()"]
)
def test_an_accident_fails(statement, tmp_path):
    assert checked(tmp_path, f"{statement}\n{GAME}")["checks"][0]["status"] == "fail"


@pytest.mark.parametrize("statement", ["import msvcrt; msvcrt.getch()", "import tkinter; tkinter.Tk()"])
def test_what_needs_a_keyboard_or_a_screen_goes_to_a_person(statement, tmp_path):
    assert {each["status"] for each in checked(tmp_path, f"{statement}\n{GAME}")["checks"]} <= {"review", "pass"}


def test_a_program_that_keeps_files_in_folders_gets_full_marks(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/hello.txt").write_text("Hello")
    (tmp_path / "data/reader.py").write_text("def read(path): return open(path).read()")
    start = "from data.reader import read\nlog = open('data/log.txt', 'x')\nlog.write(read('data/hello.txt'))\n"
    assert checked(tmp_path, start + GAME)["score"] == 100


def test_piped_output_keeps_every_letter(tmp_path):
    (tmp_path / "game.py").write_text("print('żółć 🔥'); 1 / 0")
    assert "żółć 🔥" in windows("check", "highlow", "--no-repairs", cwd=tmp_path).stdout


def on_a_console(folder, *arguments):
    """The command's process, its terminal, and a function that waits until it has shown a text."""
    pid, terminal = pty.fork()
    if pid == 0:
        os.chdir(folder)
        os.execvpe("wine", command(*arguments), os.environ | {"LC_ALL": "C.UTF-8"})
    shown = bytearray()

    def wait_for(text):
        while text.encode() not in shown:
            assert select.select([terminal], [], [], 60)[0], shown
            shown.extend(os.read(terminal, 4096))
        return shown

    return pid, terminal, wait_for


def test_a_console_shows_other_alphabets(tmp_path):
    (tmp_path / "game.py").write_text("print('żółć'); 1 / 0")
    pid, _, wait_for = on_a_console(tmp_path, "check", "highlow", "--no-repairs")
    assert "żółć".encode() in wait_for("Passed")
    os.waitpid(pid, 0)


def test_ctrl_c_stops_a_class_and_leaves_no_worker(tmp_path):
    pid, terminal, wait_for = on_a_console(tmp_path, "class", "project1", SAMPLES, "--out", "out")
    wait_for("1/30")
    os.write(terminal, b"\x03")
    assert b"Traceback" not in wait_for("Stopped.")
    assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == 130
    eventually(lambda: not workers())


def test_workers_die_with_a_grader_that_is_killed(tmp_path):
    script = (
        "from grader.run.session import *; from grader.syntax.source import Source; "
        "Session(Program(Source('game.py', 'sum(range(10**11))')), Limits(cpu_seconds=200)).run(Request())"
    )
    with subprocess.Popen(["wine", PYTHON, "-c", script], cwd=tmp_path, **PIPES) as grader:
        eventually(lambda: any(sum(each.cpu_times()[:2]) > 1.5 for each in workers()))
        grader.kill()
    eventually(lambda: not workers())
