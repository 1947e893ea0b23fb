from pathlib import Path

import pytest

from grader.edits.catalogue import edits_of
from grader.edits.code import Code
from grader.edits.draft import Draft
from grader.edits.edit import Facts, spliced
from grader.edits.syntax import mended
from grader.submission.model import Submission
from grader.submission.pick import read_source
from grader.syntax.source import Source

ASSIGNMENTS = Path(__file__).resolve().parents[2] / "assignments"
FACTS = Facts(bounds=(1, 10), tries=5, numbers=(1, 10, 5), phrases=("almost there",), typed=("seven",))


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ('print("é", x<5)  # kept', 'print("é", x<=5)  # kept'),
        ("g = low + high // 2", "g = (low + high) // 2"),
        ('n = 0\nprint(f"é {n} tries")', 'n = 0\nprint(f"é {n + 1} tries")'),
        ('if a == "y" or "yes": go()', 'if a == "y" or a == "yes": go()'),
        ('if a == "7": go()', 'if a == "seven": go()'),
        ("if (a - b) > 5: go()", "if abs(a - b) > 5: go()"),
        ("while go():\n\tn =+ 1", "while go():\n\tn += 1"),
        ("while go():\n  if won: say()", "while go():\n  if won: say(); break"),
        ("for i in r:\n  s = draw()\n  ask()", "s = draw()\nfor i in r:\n  ask()"),
        ("for i in r:\n  ask()\n  lose()", "for i in r:\n  ask()\nlose()"),
        ("for i in r:\n  ask()\nn += 1", "for i in r:\n  ask()\n  n += 1"),
        ("for i in r:\n  if w:\n    break\n  else:\n    lose()", "for i in r:\n  if w:\n    break\nelse:\n  lose()"),
        ("def main():\n    play()", "def main():\n    play()\nmain()"),
        ("def f(xs):\n    xs.pop()", "def f(xs):\n    xs = list(xs)\n    xs.pop()"),
        ("def f(x):\n    print(x)", "def f(x):\n    return x"),
        ("xs = xs.append(1)", "xs.append(1)"),
        ("a = roll(0, 6)\nb = roll(0, 6)", "a = roll(1, 6)\nb = roll(1, 6)"),
        ("import random, time\ntime.sleep(1)\ngo()", "import random\ngo()"),
        ('print("Too HIGH")', 'print("Too LOW")'),
    ],
)
def test_some_edit_makes_exactly_this_change(wrong, right):
    edits = edits_of(Code(Source("a.py", wrong), FACTS))
    assert right in {spliced(wrong, edit.splices) for edit in edits}


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("if a  # why\n    b()", "if a:  # why\n    b()"),
        ("x = int(input('n')\ny = 2", "x = int(input('n'))\ny = 2"),
        ('print("hi)', 'print("hi")'),
        ("if a => 3:\n    b()", "if a >= 3:\n    b()"),
        ("if a:\n    b()\nelse if c:\n    d()", "if a:\n    b()\nelif c:\n    d()"),
        ("While a:\n    b()", "while a:\n    b()"),
        ("if a:\nb()", "if a:\n    b()"),
        ("if a:\n    b()\n     c()", "if a:\n    b()\n    c()"),
        ("print(“hi”)", 'print("hi")'),
        ('print "hi", x\ny = raw_input()', 'print("hi", x)\ny = input()'),
        ('print("n is" n)', 'print("n is", n)'),
    ],
)
def test_the_natural_way_to_compile_is_among_the_first(wrong, right):
    assert right in [text for text, _ in mended(wrong)][:3]


def test_text_that_is_no_code_is_given_up_on():
    assert list(mended("Dear teacher, I (could not] do $ this ? one.\n" * 50)) == []


@pytest.mark.parametrize("path", sorted(ASSIGNMENTS.glob("*/samples/s0[15]/*.*")), ids=lambda p: "-".join(p.parts[-4:]))
def test_edits_of_the_samples_are_well_formed(path):
    source = read_source(path.name, path.read_bytes())
    edits = edits_of(Code(source, FACTS))
    for edit in edits:
        splices = sorted(edit.splices)
        assert all(one.end <= other.start for one, other in zip(splices, splices[1:], strict=False)), edit  # noqa: RUF007
        assert edit.nudge
    drafts = [Draft.of(Submission("sample", {}), source).edited(edit) for edit in edits[:: len(edits) // 20 + 1]]
    assert sum(draft.breaks_syntax for draft in drafts) <= len(drafts) / 4
    assert {draft.source.texts for draft in drafts} <= {source.texts}
