import json

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.assignment.catalog import BUILTIN_ROOT, builtin_ids
from grader.assignment.yaml_file import Origin, read_yaml, yaml_text
from grader.authoring.schema import SCHEMA_FILE, schema_text
from grader.errors import UserError
from grader.judge.rubric import load_rubric
from tests.authoring.making import write

GOOD = """\
format: 1
title: Café
parts:
  game:
    file: game.py
    game:
      range: [1, 10]
      tries: 5
      bands:
        - {say: hot, from: 1, to: 2}
        - {say: cold, from: 3}
    checks:
      runs: {use: host.runs, points: 4}
      talk: {use: dialogue.script, points: 1.5, after: runs, type: [no, 2.50, 007, 1:30]}
      same:
        use: compare.function
        points: 2
        name: f
        tolerance: 1e-6
        inputs:
          - {list: {int: [0, 9]}}
"""


def load(folder, text):
    return load_rubric(str(write(folder, {"assignment.yaml": text})))


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("points: 4", "points: five", 13, 'parts.game.checks.runs.points: found "five"; use a number, 0 or more'),
        ("points: 4", "points: -1", 13, "found -1"),
        ("points: 4", "point: 4", 13, "Did you mean points?"),
        (", points: 4", "", 13, "points is missing"),
        ("host.runs", "host.run", 13, "Did you mean host.runs?"),
        ("host.runs", "checks.mine", 13, "there is no checks.py"),
        ("after: runs", "after: same", 14, "found game.same; use a check that stands earlier: game.runs"),
        ("points: 4", "points: 4, hidden: true", 14, "which students cannot run"),
        ("tolerance:", "tolerence:", 19, "Did you mean tolerance?"),
        ("        name: f\n", "", 15, "name is missing; give a function's name"),
        ("[0, 9]", "[9, 0]", 21, "inputs[0].list: found [9, 0]; give the smaller number first"),
        ("[0, 9]", "[0, x]", 21, 'found "x"; use a whole number'),
        ("{int: [0, 9]}", "int", 21, "use a mapping with the keys int, float"),
        ("[0, 9]}", "[0, 9], text: ab}", 21, "exactly one of"),
        ("tolerance: 1e-6", "order: anny", 19, "use one of same, any. Did you mean any?"),
        ("from: 3}", "from: 4}", 11, "no band for the distance 3"),
        ("from: 3}", "from: 2}", 11, "a second band for the distance 2"),
        ("from: 3}", "from: 3, to: 8}", 9, "no band for the distance 9"),
        ("[1, 10]", "[10, 1]", 7, "the lowest secret"),
        ("tries: 5", "tries: 0", 8, "1 or more"),
        ("format: 1", "format: 2\nnovel: key", 1, "upgrade Playgrade"),
        ("title: Café", "titel: x", 2, "Did you mean title?"),
        ("      talk:", "      runs:", 14, "runs is already given on line 13"),
        ("      talk:", "      a.b:", 14, "use letters, digits"),
        ("    file: game.py\n", "", 4, "file is missing"),
        ("    file:", "\tfile:", 5, "spaces, not tabs"),
        ("points: 4}", "points: 4", 14, "opened on line 13"),
        ("format: 1", "support: ../secret.txt", 1, "a file inside"),
        ("format: 1", "prelude: import", 1, "Python cannot read"),
        (GOOD[GOOD.index("    game:\n      range") : GOOD.index("    checks:")], "", 7, "needs the game's rules"),
        (GOOD, "", 1, "found nothing; use a mapping with the keys title, parts"),
        (GOOD, "a: &a [*a, *a]", 1, "more than 40 levels"),
        (GOOD, "a: &a {<<: *a}", 1, "the alias of another mapping"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_reported_with_its_file_and_line(tmp_path, old, new, line, words):
    assert old in GOOD
    with pytest.raises(UserError) as error:
        load(tmp_path, GOOD.replace(old, new))
    assert str(error.value).startswith(f"{tmp_path / 'assignment.yaml'}, line {line}")
    assert words in str(error.value)


@pytest.mark.parametrize("text", ["#" * 600_000, "a: " + "[" * 100_000], ids=["large", "deep"])
def test_a_file_past_a_limit_is_refused(tmp_path, text):
    with pytest.raises(UserError, match=r"limit of 500 kB|levels deep"):
        load(tmp_path, text)


def test_values_are_read_as_they_were_written(tmp_path):
    _, talk, same = load(tmp_path, GOOD).checks
    assert talk.options["type"] == ("no", "2.50", "007", "1:30")
    assert (talk.spec.points, talk.spec.after, same.options["tolerance"]) == (1.5, ("game.runs",), 1e-6)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    clean = load(tmp_path, GOOD).assignment
    saved = GOOD.replace("\n", "\r\n").replace("  ", "\xa0 ").replace("points: 4", 'points:\xa0"4"')
    (tmp_path / "assignment.yaml").write_bytes(saved.encode(encoding))
    assert load_rubric(str(tmp_path)).assignment == clean


@given(
    st.recursive(
        st.none() | st.booleans() | st.integers(-9, 9) | st.text("1e.-no: #'\n[é"),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("a1:", min_size=1), inner, max_size=3),
    )
)
def test_written_yaml_reads_back(tmp_path_factory, value):
    path = tmp_path_factory.mktemp("yaml") / "a.yaml"
    path.write_text(yaml_text({"key": value}, Origin()), encoding="utf-8")
    assert read_yaml(path)[0] == {"key": value}


def test_a_fault_in_checks_py_is_reported_with_its_line(tmp_path):
    write(tmp_path, {"checks.py": "import math\nmath.nothing\n"})
    with pytest.raises(UserError, match=r"checks.py, line 2: AttributeError"):
        load(tmp_path, GOOD.replace("host.runs", "checks.mine"))


def test_the_shipped_schema_is_current():
    assert SCHEMA_FILE.read_text(encoding="utf-8") == schema_text(), "run: python -m grader.authoring.schema"


def test_the_schema_takes_every_builtin_and_refuses_mistakes(tmp_path):
    validator = jsonschema.Draft202012Validator(json.loads(schema_text()))

    def is_valid(text):
        return validator.is_valid(read_yaml(write(tmp_path, {"a.yaml": text}) / "a.yaml")[0])

    for id in builtin_ids():
        validator.validate(read_yaml(BUILTIN_ROOT / "assignments" / id / "assignment.yaml")[0])
    assert is_valid(GOOD)
    for old, new in [("points: 4", "points: x"), ("tolerance", "tol"), ("host.runs", "host.x"), ("int:", "whole:")]:
        assert not is_valid(GOOD.replace(old, new))


def test_checks_with_the_same_title_are_told_apart(tmp_path):
    call = {"use": "compare.function", "points": 1}
    run = {"use": "compare.program", "points": 1}
    checks = {"a": call | {"name": "area"}, "b": call | {"name": "side"}, "small": run, "large": run}
    checks |= {"own": run | {"title": "Mine"}, "loops": {"use": "source.constructs", "points": 1, "require": "for"}}
    rubric = {"title": "T", "file": "main.py", "parts": {"p": {"checks": checks}}}
    titles = [
        check.title for check in load_rubric(str(write(tmp_path, {"assignment.yaml": json.dumps(rubric)}))).checks
    ]
    assert [title.partition(" (")[2] for title in titles] == ["area)", "side)", "small)", "large)", "", ""]
