import json

import pytest

from tests.repair.programs import HOST, planted

RUBRIC = """\
format: 1
title: A sample game
parts:
  game:
    file: game.py
    game: {range: [1, 10], tries: 5}
    checks:
      runs: {use: host.runs, points: 1}
      limit: {use: host.limit, points: 1, after: runs}
"""
TINY = {
    "assignment.yaml": """\
format: 1
title: A sample function
file: fee.py
parts:
  fee:
    checks:
      result: {use: compare.function, points: 1, name: fee, examples: [[1, 5], [9, 9], [20, 30]]}
""",
    "reference/fee.py": "def fee(age, limit):\n    if age >= 30:\n        return 0\n    return limit > 8 > age\n",
}


def make(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture
def game(tmp_path):
    files = {
        "assignment.yaml": RUBRIC,
        "reference/game.py": HOST,
        "template/game.py": "# Write the game here.\n",
        "samples/s01/game.py": planted(HOST, "tries < 5", "tries < 6"),
        "samples/expected.json": '{"s01": {"fail": ["game.limit"], "note": "six tries"}}',
    }
    return make(tmp_path, files)


def verified(playgrade, *arguments):
    done = playgrade("verify", *arguments, "--json")
    found = json.loads(done.stdout)
    assert done.returncode == int(not found["ok"])
    return found


def test_a_rubric_with_no_check_on_hints_misses_their_mistakes(playgrade, game):
    found = verified(playgrade, game, "--mistakes", 50, "--require", 95, "--jobs", 2)
    fates = {fate: [m for m in found["mistakes"] if m["fate"] == fate] for fate in found["counts"]}
    assert not found["ok"]
    assert any(
        "distance" in mistake["before"] and "where the reference" in mistake["detail"] for mistake in fates["missed"]
    )
    assert any(mistake["checks"] == ["game.limit"] for mistake in fates["caught"])
    assert {mistake["kind"] for mistake in fates["wording"]} >= {"reworded"}
    assert not any("distance >" in mistake["before"] for mistake in fates["wording"])


def test_mixed_inputs_show_what_the_examples_miss_and_allowed_changes_do_not_count(playgrade, tmp_path):
    first = verified(playgrade, make(tmp_path, TINY), "--all", "--jobs", 1)
    missed = [mistake for mistake in first["mistakes"] if mistake["fate"] == "missed"]
    assert any(mistake["detail"].startswith("fee(1, 9) gives") for mistake in missed)
    assert verified(playgrade, tmp_path, "--all", "--jobs", 2) == first
    make(
        tmp_path, {"reference/allowed.yaml": "format: 1\nallowed:\n  - {line: [return, if age], why: Anything goes.}\n"}
    )
    second = verified(playgrade, tmp_path, "--all", "--require", 100)
    assert (second["ok"], second["counts"]["missed"], second["counts"]["allowed"]) == (True, 0, len(missed))


@pytest.mark.parametrize(
    ("files", "status", "expected"),
    [
        ({}, 0, "1 of 1 get their expected verdicts"),
        ({"reference/game.py": planted(HOST, "< 5", "< 4")}, 1, "game.limit is fail"),
        ({"template/game.py": HOST}, 1, "could hand it in untouched"),
        ({"samples/s01/game.py": HOST}, 1, "s01: game.limit should be fail, and is pass"),
        ({"samples/expected.json": '{"s02": {}}'}, 1, "no such folder"),
        ({"samples/expected.json": '{"s01": ["game.limit"]}'}, 2, "expected.json cannot be read"),
        ({"reference/allowed.yaml": "format: 2"}, 2, "is in format 2"),
        ({"reference/allowed.yaml": "format: 1\nallowed: [{line: x}]"}, 2, "`why`"),
    ],
)
def test_what_is_wrong_with_an_assignment_is_named(playgrade, game, files, status, expected):
    done = playgrade("verify", make(game, files), "--mistakes", 0)
    assert done.returncode == status
    assert expected in done.stdout + done.stderr
