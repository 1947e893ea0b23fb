import pytest

from grader.assignment.catalog import BUILTIN_ROOT, find_assignment
from grader.authoring.new import from_solution
from grader.classroom.files import write_files
from grader.judge.rubric import load_rubric
from tests.authoring.making import write

LEAP = 'y = int(input("Year: "))\nprint(y, "is a leap year" if y % 4 == 0 else "is not a leap year")\n'
SENTINEL = 't = 0\nwhile (s := input()) != "done":\n    t += float(s)\nprint("Sum", t)\n'
COUNTED = "n = int(input())\nprint(max([int(input()) for _ in range(n)]) * 2)\n"
FROST = 'c = float(input())\nprint(c * 2)\nif c < 0:\n    print("icy")\nelse:\n    print("mild")\n'
FUNCTIONS = "def shout(text, times):\n    return text.upper() * times\n\ndef grow(xs: list[int]):\n    xs.append(1)\n"


def drafted(tmp_path, solution):
    write_files(tmp_path / "week", from_solution("week", solution, mistakes=0).files)
    return tmp_path / "week"


def reference(name):
    return (BUILTIN_ROOT / "reference" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("code", "right", "wrong"),
    [
        (LEAP, "% 4", "% 8"),
        (FROST, "c < 0", "c < -5"),
        (SENTINEL, "+=", "="),
        (COUNTED, "max", "min"),
        (FUNCTIONS, "upper", "lower"),
        (FUNCTIONS, "xs.append(1)", "xs = xs + [1]"),
        (reference("dice/dice.py"), "total < 7", "total < 6"),
        (reference("highlow/game.py"), "= 100", "= 99"),
    ],
    ids=["phrases", "below zero", "sentinel", "counted", "functions", "in place", "random", "host"],
)
def test_a_drafted_rubric_passes_its_solution_and_catches_a_mistake(tmp_path, graded, code, right, wrong):
    folder = drafted(tmp_path, write(tmp_path, {"main.py": code}) / "main.py")
    verdicts = graded(folder, {"main.py": code}).values()
    assert sum(verdict.score for verdict in verdicts) == 100
    assert "fail" in {verdict.status for verdict in graded(folder, {"main.py": code.replace(right, wrong)}).values()}


@pytest.mark.parametrize("index", [0, 1])
def test_the_rules_of_a_guessing_game_are_found_by_play(tmp_path, index):
    project = find_assignment("project1")
    part = project.parts[index]
    assert load_rubric(str(drafted(tmp_path, project.reference / part.file))).assignment.parts[0].game == part.game


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["taken"], "already exists"),
        (["week", "--from", "needs.py"], "neither beside it nor installed"),
        (["week", "--example", "3"], "--from"),
        (["week", "--from", "crashes.py", "--handout", "absent.md"], "absent.md"),
        (["week", "--from", "absent.py"], "absent.py"),
        (["week", "--from", "broken.py"], "broken.py, line 2"),
        (["week", "--from", "crashes.py"], "ZeroDivisionError"),
    ],
)
def test_a_wrong_call_writes_nothing(playgrade, tmp_path, arguments, words):
    write(tmp_path, {"taken/notes.txt": "mine", "broken.py": "x = 1\nif x\n", "crashes.py": "1 / 0"})
    write(tmp_path, {"needs.py": "import my_absent_module"})
    before = sorted(tmp_path.rglob("*"))
    done = playgrade("new", *arguments, cwd=tmp_path)
    assert done.returncode == 2
    assert words in done.stderr
    assert sorted(tmp_path.rglob("*")) == before
