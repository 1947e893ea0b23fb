"""`requires`: libraries that are loaded once, and what each command says when one is missing."""

import io
import json
import subprocess
import sys
import zipfile
from dataclasses import replace
from textwrap import dedent

import pytest
from click.testing import CliRunner

from grader.assignment import requirements
from grader.assignment.catalog import find_assignment
from grader.classroom.fingerprint import assignment_digest
from grader.cli.main import playgrade
from grader.errors import Undecided, UserError
from grader.run.assemble import assemble
from grader.run.preloading import preloaded_for
from grader.run.request import Draws, Request
from grader.run.session import Session
from grader.submission.model import Submission
from grader.syntax.source import Source
from tests.run.running import LIMITS

BURN = "import os\nstart = sum(os.times()[:2])\nwhile sum(os.times()[:2]) < start + 0.35: sum(range(9999))\n"
DAY = "from datetime import date\nDAY = date.today()\n"
INSTALLED = {
    "Fortune-Teller": {
        "fortune/__init__.py": """
            import sys
            from datetime import date, datetime
            from random import randint
            from time import strftime
            print("Welcome", randint(1, 9))
            def tell(screen=sys.stdout):
                print(randint(1, 10), date.today(), datetime.now().year, strftime("%d"), file=screen)
        """,
        "fortune/cards.py": "",
        "fortune/stars.py": "",
        "fortune/__main__.py": "",
    },
    "cracked": {"cracked/__init__.py": "import cracked.part\ninput()", "cracked/part.py": "raise KeyError('rusty')"},
    "almanac": {"almanac/__init__.py": "from almanac.day import DAY", "almanac/day.py": DAY},
    "sluggish": {"sluggish.py": BURN},
    "unlisted": {"unlisted.py": f"{BURN}import random\nrandom.random()"},
}
REQUIRES = ("fortune_teller>=1.0", "cracked", "sluggish")
RUBRIC = """
title: Fortunes
file: game.py
requires: {}
parts:
  game:
    checks:
      tells: {{use: compare.program, points: 1, inputs: [{{int: [1, 9]}}]}}
"""
RIGHT = "import fortune\nprint(int(input()) * 2)\n"


@pytest.fixture(scope="module", autouse=True)
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("python") / "site-packages"
    for name, files in INSTALLED.items():
        about = f"{name.replace('-', '_')}-1.5.dist-info"
        listing = {f"{about}/RECORD": "".join(f"{path},,\n" for path in files)}
        write(folder, files | listing | {f"{about}/METADATA": f"Name: {name}\nVersion: 1.5\n"})
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield folder


def write(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(dedent(text), encoding="utf-8")


def program(code, name="game.py", requires=REQUIRES, **others):
    files = {name: code.encode()} | {f"{module}.py": text.encode() for module, text in others.items()}
    return replace(assemble(Source(name, code), Submission("s", files)), requires=requires)


def run(code, request=Request(), **parts):  # noqa: B008
    with Session(program(code, **parts), LIMITS) as session:
        return session.run(request)


def course(folder, requires):
    files = {"assignment.yaml": RUBRIC.format(requires), "reference/game.py": RIGHT, "template/game.py": "pass\n"}
    write(folder, {f"luck/{name}": text for name, text in files.items()} | {"class/ann/game.py": RIGHT})
    return folder / "luck"


def command(*words):
    """Run a command in this process, which has the libraries, and give its exit code and output."""
    done = CliRunner().invoke(playgrade, list(map(str, words)))
    return done.exit_code, done.output


def test_a_library_that_is_loaded_ahead_has_steered_draws_the_date_and_the_screen():
    with Session(program("import fortune\nfortune.tell()"), LIMITS) as session:
        for point, today, told in ((0.0, "2001-02-03", "1 2001-02-03 2001 03"), (0.95, "1999-12-31", "10 1999-12-31")):
            assert session.run(Request(draws=Draws((point,)), today=today)).text.startswith(told)


def test_a_date_that_a_library_keeps_from_its_import_is_the_runs():
    with Session(program("import almanac\nprint(almanac.DAY)", requires=("almanac",)), LIMITS) as session:
        for today in ("2001-02-03", "1999-12-31"):
            assert session.run(Request(today=today)).text == f"{today}\n"


def test_dates_are_pythons_own_classes():
    code = (
        "from datetime import *\nnow = datetime.now(timezone.utc)\nprint(repr(date.today()), type(now.date()) is date)"
    )
    assert run(code, Request(today="2024-02-29")).text == "datetime.date(2024, 2, 29) True\n"


def test_only_the_public_modules_that_it_names_of_required_libraries_are_loaded_outside_the_sandbox():
    code = "import unlisted, fortune.__main__, fortune.nothing\nfrom fortune import cards, tell"
    assert preloaded_for(program(code)) == ("fortune", "fortune.cards")
    assert run("import fortune\nfortune.stars").ending.error == "AttributeError"


def test_a_library_that_fails_to_load_fails_in_the_programs_own_line():
    ending = run("print('hi')\nimport cracked").ending
    assert (ending.error, ending.message, ending.line) == ("KeyError", "'rusty'", 2)


def test_a_students_file_hides_a_library_of_its_name():
    assert run("import fortune\nprint(fortune.MINE)", fortune="MINE = 7").text == "7\n"
    assert "no attribute 'tell'" in run("import fortune\nfortune.tell()", name="fortune.py").ending.message
    assert preloaded_for(program("import fortune", unlisted="")) == ()


@pytest.mark.parametrize(("workers", "library"), [("fork", "unlisted"), ("spawn", "unlisted"), ("spawn", "sluggish")])
def test_the_time_of_an_import_is_not_the_programs(monkeypatch, workers, library):
    monkeypatch.setenv("PLAYGRADE_WORKERS", workers)
    code = f"import fortune, random, {library}\nprint(random.randint(1, 10))"
    game = run(code, Request(draws=Draws((0.45,))))
    assert (game.text, game.ending.kind, len(game.turns[0].draws)) == ("5\n", "exited", 1)


def test_a_computation_after_an_import_still_meets_its_limit():
    ending = run("import fortune, unlisted\nwhile True: sum(range(10**5))").ending
    assert (ending.kind, ending.error in ("steps", "cpu"), ending.line) == ("limit", True, 2)


def test_a_version_that_does_not_fit_costs_no_points():
    with pytest.raises(Undecided, match=r"1\.5 is installed"):
        run("import fortune", requires=("Fortune-Teller>=2",))


def test_a_missing_library_stops_each_command_with_the_way_to_install_it(tmp_path, monkeypatch):
    luck, out = course(tmp_path, "[cracked, Fortune-Teller >= 2, not-a-library-here]"), tmp_path / "out"
    for status, *words in (
        (2, "class", luck, tmp_path / "class", "--out", out),
        (2, "check", luck, tmp_path / "class/ann"),
        (2, "verify", luck),
        (2, "export", "student", luck, "--out", out),
        (0, "export", "gradescope", luck, "--out", tmp_path / "g.zip"),
        (0, "start", luck, tmp_path / "work"),
        (1, "doctor", luck),
    ):
        code, output = command(*words)
        assert (code, out.exists()) == (status, False), output
        assert sys.executable in output
        assert ' "Fortune-Teller>=2" not-a-library-here\n' in output
    listed = zipfile.ZipFile(io.BytesIO((tmp_path / "g.zip").read_bytes())).read("requirements.txt")
    assert listed.endswith(b"cracked\nFortune-Teller>=2\nnot-a-library-here\n")
    alone = [sys.executable, "-m", "pytest", "--assert=plain", "-p", "grader.pytest_plugin"]
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    tested = subprocess.run(alone, cwd=tmp_path / "work", capture_output=True, text=True)
    assert (tested.returncode, "not-a-library-here (not installed)" in tested.stdout) == (2, True)


def test_a_kit_carries_the_list_and_checks_with_it(tmp_path):
    luck = course(tmp_path, "[Fortune-Teller>=1, 'elsewhere; python_version < \"3\"']")
    assert command("export", "student", luck, "--out", tmp_path / "kits")[0] == 0
    assert 'pip install "Fortune-Teller>=1"' in (tmp_path / "kits/luck/README.md").read_text("utf-8")
    assert find_assignment(str(tmp_path / "kits/luck")).requires == find_assignment(str(luck)).requires
    assert json.loads(command("check", tmp_path / "kits/luck", tmp_path / "class/ann", "--json")[1])["score"] == 1


def test_results_are_not_reused_after_an_upgrade(tmp_path, packages):
    assignment = find_assignment(str(course(tmp_path, "unlisted")))
    before = assignment_digest(assignment)
    write(packages, {"unlisted-1.5.dist-info/METADATA": "Name: unlisted\nVersion: 1.6\n"})
    requirements.libraries.cache_clear()
    assert assignment_digest(assignment) != before


@pytest.mark.parametrize(
    ("entry", "advice"),
    [("emoji 2", "as pip does"), ("-e .", "as pip does"), ("a @ https://a.example/a.zip", "as pip"), ("csv", "comes")],
)
def test_a_wrong_entry_is_named(tmp_path, entry, advice):
    with pytest.raises(UserError, match=rf"requires.*{advice}"):
        find_assignment(str(course(tmp_path, json.dumps([entry]))))


def test_an_imports_name_in_place_of_pips_is_explained():
    assert "its name for `requires` is PyYAML" in requirements.lack_of(("yaml",))
