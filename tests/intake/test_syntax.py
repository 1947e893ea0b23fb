import ast
import json
import subprocess
import sys

import pytest

from grader.syntax.parsing import MAX_CHARACTERS, MAX_DEPTH, parse
from grader.syntax.problem import Problem
from tests.intake.helpers import ROOT, python

MISTAKES = [
    ('x = 1\nprint "Guess"\n', 2, "wrote Python 2"),
    ('if x: print "a", x\n', 1, "wrote Python 2"),
    ("print guess\n", 1, "wrote Python 2"),
    ("if x <> 1:\n  pass\n", 1, "wrote Python 2"),
    ("try:\n  pass\nexcept ValueError, e:\n  pass\n", 3, "wrote Python 2"),
    ("x = 1\nif x > 1\n  pass\n", 2, "left out a colon"),
    ("if x:\n  pass\nelse\n  pass\n", 3, "left out a colon"),
    ("def play()\n  pass\n", 1, "left out a colon"),
    ("if guess = secret:\n  pass\n", 1, "compared with = in place of =="),
    ("if int(guess) = secret:\n  pass\n", 1, "misused ="),
    ("if x:\n  pass\nelse if y:\n  pass\n", 3, "misspelt elif"),
    ("if x:\n  pass\nelse x > 3:\n  pass\n", 3, "gave else a condition"),
    ("if x:\n  pass\nprint(1)\nelse:\n  pass\n", 4, "misplaced an else, elif or except"),
    ("if \n", 1, "left out a condition"),
    ("If x:\n  pass\n", 1, "wrote a keyword with capitals"),
    ("if x =< 3:\n  pass\n", 1, "misspelt a comparison"),
    ("if x > 1 && x < 3:\n  pass\n", 1, "wrote && or || for and or or"),
    ("if x > 1 and < 3:\n  pass\n", 1, "left out one side of a comparison"),
    ("tries++\n", 1, "wrote ++ or --"),
    ('x = int(input("Guess")\nprint(x)\n', 1, "left a bracket unclosed"),
    ("print(1))\n", 1, "closed a bracket too many"),
    ("print(1]\n", 1, "mixed kinds of brackets"),
    ("print('It's close')\n", 1, "left a string unclosed"),
    ("print(“Guess”)\n", 1, "used curly quotes"),
    ('print("Guess”)\n', 1, "used curly quotes"),
    ("x =\xa01\n", 1, "pasted a character that Python does not know"),
    ('print("Tries" tries)\n', 1, "left out a comma or an operator"),
    ("if x:\nprint(1)\n", 2, "left a block without indentation"),
    ("while x:\n\n\n", 1, "left a block without indentation"),
    ("x = 1\n  y = 2\n", 2, "indented a line too far"),
    ("if x:\n    y = 1\n  z = 2\n", 3, "indented lines unevenly"),
    ("if x:\n\ty = 1\n        z = 2\n", 3, "mixed tabs and spaces"),
    ("if x:\n  break\n", 2, "used break or continue outside a loop"),
    ("return 1\n", 1, "used return outside a function"),
    (">>> x = 1\n", 1, "saved a shell session in place of a program"),
    ("Python 3.12.1 (main, Dec  7 2023) on win32\n", 1, "saved a shell session in place of a program"),
    ("```python\nx = 1\n```\n", 1, "left Markdown fences in the code"),
    ("!pip install numpy\n", 1, "left a notebook or terminal command in a script"),
    ("x = 1\ny\x00 = 2\n", 2, "handed in a damaged file"),
    ('print("a && b <> c") $\n', 1, "have a syntax error"),
]

DEEP = """[
    "x = " + "(" * 5000 + "1" + ")" * 5000,
    "x = " + "1+" * 140_000 + "1",
    "x = " + "a-" * 900 + "a",
    "x = a" + ".b" * 140_000,
    "x = f" + "()" * 140_000,
    "x = " + "-" * 100_000 + "1",
    "x = " + "lambda: " * 2000 + "1",
    "x = f'{" + "1+" * 140_000 + "1}'",
    "from __future__ import annotations\\nx: " + "a|" * 140_000 + "a",
    "if a: pass\\n" + "elif a: pass\\n" * 400,
    "if a: pass\\n" + "elif a: pass\\n" * 5000,
    "".join(" " * n + "if a:\\n" for n in range(150)) + " " * 150 + "pass",
    "".join(" " * n + "try: a\\n" + " " * n + "finally:\\n" for n in range(18)) + " " * 18 + "a",
    "".join(" " * n + "while a:\\n" for n in range(30)) + " " * 30 + "pass",
]"""


@pytest.mark.parametrize("version", ["3.10", "3.11", "3.12", "3.13"])
def test_each_python_names_the_same_mistakes_and_survives_deep_code(version):
    interpreter = sys.executable if sys.version.startswith(f"{version}.") else python(version)
    if not interpreter:
        pytest.skip(f"needs Python {version}")
    script = (
        "import json, sys; from grader.syntax.parsing import parse; "
        "print(json.dumps([[(p.line, p.mistake) for p in map(parse, json.load(sys.stdin))], "
        f"[parse(text).mistake for text in {DEEP}]]))"
    )
    texts = json.dumps([text for text, _, _ in MISTAKES])
    done = subprocess.run([interpreter, "-B", "-c", script], input=texts, capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stderr
    named, deep = json.loads(done.stdout)
    assert [(text, *found) for (text, _, _), found in zip(MISTAKES, named, strict=True)] == MISTAKES
    assert set(deep) == {"nest code too deeply"}


@pytest.mark.parametrize(
    "deep",
    [
        "a = 1\nif a == 1: pass\n" + "elif a == 1: pass\n" * (MAX_DEPTH - 10),
        "def unused(a): return " + "a-" * (MAX_DEPTH - 10) + "a\n",
    ],
    ids=["elifs", "subtractions"],
)
def test_the_deepest_code_that_parses_is_also_run(graded, deep):
    game = (ROOT / "assignments/highlow/samples/s01/game.py").read_text()
    verdicts = graded("highlow", {"game.py": f"import helper\n{deep}{game}", "helper.py": deep})
    assert verdicts["game.runs"].status == "pass"


def test_deep_code_waits_for_a_person_with_a_diagnosis(graded):
    runs = graded("highlow", {"game.py": "x = " + "1+" * 5000 + "1"})["game.runs"]
    assert runs.status == "review" and "nested too deeply" in runs.message


def test_a_cell_is_numbered_from_its_first_line():
    assert parse("x = 1\ny = (", first_line=10).line == 11
    tree = parse("x = 1", first_line=10)
    assert isinstance(tree, ast.Module) and tree.body[0].lineno == 10


def test_code_past_the_size_limit_is_refused():
    problem = parse("x = 1\n" * MAX_CHARACTERS)
    assert isinstance(problem, Problem) and "limit is 300,000" in problem.message
