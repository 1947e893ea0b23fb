import json

import pytest

from tests.released.promised import PROMISED, by_id


@pytest.fixture
def check_with(playgrade, tmp_path):
    """Run `check` with a rubric of these checks, on a.py if there is one."""

    def run(checks, **keys):
        part = {"file": "a.py", "game": {"range": [1, 10]}, "checks": checks}
        (tmp_path / "rubric").mkdir(exist_ok=True)
        (tmp_path / "work").mkdir(exist_ok=True)
        (tmp_path / "rubric/assignment.yaml").write_text(json.dumps({"title": "Sample", "parts": {"a": part}, **keys}))
        return playgrade("check", "rubric", "work", "--json", cwd=tmp_path)

    return run


@pytest.mark.parametrize("name", PROMISED["assignments"])
def test_a_built_in_assignment_keeps_its_checks_and_points(playgrade, tmp_path, name):
    parts = PROMISED["assignments"][name]
    points = {f"{part}.{check}": worth for part, checks in parts.items() for check, worth in checks.items()}
    result = json.loads(playgrade("check", name, "--json", cwd=tmp_path).stdout)
    assert {id: by_id(result, "max_score").get(id) for id in points} == points
    assert result["max_score"] == sum(points.values())


def test_every_built_in_check_loads_with_its_options(check_with):
    checks = {
        f"{use.replace('.', '_')}_{number}": {"use": use, "points": 1, **options}
        for use, sets in PROMISED["uses"].items()
        for number, options in enumerate(sets)
    }
    done = check_with(checks, format=1, repairs="show")
    assert done.returncode == 1, done.stderr
    assert list(by_id(json.loads(done.stdout), "status")) == [f"a.{name}" for name in checks]


def test_options_are_read_even_with_nothing_to_grade(check_with):
    """Otherwise the test above would prove nothing."""
    done = check_with({"win": {"use": "host.win", "points": 1, "no_such_option": 1}})
    assert (done.returncode, "no_such_option" in done.stderr) == (2, True)


def test_every_list_of_words_loads(check_with):
    words = {name: ["sample word"] for name in PROMISED["words"]}
    done = check_with({"runs": {"use": "host.runs", "points": 1}}, words=words)
    assert done.returncode == 1, done.stderr
    assert by_id(json.loads(done.stdout), "status") == {"a.runs": "fail"}


@pytest.mark.parametrize(
    ("program", "use", "words"),
    [
        ("host.py", "host.hints", {"hint_too_high": ["niukasti"], "hint_too_low": ["liikaa"]}),
        ("guesser.py", "guesser.follows", {"answer_too_big": ["niukasti"], "answer_too_small": ["liikaa"]}),
    ],
)
def test_added_words_decide_a_verdict(check_with, own_checks, tmp_path, program, use, words):
    """Unknown words never fail a program, so only the rubric's can show that these are swapped."""
    text = (own_checks / "programs" / program).read_text().lower()
    (tmp_path / "work").mkdir()
    (tmp_path / "work/a.py").write_text(text.replace("too high", "liikaa").replace("too low", "niukasti"))
    done = check_with({"it": {"use": use, "points": 1}}, words=words)
    assert by_id(json.loads(done.stdout), "status") == {"a.it": "fail"}
