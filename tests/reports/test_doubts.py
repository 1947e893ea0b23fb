"""A rubric with a fault in each of its four parts, and a class that follows the handout."""

import json
import shutil
from html import unescape
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from grader.classroom.agreement import FEWEST_ALIKE, Agreement
from grader.classroom.publish import publish_class
from grader.classroom.store import Store
from grader.play.compare.values import usual_form
from grader.report.graded import Graded
from tests.authoring.making import one_check, write
from tests.conftest import ROOT
from tests.reports.doubting import doubts_of

# The handout says that no two runners have the same time, that a box holds 12 eggs, that a tally starts at 0, and that
# the secret is from 1 to 10.
RUBRIC = """
    title: Four faults
    parts:
      race:
        file: race.py
        checks:
          winner:
            use: compare.function
            points: 40
            hidden: true
            name: winner
            inputs: [{list: {tuple: [{choice: [Kestrel, Osprey, Wren]}, {int: [1, 4]}]}, length: [1, 3]}]
            count: 25
      eggs:
        file: eggs.py
        checks:
          boxes: {use: compare.program, points: 30, inputs: [{int: [1, 60]}], count: 10}
      tally:
        file: tally.py
        checks:
          adds:
            {use: compare.class, points: 20, name: Tally, methods: {add: [{int: [1, 5]}]},
             attributes: [total], count: 5}
      game:
        file: game.py
        game: {range: [0, 10]}
        checks:
          secret: {use: host.secret, points: 10}
"""
TALLY = (
    "class Tally:\n    def __init__(self):\n        self.total = {}\n    def add(self, n):\n        self.total += n\n"
)
GAME = (
    "import random\nsecret = random.randint({}, 10)\nwhile int(input('{}')) != secret:\n    print('No')\nprint('Yes')\n"
)
REFERENCE = {
    "race.py": "def winner(runners):\n    return min(runners, key=lambda each: each[1])[0]\n",
    "eggs.py": "print('Boxes:', int(input('Eggs? ')) // 10)\n",
    "tally.py": TALLY.format(1),
    "game.py": GAME.format(0, "Guess? "),
}
TEMPLATE = {
    "race.py": "def winner(runners):\n    return ''  # your code\n",
    "eggs.py": "eggs = int(input('Eggs? '))\n",
    "tally.py": "class Tally:\n    pass\n",
    "game.py": "secret = 5\nwhile int(input('Guess? ')) != secret:\n    pass\n",
}
WINNERS = [
    "return sorted(runners, key=lambda each: -each[1])[-1][0]",
    "return {time: name for name, time in runners}[min(time for _, time in runners)]",
    "return min(runners, key=lambda each: each[::-1])[0]",
    "(name,) = [name for name, time in runners if time == min(t for _, t in runners)]\n    return name",
]
BOXES = ["print(n // 12)", "print(f'{n} eggs fill {n // 12} boxes of 12.')", "print(f'Full: {n // 12:.1f}')"]
RIGHT = 8
DOUBTED = ["race.winner", "eggs.boxes", "tally.adds", "game.secret"]


def files_of_class():
    students = {
        f"right{n}": {
            "race.py": f"def winner(runners):\n    {WINNERS[n % 4]}\n",
            "eggs.py": f"n = int(input('How many{'?' * n} '))\n{BOXES[n % 3]}\n",
            "tally.py": TALLY.format(0),
            "game.py": GAME.format(1, f"Try, player {n}: "),
        }
        for n in range(RIGHT)
    }
    students["template"] = {name: f"# My name\n{text}" for name, text in TEMPLATE.items()}
    students["broken"] = dict.fromkeys(TEMPLATE, "if True\n    print(1)\n")
    students["nothing"] = {"notes.txt": "Sorry."}
    return {f"class/{id}/{name}": text for id, files in students.items() for name, text in files.items()}


@pytest.fixture(scope="module")
def course(tmp_path_factory, playgrade):
    folder = write(tmp_path_factory.mktemp("doubts"), {"faulty/assignment.yaml": RUBRIC, **files_of_class()})
    write(folder / "faulty/reference", REFERENCE)
    write(folder / "faulty/template", TEMPLATE)

    def run():
        done = playgrade("class", "./faulty", "class", "--out", "out", "--jobs", 1, cwd=folder)
        assert done.returncode == 0, done.stderr
        return done.stdout

    said, out = run(), folder / "out"
    return SimpleNamespace(run=run, said=said, out=out, stored={each.id: each for each in Store(out).results()})


def test_a_reference_that_crashes_is_named_once(playgrade, tmp_path):
    files = {"sums/assignment.yaml": RUBRIC, "sums/reference/eggs.py": "print(int(input()) // dozen)"}
    write(tmp_path, files | {f"class/s{n}/eggs.py": f"print(int(input()) // 12) # {n}" for n in range(2)})
    write(tmp_path / "sums/reference", {name: text for name, text in REFERENCE.items() if name != "eggs.py"})
    said = playgrade("class", "./sums", "class", "--out", "out", cwd=tmp_path).stdout
    assert said.count("The assignment has a fault, so eggs.boxes waits") == 1
    assert "NameError" in said


def right_results(course):
    return [course.stored[f"right{n}"].result for n in range(RIGHT)]


def test_each_fault_is_doubted_with_the_input_and_both_answers(course):
    tie, boxes, tally, game = doubts = publish_class(course.out).doubts
    assert [doubt.example.id for doubt in doubts] == DOUBTED
    assert {(doubt.tried, doubt.passed) for doubt in doubts} == {(RIGHT, 0)}
    runners = eval(tie.given.removeprefix("winner"))
    assert len({time for _, time in runners}) < len(runners) and tie.wanted == repr(min(runners, key=lambda r: r[1])[0])
    assert len({result.checks[0].differences[0].given for result in right_results(course)}) > 1  # shrunk apart
    assert "raises ValueError" in dict(tie.answers) and len(tie.answers) > 1
    assert boxes.sides == [("Input", "10"), ("The reference", "1"), ("8 students", "0")]
    assert tally.sides == [("Input", "a = Tally()\na.total"), ("The reference", "1"), ("8 students", "0")]
    assert game.headline == "8 of the 8 students who tried it draw the secret from 1 to 10. Nobody passes."


def test_the_run_and_the_top_of_the_page_say_so_again_from_the_store(course):
    (course.out / "index.html").unlink()
    again = course.run()
    assert "0 graded now" in again
    assert again.partition("Doubt the rubric")[2] == course.said.partition("Doubt the rubric")[2]
    page = unescape((course.out / "index.html").read_text(encoding="utf-8"))
    top = page[page.index("<main>") : page.index("</section>")]
    tie = publish_class(course.out).doubts[0]
    for text in (*DOUBTED, tie.given, tie.wanted, "hidden", "narrow the check's", "No score has been changed"):
        assert text in top and text in again, text
    assert {each["total"] for each in json.loads((course.out / "results.json").read_bytes())["submissions"]} == {0}


def test_nothing_reaches_students(course, playgrade):
    checked = playgrade("check", "./faulty", "class/right0", "--json", cwd=course.out.parent).stdout
    files = [course.out / "comments.txt", *(course.out / "reports").iterdir()]
    for text in (checked, *(path.read_text(encoding="utf-8") for path in files)):
        assert "eggs" in text
        assert [word for word in ("Kestrel", "Osprey", "Wren", "Doubt the", "differences") if word in text] == []


@pytest.mark.parametrize("id", ["template", "broken", "nothing"])
def test_work_that_is_no_attempt_neither_raises_a_doubt_nor_hides_one(course, id):
    blanks = [course.stored[id].result] * 40
    assert blanks[0].failed and doubts_of(blanks) == []
    assert [doubt.example.id for doubt in doubts_of([*blanks, *right_results(course)])] == DOUBTED


@pytest.mark.parametrize(
    ("failing", "others", "is_doubted"),
    [
        (7, {}, False),
        (5, {"pass": 3}, True),
        (20, {"pass": 20}, False),
        (20, {"review": 50}, False),
        (8, {"skipped": 30}, False),
        (20, {"pass": 9, "fail": 25}, True),
        (20, {"pass": 10, "fail": 25}, False),
    ],
)
def test_how_many_it_takes(course, failing, others, is_doubted):
    result = right_results(course)[0]
    wrong = result.checks[1]
    statuses = [status for status, count in others.items() for _ in range(count)]
    rest = [replace(wrong, status=s, mistake=str(n), differences=(), transcript=()) for n, s in enumerate(statuses)]
    assert bool(doubts_of(replace(result, checks=(each,)) for each in [*[wrong] * failing, *rest])) == is_doubted


@pytest.mark.parametrize(("decided", "doubts"), [(RIGHT - 1, 4), (RIGHT, 0)])
def test_a_doubt_stands_until_each_of_its_students_has_a_decision(course, decided, doubts):
    agreement = Agreement()
    for number in range(RIGHT):
        stored = course.stored[f"right{number}"]
        ruled = replace(
            stored.result, checks=tuple(replace(v, status="pass", decided_by="TA") for v in stored.result.checks)
        )
        agreement.add(stored, Graded(stored.id, "", "", ruled if number < decided else stored.result), "")
    assert len(agreement.doubts()) == doubts


def test_a_store_without_the_new_facts_is_doubted_by_its_mistakes(course, tmp_path):
    store = Store(shutil.copytree(course.out, tmp_path / "out"))

    def doubted(results):
        for stored, result in zip(course.stored.values(), results, strict=True):
            checks = tuple(replace(check, differences=(), no_attempt=False) for check in result.checks)
            store.save(replace(stored, work="", result=replace(result, checks=checks)))
        return {doubt.example.id: doubt for doubt in publish_class(store.out).doubts}

    found = doubted([each.result for each in course.stored.values()])
    assert found.keys() >= set(DOUBTED[1:]) and "should show" in found["eggs.boxes"].example.message
    for id in ("template", "broken", "nothing"):
        assert doubted([course.stored[id].result] * len(course.stored)) == {}


def test_a_text_is_the_same_answer_under_any_label(tmp_path):
    check = {"use": "compare.program", "compare": "text", "examples": ["ab", "cd ef", "gh"]}
    judge = one_check(tmp_path, check, "print(input().title())")
    codes = ["print(input().upper())", "print('Your sign says:', input('Sign? ').upper(), end='\\n\\n')"]
    bare, labelled = (judge(code).differences for code in codes)
    assert bare == labelled and [(each.wanted, each.found) for each in bare[:2]] == [("Ab", "AB"), ("Cd Ef", "CD EF")]


def test_a_function_left_as_a_stub_is_no_attempt_beside_other_work(tmp_path):
    check = {"use": "compare.function", "name": "half", "examples": [[4]]}
    template = {"template/main.py": "def half(n):\n    return helper(n)\ndef helper(n):\n    return 0"}
    judge = one_check(tmp_path, check, "def half(n): return n / 2", template)
    assert judge("def double(n): return 2 * n\ndef half(n): raise NotImplementedError").no_attempt
    assert not judge("def half(n):\n    return helper(n)\ndef helper(n):\n    return n").no_attempt


def test_equal_values_are_spelled_alike():
    assert usual_form("{'b': [2.0], 'a': (0.30000000000000004,)}") == "{'a': (0.3,), 'b': [2]}"
    assert usual_form("<generator object f at 0x7f00>") == "<generator object f>"


@pytest.mark.parametrize("id", ["backpack", "parking", "tutorial0", "tutorial1"])
def test_too_few_samples_fail_any_check_to_raise_a_doubt(id):
    """`verify` holds these classes to their labels. The other classes are asked where tests grade them."""
    labels = json.loads((ROOT / "assignments" / id / "samples/expected.json").read_bytes()).values()
    failing = [check for label in labels for check in (*label.get("fail", ()), *label.get("either", ()))]
    assert max(map(failing.count, failing)) < FEWEST_ALIKE
