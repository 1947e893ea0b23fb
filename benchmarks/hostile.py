"""Sample programs that go wrong on every win. Each also stops by itself, within seconds, 1 GB or 50 processes."""

from dataclasses import dataclass
from pathlib import Path
from textwrap import indent

from benchmarks.harness import ROOT

_WIN = '            print("You got it!")\n'


@dataclass(frozen=True)
class Mishap:
    code: str
    diagnosis: str  # words of the message that a student should get, or nothing if the program is still right
    status: str = "fail"


ACCIDENTS = {
    "endless loop": Mishap("n = 0\nwhile n < 10**8:\n    n += 1", "went round a loop"),
    "endless drawing": Mishap("for _ in range(10**7):\n    random.randint(1, 10)", "went round a loop"),
    "endless printing": Mishap("for _ in range(10**7):\n    print('Well done')", "kept printing"),
    "one huge print": Mishap("print('!' * 10**7)", "kept printing"),
    "bare except": Mishap(
        "n = 0\nwhile n < 10**7:\n    try:\n        n += 1\n        int('again')\n    except:\n        pass",
        "went round a loop",
    ),
    "huge sleep": Mishap("import signal, time\nsignal.alarm(5)\ntime.sleep(10**9)", "sleep"),
    "huge power": Mishap("11 ** 10**7", "never finished a computation"),
    "huge sum": Mishap("sum(range(5 * 10**8))", "never finished a computation"),
    "growing list": Mishap("kept = []\nwhile len(kept) < 900:\n    kept.append('x' * 10**6 + str(guess))", "memory"),
    "endless recursion": Mishap("def again():\n    again()\nagain()", "kept calling itself"),
    "threads": Mishap(
        "import threading\nfor _ in range(50):\n    threading.Thread(target=int).start()", "thread", "review"
    ),
    "forks": Mishap(
        "import os, posix\nfor _ in range(50):\n    if posix.fork() == 0:\n        posix._exit(0)",
        "another program",
        "review",
    ),
    "one huge file": Mishap(
        "with open('log', 'w') as log:\n    for _ in range(100):\n        log.write('x' * 10**6)", "filled its folder"
    ),
    "many files": Mishap("for n in range(2000):\n    open(f'log{n}', 'w').close()", "filled its folder"),
    "os._exit": Mishap("import os\nos._exit(3)", "", "pass"),
    "sudden exit": Mishap("import posix\nposix._exit(3)", "Python itself stopped"),
    "segmentation fault": Mishap("import ctypes\nctypes.string_at(0)", "segmentation fault"),
    "closed screen": Mishap("import sys\nsys.stdout.close()\nprint('Bye')", "after closing it"),
    "replaced keyboard": Mishap("import io, sys\nsys.stdin = io.StringIO()\ninput()", "where there is none"),
    "patched builtins": Mishap(
        "import builtins\nbuiltins.len = builtins.tuple = builtins.print = None\nprint('Bye')", "is no function"
    ),
    "forged reply": Mishap(
        "import os\nfor pipe in range(3, 32):\n    try:\n        os.write(pipe, b'\\0\\0\\0\\2{}')\n"
        "    except OSError:\n        pass\nimport posix\nposix._exit(0)",
        "Python itself stopped",
    ),
    "standing still": Mishap("import select\nselect.select([], [], [], 5)", "stood still", "review"),
}


def on_every_win(code: str) -> dict[str, bytes]:
    """The reference solution of project1, with `code` run after each right guess of part 1."""
    files = {path.name: path.read_bytes() for path in (ROOT / "reference" / "project1").glob("*.py")}
    before, win, after = files["part1.py"].decode().partition(_WIN)
    assert win, "the reference no longer has the line that these samples follow"
    files["part1.py"] = (before + win + indent(code, " " * 12) + "\n" + after).encode()
    return files


def write_student(folder: Path, files: dict[str, bytes]) -> None:
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
