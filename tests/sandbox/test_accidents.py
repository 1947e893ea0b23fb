"""Each accident gets a diagnosis, and costs only the check that it breaks."""

import pytest

from benchmarks.hostile import ACCIDENTS, on_every_win
from grader.judge.accidents import accident
from tests.run.running import run

GRADED_IN_FULL = ["endless printing", "huge sum", "endless recursion", "closed screen", "segmentation fault"]


@pytest.mark.parametrize("name", [name for name in ACCIDENTS if name not in ("os._exit", "standing still")])
def test_an_accident_is_diagnosed(name):
    mishap = ACCIDENTS[name]
    finding = accident(run("import random\nguess = 1\n" + mishap.code), "after a win")
    assert finding.status == mishap.status
    assert mishap.diagnosis in finding.message


@pytest.mark.parametrize("name", GRADED_IN_FULL)
def test_an_accident_on_every_win_costs_only_that_check(name, graded):
    verdicts = graded("project1", on_every_win(ACCIDENTS[name].code))
    assert {id for id, verdict in verdicts.items() if verdict.status != "pass"} - {"part1.imports"} == {"part1.win"}
    assert ACCIDENTS[name].diagnosis in verdicts["part1.win"].message
    assert verdicts["part1.win"].line


def test_os_exit_is_a_way_to_end():
    transcript = run("import os\nprint('bye')\ntry:\n    os._exit(0)\nfinally:\n    print('never')")
    assert (transcript.ending.kind, transcript.text) == ("exited", "bye\n")


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("raw_input()", "Python 2"),
        ("x = true", "capital letter"),
        ("random.random()", "Add `import random`"),
        ("print(gess)", "does not know `gess`"),
        ("n = 0\ndef f():\n    n += 1\nf()", "uses `n` before"),
        ("int('abc')", "except ValueError"),
        ("import random\nrandom.randint(5, 1)", "two bounds"),
        ("'5' < 3", "convert it with `int(...)`"),
        ("3 - '5'", "convert it with `int(...)`"),
        ("'It was ' + 3", 'f"{number}"'),
        ("import random\nrandom()", "no function"),
        ("range(5 / 2)", "`//`"),
        ("print() + 1", "lack a `return`"),
        ("import random\nrandom.randint(1)", "arguments"),
        ("import random\nrandom.choice([])", "empty|position"),
        ("[][0]", "position"),
        ("{}['a']", "dictionary"),
        ("1 / 0", "divided by zero"),
        ("import random\nrandom.randit(1, 2)", "no `randit`"),
        ("raise Exception", "with Exception. Run your program"),
        ("import radnom", "Did you mean `import random`?"),
        ("import Random", "Did you mean `import random`?"),
        ("import random.randint", "`from random import randint`"),
    ],
)
def test_a_common_exception_gets_a_next_step(code, advice):
    finding = accident(run(code), "at the start")
    assert finding.status == "fail"
    assert any(words in finding.message for words in advice.split("|"))


@pytest.mark.parametrize("library", ["art", "easygui", "winsound", "replit", "pygame", "helpers"])
def test_a_library_that_this_machine_lacks_is_left_to_a_person(library):
    finding = accident(run(f"import {library}"), "at the start")
    assert (finding.status, library in finding.message) == ("review", True)


def test_a_library_that_is_slow_to_load_is_left_to_a_person():
    code = "import sys\nsys.path.append('.')\nimport heavy"
    assert accident(run(code, files={"heavy.py": b"11 ** 10**7"}), "at the start").status == "review"
